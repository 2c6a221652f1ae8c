package syntax

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// tolerantParser builds a tree of any text in one pass, and resumes after each
// error. It determines only the structure; the libraries decode the scalars.
type tolerantParser struct {
	*parseState
	hasLibraryError bool
	depth           int
	// openCounts has the number of open flow collections of each kind.
	openCounts [Mapping + 1]int
	// hasUnclosedBracket lets indentation end a flow collection.
	hasUnclosedBracket bool
	lastErrorLine      int
	// measuredLine and measuredIndent cache the last result of measureLineIndent.
	measuredLine, measuredIndent int
}

func (p *parseState) parseTolerantly(hasLibraryError bool) *Node {
	count := func(bracket string) int { return strings.Count(p.Text, bracket) }
	t := &tolerantParser{parseState: p, hasLibraryError: hasLibraryError}
	t.hasUnclosedBracket = hasLibraryError && count("[")+count("{") > count("]")+count("}")
	if len(p.errors) > 0 {
		t.lastErrorLine = p.findLine(p.errors[0].Start)
	}
	if p.isJSON {
		return t.parseJSONDocument()
	}
	return t.parseYAMLDocuments()
}

// reportSyntax reports the first syntax error of a line. Later ones usually follow from it.
func (p *tolerantParser) reportSyntax(at Range, format string, args ...any) {
	if line := p.findLine(at.Start); line != p.lastErrorLine {
		p.lastErrorLine = line
		p.report(at, Malformed, format, args...)
	}
}

// followsError reports whether the line of the last token has an error.
func (p *tolerantParser) followsError() bool { return p.findLine(p.tokenEnd) == p.lastErrorLine }

// hasToken advances to the next token, and reports whether the document has one.
func (p *tolerantParser) hasToken() bool {
	if p.skipTrivia(); p.isJSON {
		p.skipJSONComments()
	}
	return p.offset < len(p.Text) && !p.stopped && !p.isDocumentMarker(p.offset)
}

func (p *tolerantParser) isDocumentMarker(offset int) bool {
	rest := p.Text[offset:]
	return !p.isJSON && (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && p.isSeparator(offset+3) && p.measureIndent(offset) == 0
}

// skipUnexpectedText reports and skips the rest of a line, up to its comment.
func (p *tolerantParser) skipUnexpectedText() {
	message := "unexpected text after the value; if it is part of the value, put the whole value in quotes"
	if p.isAny(p.offset, ":") {
		message = `unexpected ":"; check the indentation, and put text that has ": " in quotes`
	}
	start := p.offset
	for !p.isLineEnd(p.offset) && !p.isAny(p.offset, "#") {
		p.offset = p.skipAny(p.findWordEnd(p.offset, ""), " \t")
	}
	p.reportSyntax(Range{start, p.offset}, "%s", message)
}

// newNode starts a node at the next token.
func (p *tolerantParser) newNode(indicator int) *Node {
	return &Node{Range: Range{Start: p.offset}, ContentStart: p.offset, Indicator: indicator}
}

// rewindTo discards n, its comments and all but the first errorCount errors, and returns a new node that starts where n did.
func (p *tolerantParser) rewindTo(n *Node, errorCount int) *Node {
	p.offset, p.tokenEnd = n.Start, n.Start
	if errorCount < len(p.errors) {
		p.errors, p.lastErrorLine = p.errors[:errorCount], 0
	}
	index, _ := slices.BinarySearchFunc(p.comments, n.Start, func(comment Range, start int) int { return comment.Start - start })
	p.comments = p.comments[:index]
	return p.newNode(-1)
}

// scanProperty consumes an anchor or tag that n does not have yet, and reports whether there was one.
func (p *tolerantParser) scanProperty(n *Node) bool {
	switch {
	case p.isJSON:
		return false
	case p.isAny(p.offset, "&") && n.Anchor.End == 0:
		n.Anchor = p.consume(p.findPropertyEnd(p.offset))
	case p.isAny(p.offset, "!") && n.Tag.End == 0:
		n.Tag = p.consume(p.findPropertyEnd(p.offset))
	default:
		return false
	}
	return true
}

// finishEmpty ends a node that has no content.
func (p *tolerantParser) finishEmpty(n *Node) *Node {
	if n.Anchor.End == 0 && n.Tag.End == 0 {
		n.Start = p.tokenEnd
	}
	n.ContentStart, n.End = p.tokenEnd, p.tokenEnd
	return n
}

// parseInline parses the content of n, which is neither a block collection nor a block
// scalar. The enclosing block collection is indented by indent.
func (p *tolerantParser) parseInline(n *Node, indent int, isKey bool) *Node {
	switch n.ContentStart = p.offset; {
	case p.isAny(p.offset, "[{"):
		p.parseFlowCollection(n, indent)
	case p.isJSON:
		p.parseJSONScalar(n, isKey)
	case p.isAny(p.offset, "*"):
		token := p.consume(p.findPropertyEnd(p.offset))
		n.Kind, n.Value = Alias, p.Text[token.Start+1:token.End]
	case p.isAny(p.offset, `"'`):
		p.parseQuoted(n, indent)
	default:
		p.parsePlain(n, indent, isKey && !p.isInFlow())
	}
	n.End = p.tokenEnd
	return n
}

// parseQuoted parses a quoted scalar. An unclosed one ends with its line.
func (p *tolerantParser) parseQuoted(n *Node, indent int) {
	n.Kind, n.Style = Scalar, scalarStyles[p.Text[p.offset]]
	end := p.findClosingQuote(p.offset, false)
	if end < 0 && !p.isJSON {
		end = p.findMultilineQuoteEnd(indent)
	}
	if end < 0 {
		token := p.consume(p.findLineEnd(p.offset))
		n.Value = p.Text[token.Start+1 : token.End]
		p.reportSyntax(token, "the opening quote %c has no closing quote", p.Text[token.Start])
		return
	}
	token := p.consume(end)
	if n.Value = p.Text[token.Start+1 : end-1]; strings.ContainsAny(n.Value, "\\'\r\n") {
		p.decodeScalar(n, indent)
	}
}

// findMultilineQuoteEnd returns the end of a quoted scalar of several lines, or -1 if the
// next quote more likely opens another scalar: text follows it, or it is outside the indented lines.
func (p *tolerantParser) findMultilineQuoteEnd(indent int) int {
	end := p.findClosingQuote(p.offset, true)
	if end < 0 || !p.isSeparator(end) && !p.isAny(end, ",]}") {
		return -1
	}
	for offset := p.findLineEnd(p.offset); offset < end; offset = p.findLineEnd(offset) {
		if offset = skipWhitespace(p.Text, offset); p.measureIndent(offset) <= indent {
			return -1
		}
	}
	return end
}

// findPlainEnd returns the end of the part of a plain scalar that is on the line of
// offset, and whether a colon follows it.
func (p *tolerantParser) findPlainEnd(offset int) (end int, isKey bool) {
	isInFlow := p.isInFlow()
	for end = offset; !p.isLineEnd(offset); offset++ {
		switch {
		case p.isIndicator(offset, ":"), isInFlow && p.isAny(offset, ":") && p.isAny(offset+1, flowIndicators):
			return end, true
		case isInFlow && p.isAny(offset, flowIndicators), offset > end && p.isAny(offset, "#"):
			return end, false
		case !p.isAny(offset, " \t"):
			end = offset + 1
		}
	}
	return end, false
}

// parsePlain parses a plain scalar. It does not continue on a line that has a key.
func (p *tolerantParser) parsePlain(n *Node, indent int, isSingleLine bool) {
	end, _ := p.findPlainEnd(p.offset)
	firstLineEnd := end
	for !isSingleLine && p.isLineEnd(p.skipAny(end, " \t")) {
		next := skipWhitespace(p.Text, end)
		nextEnd, isKey := p.findPlainEnd(next)
		if nextEnd == next || isKey || p.isAny(next, "#") || p.measureIndent(next) <= indent || p.isDocumentMarker(next) {
			break
		}
		end = nextEnd
	}
	token := p.consume(end)
	n.Kind, n.Value = Scalar, p.Text[token.Start:end]
	switch {
	case p.isAny(token.Start, "@`%,]}|>"), p.isIndicator(token.Start, "-?"):
		p.reportSyntax(token, "a value that starts with %q must be in quotes", p.Text[token.Start:token.Start+1])
	case end > firstLineEnd:
		p.decodeScalar(n, indent)
	case n.Value == "", n.Value == "~", n.Value == "null", n.Value == "Null", n.Value == "NULL":
		n.Kind, n.Value = Null, ""
	}
}

// decodeScalar sets n.Value to the library's result for the scalar that has just been consumed.
func (p *tolerantParser) decodeScalar(n *Node, indent int) {
	text := p.Text[n.ContentStart:p.tokenEnd]
	var err error
	if p.isJSON {
		if n.Style == DoubleQuoted {
			err = json.Unmarshal([]byte(text), &n.Value)
		}
	} else {
		n.Value, err = decodeYAMLScalar(text, indent)
	}
	if loadError, ok := errors.AsType[*yaml.LoadError](err); ok {
		err = errors.New(loadError.Message)
	}
	if err != nil {
		p.reportSyntax(Range{n.ContentStart, p.tokenEnd}, "%v", err)
	}
}

// decodeYAMLScalar decodes text as an item of a block sequence that is indented by indent, or as the root if that is -1.
func decodeYAMLScalar(text string, indent int) (string, error) {
	prefix := "--- "
	if indent >= 0 {
		prefix = "- "
	}
	if indent > 0 && strings.ContainsAny(text, "\r\n") {
		prefix = strings.Repeat(" ", indent) + prefix
	}
	var document yaml.Node
	if err := yaml.Load([]byte(prefix+text), &document); err != nil {
		return "", err
	}
	scalar := &document
	for len(scalar.Content) > 0 {
		scalar = scalar.Content[0]
	}
	return scalar.Value, nil
}
