package compile

import (
	"strings"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

var leafBuilders = map[string]func(*args) behavior{
	"if":       func(a *args) behavior { return a.condition("condition") },
	"wait":     func(a *args) behavior { return bt.Wait[ext.Value](a.durationKey("duration")) },
	"idle":     func(*args) behavior { return idle },
	"wait for": buildWaitFor,
	"send":     buildSend,
	"set":      buildAssignments,
	"unset":    buildAssignments,
}

var idle = core.Define("idle", "", func(b *core.Builder) core.Logic[ext.Value] {
	b.Declare(core.CategoryAction, core.FlagWaits, core.FlagNeverFinishes)
	return core.Logic[ext.Value]{
		Tick: func(ext.Value, *core.Context) core.Status { return core.Running },
		Idle: func(*core.Context) bool { return true },
	}
})

// readEvent returns the node's event, and its payload or nil.
func (a *args) readEvent() (core.Trigger, *registry.Payload) {
	if triggers := a.triggers("event"); len(triggers) > 0 {
		return triggers[0], a.compiler.FindPayload(a.text("event"))
	}
	return core.NewEvent("?"), nil
}

// buildWaitFor is bt.Receive for a payload of any type.
func buildWaitFor(a *args) behavior {
	event, payload := a.readEvent()
	wait, key := bt.WaitFor[ext.Value](event), a.item("into").Term
	if key == nil {
		return wait
	}
	return core.Define("wait for", "", func(b *core.Builder) core.Logic[ext.Value] {
		logic, param := core.Build(b, wait), core.NewParam("key", key)
		param.Value, param.Role = "{"+param.Value+"}", core.RoleOutput
		ext.AddParams(b, param)
		consume, store, unset := logic.Handle, expression.Assign(b, key, payload.Term), expression.Assign(b, key, nil)
		logic.Handle = func(v ext.Value, c *core.Context, e core.Event) bool {
			return consume(v, c, e) && (store(c) || unset(c))
		}
		return logic
	})
}

func buildSend(a *args) behavior {
	trigger, payload := a.readEvent()
	event, value := core.NewEvent(trigger.Event().String()), a.item("with").Term
	if value == nil {
		return bt.Send[ext.Value](event)
	}
	return core.Define("send", "send "+event.String(), func(b *core.Builder) core.Logic[ext.Value] {
		b.Declare(core.CategoryAction, core.FlagGeneratedName)
		b.Param("with", value)
		send := payload.BindSend(b, value)
		return core.Logic[ext.Value]{Tick: func(_ ext.Value, c *core.Context) core.Status { return core.Result(send(c)) }}
	})
}

// assignment writes value to key, or unsets that if value is nil.
type assignment struct{ key, value *expression.Term }

// buildAssignments builds "set", which takes a mapping, and "unset", which takes a list.
func buildAssignments(a *args) behavior {
	var assignments []assignment
	for _, item := range a.items(a.node.Definition.Params[0].Name) {
		if item.Key != nil {
			assignments = append(assignments, assignment{item.Key.Term, item.Term})
		} else if item.Term != nil {
			assignments = append(assignments, assignment{key: item.Term})
		}
	}
	kind, names := a.node.Type, mapSlice(assignments, func(a assignment) string { return "{" + a.key.String() + "}" })
	return core.Define(kind, kind+" "+strings.Join(names, ", "), func(b *core.Builder) core.Logic[ext.Value] {
		b.Declare(core.CategoryAction, core.FlagGeneratedName)
		steps := make([]func(*core.Context) bool, len(assignments))
		for i, a := range assignments {
			if steps[i] = expression.Assign(b, a.key, a.value); a.value != nil {
				b.ParamWithRole(a.key.String(), a.value, core.RoleAssignment)
			}
		}
		return core.Logic[ext.Value]{Tick: func(_ ext.Value, c *core.Context) core.Status {
			for _, step := range steps {
				if !step(c) {
					return core.Failure
				}
			}
			return core.Success
		}}
	})
}
