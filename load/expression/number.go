package expression

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// lowerNumber compiles arithmetic, such as k * (1 - health) / distance, to a closure for each operator.
func lowerNumber(l lowering, t *Term) *operand[float64] {
	switch {
	case t.op == opToNumber:
		n := leaf[int](l, t.args[0])
		return &operand[float64]{isSet: n.isSet, full: func(v ext.Value, c *core.Context) float64 { return float64(n.get(v, c)) }}
	case t.op == "?:" && !l.reportsReads:
		return lowerChoice(l, t)
	case len(t.op) != 1:
		return leaf[float64](l, t)
	}
	x, y := lowerNumber(l, t.args[0]), lowerNumber(l, t.args[1])
	if x.full == nil && y.full == nil {
		return &operand[float64]{plain: plainArithmetic(x, t.op, y)}
	}
	return &operand[float64]{isSet: both(x.isSet, y.isSet), full: fullArithmetic(x, t.op, y)}
}

//go:noinline
func plainArithmetic(x *operand[float64], op string, y *operand[float64]) func(ext.Value) float64 {
	switch op {
	case "+":
		return func(v ext.Value) float64 { return x.simple(v) + y.simple(v) }
	case "-":
		return func(v ext.Value) float64 { return x.simple(v) - y.simple(v) }
	case "*":
		return func(v ext.Value) float64 { return float64(x.simple(v) * y.simple(v)) }
	}
	return func(v ext.Value) float64 { return divide(x.simple(v), y.simple(v)) }
}

//go:noinline
func fullArithmetic(x *operand[float64], op string, y *operand[float64]) func(ext.Value, *core.Context) float64 {
	switch op {
	case "+":
		return func(v ext.Value, c *core.Context) float64 { return x.get(v, c) + y.get(v, c) }
	case "-":
		return func(v ext.Value, c *core.Context) float64 { return x.get(v, c) - y.get(v, c) }
	case "*":
		return func(v ext.Value, c *core.Context) float64 { return float64(x.get(v, c) * y.get(v, c)) }
	}
	return func(v ext.Value, c *core.Context) float64 { return divide(x.get(v, c), y.get(v, c)) }
}

// lowerChoice compiles cond ? yes : no.
//
//go:noinline
func lowerChoice(l lowering, t *Term) *operand[float64] {
	cond, yes, no := lowerTruth(l, t.args[0]), lowerNumber(l, t.args[1]), lowerNumber(l, t.args[2])
	chosen := &operand[float64]{full: func(v ext.Value, c *core.Context) float64 {
		if cond.get(v, c) {
			return yes.get(v, c)
		}
		return no.get(v, c)
	}}
	if bothSet := both(yes.isSet, no.isSet); bothSet != nil {
		yesSet, noSet := orAlways(yes.isSet), orAlways(no.isSet)
		chosen.isSet = func(c *core.Context) bool {
			switch {
			case bothSet(c):
				return true
			case cond.get(ext.ValueOf(c), c):
				return yesSet(c)
			}
			return noSet(c)
		}
	}
	return chosen
}
