// Package runloop compiles a root behavior into a program and runs the calls of its
// agents: ticks, events, starts and stops. It has no type parameter. Packages agent and
// crowd wrap it, and agent documents the behavior of each call.
package runloop

import (
	"errors"
	"sync/atomic"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// rootIndex is the index of the root behavior's node.
const rootIndex = 1

type rootLane = core.Lane[ext.Value]

func rootOf(header *engine.AgentHeader) *rootLane { return header.Program().RootLane.(*rootLane) }

// ContextOf returns the context of an agent's own block.
func ContextOf(header *engine.AgentHeader) *core.Context { return (*core.Context)(&header.Root) }

// Brain is the underlying type of agent.Brain.
type Brain struct {
	program    *engine.Program
	spawnCount atomic.Uint64
}

// Program returns the brain's program.
func (b *Brain) Program() *engine.Program { return b.program }

// Spawn returns a new standalone agent, whose value the caller must bind.
func (b *Brain) Spawn() *engine.AgentHeader {
	header := engine.Allocate[engine.AgentHeader](b.program.Root)
	header.Init(b.program, b.spawnCount.Add(1))
	return header
}

// Compile builds root into an empty program, and finishes that.
func Compile(program *engine.Program, root core.Behavior[ext.Value]) (*Brain, error) {
	top := program.Nodes[0]
	rootLane := ext.NewLane((*core.Builder)(top.Builder()))
	lane := rootLane.Lane
	lane.Add((*core.Builder)(top.Builder()), root)
	node := program.Nodes[rootIndex]
	assignKeys(bridge.Node(node))
	declareDefaults(program)
	if err := joinCompileErrors(program); err != nil {
		return nil, err
	}
	program.Root.Entry, program.RootLane = top.Cursors[0], lane
	program.Finish()

	handle := node.Logic.(*core.Logic[ext.Value]).Handle
	if handle == nil || program.MayHavePending {
		handle = func(v ext.Value, c *core.Context, e core.Event) bool {
			return !bridge.Header(c).AwaitsListener(engine.Event(e), false, engine.FromThisCall) && lane.Handle(v, c, e)
		}
	}
	// Context, Status and Event are defined as the engine's types, so the signatures are equivalent.
	program.Root.Tick = erasure.Reinterpret[func(ext.Value, *engine.Frame) uint8](rootLane.Step(0).Tick)
	program.Root.Handle = erasure.Reinterpret[func(ext.Value, *engine.Frame, engine.Event) bool](handle)
	return &Brain{program: program}, nil
}

// joinCompileErrors reports each error once, however often its definition is used.
func joinCompileErrors(program *engine.Program) error {
	type identity struct {
		label core.Label
		text  string
	}
	var all []error
	seen := map[identity]bool{}
	for _, compileError := range program.CompileErrors {
		node := bridge.Node(compileError.Node)
		id := identity{node.Label, compileError.Err.Error()}
		if !seen[id] || node.Source.File == "" {
			all = append(all, &core.Error{Node: node, Err: compileError.Err})
		}
		seen[id] = true
	}
	return errors.Join(all...)
}

// Graph returns the description of a program's root behavior.
func Graph(program *engine.Program) *core.Node { return bridge.Node(program.Nodes[rootIndex]) }
