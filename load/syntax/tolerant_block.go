package syntax

import "strings"

func (p *tolerantParser) parseYAMLDocuments() (root *Node) {
	for p.hasToken() && p.isAny(p.offset, "%") { // a directive
		p.offset = p.findLineEnd(p.offset)
	}
	for root == nil || p.offset < len(p.Text) && !p.stopped {
		if p.isDocumentMarker(p.offset) {
			p.consume(p.offset + len("---"))
		}
		errorCount := len(p.errors)
		content := p.parseBlockNode(-1, -1)
		if p.hasToken() && (content.Style != Flow || p.hasUnclosedBracket || p.findLine(content.Start) == p.findLine(content.End)) {
			content = p.parseBlockCollection(p.rewindTo(content, errorCount), Mapping, -1) // what follows shows that it was a key
		}
		if root == nil {
			root = content
		} else {
			p.reportExtraDocument(content)
		}
		for p.hasToken() {
			p.skipUnexpectedText()
		}
	}
	return root
}

// isFirstOnLine reports whether only indentation is before the next token.
func (p *tolerantParser) isFirstOnLine() bool {
	offset := p.offset
	for offset > p.tokenEnd && p.isAny(offset-1, " \t") {
		offset--
	}
	return p.measureIndent(offset) == 0
}

// isBlockKey reports whether a key and its colon start at offset.
func (p *tolerantParser) isBlockKey(offset int) bool {
	for range 2 {
		if p.isAny(offset, "&!") {
			offset = p.skipAny(p.findPropertyEnd(offset), " \t")
		}
	}
	if p.isAny(offset, `"'`) {
		end := p.findClosingQuote(offset, false)
		return end >= 0 && p.isIndicator(p.skipAny(end, " \t"), ":")
	}
	_, isKey := p.findPlainEnd(offset)
	return p.isIndicator(offset, "?") || isKey && !p.isAny(offset, "[{#")
}

// isMappingStart reports whether the next token is the first key of a block
// mapping, also if its colon is missing: then the next line has a key.
func (p *tolerantParser) isMappingStart() bool {
	if p.isBlockKey(p.offset) {
		return true
	}
	lineEnd := p.findLineEnd(p.offset)
	switch rest := strings.TrimRight(p.Text[p.offset:lineEnd], " \t"); {
	case p.isAny(p.offset, "|>&!"),
		p.isAny(p.offset, "[{") && (strings.ContainsAny(rest[len(rest)-1:], ",[{") || strings.ContainsAny(rest, `#"'`)),
		p.isAny(p.offset, `"'`) && p.findClosingQuote(p.offset, false) < 0 && p.findMultilineQuoteEnd(p.measureIndent(p.offset)-1) >= 0:
		return false // the node can continue on the next line
	}
	next := skipWhitespace(p.Text, lineEnd)
	for p.isAny(next, "#") {
		next = skipWhitespace(p.Text, p.findLineEnd(next))
	}
	shift := p.measureIndent(next) - p.measureIndent(p.offset)
	return (shift == 0 || shift > 0 && !p.isAny(p.offset, "[{")) && p.isBlockKey(next)
}

// parseBlockNode parses the node after the indicator at that offset, or -1, in a collection that is indented by indent.
func (p *tolerantParser) parseBlockNode(indicator, indent int) *Node {
	isMappingValue := indicator >= 0 && p.Text[indicator] == ':'
	// On the line of an implicit key, no block collection can start.
	allowsCompact := !isMappingValue || p.measureIndent(indicator) == indent
	p.hasToken()
	n := p.newNode(indicator)
	for ; p.hasToken(); allowsCompact = false {
		isFirst, isItem, column := p.isFirstOnLine(), p.isIndicator(p.offset, "-"), p.measureIndent(p.offset)
		n.ContentStart = p.offset
		switch {
		case isFirst && (column < indent || column == indent && (!isItem || !isMappingValue)):
			return p.finishEmpty(n)
		case (isFirst || allowsCompact) && isItem:
			return p.parseBlockCollection(n, Sequence, indent)
		case (isFirst || allowsCompact) && p.isMappingStart():
			return p.parseBlockCollection(n, Mapping, indent)
		case p.isAny(p.offset, "|>"):
			return p.parseBlockScalar(n, indent)
		case !p.scanProperty(n):
			return p.parseInline(n, indent, false)
		}
	}
	return p.finishEmpty(n)
}

func (p *tolerantParser) parseBlockScalar(n *Node, indent int) *Node {
	n.Kind, n.Style = Scalar, scalarStyles[p.Text[p.offset]]
	p.scanBlockScalar(indent)
	p.decodeScalar(n, indent)
	n.End = p.tokenEnd
	return n
}

// parseBlockCollection parses entries while they are indented by more than
// parentIndent. A misaligned entry is an error, but stays in the collection.
func (p *tolerantParser) parseBlockCollection(n *Node, kind Kind, parentIndent int) *Node {
	n.Kind, n.Style = kind, Block
	firstColumn := p.measureIndent(p.offset)
	for previousColumn := firstColumn; p.hasToken(); {
		if len(n.Children) > 0 && !p.isFirstOnLine() {
			p.skipUnexpectedText()
			continue
		}
		column, isItem := p.measureIndent(p.offset), p.isIndicator(p.offset, "-")
		isSameKind := isItem == (kind == Sequence)
		if column <= parentIndent && (column != firstColumn || !isItem) || column < firstColumn && !isSameKind && parentIndent >= 0 {
			break
		}
		p.checkIndentation(column == firstColumn || column == previousColumn, n)
		if previousColumn = column; !p.countItems(n.Start, 1, p.depth) {
			break
		}
		p.depth++
		p.parseBlockEntry(n, column)
		p.depth--
	}
	n.End = p.tokenEnd
	return n
}

// checkIndentation reports a tab before the next token, or its misalignment with the first entry of collection.
func (p *tolerantParser) checkIndentation(isAligned bool, collection *Node) {
	start := p.offset
	for start > p.tokenEnd && p.isAny(start-1, " \t") {
		start--
	}
	switch tab := strings.IndexByte(p.Text[start:p.offset], '\t'); {
	case tab >= 0:
		p.reportSyntax(Range{start + tab, p.offset}, "indent with spaces, not tabs")
	case !isAligned && !p.followsError():
		first := p.Position(collection.ContentStart)
		p.reportSyntax(Range{p.offset, p.findWordEnd(p.offset, "")},
			"check the indentation: this entry starts in column %d, but the one on line %d starts in column %d", p.Position(p.offset).Column, first.Line, first.Column)
	}
}

func (p *tolerantParser) parseBlockEntry(collection *Node, column int) {
	word, isItem := Range{p.offset, p.findWordEnd(p.offset, "")}, p.isIndicator(p.offset, "-")
	switch {
	case collection.Kind == Sequence && isItem:
		collection.Children = append(collection.Children, p.parseBlockNode(p.consume(p.offset+1).Start, column))
	case collection.Kind == Sequence:
		p.reportSyntax(word, `expected "- " before this list item; check the indentation`)
		collection.Children = append(collection.Children, p.parseBlockNode(-1, column-1))
	case isItem:
		p.reportSyntax(word, "expected a key, not a list item; check the indentation")
		key := newNull(p.offset, -1)
		key.ignored = true
		collection.Children = append(collection.Children, key, p.parseBlockCollection(p.newNode(-1), Sequence, column))
	default:
		key, value := p.parseBlockPair(column)
		collection.Children = append(collection.Children, key, value)
	}
}

func (p *tolerantParser) parseBlockPair(column int) (key, value *Node) {
	if p.isIndicator(p.offset, "?") {
		key = p.parseBlockNode(p.consume(p.offset+1).Start, column)
		if p.hasToken() && p.isIndicator(p.offset, ":") && p.measureIndent(p.offset) == column {
			return key, p.parseBlockNode(p.consume(p.offset+1).Start, column)
		}
		return key, newNull(p.tokenEnd, -1)
	}
	for key = p.newNode(-1); p.scanProperty(key); {
		p.offset = p.skipAny(p.offset, " \t")
	}
	if key.Start < p.offset && (p.isLineEnd(p.offset) || p.isAny(p.offset, "#") || p.isIndicator(p.offset, ":")) {
		p.finishEmpty(key)
	} else {
		p.parseInline(key, column, true)
	}
	if p.offset = p.skipAny(p.offset, " \t"); p.isAny(p.offset, ":") {
		return key, p.parseBlockNode(p.consume(p.offset+1).Start, column)
	}
	if colon := strings.IndexByte(p.Text[key.Start:key.End], ':'); colon >= 0 && key.Style == Plain {
		p.reportSyntax(Range{key.Start + colon + 1, key.End}, "a colon needs a space after it")
	} else {
		p.reportSyntax(key.Range, `expected ":" after this key`)
	}
	return key, p.parseBlockNode(-1, column)
}
