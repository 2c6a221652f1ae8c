package lua

import (
	"strings"

	vm "github.com/yuin/gopher-lua"
)

const (
	noMatch     = -1
	maxCaptures = 32
	// The values of capture.end that are not offsets.
	openCapture     = -1
	positionCapture = -2
	// bytesPerAttempt is the cost of trying a pattern item, in bytes scanned.
	bytesPerAttempt = 4
)

// matcher matches Lua patterns by backtracking. It charges its work to the machine,
// so a pattern that takes exponential time exceeds MaxSteps.
type matcher struct {
	machine        *machine
	subject        string
	captures       []capture
	unchargedBytes int
}

// capture is a range of the subject.
type capture struct{ start, end int }

func (m *matcher) chargeBytes(count int) {
	m.unchargedBytes += count
	m.machine.charge(m.unchargedBytes / bytesPerStep)
	m.unchargedBytes %= bytesPerStep
}

// search returns the range of the first match at or after offset, or only at offset if
// isAnchored. The end is noMatch if there is none.
func (m *matcher) search(pattern string, offset int, isAnchored bool) (start, end int) {
	for start = offset; start <= len(m.subject); start++ {
		m.captures = m.captures[:0]
		if end = m.match(pattern, start); end != noMatch || isAnchored {
			return start, end
		}
	}
	return start, noMatch
}

// match returns the end of the match of pattern that starts at offset, or noMatch.
func (m *matcher) match(pattern string, offset int) (end int) {
	m.chargeBytes(bytesPerAttempt)
	switch {
	case offset == noMatch || pattern == "":
		return offset
	case pattern == "$" && offset == len(m.subject):
		return offset
	case pattern == "$":
		return noMatch
	case strings.HasPrefix(pattern, "()"):
		return m.matchCaptureStart(pattern[2:], capture{offset, positionCapture})
	case pattern[0] == '(':
		return m.matchCaptureStart(pattern[1:], capture{offset, openCapture})
	case pattern[0] == ')':
		return m.matchCaptureEnd(pattern[1:], offset)
	case strings.HasPrefix(pattern, "%b"):
		return m.matchBalanced(pattern[2:], offset)
	case strings.HasPrefix(pattern, "%f"):
		return m.matchFrontier(pattern[2:], offset)
	case len(pattern) > 1 && pattern[0] == '%' && isInClass(pattern[1], 'd'):
		return m.matchBackreference(pattern[2:], offset, int(pattern[1])-'1')
	}
	return m.matchRepetition(pattern, offset)
}

// matchRepetition matches a pattern that starts with a character class and an optional quantifier.
func (m *matcher) matchRepetition(pattern string, offset int) (end int) {
	class, rest := m.cutClass(pattern)
	matchesAt := func(i int) bool { return i < len(m.subject) && m.matchesClass(class, m.subject[i]) }
	minCount, maxCount := 1, 1
	switch quantifier := rest[:min(1, len(rest))]; quantifier {
	case "-":
		for ; ; offset++ {
			if end = m.match(rest[1:], offset); end != noMatch || !matchesAt(offset) {
				return end
			}
		}
	case "?":
		minCount, rest = 0, rest[1:]
	case "*":
		minCount, maxCount, rest = 0, len(m.subject), rest[1:]
	case "+":
		maxCount, rest = len(m.subject), rest[1:]
	}
	count := 0
	for count < maxCount && matchesAt(offset+count) {
		count++
	}
	for end = noMatch; end == noMatch && count >= minCount; count-- {
		end = m.match(rest, offset+count)
	}
	return end
}

func (m *matcher) matchCaptureStart(rest string, c capture) (end int) {
	if len(m.captures) == maxCaptures {
		m.machine.RaiseError("a pattern cannot have more than %d captures", maxCaptures)
	}
	m.captures = append(m.captures, c)
	if end = m.match(rest, c.start); end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) matchCaptureEnd(rest string, offset int) (end int) {
	index := len(m.captures) - 1
	for index >= 0 && m.captures[index].end != openCapture {
		index--
	}
	if index < 0 {
		m.machine.RaiseError(`malformed pattern: ")" closes no capture`)
	}
	m.captures[index].end = offset
	if end = m.match(rest, offset); end == noMatch {
		m.captures[index].end = openCapture
	}
	return end
}

// matchBalanced matches what follows %b, starting with the two delimiters.
func (m *matcher) matchBalanced(pattern string, offset int) (end int) {
	if len(pattern) < 2 {
		m.machine.RaiseError("malformed pattern: %s needs two delimiters", "%b")
	}
	if !strings.HasPrefix(m.subject[offset:], pattern[:1]) {
		return noMatch
	}
	for i, depth := offset+1, 1; i < len(m.subject); i++ {
		m.chargeBytes(1)
		switch m.subject[i] {
		case pattern[1]:
			if depth--; depth == 0 {
				return m.match(pattern[2:], i+1)
			}
		case pattern[0]:
			depth++
		}
	}
	return noMatch
}

// matchFrontier matches what follows %f, starting with the set.
func (m *matcher) matchFrontier(pattern string, offset int) (end int) {
	if !strings.HasPrefix(pattern, "[") {
		m.machine.RaiseError(`malformed pattern: expected "[" after %s`, "%f")
	}
	set, rest := m.cutClass(pattern)
	var previous, next byte // zero outside the subject
	if offset > 0 {
		previous = m.subject[offset-1]
	}
	if offset < len(m.subject) {
		next = m.subject[offset]
	}
	if m.matchesClass(set, previous) || !m.matchesClass(set, next) {
		return noMatch
	}
	return m.match(rest, offset)
}

func (m *matcher) matchBackreference(rest string, offset, index int) (end int) {
	captured, isString := m.getCapture(index).(vm.LString)
	m.chargeBytes(len(captured))
	if !isString || !strings.HasPrefix(m.subject[offset:], string(captured)) {
		return noMatch
	}
	return m.match(rest, offset+len(captured))
}

// getCapture returns the string or the position that the capture with a zero-based index holds.
func (m *matcher) getCapture(index int) vm.LValue {
	if index < 0 || index >= len(m.captures) || m.captures[index].end == openCapture {
		m.machine.RaiseError("capture %d of the pattern does not exist or is not closed", index+1)
	}
	c := m.captures[index]
	if c.end == positionCapture {
		return vm.LNumber(c.start + 1)
	}
	return vm.LString(m.subject[c.start:c.end])
}

// cutClass splits a pattern after its first character class.
func (m *matcher) cutClass(pattern string) (class, rest string) {
	length := 1
	switch pattern[0] {
	case '%':
		length = 2
	case '[':
		if strings.HasPrefix(pattern, "[^") {
			length++
		}
		// The first member of a set may be "]".
		for isFirst := true; length < len(pattern) && (isFirst || pattern[length] != ']'); isFirst = false {
			if length++; pattern[length-1] == '%' {
				length++
			}
		}
		length++
	}
	if m.chargeBytes(length); length > len(pattern) {
		m.machine.RaiseError("malformed pattern: the character class %q is incomplete", pattern)
	}
	return pattern[:length], pattern[length:]
}

func (m *matcher) matchesClass(class string, c byte) bool {
	m.chargeBytes(len(class))
	switch class[0] {
	case '.':
		return true
	case '%':
		return isInClass(c, class[1])
	case '[':
		members, isNegated := strings.CutPrefix(class[1:len(class)-1], "^")
		return isInSet(c, members) != isNegated
	}
	return class[0] == c
}

func isInSet(c byte, members string) (found bool) {
	for !found && members != "" {
		switch {
		case len(members) > 1 && members[0] == '%':
			found, members = isInClass(c, members[1]), members[2:]
		case len(members) > 2 && members[1] == '-':
			found, members = members[0] <= c && c <= members[2], members[3:]
		default:
			found, members = members[0] == c, members[1:]
		}
	}
	return found
}

// classMembers has the sets of the C locale, by the letter that follows "%".
var classMembers = [256]string{
	'a': "a-zA-Z", 'c': "\x00-\x1f\x7f", 'd': "0-9", 'l': "a-z", 'p': "!-/:-@[-`{-~",
	's': whitespace, 'u': "A-Z", 'w': "a-zA-Z0-9", 'x': "0-9a-fA-F", 'z': "\x00",
}

// isInClass reports whether c matches "%" followed by name. An uppercase name is the complement.
func isInClass(c, name byte) bool {
	if members := classMembers[toLower(name)]; members != "" {
		return isInSet(c, members) == (name == toLower(name))
	}
	return c == name
}
