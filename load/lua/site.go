package lua

import (
	"cmp"
	"fmt"
	"slices"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/load/expression"
)

// site is a leaf at one node of one compiled brain.
type site struct {
	*leaf
	file       string
	node       *core.Node
	globals    map[string]global
	tableSlots [2]tableSlot
	// current has the machine that is running for the agent, if any.
	current engine.SlotRef[*machine]
	// lane holds the actions that the leaf calls. It is nil if there are none.
	lane *core.Lane[ext.Value]
}

// global is a name from the catalog or the brain file. Only keys have a write.
type global struct {
	read  func(*machine) vm.LValue
	write func(*machine, vm.LValue)
}

// agentSlot returns a slot of the whole agent, which all nodes in a brain share.
func agentSlot[S any](b *core.Builder, name string, lifetime engine.Lifetime) engine.SlotRef[S] {
	type key struct{ name string }
	program := bridge.Compiled(b).Layout.Program
	slot, ok := program.Exports[key{name}].(engine.SlotRef[S])
	if !ok {
		slot = engine.NewSlotRef[S](program.Nodes[0], name, lifetime)
		program.Exports[key{name}] = slot
	}
	return slot
}

func currentCallSlot(b *core.Builder) engine.SlotRef[*machine] {
	return agentSlot[*machine](b, "lua call", engine.External)
}

// argument returns the term for a value that a script passes to the host application.
func argument(t expression.Type, name string, index int) *expression.Term {
	return t.Dynamic(name, func(b *core.Builder) expression.Getter {
		current := currentCallSlot(b)
		return func(c *core.Context) (any, bool) {
			m := *current.Of(bridge.Frame(c))
			if m == nil || index >= len(m.args) {
				return nil, false
			}
			return m.args[index], true
		}
	})
}

// run calls one of the leaf's functions and hands its result to use, which may raise
// an error. It reports a runtime error to the agent, and then returns false.
func (s *site) run(c *core.Context, f *vm.LFunction, use func(*machine, vm.LValue), args ...vm.LValue) bool {
	m, current := newMachine(), s.current.Of(bridge.Frame(c))
	outer := *current
	if m.steps, m.agent, m.site, m.outer = MaxSteps, c, s, outer; outer != nil {
		m.steps = outer.steps
	}
	*current = m
	defer func() { *current = outer }()

	failure := m.protect(func() {
		use(m, m.result(f, args...))
		m.storeTables()
	})
	if outer != nil {
		outer.steps = m.steps
	}
	if failure != nil {
		c.Fail(fmt.Errorf("%s:%d: %w", s.file, cmp.Or(failure.line, f.Proto.LineDefined), failure.err))
		return false
	}
	m.release()
	return true
}

// readGlobal and writeGlobal are called for the globals that a script does not define.
func readGlobal(m *machine) int {
	name := text(m.Get(2))
	if m.site == nil {
		if isWithheld(name) {
			m.RaiseError("%v", withheld(name))
		}
		m.RaiseError("%s is not defined yet; the game's names, state and memory can be used only inside a function", name)
	}
	return m.give(m.site.globals[name].read(m))
}

func writeGlobal(m *machine) int {
	switch name := text(m.Get(2)); {
	case m.site != nil:
		m.site.globals[name].write(m, m.Get(3))
	case slices.Contains(persistentNames, name):
		m.RaiseError("each agent has a %s of its own, which starts empty and can be used only inside a function", name)
	default:
		m.CheckTable(1).RawSetString(name, m.Get(3))
	}
	return 0
}

// isWithheld reports whether a name is of Lua's standard library, and left out on purpose.
func isWithheld(name string) bool {
	return slices.Contains([]string{
		"_G", "collectgarbage", "coroutine", "debug", "dofile", "getfenv", "getmetatable", "io", "load", "loadfile", "loadstring",
		"module", "os", "package", "pcall", "rawequal", "rawget", "rawset", "require", "setfenv", "setmetatable", "xpcall",
	}, name)
}

func withheld(name string) error { return fmt.Errorf("scripts have no %s", name) }
