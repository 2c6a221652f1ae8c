package expression

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// operand is a term that is compiled as a function of the user's value, as
// conditions and scores are. At most one of its functions gives the value.
// Operators read it in line, so literals cost no call and senses only their own.
type operand[V any] struct {
	plain func(ext.Value) V
	full  func(ext.Value, *core.Context) V
	value V
	key   *blackboard.Var[V]       // set if that is all that full reads
	isSet func(*core.Context) bool // nil if it always has a value
}

func read[V any](plain func(ext.Value) V, full func(ext.Value, *core.Context) V, value V, v ext.Value, c *core.Context) V {
	if plain != nil {
		return plain(v)
	}
	if full != nil {
		return full(v, c)
	}
	return value
}

func (x *operand[V]) get(v ext.Value, c *core.Context) V { return read(x.plain, x.full, x.value, v, c) }

// simple is get for an operand that is known to need no context.
func (x *operand[V]) simple(v ext.Value) V { return read(x.plain, nil, x.value, v, nil) }

// leaf compiles a term that has no faster form.
func leaf[V any](l lowering, t *Term) *operand[V] {
	if t.op == opLiteral {
		return &operand[V]{value: t.value.(V)}
	}
	if !l.reportsReads {
		switch sense := t.value.(type) {
		case func(ext.Value) V:
			return &operand[V]{plain: sense}
		case func(lowering) *operand[V]:
			return sense(l)
		}
	}
	b := l.builder
	if isKey := t.op == opKey; (isKey || t.op == opConstant) && b != nil && t.typ != Boolean {
		key := blackboard.NewKey[V](t.text).BindReadOnly(b)
		x := &operand[V]{key: key, full: func(_ ext.Value, c *core.Context) V { return key.Get(c) }}
		if isKey {
			x.isSet = func(c *core.Context) bool { return key.IsSet(c) }
		}
		return x
	}
	get, isSet := Compile[V](b, t)
	return &operand[V]{full: func(_ ext.Value, c *core.Context) V { return get(c) }, isSet: isSet}
}

func lowerTruth(l lowering, t *Term) *operand[bool] {
	switch t.op {
	case "!", "&&", "||":
		return lowerLogic(l, t)
	case "<", "<=", ">", ">=", "==", "!=":
		if t.args[0].typ == Integer {
			return compare(leaf[int](l, t.args[0]), t.op, leaf[int](l, t.args[1]))
		}
		return compare(lowerNumber(l, t.args[0]), t.op, lowerNumber(l, t.args[1]))
	}
	return leaf[bool](l, t)
}

func lowerLogic(l lowering, t *Term) *operand[bool] {
	x := lowerTruth(l, t.args[0])
	if t.op == "!" {
		if p := x.plain; p != nil {
			return &operand[bool]{plain: func(v ext.Value) bool { return !p(v) }}
		}
		return &operand[bool]{full: func(v ext.Value, c *core.Context) bool { return !x.get(v, c) }}
	}
	y := lowerTruth(l, t.args[1])
	switch p, q := x.plain, y.plain; {
	case t.op == "&&" && p != nil && q != nil:
		return &operand[bool]{plain: func(v ext.Value) bool { return p(v) && q(v) }}
	case t.op == "&&":
		return &operand[bool]{full: func(v ext.Value, c *core.Context) bool { return x.get(v, c) && y.get(v, c) }}
	case p != nil && q != nil:
		return &operand[bool]{plain: func(v ext.Value) bool { return p(v) || q(v) }}
	}
	return &operand[bool]{full: func(v ext.Value, c *core.Context) bool { return x.get(v, c) || y.get(v, c) }}
}

// relation has a bit for each outcome in which a comparison holds.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered // one is NaN
)

var relations = map[string]relation{"<": less, "<=": less | equal, ">": greater, ">=": greater | equal, "==": equal, "!=": ^equal}

func holds[V int | float64 | ~int64 | string](r relation, x, y V) bool {
	switch {
	case x < y:
		return r&less != 0
	case x > y:
		return r&greater != 0
	case x == y:
		return r&equal != 0
	}
	return r&unordered != 0
}

//go:noinline
func compare[V int | float64](x *operand[V], op string, y *operand[V]) *operand[bool] {
	r, isSet := relations[op], both(x.isSet, y.isSet)
	if x.plain != nil && y.plain == nil && y.full == nil {
		return &operand[bool]{plain: threshold(x.plain, r, y.value)}
	}
	if sense, limit := x.plain, y.key; sense != nil && limit != nil && isSet == nil { // a sense against a constant
		return &operand[bool]{full: func(v ext.Value, c *core.Context) bool { return holds(r, sense(v), limit.Get(c)) }}
	}
	return &operand[bool]{full: func(v ext.Value, c *core.Context) bool {
		return (isSet == nil || isSet(c)) && holds(r, x.get(v, c), y.get(v, c))
	}}
}

// threshold is the commonest guard, a sense against a literal, in one call.
//
//go:noinline
func threshold[V int | float64](sense func(ext.Value) V, r relation, limit V) func(ext.Value) bool {
	switch r {
	case less:
		return func(v ext.Value) bool { return sense(v) < limit }
	case less | equal:
		return func(v ext.Value) bool { return sense(v) <= limit }
	case greater:
		return func(v ext.Value) bool { return sense(v) > limit }
	case greater | equal:
		return func(v ext.Value) bool { return sense(v) >= limit }
	}
	return func(v ext.Value) bool { return holds(r, sense(v), limit) }
}
