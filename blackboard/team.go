package blackboard

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Team holds one value of each of its keys for all its members, which may run
// different brains. The game reads and writes it with [Key.Get] and [Key.Set].
// A team and its members belong to one goroutine at a time, or to one crowd. If a
// member's brain may write the team's keys (see [Key.Bind]), the crowd runs the
// members one at a time, in its order, and each sees the writes before it.
type Team struct {
	header engine.AgentHeader
}

// link connects an agent's shared key to a team's.
type link struct {
	shared       *variable
	subscription *engine.Subscription
}

// NewTeam returns a team that holds the keys.
func NewTeam(keys ...Entry) (*Team, error) {
	program := engine.NewProgram(reflect.TypeFor[Team](), nil)
	declared := declare((*core.Builder)(program.Nodes[0].Builder()), keys, false)
	if len(program.CompileErrors) > 0 {
		return nil, program.CompileErrors[0].Err
	}
	program.Finish()
	t := engine.Allocate[Team](program.Root)
	t.header.Init(program, 0)
	for _, v := range declared.vars {
		v.team, v.isShared = t, false
	}
	return t, nil
}

// Context returns the context for a [Var] found with [Key.In].
func (t *Team) Context() *core.Context { return (*core.Context)(&t.header.Root.Header().Root) }

// Join makes the agent use the team's value for each of the team's keys that
// its brain declares, in place of its own or another team's. Those keys must be
// [Key.Shared]. The team does not keep the agent from being garbage-collected.
// After an error the agent is as it was.
func (t *Team) Join(a core.Agent) error {
	if bridge.Header(a.Context()).IsRemoved() {
		return core.ErrGone
	}
	own, shared := varsOf(a), varsOf(t)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(shared)), func(name string) bool { return own[name] == nil })
	if len(names) == 0 {
		return errors.New("the agent's brain declares none of the team's keys")
	}
	var errs []error
	for _, name := range names {
		errs = append(errs, own[name].canJoin(shared[name]))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, name := range names {
		own[name].move(a.Context(), shared[name])
	}
	return nil
}

// Leave gives the agent its own values back.
func (t *Team) Leave(a core.Agent) {
	own := varsOf(a)
	for _, name := range slices.Sorted(maps.Keys(own)) {
		own[name].leave(a.Context(), t)
	}
}

func varsOf(board core.Agent) map[string]*variable {
	if s := agentScope(bridge.Header(board.Context()).Program()); s != nil {
		return s.vars
	}
	return nil
}

func (v *variable) canJoin(shared *variable) error {
	switch {
	case shared.valueType != v.valueType:
		return fmt.Errorf("key %q is %v for the agent but %v for the team", v.name, v.valueType, shared.valueType)
	case !v.isShared:
		return fmt.Errorf("the agent's brain does not declare key %q as Shared", v.name)
	}
	return nil
}

func (v *variable) leave(c *core.Context, team *Team) {
	if home, _ := v.home(bridge.Frame(c)); home.team == team {
		v.move(c, nil)
	}
}

// move links the agent to a team's variable, or to none, which is a change.
func (v *variable) move(c *core.Context, shared *variable) {
	f := bridge.Frame(c)
	before := v.version(f)
	v.unlink(f)
	if shared != nil {
		v.linkTo(f, shared)
	}
	v.status.Of(f).Version += before + 1 - v.version(f)
	v.notifyAgent(c, v.parameterEvents)
}

func (v *variable) linkTo(f *engine.Frame, shared *variable) {
	*v.link.Of(f) = link{shared, shared.topic.Subscribe(f.Header(), &shared.team.header, (*sharedKey)(v))}
}

func (v *variable) unlink(f *engine.Frame) {
	if l := v.link.Of(f); l.shared != nil {
		l.subscription.Cancel()
		*l = link{}
	}
}

func (v *variable) subscription(f *engine.Frame) *engine.Subscription {
	return v.link.Of(f).subscription
}

// allowWrites makes the agents of a compiled brain writers of a shared key, from
// their crowd's next round on.
func (v *variable) allowWrites() {
	if v.isShared && !v.mayWrite.Load() {
		v.mayWrite.Store(true)
		engine.WriterVersion.Add(1)
	}
}
