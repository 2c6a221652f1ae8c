package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// OffsetInScalar returns the offset in the text of the character at byte index in
// n.Value, through quotes, escapes and folded lines. For whitespace that is not
// written literally, and for an index past the end, it returns the offset after the
// preceding character. For a node that is no scalar, it returns n.Start.
func (s *Source) OffsetInScalar(n *Node, index int) int {
	if n.Kind != Scalar {
		return n.Start
	}
	text, offset := s.Text[:n.End], n.ContentStart
	switch n.Style {
	case SingleQuoted, DoubleQuoted:
		offset++
	case Literal, Folded:
		for offset < len(text) && measureLineBreak(text[offset:]) == 0 {
			offset++
		}
	}
	index = min(max(index, 0), len(n.Value))
	return alignScalar(text, offset, n.Style, n.Value, index)
}

// alignScalar returns the offset in text of value[index], for a scalar whose content starts
// at offset. Decoding changes only whitespace and escapes, so the other characters pair up.
func alignScalar(text string, offset int, style Style, value string, index int) int {
	for valueIndex := 0; ; {
		next := skipWhitespace(value, valueIndex)
		if next > index || next == len(value) {
			if strings.HasPrefix(text[offset:], value[min(valueIndex, index):index]) {
				return offset + max(index-valueIndex, 0)
			}
			return offset
		}
		length, isWhitespace := measureCharacter(text[offset:], style)
		for isWhitespace {
			offset += length
			length, isWhitespace = measureCharacter(text[offset:], style)
		}
		if next == index {
			return offset
		}
		_, size := utf8.DecodeRuneInString(value[next:])
		offset, valueIndex = offset+length, next+size
	}
}

// measureCharacter returns the length of the character or escape sequence that starts
// text, and whether it decodes to whitespace or to nothing.
func measureCharacter(text string, style Style) (length int, isWhitespace bool) {
	if length = measureWhitespace(text); length > 0 {
		return length, true
	}
	if style == SingleQuoted && strings.HasPrefix(text, "''") {
		return 2, false
	}
	if style != DoubleQuoted || len(text) < 2 || text[0] != '\\' {
		_, length = utf8.DecodeRuneInString(text)
		return length, false
	}
	if length = measureWhitespace(text[1:]); length > 0 {
		return 1 + length, true
	}
	form := strings.IndexByte("xuU", text[1]) // 2, 4 or 8 hexadecimal digits
	if form < 0 {
		return 2, strings.IndexByte("nrtNLP", text[1]) >= 0
	}
	length = min(2+2<<form, len(text))
	first := parseCodePoint(text[2:length])
	if rest := text[length:]; len(rest) >= 6 && strings.HasPrefix(rest, `\u`) && utf16.DecodeRune(first, parseCodePoint(rest[2:6])) != utf8.RuneError {
		return length + 6, false
	}
	return length, measureWhitespace(string(first)) > 0
}

// parseCodePoint returns the value of hexadecimal digits, or 0 if they are invalid.
func parseCodePoint(digits string) rune {
	code, _ := strconv.ParseInt(digits, 16, 32)
	return rune(code)
}
