package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	vm "github.com/yuin/gopher-lua"
)

var errLongString = fmt.Errorf("a string cannot be longer than %d bytes", MaxString)

// bytesPerStep is how much of a string can be made or searched for one step.
const bytesPerStep = 16

// text is tostring. It never shows an address, which would differ from run to run.
func text(v vm.LValue) string {
	switch v := v.(type) {
	case vm.LNumber:
		// Integers keep all digits, where Lua has 14, so that distinct ids give distinct keys.
		if x := float64(v); x == math.Floor(x) && math.Abs(x) <= mostExact {
			return strconv.FormatFloat(x, 'f', 0, 64)
		}
		return conversion{precision: 14, verb: "g"}.formatFloat(float64(v))
	case vm.LString, vm.LBool, *vm.LNilType:
		return v.String()
	}
	return v.Type().String()
}

func describe(v vm.LValue) string {
	switch v := v.(type) {
	case vm.LString:
		return strconv.Quote(string(v))
	case *vm.LTable, *vm.LFunction:
		return "a " + text(v)
	case *vm.LUserData:
		return fmt.Sprintf("a %T", v.Value)
	}
	return text(v)
}

func (m *machine) joinable(v vm.LValue) string {
	if !vm.LVCanConvToString(v) {
		m.RaiseError("a string or a number is needed here, not %s", describe(v))
	}
	return text(v)
}

func (m *machine) string(n int) string { return m.joinable(m.Get(n)) }

func (m *machine) optionalString(n int, defaultValue string) string {
	if m.Get(n) == vm.LNil {
		return defaultValue
	}
	return m.string(n)
}

// spend counts the making of a string, before it is made.
func (m *machine) spend(length int) {
	if length > MaxString {
		m.RaiseError("%v", errLongString)
	}
	m.charge(length / bytesPerStep)
}

func (m *machine) join(words []string, separator string) vm.LString {
	length := -len(separator)
	for _, word := range words {
		length = min(length+len(separator)+len(word), MaxString+1)
	}
	m.spend(max(length, 0))
	return vm.LString(strings.Join(words, separator))
}

// position turns an index that may count from the end into one from the start.
func position(index, length int) int {
	if index < 0 {
		return length + index + 1
	}
	return index
}

// stringBuilder builds a string of at most MaxString bytes.
type stringBuilder struct {
	machine *machine
	bytes   []byte
}

func (b *stringBuilder) append(s string) {
	if len(b.bytes)+len(s) > MaxString {
		b.machine.RaiseError("%v", errLongString)
	}
	b.bytes = append(b.bytes, s...)
}

func (b *stringBuilder) finish() vm.LString {
	b.machine.spend(len(b.bytes))
	return vm.LString(b.bytes)
}

// mapBytes returns a string function whose result has getByte(s, i) at each index i of its argument s.
func mapBytes(getByte func(s string, i int) byte) func(*machine) int {
	return func(m *machine) int {
		s := m.string(1)
		m.spend(len(s))
		result := make([]byte, len(s))
		for i := range result {
			result[i] = getByte(s, i)
		}
		return m.give(vm.LString(result))
	}
}

// toLower and toUpper change only ASCII letters, as in the C locale.
func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}

func toUpper(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

// getSubstring returns the bytes of s from one position to another, inclusive.
func getSubstring(s string, from, to int) string {
	from, to = max(position(from, len(s)), 1), min(position(to, len(s)), len(s))
	if from > to {
		return ""
	}
	return s[from-1 : to]
}

var stringModule = sync.OnceValue(func() *vm.LTable {
	return module("string", functions{
		"len":     func(m *machine) int { return m.give(vm.LNumber(len(m.string(1)))) },
		"upper":   mapBytes(func(s string, i int) byte { return toUpper(s[i]) }),
		"lower":   mapBytes(func(s string, i int) byte { return toLower(s[i]) }),
		"reverse": mapBytes(func(s string, i int) byte { return s[len(s)-1-i] }),
		"sub": func(m *machine) int {
			return m.give(vm.LString(getSubstring(m.string(1), m.integer(2, 1), m.integer(3, -1))))
		},
		"byte": func(m *machine) int {
			from := m.integer(2, 1)
			s := getSubstring(m.string(1), from, m.integer(3, from))
			m.charge(len(s))
			for i := range len(s) {
				m.Push(vm.LNumber(s[i]))
			}
			return len(s)
		},
		"char": func(m *machine) int {
			result := stringBuilder{machine: m}
			for n := 1; n <= m.GetTop(); n++ {
				code := m.integer(n, -1)
				if code < 0 || code > math.MaxUint8 {
					m.ArgError(n, "expected a number from 0 to 255")
				}
				result.append(string([]byte{byte(code)}))
			}
			return m.give(result.finish())
		},
		"rep": func(m *machine) int {
			s, n := m.string(1), min(max(m.integer(2, 0), 0), MaxString+1)
			m.spend(min(len(s), MaxString+1) * n)
			return m.give(vm.LString(strings.Repeat(s, n)))
		},
		"find":   find,
		"match":  matchFirst,
		"gmatch": iterateMatches,
		"gsub":   replaceMatches,
		"format": format,
	}, nil)
})
