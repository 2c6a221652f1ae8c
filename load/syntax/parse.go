package syntax

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits that bound the time and memory of parsing.
const (
	// MaxBytes is the size of a file, as UTF-8.
	MaxBytes = 8 << 20
	// MaxItems is the number of sequence items and mapping entries. In YAML, each of
	// the characters -:? counts as one, each of [{, as two, and an alias as its target.
	MaxItems = 300_000
	// MaxDepth is the nesting depth of collections.
	MaxDepth = 1_000
)

// maxErrors is the number of errors recorded for each severity.
const maxErrors = 1_000

// Parse parses data as JSON if name ends in ".json", in any letter case, and otherwise as YAML.
func Parse(name string, data []byte) *File {
	if strings.EqualFold(path.Ext(name), ".json") {
		return new(Parser).ParseJSON(NewSource(name, data))
	}
	return new(Parser).ParseYAML(NewSource(name, data))
}

// Parser parses several files under one [MaxItems] limit. The zero value is ready to use.
type Parser struct {
	// ItemCount is the number of items in the files parsed so far.
	ItemCount int
}

// ParseYAML parses source as YAML.
func (p *Parser) ParseYAML(source *Source) *File { return p.parse(source, false) }

// ParseJSON parses source as JSON.
func (p *Parser) ParseJSON(source *Source) *File { return p.parse(source, true) }

func (p *Parser) parse(source *Source, isJSON bool) *File {
	state := newParseState(source, isJSON, p.ItemCount)
	root := state.parseFile()
	p.ItemCount = state.itemCount
	if state.stopped {
		return &File{Source: source, Root: newNull(source.lineStarts[0], -1), Errors: state.errors}
	}
	slices.SortStableFunc(state.errors, func(a, b Error) int { return a.Start - b.Start })
	return &File{Source: source, Root: root, Comments: state.comments, Errors: state.errors}
}

// parseState is the state of parsing one file.
type parseState struct {
	*Source
	isJSON bool
	// yamlLineStarts has the lines as the YAML library counts them.
	yamlLineStarts []int

	offset   int // of the next byte to scan
	tokenEnd int // of the last token scanned
	comments []Range

	errors      []Error
	errorCounts [LimitExceeded]int
	itemCount   int
	stopped     bool // by a limit
}

func newParseState(source *Source, isJSON bool, itemCount int) *parseState {
	start := source.lineStarts[0]
	return &parseState{
		Source: source, isJSON: isJSON, yamlLineStarts: findLineStarts(source.Text, true),
		offset: start, tokenEnd: start, itemCount: itemCount,
	}
}

// parseFile lets the format's library decide whether the text is valid. The
// tolerant parser builds the tree where the library gives none: for JSON, and for invalid YAML.
func (p *parseState) parseFile() (root *Node) {
	if len(p.Text) > MaxBytes {
		p.reportLimit(p.offset, "more than %d MiB of text", MaxBytes>>20)
		return nil
	}
	initialCount := p.itemCount
	var libraryError *Error
	if p.isJSON {
		libraryError = p.checkJSON()
	} else {
		root, libraryError = p.parseValidYAML()
	}
	if !utf8.ValidString(p.Text) {
		p.reportInvalidUTF8()
	}
	if root == nil && !p.stopped {
		root = p.parseTolerantly(libraryError != nil)
	}
	if p.stopped {
		return nil
	}
	estimatedCount := p.itemCount
	p.itemCount = initialCount
	p.validateTree(root)
	p.itemCount = max(p.itemCount, estimatedCount)
	p.addUnlessExplained(libraryError)
	p.dropConsequentErrors()
	return root
}

func (p *parseState) reportInvalidUTF8() {
	for offset, r := range p.Text {
		if r == utf8.RuneError && !strings.HasPrefix(p.Text[offset:], string(utf8.RuneError)) {
			p.report(Range{offset, offset + 1}, Malformed, "the file has a character in an old encoding; save it as UTF-8")
			return
		}
	}
}

// addUnlessExplained adds a library's error, unless one has been reported on its line or
// before: a library stops where it notices an error, which can be long after the cause.
func (p *parseState) addUnlessExplained(err *Error) {
	if err != nil && !slices.ContainsFunc(p.errors, func(e Error) bool {
		return e.Severity == Malformed && p.findLine(e.Start) <= p.findLine(err.Start)
	}) {
		p.errorCounts[Malformed] = 0
		p.report(err.Range, Malformed, "%s", err.Message)
	}
}

// dropConsequentErrors removes the errors of keys on malformed lines, which recovery may have put in the wrong mapping.
func (p *parseState) dropConsequentErrors() {
	isMalformed := map[int]bool{}
	for _, e := range p.errors {
		if e.Severity == Malformed {
			isMalformed[p.findLine(e.Start)] = true
		}
	}
	p.errors = slices.DeleteFunc(p.errors, func(e Error) bool { return e.Severity == EntryIgnored && isMalformed[p.findLine(e.Start)] })
}

func (p *parseState) report(at Range, severity Severity, format string, args ...any) {
	if p.errorCounts[severity]++; !p.stopped && p.errorCounts[severity] <= maxErrors {
		p.errors = append(p.errors, Error{at, severity, fmt.Sprintf(format, args...)})
	}
}

func (p *parseState) reportLimit(offset int, format string, args ...any) {
	if !p.stopped {
		p.errors, p.stopped = []Error{{Range{offset, offset}, LimitExceeded, fmt.Sprintf(format, args...)}}, true
	}
}

// countItems adds count items of a collection at depth, and reports whether the limits hold.
func (p *parseState) countItems(offset, count, depth int) bool {
	switch p.itemCount += count; {
	case depth > MaxDepth:
		p.reportLimit(offset, "lists and mappings are nested more than %d deep, the maximum depth", MaxDepth)
	case p.itemCount > MaxItems:
		p.reportLimit(offset, "more than %d list items and mapping entries, counting each use of an alias", MaxItems)
	}
	return !p.stopped
}

// newNull returns the node of an omitted value.
func newNull(offset, indicator int) *Node {
	return &Node{Range: Range{offset, offset}, ContentStart: offset, Indicator: indicator}
}
