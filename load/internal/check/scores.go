package check

import (
	"regexp"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// checkScore checks a number expression, or one of registry.ScoreParts.
func (s Scope) checkScore(v *Value) (*Node, *expression.Term) {
	if v.Kind != syntax.Mapping {
		return nil, s.checkTerm(v, expression.Number)
	}
	for _, part := range registry.ScoreParts {
		if v.Get(part.Params[0].Name) != nil {
			return s.checkPart(part, nil, v), nil
		}
	}
	s.Errorf(v.Source, "a score is an expression, or a mapping with \"need\", \"consider\" or \"input\"")
	return nil, nil
}

var curveSyntax = regexp.MustCompile(`^(1 *- *)?(\w+) *\((.*)\)$`)

// checkCurve returns nil if it has reported an error.
func (s Scope) checkCurve(v *Value) *Curve {
	if s.checkName(v) == "" || !s.countNodes(v.Source, strings.Count(v.Text, ",")) {
		return nil
	}
	match := curveSyntax.FindStringSubmatch(v.Text)
	if match == nil {
		s.Errorf(v.Source, "a curve is written as in logistic(10, 0.5); inside { } or [ ], put it in quotes")
		return nil
	}
	name, curve := match[2], &Curve{IsInverted: match[1] != ""}
	offset := len(v.Text) - len(match[3]) - len(")")
	for field := range strings.SplitSeq(match[3], ",") {
		arg := s.requireFixed(v, s.withTiming(registry.OnAnyEvent).checkExpression(v, offset, offset+len(field), expression.Number))
		if arg == nil {
			return nil
		}
		curve.Args, offset = append(curve.Args, arg.Value().(float64)), offset+len(field)+len(",")
	}
	var isKnown bool
	switch curve.Type, isKnown = registry.Curves[name]; {
	case !isKnown:
		s.Errorf(v.Source, "%v", NewUnknownNameError("curve", name, registry.Curves))
	case curve.Type.Arity == 0 && len(curve.Args)%2 == 1:
		s.Errorf(v.Source, "%q needs an x and a y for each point", name)
	case curve.Type.Arity != 0 && len(curve.Args) != curve.Type.Arity:
		s.Errorf(v.Source, "%q needs %d numbers, not %d", name, curve.Type.Arity, len(curve.Args))
	default:
		return curve
	}
	return nil
}
