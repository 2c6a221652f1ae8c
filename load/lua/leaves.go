package lua

import (
	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load/expression"
)

// behavior returns the leaf as an action or a goal.
func (l *link) behavior() core.Behavior[ext.Value] {
	return blackboard.Local(core.Bind(func(b *core.Builder) core.Behavior[ext.Value] {
		// No slot holds the index of a child, so a run continues when the script is edited.
		ext.AllowMigration(b, ext.Migration{Unordered: true})
		s := l.compile(b)
		var start func(ext.Value, *core.Context)
		var stop func(ext.Value, *core.Context, core.Status)
		if l.start != nil {
			start = func(v ext.Value, c *core.Context) { s.hook(v, c, l.start) }
		}
		if l.stop != nil {
			stop = func(v ext.Value, c *core.Context, why core.Status) { s.hook(v, c, l.stop, status(why)) }
		}
		if l.kind == goalKind {
			b.Declare(core.CategoryGoal)
			return goals.Atomic(l.name, s.process).OnActivate(start).OnTerminate(stop)
		}
		b.Declare(core.CategoryAction)
		return bt.Action(l.name, s.process).OnStart(start).OnStop(stop)
	}), l.keys...)
}

func (s *site) process(v ext.Value, c *core.Context) core.Status {
	result, calling := core.Failure, false
	ok := s.run(c, s.tick, func(m *machine, value vm.LValue) {
		switch calling = m.running; value {
		case status(core.Running):
			result = core.Running
		case status(core.Success), vm.LTrue, vm.LNil:
			result = core.Success
		case status(core.Failure), vm.LFalse:
		default:
			m.RaiseError("the %s %q returned %s, not RUNNING, SUCCESS or FAILURE", s.kind, s.name, describe(value))
		}
	})
	if !ok {
		return core.Failure
	}
	if !calling {
		s.abortCalled(v, c)
	}
	return result
}

// hook runs start or stop, where an action gets one tick.
func (s *site) hook(v ext.Value, c *core.Context, f *vm.LFunction, args ...vm.LValue) {
	s.run(c, f, func(*machine, vm.LValue) {}, args...)
	s.abortCalled(v, c)
}

func (s *site) abortCalled(v ext.Value, c *core.Context) {
	if s.lane != nil {
		s.lane.Abort(v, c)
	}
}

func (l *link) condition() core.Condition[ext.Value] {
	return core.DefineCondition("condition", l.name, func(b *core.Builder) func(ext.Value, *core.Context) bool {
		s := l.compile(b)
		return func(_ ext.Value, c *core.Context) (holds bool) {
			return s.run(c, l.tick, func(m *machine, value vm.LValue) {
				// Lua would take 0 and FAILURE for true.
				if holds = value == vm.LTrue; value != vm.LNil && value.Type() != vm.LTBool {
					m.RaiseError("the condition %q returned %s, not true or false", l.name, describe(value))
				}
			}) && holds
		}
	})
}

func (l *link) score() *expression.Term {
	return expression.Define(l.name, func(b *core.Builder) (func(*core.Context) float64, func(*core.Context) bool) {
		s := l.compile(b)
		return func(c *core.Context) float64 {
			var score vm.LNumber
			if !s.run(c, l.tick, func(m *machine, value vm.LValue) {
				var ok bool
				if score, ok = value.(vm.LNumber); !ok {
					m.RaiseError("the score %q returned %s, not a number", l.name, describe(value))
				}
			}) {
				return 0
			}
			return float64(score)
		}, nil
	})
}
