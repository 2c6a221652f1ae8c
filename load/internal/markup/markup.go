// Package markup reads XML as leniently as BehaviorTree.CPP does. That takes a bare "<"
// or "&" in an attribute and "--" in a comment, all of which encoding/xml rejects.
package markup

import (
	"fmt"
	"html"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/wits-go/wits/core"
)

// MaxItems is how many elements and attributes a document may have.
const MaxItems = 400_000

const maxDepth, maxAttributes = 1_000, 256

// Element is an element, without the text in it. Offsets count bytes.
type Element struct {
	Name       string
	Offset     int
	Source     core.Source
	Attributes []Attribute
	Children   []*Element
	// Text is the offset of the first text directly in it that is not space, or 0.
	Text int
}

// Attribute is an attribute, with the references in its value replaced.
type Attribute struct {
	Name, Value string
	Offset      int
	raw         string
	rawOffset   int
}

// syntaxError is what makes a document unreadable.
type syntaxError struct {
	offset int
	err    error
}

// Get returns the named attribute, or nil.
func (e *Element) Get(name string) *Attribute {
	for i := range e.Attributes {
		if e.Attributes[i].Name == name {
			return &e.Attributes[i]
		}
	}
	return nil
}

// Value returns the value of the named attribute, or "".
func (e *Element) Value(name string) string {
	if a := e.Get(name); a != nil {
		return a.Value
	}
	return ""
}

// All returns the element and those inside it, in the order of the document.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.each(yield) }
}

func (e *Element) each(yield func(*Element) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Children, func(child *Element) bool { return !child.each(yield) })
}

// reference also matches the line ends that XML reads as "\n".
var reference = regexp.MustCompile(`&(?:lt|gt|amp|quot|apos|#\d+|#x[[:xdigit:]]+);|\r\n?`)

func replacement(reference string) string {
	if reference[0] == '\r' {
		return "\n"
	}
	return html.UnescapeString(reference)
}

func replaced(raw string) string {
	if !strings.ContainsAny(raw, "&\r") {
		return raw
	}
	return reference.ReplaceAllStringFunc(raw, replacement)
}

// At returns the offset in the document of a byte of the value.
func (a *Attribute) At(offset int) int {
	for _, span := range reference.FindAllStringIndex(a.raw, -1) {
		if span[0] >= offset {
			break
		}
		offset += span[1] - span[0] - len(replacement(a.raw[span[0]:span[1]]))
	}
	return a.rawOffset + offset
}

type reader struct {
	text      string
	at        int
	place     func(offset int) core.Source
	items     int
	syntaxErr *syntaxError
}

// ignored lists how comments and the like begin and end.
var ignored = [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}

// read returns the root element of a document, or its first error. It requests
// the positions of the elements in order. Values become UTF-8.
func read(text string, place func(offset int) core.Source) (*Element, *syntaxError) {
	r := &reader{text: text, place: place}
	document := &Element{}
	for open := []*Element{document}; r.syntaxErr == nil; {
		top := open[len(open)-1]
		found := r.findTag(top)
		switch start := r.at; {
		case !found && top != document:
			r.fail(top.Offset, "<%s> is never closed", top.Name)
		case !found && document.Children == nil:
			r.fail(0, "there is no XML element")
		case !found && r.syntaxErr == nil:
			return decoded(document.Children[0], text)
		case r.take("</"):
			if name := r.name(); top == document {
				r.fail(start, "</%s> closes nothing", name)
			} else if name != top.Name {
				r.fail(start, "</%s> stands where <%s> should be closed", name, top.Name)
			}
			r.expect(">")
			open = open[:len(open)-1]
		case top == document && document.Children != nil:
			r.fail(start, "nothing may follow </%s>", document.Children[0].Name)
		case len(open) > maxDepth:
			r.fail(start, "elements are nested more than %d deep", maxDepth)
		default:
			e, empty := r.tag()
			if r.items += 1 + len(e.Attributes); r.items > MaxItems {
				r.fail(start, "more than %d elements and attributes", MaxItems)
			}
			if top.Children = append(top.Children, e); !empty {
				open = append(open, e)
			}
		}
	}
	return nil, r.syntaxErr
}

// FirstName returns the name of a document's root element, or "" if the text does
// not begin as XML does.
func FirstName(text string) string {
	r := &reader{text: text}
	if r.skipSpace(); !strings.HasPrefix(text[r.at:], "<") || !r.findTag(&Element{}) || !r.take("<") {
		return ""
	}
	return r.name()
}

func (r *reader) fail(offset int, format string, args ...any) {
	if r.syntaxErr == nil {
		r.syntaxErr = &syntaxError{offset, fmt.Errorf(format, args...)}
	}
	r.at = len(r.text)
}

// findTag skips text and comments inside e, and reports whether a tag follows.
func (r *reader) findTag(e *Element) bool {
	for again := true; again; {
		r.skipSpace()
		if rest := r.text[r.at:]; e.Text == 0 && (!strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, "<![CDATA[")) {
			e.Text = r.at
		}
		before, _, found := strings.Cut(r.text[r.at:], "<")
		if r.at += len(before); !found {
			return false
		}
		again = false
		for _, marks := range ignored {
			if start := r.at; !again && r.take(marks[0]) {
				r.until(marks[1], start)
				again = true
			}
		}
	}
	return true
}

// until returns the text before a mark that closes what was opened at start.
func (r *reader) until(mark string, start int) string {
	before, _, found := strings.Cut(r.text[r.at:], mark)
	if r.at += len(before) + len(mark); !found {
		r.fail(start, "the closing %s is missing", mark)
	}
	return before
}

func (r *reader) skipSpace() { r.at = len(r.text) - len(strings.TrimLeft(r.text[r.at:], " \t\r\n")) }

func (r *reader) take(mark string) bool {
	r.skipSpace()
	found := strings.HasPrefix(r.text[r.at:], mark)
	if found {
		r.at += len(mark)
	}
	return found
}

func (r *reader) expect(mark string) {
	if !r.take(mark) {
		r.unexpected(`"` + mark + `"`)
	}
}

func (r *reader) unexpected(expected string) {
	for _, found := range r.text[r.at:] {
		r.fail(r.at, "unexpected %q where %s should be", string(found), expected)
		break
	}
	r.fail(r.at, "the file ends where %s should follow", expected)
}

func endsName(c rune) bool {
	return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-.:", c)
}

func (r *reader) name() string {
	rest := r.text[r.at:]
	name := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(c rune) bool { return !endsName(c) }))]
	if r.at += len(name); name == "" {
		r.unexpected("a name")
	}
	return name
}

// tag reads a start tag, and reports whether it closes itself.
func (r *reader) tag() (e *Element, empty bool) {
	e = &Element{Offset: r.at, Source: r.place(r.at)}
	r.expect("<")
	e.Name = r.name()
	for r.syntaxErr == nil && !r.take(">") {
		if r.take("/>") {
			return e, true
		}
		a := r.attribute()
		if e.Get(a.Name) != nil {
			r.fail(a.Offset, "the attribute %q is given twice", a.Name)
		}
		if e.Attributes = append(e.Attributes, a); len(e.Attributes) > maxAttributes {
			r.fail(e.Offset, "<%s> has more than %d attributes", e.Name, maxAttributes)
		}
	}
	return e, false
}

func (r *reader) attribute() Attribute {
	a := Attribute{Offset: r.at}
	a.Name = r.name()
	r.expect("=")
	quote := `"`
	if r.take("'") {
		quote = "'"
	} else if !r.take(quote) {
		r.unexpected("a value in straight quotes")
	}
	a.rawOffset = r.at
	a.raw = r.until(quote, r.at-1)
	a.Value = replaced(a.raw)
	return a
}
