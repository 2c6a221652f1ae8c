package syntax

import "strings"

// parseJSONDocument parses the top-level value. Text after it, which is what an extra or
// missing bracket leaves, is parsed as more entries of the root.
func (p *tolerantParser) parseJSONDocument() *Node {
	scope := flowScope{blockIndent: -1}
	p.hasToken()
	errorCount := len(p.errors)
	root := p.parseFlowNode(-1, scope, false)
	if !p.hasToken() {
		return root
	}
	unexpected := Range{p.offset, p.offset + 1}
	if root.Style != Flow {
		root = p.rewindTo(root, errorCount)
		root.Kind, root.Style = Mapping, Flow
	}
	p.reportSyntax(unexpected, "unexpected text after the top-level value; a bracket before it may be extra or missing")
	for p.hasToken() {
		if p.isAny(p.offset, ",]}") {
			p.consume(p.offset + 1)
		}
		p.parseFlowEntries(root, scope)
	}
	root.End = p.tokenEnd
	return root
}

func (p *tolerantParser) isInFlow() bool { return p.openCounts[Sequence]+p.openCounts[Mapping] > 0 }

// flowScope describes a flow collection that is being parsed.
type flowScope struct {
	// blockIndent is the indentation of the enclosing block collection, or -1.
	blockIndent int
	// lineIndent is the indentation of the line with the opening bracket. It is 0
	// inside a block collection, and if no bracket is unclosed.
	lineIndent int
}

// hasFlowToken advances to the next token, and reports whether its indentation lets it belong to the collection.
func (p *tolerantParser) hasFlowToken(scope flowScope) bool {
	if !p.hasToken() {
		return false
	}
	if !p.hasLibraryError || !p.isFirstOnLine() {
		return true
	}
	column := p.measureIndent(p.offset)
	if p.isAny(p.offset, "]}") {
		return column >= scope.lineIndent
	}
	isBlockItem := !p.isJSON && p.isIndicator(p.offset, "-")
	return column > scope.blockIndent && (column > scope.lineIndent || scope.lineIndent == 0) && !isBlockItem
}

// hasFlowContent is hasFlowToken for a token that starts a node.
func (p *tolerantParser) hasFlowContent(scope flowScope) bool {
	return p.hasFlowToken(scope) && !p.isAny(p.offset, ",]}") && !p.isFlowColon()
}

func (p *tolerantParser) isFlowColon() bool {
	return p.isAny(p.offset, ":") && (p.isJSON || p.isSeparator(p.offset+1) || p.isAny(p.offset+1, flowIndicators))
}

func (p *tolerantParser) parseFlowCollection(n *Node, indent int) {
	scope, opening := flowScope{blockIndent: indent}, p.consume(p.offset+1)
	if p.hasUnclosedBracket && indent < 0 {
		scope.lineIndent = p.measureLineIndent(opening.Start)
	}
	closer, otherKind := "]", Mapping
	if n.Kind, n.Style = Sequence, Flow; p.isAny(opening.Start, "{") {
		n.Kind, closer, otherKind = Mapping, "}", Sequence
	}
	p.openCounts[n.Kind]++
	p.parseFlowEntries(n, scope)
	p.openCounts[n.Kind]--
	switch hasToken := p.hasFlowToken(scope); {
	case hasToken && p.isAny(p.offset, closer):
		p.consume(p.offset + 1)
	case hasToken && p.isAny(p.offset, "]}") && p.openCounts[otherKind] == 0:
		p.reportSyntax(p.consume(p.offset+1), "expected %q to close the %q on line %d", closer, p.Text[opening.Start:opening.End], p.findLine(opening.Start))
	case !p.followsError(): // an unclosed quote or inner bracket explains it
		p.reportSyntax(opening, "the opening bracket %q has no closing %q", p.Text[opening.Start:opening.End], closer)
		p.lastErrorLine = p.findLine(p.tokenEnd)
	}
}

// measureLineIndent returns the number of spaces and tabs that start the line of offset.
func (p *tolerantParser) measureLineIndent(offset int) int {
	if line := p.findLine(offset); line != p.measuredLine {
		text := p.Line(line)
		p.measuredLine, p.measuredIndent = line, len(text)-len(strings.TrimLeft(text, " \t"))
	}
	return p.measuredIndent
}

// parseFlowEntries parses up to a closing bracket, or the end of the scope.
func (p *tolerantParser) parseFlowEntries(n *Node, scope flowScope) {
	for needsComma, initialCount := false, len(n.Children); p.hasFlowToken(scope); {
		token := Range{p.offset, p.offset + 1}
		switch {
		case p.isAny(p.offset, "]}"):
			if p.isJSON && !needsComma && len(n.Children) > initialCount {
				p.reportSyntax(token, "unexpected %q; remove the comma before it", p.Text[token.Start:token.End])
			}
			return
		case p.isAny(p.offset, ","):
			if p.consume(token.End); !needsComma {
				p.reportSyntax(token, "expected a value before this comma")
			}
			needsComma = false
		case needsComma && p.hasUnclosedBracket && scope.blockIndent >= 0 && p.isFirstOnLine():
			return // the block structure resumes
		case p.countItems(n.Start, 1, p.depth):
			if needsComma && !p.followsError() {
				p.reportSyntax(token, `expected "," or a closing bracket`)
			}
			p.depth++
			p.parseFlowEntry(n, scope)
			p.depth--
			needsComma = true
		}
	}
}

func (p *tolerantParser) parseFlowEntry(collection *Node, scope flowScope) {
	start, indicator := p.consume(p.offset).Start, -1
	if !p.isJSON && p.isIndicator(start, "?") {
		indicator = p.consume(start + 1).Start
	}
	key := p.parseFlowNode(indicator, scope, collection.Kind == Mapping)
	hasColon := p.hasFlowToken(scope) && p.isAny(p.offset, ":")
	if collection.Kind == Sequence && !hasColon && indicator < 0 {
		collection.Children = append(collection.Children, key)
		return
	}
	value := newNull(p.tokenEnd, -1)
	if hasColon {
		value = p.parseFlowNode(p.consume(p.offset+1).Start, scope, false)
	}
	switch {
	case !p.isJSON:
	case collection.Kind == Sequence:
		p.reportSyntax(Range{start, value.End}, "a key and its value need braces around them")
	case !hasColon:
		p.reportSyntax(key.Range, `expected ":" after this key`)
		value = p.parseFlowNode(-1, scope, false)
	case value.Start == value.End:
		p.reportSyntax(Range{value.Indicator, value.End}, "expected a value after this colon")
	}
	if collection.Kind == Mapping {
		collection.Children = append(collection.Children, key, value)
		return
	}
	pair := &Node{Kind: Mapping, Style: Pair, Range: Range{start, value.End}, ContentStart: start, Indicator: -1, Children: []*Node{key, value}}
	collection.Children = append(collection.Children, pair)
}

func (p *tolerantParser) parseFlowNode(indicator int, scope flowScope, isKey bool) *Node {
	p.hasToken()
	n := p.newNode(indicator)
	for p.hasFlowContent(scope) {
		if !p.scanProperty(n) {
			return p.parseInline(n, scope.blockIndent, isKey)
		}
	}
	return p.finishEmpty(n)
}
