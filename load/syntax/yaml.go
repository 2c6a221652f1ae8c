package syntax

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// converter makes nodes from those of the YAML library, which have a start but no
// end. It scans the text alongside them for the ends, indicators and comments.
type converter struct{ *parseState }

// parseValidYAML returns the tree that the YAML library parses, or else the library's error.
func (p *parseState) parseValidYAML() (*Node, *Error) {
	// The library allocates all its nodes before any can be counted, so the characters
	// that can start one are counted first. Those of the flow style cost it more memory.
	estimate := 0
	for _, indicator := range strings.Split("-:?[[{{,,", "") {
		estimate += strings.Count(p.Text, indicator)
	}
	if !p.countItems(p.offset, estimate, 0) {
		return nil, nil
	}
	c := converter{p}
	var documents []yaml.Node
	if err := yaml.Load([]byte(p.Text[p.offset:]), &documents, yaml.WithAllDocuments()); err != nil {
		p.itemCount -= estimate // the tolerant parser counts as it goes
		return nil, c.convertError(err)
	}
	root := newNull(p.offset, -1)
	for i, document := range documents {
		switch content := document.Content[0]; {
		case isOmitted(content):
		case i == 0:
			root = c.convertNode(content, nil, -1)
			root.Indicator = -1 // a hyphen of "---"
		default:
			p.reportExtraDocument(c.convertNode(content, nil, -1))
		}
	}
	c.skipTo(len(p.Text))
	return root, nil
}

func (p *parseState) reportExtraDocument(content *Node) {
	if content.Kind != Null {
		p.report(content.Range, EntryIgnored, "a second document starts here; a file holds one, so remove the ---")
	}
}

func (c *converter) convertError(err error) *Error {
	offset, message := c.offset, err.Error()
	if e, ok := errors.AsType[*yaml.LoadError](err); ok {
		if offset, message = min(offset+e.Mark.Index, len(c.Text)), e.Message; e.Mark.Line > 0 {
			offset = c.findOffset(e.Mark.Line, e.Mark.Column)
		}
		if e.ContextMsg != "" && e.ContextMark.Line != e.Mark.Line {
			message += fmt.Sprintf(" (%s that starts on line %d)", e.ContextMsg, e.ContextMark.Line)
		}
	}
	return &Error{Range{offset, offset}, Malformed, message}
}

func (c *converter) findOffset(line, column int) int {
	if line > len(c.yamlLineStarts) {
		return len(c.Text)
	}
	return c.advanceRunes(c.yamlLineStarts[line-1], column-1)
}

// skipTo advances through the punctuation before a node, and returns the offset of the last indicator, or -1.
func (c *converter) skipTo(end int) (indicator int) {
	indicator = -1
	for c.skipTrivia(); c.offset < end; c.skipTrivia() {
		switch {
		case c.isAny(c.offset, "-?:"):
			indicator = c.offset
			c.offset++
		case c.isAny(c.offset, ","):
			c.offset++
		default: // a word of a directive, or "..."
			c.offset = min(c.findWordEnd(c.offset, ""), end)
		}
	}
	return indicator
}

func hasTag(y *yaml.Node) bool { return y.Style&yaml.TaggedStyle != 0 || y.Tag == "!" }

func isEmptyScalar(y *yaml.Node) bool {
	return y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
}

// isOmitted reports whether a node has no text at all.
func isOmitted(y *yaml.Node) bool { return isEmptyScalar(y) && y.Anchor == "" && !hasTag(y) }

// convertNode converts y, the next child of parent. The enclosing block collection is indented by indent.
func (c *converter) convertNode(y *yaml.Node, parent *Node, indent int) *Node {
	start := c.findOffset(y.Line, y.Column)
	if isOmitted(y) {
		return c.convertOmitted(parent, start)
	}
	n := &Node{Indicator: c.skipTo(start)}
	n.Start = c.offset
	c.scanProperties(y, n)
	if isEmptyScalar(y) {
		n.ContentStart, n.End = c.tokenEnd, c.tokenEnd
		return n
	}
	c.skipTrivia()
	n.ContentStart = c.offset
	switch y.Kind {
	case yaml.AliasNode:
		n.Kind, n.Value = Alias, y.Value
		c.consume(c.offset + len("*") + len(y.Value))
	case yaml.ScalarNode:
		c.convertScalar(y, n, indent)
	default:
		c.convertCollection(y, n, indent)
	}
	n.End = c.tokenEnd
	return n
}

// convertOmitted finds the indicator of an omitted node. The library's position
// for it, libraryStart, is after that indicator only in a block collection.
func (c *converter) convertOmitted(parent *Node, libraryStart int) *Node {
	c.skipTrivia()
	indicator := ":"
	switch {
	case parent.Kind == Sequence:
		indicator = "-"
	case len(parent.Children)%2 == 0:
		c.skipComma()
		if indicator = "?"; !c.isAny(c.offset, indicator) {
			c.consume(c.offset)
		}
	case parent.Style == Block && c.offset >= libraryStart: // a colon here belongs to an outer mapping
		indicator = ""
	}
	if c.isAny(c.offset, indicator) {
		token := c.consume(c.offset + 1)
		return newNull(token.End, token.Start)
	}
	return newNull(c.tokenEnd, -1)
}

func (c *converter) skipComma() {
	if c.skipTrivia(); c.isAny(c.offset, ",") {
		c.offset++
		c.skipTrivia()
	}
}

func (c *converter) scanProperties(y *yaml.Node, n *Node) {
	for needsAnchor, needsTag := y.Anchor != "", hasTag(y); needsAnchor || needsTag; {
		if c.skipTrivia(); needsAnchor && c.isAny(c.offset, "&") || !needsTag {
			n.Anchor, needsAnchor = c.consume(c.offset+len("&")+len(y.Anchor)), false
		} else {
			n.Tag, needsTag = c.consume(c.findPropertyEnd(c.offset)), false
		}
	}
}

func (c *converter) convertScalar(y *yaml.Node, n *Node, indent int) {
	if y.Style&^yaml.TaggedStyle == 0 {
		c.consume(alignScalar(c.Text, c.offset, Plain, y.Value, len(y.Value)))
	} else if n.Style = scalarStyles[c.Text[c.offset]]; n.Style == Literal || n.Style == Folded {
		c.scanBlockScalar(indent)
	} else {
		c.consume(c.findClosingQuote(c.offset, true))
	}
	if y.Tag != "!!null" || hasTag(y) {
		n.Kind, n.Value = Scalar, y.Value
	}
}

// scalarStyles has the style of a scalar by its first byte.
var scalarStyles = [256]Style{'\'': SingleQuoted, '"': DoubleQuoted, '|': Literal, '>': Folded}

func (c *converter) convertCollection(y *yaml.Node, n *Node, indent int) {
	if n.Kind = Sequence; y.Kind == yaml.MappingNode {
		n.Kind = Mapping
	}
	switch {
	case y.Style&yaml.FlowStyle == 0:
		n.Style, indent = Block, c.measureIndent(c.offset)
	case !c.isAny(c.offset, "[{"), len(y.Content) > 0 && y.Content[0].Line == y.Line && y.Content[0].Column == y.Column:
		n.Style = Pair // a bracket here starts the key
	default:
		n.Style = Flow
		c.consume(c.offset + 1)
	}
	n.Children = make([]*Node, 0, len(y.Content))
	for i, child := range y.Content {
		n.Children = append(n.Children, c.convertNode(child, n, indent))
		y.Content[i] = nil // lets the garbage collector free the library's tree early
	}
	if n.Style == Flow {
		c.skipComma()
		c.consume(c.offset + 1)
	}
}
