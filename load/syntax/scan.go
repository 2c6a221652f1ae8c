package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// measureLineBreak returns the length of the line break that starts text, or 0.
// Like the YAML library, it accepts NEL, LS and PS.
func measureLineBreak(text string) int {
	switch {
	case text == "" || text[0] > '\r' && text[0] < utf8.RuneSelf:
		return 0
	case strings.HasPrefix(text, "\r\n"), strings.HasPrefix(text, "\u0085"):
		return 2
	case text[0] == '\n', text[0] == '\r':
		return 1
	case strings.HasPrefix(text, "\u2028"), strings.HasPrefix(text, "\u2029"):
		return 3
	}
	return 0
}

// measureWhitespace returns the length of the space, tab or line break that starts text, or 0.
func measureWhitespace(text string) int {
	if text != "" && (text[0] == ' ' || text[0] == '\t') {
		return 1
	}
	return measureLineBreak(text)
}

// skipWhitespace returns the first offset in text, from offset on, that is no space, tab or line break.
func skipWhitespace(text string, offset int) int {
	for length := 1; length > 0; offset += length {
		length = measureWhitespace(text[offset:])
	}
	return offset
}

// skipAny returns the first offset, from offset on, whose byte is not in set.
func (p *parseState) skipAny(offset int, set string) int {
	return len(p.Text) - len(strings.TrimLeft(p.Text[offset:], set))
}

// isAny reports whether the byte at offset is in set.
func (p *parseState) isAny(offset int, set string) bool {
	return offset < len(p.Text) && strings.IndexByte(set, p.Text[offset]) >= 0
}

func (p *parseState) isLineEnd(offset int) bool {
	return offset >= len(p.Text) || p.isAny(offset, "\r\n") || !p.isJSON && measureLineBreak(p.Text[offset:]) > 0
}

// isSeparator reports whether whitespace or the end of the text is at offset.
func (p *parseState) isSeparator(offset int) bool {
	return p.isAny(offset, " \t") || p.isLineEnd(offset)
}

// isIndicator reports whether a byte of set is at offset, with a separator after it.
func (p *parseState) isIndicator(offset int, set string) bool {
	return p.isAny(offset, set) && p.isSeparator(offset+1)
}

func (p *parseState) findLineEnd(offset int) int {
	for !p.isLineEnd(offset) {
		offset++
	}
	return offset
}

// findWordEnd returns the first offset, from offset on, of a separator or of a byte in delimiters.
func (p *parseState) findWordEnd(offset int, delimiters string) int {
	for !p.isSeparator(offset) && !p.isAny(offset, delimiters) {
		offset++
	}
	return offset
}

// consume advances past a token that ends at end, and returns its range.
func (p *parseState) consume(end int) Range {
	start := p.offset
	p.offset, p.tokenEnd = end, end
	return Range{start, end}
}

// skipTrivia advances past whitespace and comments, and records the comments.
func (p *parseState) skipTrivia() {
	for p.offset = skipWhitespace(p.Text, p.offset); !p.isJSON && p.isAny(p.offset, "#"); p.offset = skipWhitespace(p.Text, p.offset) {
		p.scanComment(p.findLineEnd(p.offset))
	}
}

func (p *parseState) scanComment(end int) {
	p.comments = append(p.comments, Range{p.offset, end})
	p.offset = end
}

const flowIndicators = ",[]{}"

// findPropertyEnd returns the end of the anchor, alias or tag that starts at offset.
func (p *parseState) findPropertyEnd(offset int) int {
	if strings.HasPrefix(p.Text[offset:], "!<") {
		offset = p.findWordEnd(offset, ">")
	}
	end := p.findWordEnd(offset, flowIndicators)
	if p.isAny(offset, "&*") {
		return offset + len(strings.TrimRight(p.Text[offset:end], ":"))
	}
	return end
}

// findClosingQuote returns the offset after the quote that closes the one at start, or -1.
func (p *parseState) findClosingQuote(start int, multiline bool) int {
	quote := p.Text[start]
	for offset := start + 1; offset < len(p.Text) && (multiline || !p.isLineEnd(offset)); offset++ {
		switch c := p.Text[offset]; {
		case quote == '"' && c == '\\' && !p.isLineEnd(offset+1), quote == '\'' && c == quote && p.isAny(offset+1, "'"):
			offset++
		case c == quote:
			return offset + 1
		}
	}
	return -1
}

// scanBlockScalar advances past a literal or folded scalar in a block collection
// that is indented by parentIndent, which is -1 at the root.
func (p *parseState) scanBlockScalar(parentIndent int) {
	header := p.Text[p.offset:p.skipAny(p.offset+1, "+-123456789")]
	indent, isIndentKnown := parentIndent+1, false
	if digit := strings.IndexAny(header, "123456789"); digit >= 0 {
		indent, isIndentKnown = max(parentIndent, 0)+int(header[digit]-'0'), true
	}
	if p.offset = p.skipAny(p.offset+len(header), " \t"); p.isAny(p.offset, "#") {
		p.scanComment(p.findLineEnd(p.offset))
	}
	findNextLine := func(offset int) int {
		offset = p.findLineEnd(offset)
		return offset + measureLineBreak(p.Text[offset:])
	}
	keepsBlankLines := strings.Contains(header, "+")
	end := findNextLine(p.offset)
	for lineStart := end; lineStart < len(p.Text); {
		content := p.skipAny(lineStart, " ")
		spaces, isBlank := content-lineStart, p.isLineEnd(content)
		if !isIndentKnown {
			indent, isIndentKnown = max(indent, spaces), !isBlank
		}
		if !isBlank && spaces < indent {
			break
		}
		if lineStart = findNextLine(content); !isBlank || spaces > indent || keepsBlankLines {
			end = lineStart
		}
	}
	p.consume(end)
}

// measureIndent returns the number of characters before offset on its line.
func (p *parseState) measureIndent(offset int) int {
	line, _ := slices.BinarySearch(p.yamlLineStarts, offset+1)
	return p.countRunesBefore(offset) - p.countRunesBefore(p.yamlLineStarts[line-1])
}
