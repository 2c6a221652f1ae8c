package lua

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	vm "github.com/yuin/gopher-lua"
)

// This file converts strings to numbers. The interpreter's own conversion follows
// Go's syntax, in which "010" is octal, so no string may reach it.

// whitespace is that of C's isspace.
const whitespace = " \t\n\v\f\r"

// numeral is the syntax of C's strtod. Its groups are a hexadecimal mantissa, the
// binary exponent of that, and NaN.
var numeral = regexp.MustCompile(`(?i)^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[-+]?\d+)?|inf|infinity|(nan))$`)

func parseNumber(s string) (x float64, ok bool) {
	s = strings.Trim(s, whitespace)
	switch groups := numeral.FindStringSubmatch(s); {
	case groups == nil:
		return 0, false
	case groups[3] != "":
		return math.NaN(), true
	case groups[1] != "" && groups[2] == "":
		s += "p0" // Go requires the exponent.
	}
	x, _ = strconv.ParseFloat(s, 64) // The result is infinite on overflow.
	return x, true
}

// parseInteger accepts the syntax of C's strtoul, and saturates as that does.
func parseInteger(s string, base int) (x float64, ok bool) {
	s, isNegative := strings.CutPrefix(strings.Trim(s, whitespace), "-")
	if !isNegative {
		s = strings.TrimPrefix(s, "+")
	}
	if base == 16 && len(s) > 2 && strings.EqualFold(s[:2], "0x") {
		s = s[2:]
	}
	n, err := strconv.ParseUint(s, base, 64)
	if x = float64(n); isNegative {
		x = 0 - x
	}
	return x, !errors.Is(err, strconv.ErrSyntax)
}

// coerceNumber returns the value of a number, or of a string that is a numeral.
func (m *machine) coerceNumber(v vm.LValue) (x float64, ok bool) {
	switch v := v.(type) {
	case vm.LNumber:
		return float64(v), true
	case vm.LString:
		m.charge(len(v) / bytesPerStep)
		return parseNumber(string(v))
	}
	return 0, false
}

// number returns argument or operand n as a number.
func (m *machine) number(n int) float64 {
	x, ok := m.coerceNumber(m.Get(n))
	if !ok {
		m.RaiseError("expected a number, got %s", describe(m.Get(n)))
	}
	return x
}

// integer returns optional argument n, truncated and clamped to a range that all
// platforms convert alike.
func (m *machine) integer(n, defaultValue int) int {
	const limit = 1 << 29
	if m.Get(n) == vm.LNil {
		return defaultValue
	}
	x := m.number(n)
	if math.IsNaN(x) {
		m.ArgError(n, "not a number")
	}
	return int(min(max(x, -limit), limit))
}

// toNumber is tonumber.
func toNumber(m *machine) int {
	var x float64
	var ok bool
	switch base := m.integer(2, 10); {
	case base == 10:
		x, ok = m.coerceNumber(m.CheckAny(1))
	case base < 2 || base > 36:
		m.ArgError(2, "the base must be from 2 to 36")
	default:
		digits := m.string(1)
		m.charge(len(digits) / bytesPerStep)
		x, ok = parseInteger(digits, base)
	}
	if !ok {
		return m.give(vm.LNil)
	}
	return m.give(vm.LNumber(x))
}

// newStringMetatable has the string methods, and the arithmetic operators that the
// rewriter leaves to the interpreter.
func newStringMetatable() *vm.LTable {
	t := tableOf("__index", stringModule())
	t.RawSetString("__unm", builtin(unary(func(x float64) float64 { return -x })))
	t.RawSetString("__add", builtin(binary(func(x, y float64) float64 { return x + y })))
	t.RawSetString("__sub", builtin(binary(func(x, y float64) float64 { return x - y })))
	t.RawSetString("__mul", builtin(binary(func(x, y float64) float64 { return x * y })))
	t.RawSetString("__div", builtin(binary(func(x, y float64) float64 { return x / y })))
	return t
}
