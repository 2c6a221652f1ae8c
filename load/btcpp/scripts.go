package btcpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
)

// scriptAttributes has the four pre-conditions and then the post-conditions.
var scriptAttributes = []string{"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"}

func (s *site) scripts() (all node.Scripts) {
	inputs := [...]*node.Input[bool]{
		&all.FailureIf, &all.SuccessIf, &all.SkipIf, &all.While, &all.OnSuccess, &all.OnFailure, &all.OnHalted, &all.Post,
	}
	for _, a := range s.Attributes {
		i := slices.IndexFunc(scriptAttributes, func(name string) bool { return strings.EqualFold(name, a.Name) })
		switch {
		case i < 0:
		case a.Name != scriptAttributes[i]:
			s.errorAt(a.Offset, "unknown attribute %q; did you mean %q?", a.Name, scriptAttributes[i])
		default:
			*inputs[i] = bound[bool](s.script(&a, i < len(inputs)/2))
		}
	}
	return all
}

// code reads a port that holds a script.
func (s *site) code(name string, condition bool) node.Input[bool] {
	if a := s.required(name, expression.Text); a != nil {
		return bound[bool](s.script(a, condition))
	}
	return fixed(false)
}

func (s *site) script(a *markup.Attribute, condition bool) *expression.Term {
	result, param := unknownType, s.paramOf(a)
	if param.Type, param.Binding = core.TypeOther, core.BindingExpression; condition {
		result, param.Type = expression.Boolean, core.TypeBoolean
	}
	t := expression.Boolean.Literal(false)
	parsed, scriptErr := script.Parse(a.Value)
	for use := range parsed.Uses(result) {
		switch {
		case s.Enum(use.Name) != nil:
		case !s.isResolved:
			s.recordUse(use)
		default:
			s.rejectUnreachable(a, use)
		}
	}
	if scriptErr == nil && s.isResolved {
		t, scriptErr = parsed.Lower(s.scope, condition)
	}
	if scriptErr != nil {
		s.errorAt(a.At(scriptErr.Offset), "%v", scriptErr)
		return expression.Boolean.Literal(false)
	}
	return t
}

func (s *scope) recordUse(use script.Use) {
	e := s.entry(use.Name)
	if e.hint = cmp.Or(e.hint, use.Hint); use.Peer != "" {
		if enum := s.Enum(use.Peer); enum != nil {
			e.hint = cmp.Or(e.hint, enum.Type())
		} else {
			e.pair(s.entry(use.Peer))
		}
	}
	if use.Assigned == nil {
		return
	}
	e.written, e.created, e.fraction = true, e.created || use.Creates, e.fraction || use.Assigned.IsFraction()
	e.assigned = append(e.assigned, func() expression.Type {
		return use.Assigned.Type(func(name string) expression.Type {
			if enum := s.Enum(name); enum != nil {
				return enum.Type()
			}
			return s.entry(name).infer()
		})
	})
}

// rejectUnreachable reports an entry of a subtree that nothing can give a value.
func (s *site) rejectUnreachable(a *markup.Attribute, use script.Use) {
	if e := s.entry(use.Name); e.own && e.scope != s.top && !e.written && !s.Stubbing() {
		s.unknown(a.At(use.Offset), "nothing gives %q a value in this subtree, and no port maps it%s", use.Name, func() []string {
			return slices.Concat(sortedKeys(s.entries), sortedKeys(s.aliases))
		})
	}
}
