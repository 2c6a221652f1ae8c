package lua

import (
	"strings"

	vm "github.com/yuin/gopher-lua"
)

// This file has the string functions that take a pattern.

// getStartOffset converts optional argument 3, a position in s, to an offset.
func (m *machine) getStartOffset(s string) int {
	return min(max(position(m.integer(3, 1), len(s))-1, 0), len(s))
}

func (m *matcher) getCaptures() []vm.LValue {
	values := make([]vm.LValue, len(m.captures))
	for i := range values {
		values[i] = m.getCapture(i)
	}
	return values
}

// getResults returns the captures of the match from start to end, or all of it if it has none.
func (m *matcher) getResults(start, end int) []vm.LValue {
	if len(m.captures) == 0 {
		return []vm.LValue{vm.LString(m.subject[start:end])}
	}
	return m.getCaptures()
}

// find is string.find.
func find(m *machine) int {
	subject, pattern := m.string(1), m.string(2)
	offset := m.getStartOffset(subject)
	if m.ToBool(4) || !strings.ContainsAny(pattern, "^$*+?.([%-") {
		m.charge(len(subject) / bytesPerStep)
		if index := strings.Index(subject[offset:], pattern); index >= 0 {
			return m.give(vm.LNumber(offset+index+1), vm.LNumber(offset+index+len(pattern)))
		}
		return m.give(vm.LNil)
	}
	searcher := matcher{machine: m, subject: subject}
	pattern, isAnchored := strings.CutPrefix(pattern, "^")
	if start, end := searcher.search(pattern, offset, isAnchored); end != noMatch {
		return m.give(vm.LNumber(start+1), vm.LNumber(end)) + m.give(searcher.getCaptures()...)
	}
	return m.give(vm.LNil)
}

// matchFirst is string.match.
func matchFirst(m *machine) int {
	searcher := matcher{machine: m, subject: m.string(1)}
	pattern, isAnchored := strings.CutPrefix(m.string(2), "^")
	if start, end := searcher.search(pattern, m.getStartOffset(searcher.subject), isAnchored); end != noMatch {
		return m.give(searcher.getResults(start, end)...)
	}
	return m.give(vm.LNil)
}

// iterateMatches is string.gmatch.
func iterateMatches(m *machine) int {
	subject, pattern, offset, isShared := m.string(1), m.string(2), 0, m.agent == nil
	return m.give(builtin(func(m *machine) int {
		if isShared && m.agent != nil {
			m.RaiseError("all agents share this iterator, so it cannot be advanced; call gmatch inside the function")
		}
		searcher := matcher{machine: m, subject: subject}
		start, end := searcher.search(pattern, offset, false)
		if end == noMatch {
			return 0
		}
		offset = max(end, start+1)
		return m.give(searcher.getResults(start, end)...)
	}))
}

// replaceMatches is string.gsub.
func replaceMatches(m *machine) int {
	m.CheckTypes(3, vm.LTString, vm.LTNumber, vm.LTTable, vm.LTFunction)
	subject, result := m.string(1), stringBuilder{machine: m}
	searcher, maxCount := matcher{machine: m, subject: subject}, m.integer(4, len(subject)+1)
	pattern, isAnchored := strings.CutPrefix(m.string(2), "^")
	if isAnchored {
		maxCount = min(maxCount, 1)
	}
	count, copiedLength := 0, 0
	for offset := 0; count < maxCount; count++ {
		start, end := searcher.search(pattern, offset, isAnchored)
		if end == noMatch {
			break
		}
		result.append(subject[copiedLength:start])
		searcher.appendReplacement(&result, m.Get(3), start, end)
		copiedLength, offset = end, max(end, start+1)
	}
	result.append(subject[copiedLength:])
	return m.give(result.finish(), vm.LNumber(count))
}

func (m *matcher) appendReplacement(result *stringBuilder, replacement vm.LValue, start, end int) {
	var value vm.LValue
	switch replacement := replacement.(type) {
	case *vm.LTable:
		value = replacement.RawGet(m.getResults(start, end)[0])
	case *vm.LFunction:
		value = m.machine.result(replacement, m.getResults(start, end)...)
	default:
		m.expandTemplate(result, text(replacement), m.subject[start:end])
		return
	}
	if vm.LVAsBool(value) {
		result.append(m.machine.joinable(value))
	} else {
		result.append(m.subject[start:end])
	}
}

// expandTemplate appends template, with %0 replaced by the match and %1 to %9 by its captures.
func (m *matcher) expandTemplate(result *stringBuilder, template, match string) {
	m.chargeBytes(len(template))
	for template != "" {
		literal, rest, hasEscape := strings.Cut(template, "%")
		switch result.append(literal); {
		case !hasEscape:
			return
		case rest == "":
			m.machine.RaiseError("%s", `the replacement string ends with "%"; write "%%" for a percent sign`)
		case rest[0] == '0' || rest[0] == '1' && len(m.captures) == 0:
			result.append(match)
		case isInClass(rest[0], 'd'):
			result.append(text(m.getCapture(int(rest[0]) - '1')))
		default:
			result.append(rest[:1])
		}
		template = rest[1:]
	}
}
