package machine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// In returns the condition that the named state is active. The state belongs to the
// machine that contains the condition, or to an enclosing machine.
func In(name string) core.Condition[ext.Value] {
	return core.DefineCondition("in", "in "+name, func(b *core.Builder) func(ext.Value, *core.Context) bool {
		isActive := Active(b, name)
		return func(_ ext.Value, c *core.Context) bool { return isActive(c) }
	})
}

// Active compiles the predicate of [In] for b's node.
func Active(b *core.Builder, name string) func(*core.Context) bool {
	enclosing, _ := bridge.Compiled(b).Lookup(scopeKey{}).(*stateBuilder)
	found, err := enclosing.resolveInState(name)
	if err != nil {
		b.Errorf("%w", err)
		return func(*core.Context) bool { return false }
	}
	if !found.isExiting.exists && found.spec.Exit != nil {
		found.isExiting = newOptionalSlot[bool](found.compiler.node, "leaving "+found.description().Name, engine.Activation)
	}
	s, isExiting := found.state, found.isExiting
	return func(c *core.Context) bool { return s.isActive(c) || isExiting.get(c) }
}

// resolveInState resolves the argument of an [In] that is inside s, which may be nil.
func (s *stateBuilder) resolveInState(name string) (*stateBuilder, error) {
	if s == nil {
		return nil, errors.New("the condition In is used outside any state machine")
	}
	c := s.compiler
	found, err := c.names.resolve(name, s.state, cmp.Or(s.parent, s.state))
	switch {
	case errors.As(err, new(*UnknownStateError)) && c.outer != nil:
		if outer, outerErr := c.outer.resolveInState(name); outerErr == nil {
			return outer, nil
		}
	case err == nil && found.isHistory():
		err = fmt.Errorf("%q is a history, which is never active", name)
	case err == nil:
		return c.builders[found.order], nil
	}
	return nil, err
}
