package lua

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	vm "github.com/yuin/gopher-lua"
)

// directive matches a conversion of string.format. Its groups are the flags, the
// width, the precision with its point, and the verb.
var directive = regexp.MustCompile(`(?s)%([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?(.?)`)

// conversion is a parsed directive, with the semantics of C's printf. Those of package
// fmt differ: it counts runes, signs hexadecimal numbers and spells infinity otherwise.
type conversion struct {
	flags string
	width int
	// precision is -1 if the directive has none.
	precision int
	verb      string
}

// format is string.format.
func format(m *machine) int {
	template, argumentIndex, result := m.string(1), 1, stringBuilder{machine: m}
	m.spend(len(template))
	for {
		groups := directive.FindStringSubmatch(template)
		if groups == nil {
			result.append(template)
			return m.give(result.finish())
		}
		literal, rest, _ := strings.Cut(template, groups[0])
		result.append(literal)
		m.charge(1)
		if template = rest; groups[0] == "%%" {
			result.append("%")
			continue
		}
		c := conversion{flags: groups[1], precision: -1, verb: groups[4]}
		c.width, _ = strconv.Atoi(groups[2]) // 0 if it is empty
		if groups[3] != "" {
			c.precision, _ = strconv.Atoi(groups[3][1:])
		}
		if !strings.ContainsAny(c.verb, "cdiouxXeEfgGqs") {
			m.RaiseError("invalid conversion %q in string.format; expected one of c d i o u x X e E f g G q s, with a width and precision of at most 99", groups[0])
		}
		argumentIndex++
		result.append(c.formatArgument(m, argumentIndex))
	}
}

var quoteEscaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (c conversion) formatArgument(m *machine, n int) string {
	switch c.verb {
	case "q":
		return `"` + quoteEscaper.Replace(text(m.CheckAny(n))) + `"`
	case "s":
		s := text(m.CheckAny(n))
		if c.precision >= 0 {
			s = s[:min(c.precision, len(s))]
		}
		return c.pad("", s, false)
	case "e", "E", "f", "g", "G":
		return c.formatFloat(m.number(n))
	}
	x, isSigned := math.Trunc(m.number(n)), c.verb == "d" || c.verb == "i"
	if math.IsNaN(x) || x < -(1<<63) || x >= 1<<64 || isSigned && x >= 1<<63 {
		m.ArgError(n, text(vm.LNumber(x))+" does not fit in a 64-bit integer")
	}
	bits := uint64(math.Abs(x))
	if isSigned {
		return c.formatInteger(c.getSign(x < 0), bits)
	}
	if x < 0 {
		bits = -bits // two's complement
	}
	if c.verb == "c" {
		return c.pad("", string([]byte{byte(bits)}), false)
	}
	return c.formatInteger("", bits)
}

func (c conversion) hasFlag(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) getSign(isNegative bool) string {
	switch {
	case isNegative:
		return "-"
	case c.hasFlag("+"):
		return "+"
	case c.hasFlag(" "):
		return " "
	}
	return ""
}

// pad extends prefix+body to the width. Zeros go between the two.
func (c conversion) pad(prefix, body string, allowsZeros bool) string {
	if strings.ContainsAny(c.verb, "XEG") {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	switch count := max(c.width-len(prefix)-len(body), 0); {
	case c.hasFlag("-"):
		return prefix + body + strings.Repeat(" ", count)
	case c.hasFlag("0") && allowsZeros:
		return prefix + strings.Repeat("0", count) + body
	default:
		return strings.Repeat(" ", count) + prefix + body
	}
}

func (c conversion) formatInteger(prefix string, magnitude uint64) string {
	base := 10
	switch c.verb {
	case "o":
		base = 8
	case "x", "X":
		if base = 16; c.hasFlag("#") && magnitude != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if magnitude == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if base == 8 && c.hasFlag("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.pad(prefix, digits, c.precision < 0)
}

func (c conversion) formatFloat(x float64) string {
	if math.IsNaN(x) { // whose sign bit differs between platforms
		return c.pad(c.getSign(false), "nan", false)
	}
	sign, magnitude := c.getSign(math.Signbit(x)), math.Abs(x)
	if math.IsInf(x, 0) {
		return c.pad(sign, "inf", false)
	}
	style, precision := strings.ToLower(c.verb)[0], c.precision
	if precision < 0 {
		precision = 6
	}
	if style == 'g' && c.hasFlag("#") { // which keeps trailing zeros
		style, precision = 'e', max(precision, 1)-1
		_, exponentText, _ := strings.Cut(strconv.FormatFloat(magnitude, style, precision, 64), "e")
		if exponent, _ := strconv.Atoi(exponentText); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	digits := strconv.FormatFloat(magnitude, style, precision, 64)
	if c.hasFlag("#") && precision == 0 {
		mantissa, _, _ := strings.Cut(digits, "e")
		digits = mantissa + "." + digits[len(mantissa):]
	}
	return c.pad(sign, digits, true)
}
