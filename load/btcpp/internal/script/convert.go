package script

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wits-go/wits/load/expression"
)

// tolerance is how far apart two numbers may be and still be equal.
const tolerance = 0x1p-23

// Convert converts a term as BehaviorTree.CPP casts a value. Numbers must fit
// without loss, so only 0 and 1 are booleans, and text must spell the value.
func Convert(t *expression.Term, want expression.Type) *expression.Term {
	if t.Type() == want {
		return t
	}
	t = must(t.As(t.Type().Base()))
	from, to := t.Type(), want.Base()
	_, basic := basics[to]
	switch {
	case from == to:
	case from == expression.Text && !basic:
		if text, fixed := Fixed[string](t); fixed {
			return must(Literal(text, want))
		}
	case !basic:
	case from == expression.Integer && to == expression.Text:
		t = expression.Func(strconv.Itoa, t)
	case from == expression.Text:
		t = Convert(expression.Func(textToNumber, t), to)
	case from == expression.Boolean:
		t = Convert(expression.Func(oneOrZero, t), to)
	case from == expression.Integer:
		t = Convert(must(t.As(expression.Number)), to)
	case from != expression.Number:
	case to == expression.Boolean:
		t = expression.Func(truth, t)
	case to == expression.Integer:
		t = expression.Func(func(x float64) int { return int(whole(x, math.MaxInt)) }, t)
	default:
		t = expression.Func(func(x float64) string { return strconv.FormatFloat(x, 'f', 6, 64) }, t)
	}
	return must(t.As(want))
}

// Fixed returns the value of a term that reads only literals and constants, if
// that is a V.
func Fixed[V any](t *expression.Term) (value V, ok bool) {
	value, ok = t.Value().(V)
	return value, ok
}

func oneOrZero(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func truth(x float64) bool {
	if x != 0 && x != 1 {
		throw("%v is neither true (1) nor false (0)", x)
	}
	return x == 1
}

func whole(x, limit float64) int64 {
	if x != math.Trunc(x) || math.Abs(x) >= limit {
		throw("%v is not an integer", x)
	}
	return int64(x)
}

// Spelled returns the number that text spells, with true and false as 1 and 0.
func Spelled(text string) (float64, bool) {
	switch text = strings.TrimSpace(text); text {
	case "true", "True", "TRUE":
		return 1, true
	case "false", "False", "FALSE":
		return 0, true
	}
	// A failed ParseFloat allocates, so plain words are kept from it.
	if text == "" || strings.Trim(text, "0123456789+-.eE") != "" || !strings.ContainsAny(text, "0123456789") {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

func textToNumber(text string) float64 {
	number, ok := Spelled(text)
	if !ok {
		throw("%q is not a number", text)
	}
	return number
}

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance }

// Same returns the term for whether two values match as the cases of a switch do:
// as text, or else as numbers.
func Same(a, b *expression.Term) *expression.Term {
	if b.Type() == expression.Text {
		a, b = b, a
	}
	switch {
	case a.Type() != expression.Text:
		return expression.Func2(near, Convert(a, expression.Number), Convert(b, expression.Number))
	case b.Type() != expression.Text:
		return expression.Func2(spells, a, Convert(b, expression.Number))
	}
	return expression.Func2(func(a, b string) bool {
		number, ok := Spelled(b)
		return a == b || ok && spells(a, number)
	}, a, b)
}

func spells(text string, number float64) bool {
	spelled, ok := Spelled(text)
	return ok && near(spelled, number)
}

// OneOf returns the term for where a text stands among the choices.
func OneOf(text *expression.Term, choices ...string) *expression.Term {
	return expression.Func(func(text string) int {
		i := slices.Index(choices, text)
		if i < 0 {
			throw("%q is not one of: %s", text, strings.Join(choices, ", "))
		}
		return i
	}, text)
}
