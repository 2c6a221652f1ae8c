package blackboard

import (
	"fmt"
	"reflect"

	"github.com/wits-go/wits/core"
)

// Key names a value of type V. Keys are matched by name. The settings (Default,
// Drawn, Notify, Shared) are those of the key that is declared.
type Key[V any] struct {
	settings settings
	value    V
	draw     func(*core.Rand) V
	compute  func(*core.Builder) (func(*core.Context) V, func(*core.Context) bool)
}

// settings is the part of a key that does not depend on its type.
type settings struct {
	name       string
	text       string // of a computed key
	hasDefault bool
	isConstant bool // read-only and undeclared: a literal, or a computed key
	isComputed bool
	isShared   bool
	isDrawn    bool // even if the draw function is nil, which is a compile error
	notify     core.Trigger
	bounds     *[2]float64 // of a Uniform key
}

// NewKey returns a key that is unset until it is given a value.
func NewKey[V any](name string) Key[V] { return Key[V]{settings: settings{name: name}} }

// Const returns a read-only key that always holds value and needs no
// declaration, for passing a literal where a key is expected.
func Const[V any](value V) Key[V] {
	return Key[V]{settings: settings{hasDefault: true, isConstant: true}, value: value}
}

// Computed returns a key whose value is computed whenever it is read. Like a [Const],
// it is read-only and needs no declaration. Diagrams show the text.
//
// The function build is called for each use when a brain is compiled, and can
// bind other keys. It may return a nil isSet if there always is a value.
func Computed[V any](text string, build func(*core.Builder) (get func(*core.Context) V, isSet func(*core.Context) bool)) Key[V] {
	return Key[V]{settings: settings{text: text, isConstant: true, isComputed: true}, compute: build}
}

// Uniform returns a [Key.Drawn] key whose default is uniformly distributed from low
// to high. The bounds must be finite, and equal in all declarations of the key.
func Uniform(name string, low, high float64) Key[float64] {
	key := NewKey[float64](name).Drawn(func(r *core.Rand) float64 { return r.Between(low, high) })
	key.settings.bounds = &[2]float64{low, high}
	return key
}

// Default returns the key with a value that it holds until it is set or unset.
func (k Key[V]) Default(value V) Key[V] {
	k.value, k.draw = value, nil
	k.settings.hasDefault, k.settings.isDrawn, k.settings.bounds = true, false, nil
	return k
}

// Drawn returns the key with a default that differs from agent to agent. It
// depends only on the agent's seed and the key's name, and takes nothing from
// the agent's random stream.
func (k Key[V]) Drawn(draw func(*core.Rand) V) Key[V] {
	k.draw = draw
	k.settings.hasDefault, k.settings.isDrawn, k.settings.bounds = true, true, nil
	return k
}

// Notify returns the key with an event that the agent is sent when the value
// changes. Changes made while the event is still waiting send no second one.
func (k Key[V]) Notify(changed core.Event) Key[V] {
	k.settings.notify = changed
	return k
}

// Shared returns the key marked as one that a [Team] can hold for its members.
// An agent that is in no such team has a value of its own.
func (k Key[V]) Shared() Key[V] {
	k.settings.isShared = true
	return k
}

// Name returns the key's name, which is empty for a [Const] or [Computed].
func (k Key[V]) Name() string { return k.settings.name }

// Literal returns the value of a [Const], and false for any other key.
func (k Key[V]) Literal() (V, bool) { return k.value, k.settings.isLiteral() }

func (s *settings) isLiteral() bool { return s.isConstant && !s.isComputed }

// String returns "{name}", the value of a [Const], or the text of a [Computed].
func (k Key[V]) String() string { return k.settings.format(k.value) }

func (s *settings) format(value any) string {
	switch {
	case s.isComputed:
		return s.text
	case s.isConstant:
		return fmt.Sprint(value)
	}
	return "{" + s.name + "}"
}

// DescribeValue implements [core.BoundValue].
func (k Key[V]) DescribeValue() (reflect.Type, core.Binding) {
	return reflect.TypeFor[V](), k.settings.binding()
}

func (s *settings) binding() core.Binding {
	switch {
	case s.isComputed:
		return core.BindingExpression
	case s.isConstant:
		return core.BindingLiteral
	}
	return core.BindingKey
}

// Get returns the key's value for an agent or a team, or zero if it is unset.
// The key must have been declared by [With] or [NewTeam]. Inside a brain, use
// [Key.Bind].
func (k Key[V]) Get(board core.Agent) (value V, err error) {
	v, err := findInAgent(board, k.settings.name, reflect.TypeFor[V]())
	if err == nil {
		value = typedVar[V](v).Get(board.Context())
	}
	return value, err
}

// Set sets the key for an agent or a team, as [Key.Get] reads it. The agent
// reacts in its next Tick or Send. For a hook, see [core.Bind].
func (k Key[V]) Set(board core.Agent, value V) error {
	v, err := findInAgent(board, k.settings.name, reflect.TypeFor[V]())
	if err == nil {
		typedVar[V](v).Set(board.Context(), value)
	}
	return err
}

// In finds the key's slot for an agent or a team. The result serves all agents
// of that brain, each through its Context. Hooks may write through it, so for
// the teams of a crowd it counts as [Key.Bind].
func (k Key[V]) In(board core.Agent) (*Var[V], error) {
	v, err := findInAgent(board, k.settings.name, reflect.TypeFor[V]())
	if err == nil {
		v.allowWrites()
	}
	return typedVar[V](v), err
}

// From returns an entry for [Local] by which k stands for the outer key, for
// reading and writing. If outer is a [Const], k is a local key with that default.
// If it is [Computed], k is computed whenever it is read.
func (k Key[V]) From(outer Key[V]) Entry {
	if outer.settings.isLiteral() {
		return k.Default(outer.value)
	}
	return alias{k.settings.name, outer}
}

// Bind finds the key's slot for the behavior or condition that b builds, whose
// hooks may read and write it.
func (k Key[V]) Bind(b *core.Builder) *Var[V] { return typedVar[V](k.newVariable().bind(b, true)) }

// BindReadOnly is [Key.Bind] for hooks that only read the key. A crowd runs the
// members of a team in parallel if their brains bind its keys in no other way,
// and a hook's write to such a team is a runtime error.
func (k Key[V]) BindReadOnly(b *core.Builder) *Var[V] {
	return typedVar[V](k.newVariable().bind(b, false))
}

// Declare is [Local] for a behavior of your own: it declares the key for b's
// node and what is built below it afterwards, and binds it.
func (k Key[V]) Declare(b *core.Builder) *Var[V] { return typedVar[V](declareSupplied(b, k)) }

// newVariable returns the key as a variable that has no slot yet.
func (k Key[V]) newVariable() *variable {
	v := &Var[V]{value: k.value, draw: k.draw, compute: k.compute}
	return v.base.init(k.settings, v, reflect.TypeFor[V](), k.value, k.draw != nil)
}
