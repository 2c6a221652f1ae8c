package scxml

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/wits-go/wits/load/expression"
)

// truth converts a term as a condition of ECMAScript does. One with no value is false.
func truth(t *expression.Term) (*expression.Term, error) {
	switch base := t.Type().Base(); base {
	case expression.Boolean:
		return t.As(base)
	case expression.Integer, expression.Number, expression.Text, expression.Duration:
		return expression.Apply("!=", t, base.Zero())
	}
	return expression.Apply("is set", t)
}

var units = map[string]time.Duration{"ms": time.Millisecond, "s": time.Second}

// operate applies a binary operator of ECMAScript.
func operate(op string, x, y *expression.Term) (*expression.Term, error) {
	switch op {
	case "&&", "||":
		return logical(op, x, y)
	case "==", "===":
		return expression.Apply("==", x, y)
	case "!=", "!==": // which holds for a variable with no value
		equal, err := expression.Apply("==", x, y)
		if err != nil {
			return nil, err
		}
		return expression.Apply("!", equal)
	case "**":
		if whole, err := y.As(expression.Integer); err == nil {
			y = whole
		}
	case "+":
		if unit := literalOf(y); y.Type() == expression.Text && unit != nil && units[unit.Spelling()] != 0 && x.Type() != expression.Text {
			return expression.Apply("*", x, expression.Duration.Literal(units[unit.Spelling()]))
		}
		if x.Type() == expression.Text || y.Type() == expression.Text {
			return nil, errors.New(`joining strings is not supported, except a number with 's' or 'ms' for a delay`)
		}
	}
	return expression.Apply(op, x, y)
}

// logical gives one of the operands, as ECMAScript does, if they have one type.
func logical(op string, x, y *expression.Term) (*expression.Term, error) {
	first, err := truth(x)
	switch {
	case err != nil:
		return nil, err
	case x.Type() != y.Type() || x.Type() == expression.Boolean:
	case op == "&&":
		return expression.Apply("?:", first, y, x)
	default:
		return expression.Apply("?:", first, x, y)
	}
	second, err := truth(y)
	if err != nil {
		return nil, err
	}
	return expression.Apply(op, first, second)
}

func mathConstant(name string) (*expression.Term, error) {
	if value, known := map[string]float64{"Math.PI": math.Pi, "Math.E": math.E}[name]; known {
		return expression.Number.Literal(value), nil
	}
	return nil, fmt.Errorf("%q is not supported here", name)
}

func mathFunction(name string, args []*expression.Term) (*expression.Term, error) {
	switch short := strings.TrimPrefix(name, "Math."); {
	case short == "abs" || short == "min" || short == "max" || short == "floor" || short == "ceil" || short == "sqrt",
		short == "random" && len(args) == 0:
		return expression.Apply(short, args...)
	case short == "pow" && len(args) == 2:
		return operate("**", args[0], args[1])
	case short == "round" && len(args) == 1: // halves go up
		raised, err := expression.Apply("+", args[0], expression.Number.Literal(0.5))
		if err != nil {
			return nil, err
		}
		return expression.Apply("floor", raised)
	}
	return nil, fmt.Errorf("%s with %d arguments is not supported", name, len(args))
}
