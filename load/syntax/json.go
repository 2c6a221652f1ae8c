package syntax

import (
	"encoding/json"
	"errors"
	"strings"
)

// checkJSON returns the first error that encoding/json finds in the text, or nil.
func (p *parseState) checkJSON() *Error {
	data := []byte(p.Text[p.offset:])
	if json.Valid(data) {
		return nil
	}
	offset, err := len(p.Text), json.Unmarshal(data, new(json.RawMessage))
	if syntaxError, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = p.offset + max(int(syntaxError.Offset)-1, 0)
	}
	return &Error{Range{offset, offset}, Malformed, err.Error()}
}

// skipJSONComments advances past whitespace and the comments of other languages, which it reports.
func (p *tolerantParser) skipJSONComments() {
	for ; ; p.skipTrivia() {
		start := p.offset
		switch rest := p.Text[start:]; {
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#"):
			p.scanComment(p.findLineEnd(start))
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			p.scanComment(len(p.Text) - len(after))
		default:
			return
		}
		p.reportSyntax(Range{start, p.offset}, "JSON has no comments")
	}
}

// parseJSONScalar parses a string, or any other word as a number, boolean or null.
func (p *tolerantParser) parseJSONScalar(n *Node, isKey bool) {
	if p.isAny(p.offset, `"'`) {
		if p.parseQuoted(n, 0); n.Style == SingleQuoted {
			p.reportSyntax(Range{n.Start, p.offset}, "a JSON string needs double quotes")
		}
		return
	}
	word := p.consume(p.findWordEnd(p.offset+1, flowIndicators+`:"/`))
	switch n.Kind, n.Value = Scalar, p.Text[word.Start:word.End]; {
	case isKey:
		p.reportSyntax(word, "a JSON key needs double quotes")
	case n.Value == "null":
		n.Kind, n.Value = Null, ""
	case p.hasLibraryError && !json.Valid([]byte(n.Value)):
		p.reportSyntax(word, "%q is not a JSON value; put text in double quotes", n.Value)
	}
}
