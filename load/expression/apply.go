package expression

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/equality"
)

// operation checks arguments, of which it takes from least to most. It returns
// nil if their types do not fit.
type operation struct {
	least, most int
	apply       func(op string, args []*Term) *Term
}

var operators = map[string]operation{
	"+": {1, 2, arithmetic}, "-": {1, 2, arithmetic}, "*": {2, 2, arithmetic}, "/": {2, 2, arithmetic},
	"%": {2, 2, arithmetic}, "**": {2, 2, power},
	"<": {2, 2, comparison}, "<=": {2, 2, comparison}, ">": {2, 2, comparison}, ">=": {2, 2, comparison},
	"==": {2, 2, comparison}, "!=": {2, 2, comparison},
	"!": {1, 1, logic}, "&&": {2, 2, logic}, "||": {2, 2, logic},
	"?:": {3, 3, conditional}, "??": {2, 2, conditional},
	".x": {1, 1, axis}, ".y": {1, 1, axis}, ".z": {1, 1, axis},
}

var functions = map[string]operation{
	"min": {2, MaxSize, extreme}, "max": {2, MaxSize, extreme}, "clamp": {3, 3, clamp}, "abs": {1, 1, absolute},
	"floor": {1, 1, ofNumber(math.Floor)}, "ceil": {1, 1, ofNumber(math.Ceil)}, "round": {1, 1, ofNumber(math.Round)},
	"sqrt": {1, 1, ofNumber(func(x float64) float64 { return math.Sqrt(max(x, 0)) })},
	"int":  {1, 1, toInteger}, "seconds": {1, 1, seconds},
	"vector": {2, 3, vector}, "distance": {2, 2, distance}, "len": {1, 1, length}, "is set": {1, 1, isSet},
	"now": {0, 0, clock}, "delta": {0, 0, clock}, "random": {0, 2, random},
}

// Apply returns the term for an operator or a function of brain files, such as "+",
// "-" with one or two arguments, "!", "&&", "<=", "?:", "??" or "min". Its error says
// why the arguments do not fit.
func Apply(op string, args ...*Term) (*Term, error) {
	o, known := operators[op]
	if !known {
		o, known = functions[op]
	}
	switch n := len(args); {
	case !known && strings.HasPrefix(op, "."):
		return nil, fmt.Errorf("%q is not supported: only a vector has fields, so the game must offer this as a sense", op)
	case !known:
		return nil, fmt.Errorf("%q is not supported", op)
	case n < o.least:
		return nil, fmt.Errorf("%q takes at least %d arguments, not %d", op, o.least, n)
	case n > o.most:
		return nil, fmt.Errorf("%q takes at most %d arguments, not %d", op, o.most, n)
	}
	t := o.apply(op, args)
	switch {
	case t == nil && op == "**":
		return nil, errors.New("a power needs a number and a whole exponent from 0 to 64; for roots use sqrt")
	case t == nil:
		types := make([]string, len(args))
		for i, arg := range args {
			types[i] = arg.typ.phrase()
		}
		return nil, fmt.Errorf("%q does not work on %s", op, strings.Join(types, " and "))
	case t.size > MaxSize:
		return nil, errTooLong
	}
	return t.folded(), nil
}

// unify converts terms to the first of the types that they all fit. It returns
// nil if there is none. A number is never taken for an integer.
func unify(args []*Term, types ...Type) []*Term {
	for _, t := range types {
		if t.Base() == Integer && slices.ContainsFunc(args, func(arg *Term) bool { return arg.typ == Number }) {
			continue
		}
		converted := make([]*Term, 0, len(args))
		for _, arg := range args {
			if arg, err := arg.As(t); err == nil {
				converted = append(converted, arg)
			}
		}
		if len(converted) == len(args) {
			return converted
		}
	}
	return nil
}

// zeroDivisor is what a division by zero divides by instead. The result is finite,
// larger than with any ordinary divisor, and 0 for 0/0.
const zeroDivisor = 1e-9

func divide(x, y float64) float64 {
	if y == 0 {
		y = zeroDivisor
	}
	return x / y
}

func saturate(x float64) int64 {
	switch {
	case x >= math.MaxInt64:
		return math.MaxInt64
	case x <= math.MinInt64:
		return math.MinInt64
	case math.IsNaN(x):
		return 0
	}
	return int64(x)
}

func arithmetic(op string, args []*Term) *Term {
	if len(args) == 1 {
		return sign(op, args)
	}
	if whole := unify(args, Integer); whole != nil && op != "/" {
		return Func2(wholeOp[int](op), whole[0], whole[1])
	}
	if numbers := unify(args, Number); numbers != nil {
		if op == "%" {
			return Func2(remainder, numbers[0], numbers[1])
		}
		return combine(Number, op, numbers...).folded()
	}
	x, y := args[0], args[1]
	if op == "*" && y.typ == Duration {
		x, y = y, x
	}
	switch factor := unify([]*Term{y}, Number); {
	case x.typ != Duration:
	case y.typ == Duration && op == "/":
		return Func2(func(x, y time.Duration) float64 { return divide(x.Seconds(), y.Seconds()) }, x, y)
	case y.typ == Duration && op != "*":
		return Func2(wholeOp[time.Duration](op), x, y)
	case factor != nil && op == "*":
		return Func2(func(d time.Duration, f float64) time.Duration { return nanoseconds(float64(d) * f) }, x, factor[0])
	case factor != nil && op == "/":
		return Func2(func(d time.Duration, f float64) time.Duration { return nanoseconds(divide(float64(d), f)) }, x, factor[0])
	}
	return nil
}

func nanoseconds(n float64) time.Duration { return time.Duration(saturate(math.Round(n))) }

func remainder(x, y float64) float64 {
	if y == 0 {
		return 0
	}
	return math.Mod(x, y) // which is exact
}

func wholeOp[V int | time.Duration](op string) func(x, y V) V {
	switch op {
	case "+":
		return func(x, y V) V { return x + y }
	case "-":
		return func(x, y V) V { return x - y }
	case "*":
		return func(x, y V) V { return x * y }
	}
	return func(x, y V) V { return x % cmp.Or(y, 1) }
}

// quantities applies the one of three functions that fits the arguments' type.
func quantities(args []*Term, integer, number, duration func([]*Term) *Term) *Term {
	if args = unify(args, Integer, Number, Duration); args == nil {
		return nil
	}
	return map[Type]func([]*Term) *Term{Integer: integer, Number: number, Duration: duration}[args[0].typ](args)
}

type quantity interface{ int | float64 | time.Duration }

func sign(op string, args []*Term) *Term {
	if op == "+" {
		same := func(args []*Term) *Term { return args[0] }
		return quantities(args, same, same, same)
	}
	return quantities(args, negated[int], negated[float64], negated[time.Duration])
}

func negated[V quantity](args []*Term) *Term { return Func(func(x V) V { return -x }, args[0]) }

func power(_ string, args []*Term) *Term {
	base, exponent := unify(args[:1], Number), args[1]
	n, whole := exponent.value.(int)
	if base == nil || exponent.op != opLiteral || !whole || n < 0 || n > 64 {
		return nil
	}
	return Func(func(x float64) float64 {
		product := 1.0
		for n := n; n > 0; n, x = n/2, x*x {
			if n%2 == 1 {
				product *= x
			}
		}
		return product
	}, base[0])
}

func comparison(op string, args []*Term) *Term {
	x, y := args[0].typ, args[1].typ
	if x != y && x.Base() == y.Base() && x.Base() != Number && x.Go().PkgPath() != "" && y.Go().PkgPath() != "" {
		return nil // such as an item and an enemy, though both are numbered
	}
	if ordered := unify(args, Integer, Number, Duration, Text); ordered != nil {
		switch r := relations[op]; ordered[0].typ {
		case Duration:
			return Func2(func(x, y time.Duration) bool { return holds(r, x, y) }, ordered[0], ordered[1])
		case Text:
			return Func2(func(x, y string) bool { return holds(r, x, y) }, ordered[0], ordered[1])
		}
		return combine(Boolean, op, ordered...)
	}
	if args = unify(args, x, y); args == nil || op != "==" && op != "!=" || !equality.IsSafe(x.Go()) {
		return nil
	}
	return derive(Boolean, func(b *core.Builder) reading {
		x, y := compile(b, args[0]), compile(b, args[1])
		same := args[0].typ.ops.equal(x.get, y.get)
		return reading{func(c *core.Context) bool { return same(c) == (op == "==") }, both(x.isSet, y.isSet)}
	}, args...)
}

func logic(op string, args []*Term) *Term {
	if args = unify(args, Boolean); args == nil {
		return nil
	}
	return combine(Boolean, op, args...)
}

func conditional(op string, args []*Term) *Term {
	cond, branches := args[:len(args)-2], args[len(args)-2:]
	if len(cond) > 0 {
		if cond = unify(cond, Boolean); cond == nil {
			return nil
		}
	}
	if branches = unify(branches, branches[0].typ, branches[1].typ, Number); branches == nil {
		return nil
	}
	t := combine(branches[0].typ, op, slices.Concat(cond, branches)...)
	if t.traits != 0 {
		t.traits |= needsContext
	}
	if len(cond) > 0 && (branches[0].traits|branches[1].traits)&needsContext != 0 {
		t.size += cond[0].size // it may be evaluated twice: whether there is a value, and which
	}
	return t
}
