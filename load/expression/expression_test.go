package expression_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

type body struct {
	x, y float64
	n    int
	p    bool
	s    string
}

type (
	item  uint8
	enemy int16
	level float32
)

// names is the senses of a body, and the keys that evaluate declares.
type names map[string]*expression.Term

var known = names{
	"x":        expression.Sense("x", func(b *body) float64 { return b.x }),
	"n":        expression.Sense("n", func(b *body) int { return b.n }),
	"p":        expression.Sense("p", func(b *body) bool { return b.p }),
	"s":        expression.Sense("s", func(b *body) string { return b.s }),
	"in range": expression.Sense("in range", func(*body) bool { return true }),
	"count":    expression.Sense("count", func(*body) item { return 3 }),
	"foe":      expression.Sense("foe", func(*body) enemy { return -3 }),
	"fuel":     expression.Sense("fuel", func(*body) level { return 0.5 }),
	"things":   expression.Sense("things", func(*body) []any { return []any{1, 2} }),
	"y":        expression.Key("y", expression.Number),
	"gone":     expression.Key("gone", expression.Number),
	"moot":     expression.Key("moot", expression.Boolean),
	"k":        expression.Constant("k", expression.Literal(2.0)),
}

func (n names) Has(name string) bool { return n[name] != nil }

func (n names) Value(name string, _ expression.Type) (*expression.Term, error) {
	if n[name] == nil {
		return nil, fmt.Errorf("unknown name %q", name)
	}
	return n[name], nil
}

func (names) Call(name string, args []*expression.Term) (*expression.Term, error) {
	switch name {
	case "beyond":
		return expression.SenseWith(name, func(b *body, from float64) float64 { return b.x - from }, args[0]), nil
	case "reaches":
		return expression.SenseWith(name, func(b *body, to float64) bool { return b.x >= to }, args[0]), nil
	}
	return nil, nil
}

// evaluate returns a term's value in an agent, or nil. All ways to compile it must agree.
func evaluate(t require.TestingT, term *expression.Term, in body) any {
	switch term.Type() {
	case expression.Boolean:
		return evaluateAs[bool](t, term, in)
	case expression.Integer:
		return evaluateAs[int](t, term, in)
	case expression.Number:
		return evaluateAs[float64](t, term, in)
	case expression.Text:
		return evaluateAs[string](t, term, in)
	case expression.Duration:
		return evaluateAs[time.Duration](t, term, in)
	case expression.Vector:
		return evaluateAs[blackboard.Vec](t, term, in)
	}
	return term.Type()
}

func evaluateAs[V any](t require.TestingT, term *expression.Term, in body) (result any) {
	leaf := core.Bind(func(b *core.Builder) core.Behavior[*body] {
		key, bound := expression.AsKey[V](term).Bind(b), expression.Bind[*body](b, term, *new(V))
		return bt.Do("evaluate", func(v *body, c *core.Context) {
			stream := *c.Rand()
			if key.IsSet(c) {
				result = key.Get(c)
			}
			*c.Rand() = stream
			value := fmt.Sprint(key.Get(c))
			*c.Rand() = stream
			require.Equal(t, value, fmt.Sprint(bound(v, c)))
			if plain := expression.Plain[*body, V](term); plain != nil {
				require.Equal(t, value, fmt.Sprint(plain(v)))
			}
		})
	})
	number := blackboard.NewKey[float64]
	brain, err := agent.Compile(blackboard.With(leaf, number("y").Default(in.y), number("k").Default(2), number("gone"), blackboard.NewKey[bool]("moot")))
	require.NoError(t, err)
	_, err = brain.Spawn(&in).Tick(time.Second)
	require.NoError(t, err)
	return result
}

func parse(text string) (*expression.Term, []expression.Error) {
	return expression.Parse(text, expression.Type{}, known)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]any{
		// Dividing by zero.
		"1 / (x - x) > 9e8": true, "(x - x) / (y - y)": 0.0, "-k / 0 < -1e9": true, "n % 0": 0, "x % 0": 0.0,
		"1s / 0s > 9e8": true, "1h / 0": time.Duration(math.MaxInt64), "1 / (x - x) > 1 / 0.000001": true,
		// Unset keys.
		"gone + 1": nil, "gone < 1": false, "gone >= 1": false, "not (gone < 1)": true, "p or gone > 1": true,
		"gone ?? y": 4.0, "y ?? 1": 4.0, "x ?? 1": 3.0, "is set(gone)": false, "is set(y + 1)": true, "is set(moot)": false,
		"moot or false": false, "moot ?? true": true, "p ? 1 : gone": 1.0, "p ? gone : 1": nil, "abs(gone)": nil, "int(gone) == 0": false,
		"1 + (not p ? gone : y)": 5.0, "(not p ? y : gone) < 1": false, "(moot ? gone : y) > 1": true,
		"x > k": true, "x <= k": false,
		// Senses with arguments.
		"beyond(y) * k": -2.0, "beyond(gone)": nil, "beyond(beyond(y + 1))": 5.0, "reaches(k)": true, "not reaches(gone)": true,
		"reaches(gone) ? 1 : beyond(k) + y": 5.0,
		// Durations.
		"1m30s + 500ms": 90500 * time.Millisecond, "0.5s * x": 1500 * time.Millisecond, "n * 1s / 2": 3500 * time.Millisecond,
		"3s / 2s": 1.5, "seconds(now() + delta())": 2.0, "-1s < 0": true, "min(1s, 2ms)": 2 * time.Millisecond, "7s % 2s": time.Second,
		// Functions.
		"clamp(x, 0, 1)": 1.0, "clamp(n, 0, 9)": 7, "sqrt(-x)": 0.0, "sqrt(x * x + y * y)": 5.0, "x ** 3": 27.0, "round(2.5)": 3.0,
		"int(-x / 2)": -1, "int(1e300 * x)": math.MaxInt, "int(1e308 * x - 1e308 * y)": 0, "len(things)": 2,
		"random() < 1 and random(5, 6) >= 5 and random(1s, 2s) <= 2s": true,
		"[x, y, 1]": blackboard.Vec{X: 3, Y: 4, Z: 1}, "distance([x, y], [0, 0])": 5.0, "vector(x, y).y": 4.0, "[x, y] == [3, 4]": true,
		// Names and the game's types.
		"not in range": false, "in range and p": true, "n in [1, 7]": true, `s not in ["a and b", "2s"]`: true,
		"count * 2": 6, "foe + 0.5": -2.5, "fuel < count": true, "count == 3": true, "p == true": true,
	} {
		term, errs := parse(text)
		if assert.Empty(t, errs, text) {
			assert.Equal(t, want, evaluate(t, term, body{x: 3, y: 4, n: 7, p: true, s: "z"}), text)
		}
	}
}

func TestProductsAreNotFused(t *testing.T) {
	term, _ := parse("x * x - y")
	// Fused, the result would be 2⁻⁶⁰.
	assert.Equal(t, 0.0, evaluate(t, term, body{x: 1 + 0x1p-30, y: 1 + 0x1p-29}))
}

func TestErrors(t *testing.T) {
	for marked, message := range map[string]string{
		"§":                    "empty",
		"x §+":                 "ends too soon",
		"(x) §y":               "operator missing",
		"x + §)":               `unexpected ")"`,
		"'é' == s and §nope":   `unknown name "nope"`,
		"x §+ p":               `"+" does not work on a number and a boolean`,
		"s §+ s":               "does not work",
		"x §and p":             "does not work",
		"1s §+ 1":              "does not work",
		"§p ? 1 : 'x'":         "does not work",
		"count §== foe":        "does not work on an item and an enemy",
		"things §== things":    "does not work",
		"x §** 0.5":            "whole exponent",
		"§min(x)":              "at least 2",
		"§flor(x)":             `did you mean "floor"?`,
		"§x(1)":                "takes no arguments",
		"x §in things":         "values in brackets",
		"1 §.. 3":              "not supported",
		"§" + sum(2_000):       "more than 1000 values",
		"§" + sum(5_000):       "longer than",
		"1 + §99999999999999h": "is not a duration",
	} {
		before, after, _ := strings.Cut(marked, "§")
		term, errs := parse(before + after)
		assert.Nil(t, term)
		if assert.Len(t, errs, 1, marked) {
			assert.Equal(t, len([]rune(before)), errs[0].Offset, marked)
			assert.Contains(t, errs[0].Err.Error(), message, marked)
		}
	}
}

func sum(n int) string { return "x" + strings.Repeat("+x", n) }

func TestSenseOfAnotherTypeIsACompileError(t *testing.T) {
	_, err := agent.Compile(expression.Condition[int](expression.Func(func(p bool) bool { return p }, known["p"])))
	require.ErrorContains(t, err, "a brain for another type")
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"k * (1 - x) / y", "p ? gone ?? 1 : n % 2", "not in range or s in ['a', `b`]", "1 < x <= 3 && !moot",
		"clamp(now() * fuel, 0, 1m30s) / 2s", "distance([x, y, n], vector(1, 2)) ** 2 + [1, 2].z", "random(count, foe)", "len(things) | abs()",
	} {
		f.Add(text, 1.5, 3)
	}
	f.Fuzz(func(t *testing.T, text string, x float64, n int) {
		term, errs := parse(text)
		require.Equal(t, term == nil, len(errs) > 0)
		if term != nil {
			evaluate(t, term, body{x: x, y: -x, n: n, p: n > 0})
		}
	})
}
