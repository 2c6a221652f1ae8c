package script

import (
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

// throw ends a script as an exception does in BehaviorTree.CPP. While terms are
// being made, and literals folded, it is an error in the script.
func throw(format string, args ...any) { panic(&Error{-1, fmt.Errorf(format, args...)}) }

// catch must be deferred by whatever makes or runs the terms of this package.
func catch(handle func(*Error)) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		handle(thrown)
	default:
		panic(thrown)
	}
}

func must(t *expression.Term, err error) *expression.Term {
	if err != nil {
		throw("%w", err)
	}
	return t
}

// Make returns the term that build makes with [Read], [Convert], [Write] and [Same],
// or why there is none.
func Make(build func() *expression.Term) (t *expression.Term, scriptError *Error) {
	defer catch(func(m *Error) { t, scriptError = nil, m })
	return build(), nil
}

// bind gives zero while the term has no value.
func bind[V any](b *core.Builder, t *expression.Term) func(*core.Context) V {
	get, isSet := expression.Compile[V](b, t)
	if isSet == nil {
		return get
	}
	return func(c *core.Context) (value V) {
		if isSet(c) {
			value = get(c)
		}
		return value
	}
}

// Bind compiles a term of this package whose values are of type V. The result
// reports a fault to the context, and then returns false.
func Bind[V any](b *core.Builder, t *expression.Term) func(*core.Context) (V, bool) {
	if len(t.Constants()) == 0 {
		if value, fixed := Fixed[V](t); fixed {
			return func(*core.Context) (V, bool) { return value, true }
		}
	}
	get := bind[V](b, t)
	return func(c *core.Context) (value V, ok bool) {
		defer catch(func(m *Error) { c.Fail(m.Err) })
		return get(c), true
	}
}

// Read returns a term that gives an entry's value, or a fault while it is unset.
// An entry that scripts cannot compute with is returned as it is.
func Read(name string, entry *expression.Term) *expression.Term {
	entry = must(entry.As(entry.Type().Base()))
	if _, fixed := entry.Fixed(); fixed {
		return entry
	}
	if basic, ok := basics[entry.Type()]; ok {
		return basic.read(name, entry)
	}
	return entry
}

// basics has what needs to know the Go type of a term that scripts compute with.
var basics = map[expression.Type]struct {
	read    func(name string, entry *expression.Term) *expression.Term
	contain func(t, isSet *expression.Term) *expression.Term
}{
	expression.Boolean: {read[bool], contain[bool]},
	expression.Integer: {read[int], contain[int]},
	expression.Number:  {read[float64], contain[float64]},
	expression.Text:    {read[string], contain[string]},
}

// IsSet returns the term for whether an entry has a value.
func IsSet(entry *expression.Term) *expression.Term { return must(expression.Apply("is set", entry)) }

func read[V any](name string, entry *expression.Term) *expression.Term {
	return expression.Define(name, func(b *core.Builder) (func(*core.Context) V, func(*core.Context) bool) {
		isSet, get := bind[bool](b, IsSet(entry)), bind[V](b, entry)
		return func(c *core.Context) V {
			if !isSet(c) {
				throw("the entry %q has no value", name)
			}
			return get(c)
		}, nil
	})
}

// contain returns a term that has no value where t would throw.
func contain[V any](t, isSet *expression.Term) *expression.Term {
	return expression.Define(t.String(), func(b *core.Builder) (func(*core.Context) V, func(*core.Context) bool) {
		isSet, try := bind[bool](b, isSet), Bind[V](b, t)
		ask := func(c *core.Context) (value V, ok bool) {
			if !isSet(c) {
				return value, false
			}
			return try(c)
		}
		return func(c *core.Context) V { value, _ := ask(c); return value },
			func(c *core.Context) bool { _, ok := ask(c); return ok }
	})
}

// Argument converts an entry for a parameter of the game's. Unlike the other terms
// of this package, the result never throws when it runs: it has no value instead.
func Argument(entry *expression.Term, want expression.Type) *expression.Term {
	t, err := entry.As(want)
	basic, ok := basics[want.Base()]
	if err == nil || !ok {
		return must(t, err)
	}
	converted := Convert(Read(entry.String(), entry), want.Base()).Written(entry.String())
	return must(basic.contain(converted, IsSet(entry)).As(want))
}
