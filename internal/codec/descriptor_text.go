package codec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// kindNames has the text forms of the kinds without components, indexed by kind.
var kindNames = []string{"bool", "int", "uint", "float32", "float64", "string", "binary", "ref", "event", "message", "form"}

// appendText appends the text form of s, such as "{X:int,Path:[]float64}", inside the descriptors
// outer. A recursive type refers to the descriptor n levels further out as "^n".
func (s *TypeDescriptor) appendText(text []byte, outer []*TypeDescriptor) []byte {
	if i := slices.Index(outer, s); i >= 0 {
		return fmt.Appendf(text, "^%d", len(outer)-i)
	}
	outer = append(outer, s)
	switch s.kind {
	case arrayKind:
		return s.elem.appendText(fmt.Appendf(text, "[%d]", s.length), outer)
	case sliceKind:
		return s.elem.appendText(append(text, "[]"...), outer)
	case mapKind:
		return s.elem.appendText(append(s.key.appendText(append(text, "map["...), outer), ']'), outer)
	case structKind:
		text = append(text, '{')
		for i, f := range s.fields {
			if i > 0 {
				text = append(text, ',')
			}
			text = f.descriptor.appendText(append(text, f.name+":"...), outer)
		}
		return append(text, '}')
	}
	return append(text, kindNames[s.kind]...)
}

// parseDescriptor parses the text form of a descriptor.
func parseDescriptor(text string) (*TypeDescriptor, error) {
	p := parser{rest: text}
	if s := p.parseDescriptor(); !p.failed && p.rest == "" {
		return s, nil
	}
	return nil, fmt.Errorf("%w: invalid type descriptor %.40q", ErrCorrupt, text)
}

type parser struct {
	rest   string
	outer  []*TypeDescriptor
	failed bool
}

func (p *parser) consume(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) require(ok bool) {
	if !ok {
		p.rest, p.failed = "", true
	}
}

// parseWord consumes the text up to the next delimiter.
func (p *parser) parseWord() (word string) {
	end := strings.IndexAny(p.rest, ":,]}")
	if end < 0 {
		end = len(p.rest)
	}
	word, p.rest = p.rest[:end], p.rest[end:]
	return word
}

func (p *parser) parseNumber() int {
	n, err := strconv.ParseUint(p.parseWord(), 10, 31)
	p.require(err == nil)
	return int(n)
}

func (p *parser) parseDescriptor() *TypeDescriptor {
	s := new(TypeDescriptor)
	if p.consume("^") {
		levels := p.parseNumber()
		if p.require(levels >= 1 && levels <= len(p.outer)); p.failed {
			return s
		}
		return p.outer[len(p.outer)-levels]
	}
	p.outer = append(p.outer, s)
	p.require(len(p.outer) <= maxDepth)
	switch {
	case p.consume("[]"):
		s.kind, s.elem = sliceKind, p.parseDescriptor()
	case p.consume("["):
		s.kind, s.length = arrayKind, p.parseNumber()
		p.require(p.consume("]"))
		s.elem = p.parseDescriptor()
	case p.consume("map["):
		s.kind, s.key = mapKind, p.parseDescriptor()
		p.require(p.consume("]"))
		s.elem = p.parseDescriptor()
	case p.consume("{"):
		for s.kind = structKind; !p.failed && !p.consume("}"); {
			p.require(len(s.fields) == 0 || p.consume(","))
			name := p.parseWord()
			p.require(p.consume(":") && len(name) <= maxInternedLength)
			s.fields = append(s.fields, field{name: name, descriptor: p.parseDescriptor()})
		}
	default:
		i := slices.Index(kindNames, p.parseWord())
		p.require(i >= 0)
		s.kind = kind(i)
	}
	p.outer = p.outer[:len(p.outer)-1]
	return s
}
