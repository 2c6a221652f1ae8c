package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// termKey identifies an expression that need not be parsed twice.
type termKey struct {
	text         string
	expectedType expression.Type
	locals       *localKeys
}

// cachedTerm is an expression with its references, whose offsets are relative to its text.
type cachedTerm struct {
	term       *expression.Term
	references []Reference
}

// checkTerm checks a value of the expected type, or of any if that is zero. It returns
// nil if it has reported an error, as all functions do that return a term.
func (s Scope) checkTerm(v *Value, expectedType expression.Type) *expression.Term {
	isText := expectedType != (expression.Type{}) && expectedType.Base() == expression.Text
	switch {
	case v == invalidValue || s.IsStopped:
	case v.term != nil:
		return s.acceptAt(v)(v.term.As(cmp.Or(expectedType, v.term.Type())))
	case v.Kind == syntax.Sequence:
		return s.checkList(v, expectedType)
	case v.isBraced():
		s.Errorf(v.Source, "write a key without braces; where text is needed, as =%s", v.Items[0].Text)
	case v.Kind != syntax.Scalar:
		s.Errorf(v.Source, "a value is needed here, not %s", v.describe())
	case strings.HasPrefix(v.Text, "="):
		return s.checkExpression(v, 1, len(v.Text), expectedType)
	case isText:
		return s.checkText(v, expectedType)
	default:
		return s.checkExpression(v, 0, len(v.Text), expectedType)
	}
	return nil
}

// checkExpression checks the expression v.Text[start:end].
func (s Scope) checkExpression(v *Value, start, end int, expectedType expression.Type) *expression.Term {
	id := termKey{v.Text[start:end], expectedType, s.locals}
	isCacheable := s.Options.Replace == nil && !s.isLiteral
	parsed := s.termCache[id]
	if parsed.term == nil || !isCacheable {
		names := &resolver{scope: s, at: v.Source, text: id.text}
		term, parseErrors := expression.Parse(id.text, expectedType, names)
		for _, e := range parseErrors {
			s.Errorf(s.FindPosition(v, start+toByteOffset(id.text, e.Offset)), "%v", e.Err)
		}
		if parsed = (cachedTerm{term, names.references}); isCacheable {
			s.termCache[id] = parsed
		}
	}
	if parsed.term != nil && !s.countNodes(v.Source, parsed.term.Size()/4) {
		return nil
	}
	for _, r := range parsed.references {
		r.Offset += start
		if parsed.term != nil && r.Definition != nil && r.Definition.Role == registry.EventRole {
			s.payloadReads = append(s.payloadReads, payloadRead{len(s.References), s.reads})
		}
		s.addReference(v, r)
	}
	return parsed.term
}

// toByteOffset converts an offset in characters.
func toByteOffset(text string, runeOffset int) int {
	for byteOffset := range text {
		if runeOffset--; runeOffset < 0 {
			return byteOffset
		}
	}
	return len(text)
}

// acceptAt returns a function that passes on a term, or reports the error at v.
func (s Scope) acceptAt(v *Value) func(*expression.Term, error) *expression.Term {
	return func(t *expression.Term, err error) *expression.Term {
		if err != nil {
			s.Errorf(v.Source, "%v", err)
			return nil
		}
		return t
	}
}

func (s Scope) checkText(v *Value, expectedType expression.Type) *expression.Term {
	d, key := s.Options.Catalog.Values[v.Text], s.findKey(v.Text)
	switch {
	case d != nil && d.Type == expectedType && d.Role == registry.ValueRole:
		s.addReference(v, Reference{Definition: d})
		return d.Term(nil)
	case !v.Quoted && key != nil && key.Term.Type() == expectedType:
		s.Errorf(v.Source, "write =%s for the value of the key, or %q for the text", v.Text, v.Text)
		return nil
	}
	return s.acceptAt(v)(expectedType.Parse(v.Text))
}

// checkList checks a vector, or a list of fixed values.
func (s Scope) checkList(v *Value, expectedType expression.Type) *expression.Term {
	operations := registry.FindOperations(s.Options.Catalog, expectedType)
	isList := operations.Iterator != nil
	if !isList && cmp.Or(expectedType, expression.Vector) != expression.Vector {
		s.Errorf(v.Source, "a value of type %q is needed here, not a list", expectedType)
		return nil
	}
	items := make([]*expression.Term, len(v.Items))
	for i, item := range v.Items {
		if isList {
			items[i] = s.checkFixed(item, operations.ItemType)
		} else {
			items[i] = s.checkTerm(item, expression.Number)
		}
	}
	switch {
	case slices.Contains(items, nil) || !s.countNodes(v.Source, len(items)/4):
		return nil
	case isList:
		return registry.NewListLiteral(expectedType, items)
	}
	return s.acceptAt(v)(expression.Apply("vector", items...))
}

// checkFixed checks a value that cannot change at runtime, and returns it as a literal.
func (s Scope) checkFixed(v *Value, expectedType expression.Type) *expression.Term {
	return s.requireFixed(v, s.withTiming(registry.OnAnyEvent).checkTerm(v, expectedType)) // A payload gets one error, not two.
}

// requireFixed evaluates the term of v, which may be nil, and marks the constants in it as fixed.
func (s Scope) requireFixed(v *Value, t *expression.Term) *expression.Term {
	if t == nil {
		return nil
	}
	literal, isFixed := t.Fixed()
	for _, name := range t.Constants() {
		if key := s.keysByName[name]; key != nil && key.Constant != nil {
			key.Constant.Fixed, isFixed = true, isFixed && !key.Constant.Drawn
		}
	}
	if !isFixed {
		s.Errorf(v.Source, "this is evaluated when the file is loaded, so it can use only literals and constants that are the same for all agents")
		return nil
	}
	return literal.Written(t.String())
}

// checkLiteral checks a value that names no key or constant.
func (s Scope) checkLiteral(v *Value, expectedType expression.Type) *expression.Term {
	s.isLiteral = true
	return s.checkFixed(v, expectedType)
}

// checkOutput checks a value that must be the name of a key.
func (s Scope) checkOutput(v *Value, expectedType expression.Type, isWrite bool) *expression.Term {
	t := v.term
	if t == nil {
		t = s.resolveOutput(v, expectedType, isWrite)
	}
	if t == nil {
		return nil
	}
	switch _, isKey := t.KeyName(); {
	case !isKey:
		s.Errorf(v.Source, "%q is constant; only a key can be written to", v.Text)
	case cmp.Or(expectedType, t.Type()) != t.Type():
		s.Errorf(v.Source, "the key %q has the type %q, but %q is written to it", v.Text, t.Type(), expectedType)
	default:
		return t
	}
	return nil
}

func (s Scope) resolveOutput(v *Value, expectedType expression.Type, isWrite bool) *expression.Term {
	switch key := s.findKey(s.checkName(v)); {
	case key != nil:
		s.addReference(v, Reference{Key: key, IsWrite: isWrite})
		return key.Term
	case v.Text == "":
	case s.Options.Catalog.Values[v.Text] != nil:
		s.Errorf(v.Source, "%q belongs to the catalog; only a key can be written to", v.Text)
	case s.Options.Stub:
		return s.withTiming(registry.OnAnyEvent).checkExpression(v, 0, len(v.Text), expectedType)
	default:
		s.Errorf(v.Source, "%v", s.newUnknownValueError(v.Text))
	}
	return nil
}
