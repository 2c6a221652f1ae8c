package think

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

type (
	behavior  = core.Behavior[ext.Value]
	scoreFunc = func(ext.Value, *core.Context) float64
)

// sensor is a score function that needs no context.
type sensor struct {
	erased func(ext.Value) float64
	// original is the user's function, by which a panic is attributed to its option.
	original any
}

// newSensor takes a func(ext.Value) that returns a Float.
func newSensor(erased, original any) sensor {
	if narrow, ok := erased.(func(ext.Value) float32); ok && narrow != nil {
		return sensor{func(v ext.Value) float64 { return float64(narrow(v)) }, original}
	}
	wide, _ := erased.(func(ext.Value) float64)
	return sensor{wide, original}
}

// toScoreFunc takes a func(ext.Value, *core.Context) that returns a Float.
func toScoreFunc(erased any) scoreFunc {
	if narrow, ok := erased.(func(ext.Value, *core.Context) float32); ok && narrow != nil {
		return func(v ext.Value, c *core.Context) float64 { return float64(narrow(v, c)) }
	}
	wide, _ := erased.(scoreFunc)
	return wide
}

// eraseScorer returns a Scorer[T] as a number, a key, a scoreDef, a sensor or a scoreFunc.
func eraseScorer[T any](scorer any) any {
	switch s := scorer.(type) {
	case Score[T]:
		return s.def
	case func(T) float64:
		return newSensor(ext.EraseSensor(s), s)
	case func(T) float32:
		return newSensor(ext.EraseSensor(s), s)
	case func(T, *core.Context) float64:
		return ext.EraseFunc(s)
	case func(T, *core.Context) float32:
		return toScoreFunc(ext.EraseFunc(s))
	}
	return scorer
}

// compiledScorer is a compiled [Scorer]. Its input is the first of plain, full and key that is
// not nil, or else value.
type compiledScorer struct {
	plain func(ext.Value) float64
	full  scoreFunc
	key   *blackboard.Var[float64]
	value float64

	node *core.Node
	// response and isScore are set if node is that of a Score, and not of an option.
	response *response
	isScore  bool
}

func (s *compiledScorer) evaluate(v ext.Value, c *core.Context) float64 {
	ext.SetCurrentNode(c, s.node)
	input := s.value
	switch {
	case s.plain != nil:
		input = s.plain(v)
	case s.full != nil:
		input = s.full(v, c)
	case s.key != nil:
		input = s.key.Get(c)
	}
	output := input
	if r := s.response; r != nil {
		output = r.curve.At((input - r.low) / (r.high - r.low))
	}
	if c.Observed() && s.isScore {
		reportMeasurement(c, s.node, input, output)
	}
	return output
}

// compileScorer compiles a result of eraseScorer for b's node. It returns nil for a nil function.
func compileScorer(b *core.Builder, scorer any) *compiledScorer {
	compiled := &compiledScorer{node: b.Node()}
	switch s := scorer.(type) {
	case int:
		return compileScorer(b, float64(s))
	case float32:
		return compileScorer(b, float64(s))
	case float64:
		b.ParamWithRole("value", s, core.RoleScore)
		if compiled.value = s; !(s >= 0) {
			b.Errorf("the value is %v; it must be 0 or more", s)
		}
	case blackboard.Key[float64]:
		b.ParamWithRole("value", s, core.RoleScore)
		compiled.key = s.BindReadOnly(b)
		if value, isLiteral := s.Literal(); isLiteral {
			compiled.key, compiled.value = nil, value
		}
	case blackboard.Key[float32]:
		b.ParamWithRole("value", s, core.RoleScore)
		variable := s.BindReadOnly(b)
		compiled.full = func(_ ext.Value, c *core.Context) float64 { return float64(variable.Get(c)) }
	case scoreDef:
		return s.compile(b)
	case sensor:
		if compiled.plain = s.erased; s.erased == nil {
			return nil
		}
	case scoreFunc:
		if compiled.full = s; s == nil {
			return nil
		}
	}
	return compiled
}

// compile builds the score as a child of parent's node.
func (s scoreDef) compile(parent *core.Builder) *compiledScorer {
	if s.label.Kind == "" {
		s.label.Kind = "input"
	}
	b := parent.Child(s.label)
	b.Declare(core.CategoryScore)
	var compiled *compiledScorer
	if s.bind != nil && !ext.Overflowed(b) {
		compiled = s.bind(b)
	}
	switch {
	case compiled == nil:
		if compiled = compileScorer(b, nil); !ext.Overflowed(b) {
			b.Errorf(nilScore)
		}
	case compiled.isScore: // it is a nested score's
		compiled = compileScorer(b, compiled.evaluate)
	}
	if compiled.isScore, compiled.response = true, s.response; s.response != nil {
		s.response.describe(b)
	}
	return compiled
}

const nilScore = "the score's function is nil"

func (r *response) describe(b *core.Builder) {
	b.ParamWithRole("low", r.low, core.RoleLow)
	b.ParamWithRole("high", r.high, core.RoleHigh)
	b.ParamWithRole("curve", r.curve, core.RoleCurve)
	if r.low == r.high || !finite(r.high-r.low) {
		b.Errorf("the range is %v to %v; its ends must be finite and differ", r.low, r.high)
	}
	if r.curve.errorText != "" {
		b.Errorf("the curve is %v; %s", r.curve, r.curve.errorText)
	}
}

//go:noinline
func reportMeasurement(c *core.Context, node *core.Node, input, output float64) {
	c.Report(core.Note{Kind: core.Measured, Node: node, Value: input, Number: output})
}
