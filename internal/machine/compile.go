package machine

import (
	"slices"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// maxEdges limits the number of transitions in a machine.
const maxEdges = 1_000_000

// compiler builds one machine.
type compiler struct {
	*machine
	// builders has all states and histories, indexed by state.order.
	builders                  []*stateBuilder
	names                     nameIndex
	edgeCount, regionBitCount int
	// outer is the state of another machine that contains this one, or nil.
	outer *stateBuilder
	// isIncomplete is set by an error that leaves states or transitions out of the graph.
	isIncomplete bool
}

// stateBuilder is a state and its compile-time data.
type stateBuilder struct {
	*state
	compiler *compiler
	spec     *Spec
	// b builds the state's node, or for the root the machine's.
	b           *core.Builder
	transitions []*transition
	listeners   []listener
	// timerStarts has the function that sets the timer of each timeout.
	timerStarts           []HookFunc
	entryHooks, exitHooks []HookFunc
	// isExiting is set during the exit hooks of a state that In refers to.
	isExiting       optionalSlot[bool]
	hasInvalidEvent bool
	// nestedRegions has all regions below the state.
	nestedRegions []*region
}

// scopeKey provides the enclosing *stateBuilder to the nodes inside a state.
type scopeKey struct{}

// Build implements [core.Behavior] for a machine. For a state it reports a compile error.
func (d Def) Build(b *core.Builder) core.Logic[ext.Value] {
	spec := d.Spec()
	placeholder := core.Logic[ext.Value]{Tick: func(ext.Value, *core.Context) core.Status { return core.Failure }}
	if b.Describe(spec.label()); spec.Kind != KindMachine {
		b.Errorf("a state is not a behavior: make a machine of states with New, or nest them with hfsm.Compound")
		return placeholder
	}
	c := &compiler{machine: &machine{node: bridge.Compiled(b), isChart: spec.Chart}}
	c.outer, _ = c.node.Lookup(scopeKey{}).(*stateBuilder)
	c.node.Final, c.node.DeclaresEvents = true, true
	c.addRoot(b, spec)
	if c.edgeCount > maxEdges {
		b.Errorf("more than %d transitions, counting each use of a shared definition", maxEdges)
		return placeholder
	}
	// Each pass needs the previous pass to have visited all states.
	for _, pass := range []func(*stateBuilder){c.addContents, c.addTransitions, c.addCalls, c.addLookupData} {
		for _, s := range c.builders {
			if ext.Overflowed(b) {
				return placeholder
			}
			pass(s)
		}
	}
	if !spec.Lenient {
		c.reportDeadTransitions()
	}
	if c.isIncomplete {
		return placeholder
	}
	if !spec.Lenient {
		c.reportUnreachableStates()
	}
	c.setMigrationHooks()
	return c.buildLogic(b)
}

func (c *compiler) buildLogic(b *core.Builder) core.Logic[ext.Value] {
	m := c.machine
	m.stateCount = len(c.builders)
	if regionCount := len(c.regions); regionCount > stackSelectionSize {
		m.selectionBuffers = &sync.Pool{New: func() any { return new(make([]*transition, 0, regionCount)) }}
	}
	logic := core.Logic[ext.Value]{Start: m.start, Stop: m.stop, Idle: m.isIdle}
	logic.Tick, logic.Handle = c.buildFastPaths()
	if slices.ContainsFunc(c.builders, func(s *stateBuilder) bool { return s.exitCondition != nil }) {
		logic.Hold = func(_ ext.Value, c *core.Context) bool {
			return m.anyActive(c, func(s *state) bool { return s.failsExitCondition(c) })
		}
	}
	if b.Declare(core.CategoryMachine); slices.ContainsFunc(m.root.children, (*state).isFinal) {
		logic.Ready = func(c *core.Context) bool { return m.result(c) != 0 }
	} else {
		b.Declare(0, core.FlagNeverFinishes)
	}
	return logic
}

// reportIncomplete reports an error after which the graph cannot be analyzed.
func (c *compiler) reportIncomplete(b *core.Builder, format string, args ...any) {
	c.isIncomplete = true
	b.Errorf(format, args...)
}
