package check

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Constant is a number or a duration that a file offers for tuning. In a brain it
// is a blackboard key of the same name, which only the host application writes to.
type Constant struct {
	Name, About string
	// Value is the one that was loaded, and Min and Max its bounds, which are
	// infinite unless the file gives them. Durations are in seconds.
	Value, Min, Max float64
	Duration        bool
	// Drawn is set if each agent has a random value of its own. Value is then their mean.
	Drawn bool
	// Fixed is set if it cannot be changed for a live agent: it was frozen, or is
	// used for a setting that is evaluated at load.
	Fixed  bool
	Source core.Source
	// InList is set if the file declares it in the list form of "constants".
	InList bool

	low, high float64
}

// String returns the value and the bounds, such as "2s" or "between 1 and 3, min 0".
func (c Constant) String() string {
	format := func(value float64) string { return NewConstantLiteral(&c, value).Spelling() }
	text := format(c.Value)
	if c.Drawn {
		text = "between " + format(c.low) + " and " + format(c.high)
	}
	if !math.IsInf(c.Min, 0) {
		text += ", min " + format(c.Min)
	}
	if !math.IsInf(c.Max, 0) {
		text += ", max " + format(c.Max)
	}
	return text
}

// These are functions, since package load exports the methods of Constant.

// DrawRange returns the range of a drawn constant.
func DrawRange(c *Constant) (low, high float64) { return c.low, c.high }

// NewConstantLiteral returns value as a literal of c's type.
func NewConstantLiteral(c *Constant, value float64) *expression.Term {
	if c.Duration {
		return expression.Duration.Literal(FromSeconds(value))
	}
	return expression.Number.Literal(value)
}

// ValidateBounds returns an error unless value is within c's bounds.
func ValidateBounds(c *Constant, value float64) error {
	if value >= c.Min && value <= c.Max {
		return nil
	}
	return fmt.Errorf("the constant %q cannot be %v; it must be from %v to %v", c.Name, value, c.Min, c.Max)
}

// FromSeconds converts seconds to a duration, saturating near the limits of that type.
func FromSeconds(seconds float64) time.Duration {
	const maxSeconds = 9e9
	return time.Duration(math.Round(min(max(seconds, -maxSeconds), maxSeconds) * float64(time.Second)))
}

// ToFloat converts the value of a constant, a float64 or a duration, to a number.
func ToFloat(value any) float64 {
	if d, ok := value.(time.Duration); ok {
		return d.Seconds()
	}
	return value.(float64)
}

// Personality is a named set of values for constants.
type Personality struct {
	Name   string
	Source core.Source
	Values map[string]float64

	settings *Value
}

func (s Scope) declareConstant(name, v *Value, inList bool) {
	part := s.bindPart(registry.ConstantPart, name.Source, v)
	key := s.newKey(ConstantKey, name, expression.Number)
	c := &Constant{Name: key.Name, About: s.checkName(part.findValue("about")), Min: math.Inf(-1), Max: math.Inf(1), Source: name.Source, InList: inList}
	value, ends := part.findValue("value"), part.findValue("between").asList()
	switch {
	case value != nil && ends == nil:
		c.Duration = inferType(value) == expression.Duration
		c.Value = s.checkConstantValue(c, value)
	case value == nil && len(ends) == 2:
		c.Duration, c.Drawn = inferType(ends[1]) == expression.Duration, true
		c.low, c.high = s.checkConstantValue(c, ends[0]), s.checkConstantValue(c, ends[1])
		c.Value = c.low/2 + c.high/2
	default:
		s.Errorf(name.Source, "the constant %q needs either a value or \"between: [low, high]\"", name.Text)
	}
	if bound := part.findValue("min"); bound != nil {
		c.Min = s.checkConstantValue(c, bound)
	}
	if bound := part.findValue("max"); bound != nil {
		c.Max = s.checkConstantValue(c, bound)
	}
	if c.Drawn && c.narrowRange() {
		s.Warnf(name.Source, `the constant %q has a range that exceeds its "min" or "max", so it is drawn %v`, c.Name, c)
	}
	if err := ValidateBounds(c, c.Value); err != nil {
		s.Errorf(name.Source, "%v", err)
	}
	key.Term, key.Constant = NewConstantLiteral(c, c.Value), c
	s.declareKey(key)
}

// narrowRange restricts a drawn constant's range to Min and Max, and reports whether that
// changed it. It leaves a range that is entirely out of bounds, whose mean ValidateBounds rejects.
func (c *Constant) narrowRange() bool {
	lowest, highest := min(c.low, c.high), max(c.low, c.high)
	if overlaps := lowest <= c.Max && highest >= c.Min; !overlaps || lowest >= c.Min && highest <= c.Max {
		return false
	}
	c.low, c.high = min(max(c.low, c.Min), c.Max), min(max(c.high, c.Min), c.Max)
	c.Value = c.low/2 + c.high/2
	return true
}

func (s Scope) checkConstantValue(c *Constant, v *Value) float64 {
	if literal := s.checkLiteral(v, NewConstantLiteral(c, 0).Type()); literal != nil {
		return ToFloat(literal.Value())
	}
	return 0
}

// resolveConstants checks the personalities, and gives the constants their values and terms.
func (f *File) resolveConstants(wholeFile core.Source) {
	constants := map[string]*Constant{}
	for _, key := range f.Keys {
		if key.Constant != nil {
			constants[key.Name] = key.Constant
		}
	}
	personalities := map[string]map[string]float64{}
	for _, p := range f.Personalities {
		if personalities[p.Name] != nil {
			f.Errorf(p.Source, "the personality %q is defined twice", p.Name)
		}
		Scope{File: f}.checkPersonality(p, constants)
		personalities[p.Name] = p.Values
	}
	if name := f.Options.Personality; name != "" && personalities[name] == nil {
		f.Errorf(wholeFile, "%v", NewUnknownNameError("personality", name, personalities))
	}
	for _, values := range []map[string]float64{personalities[f.Options.Personality], f.Options.Constants} {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if err := ValidateOverride(constants, name, values[name]); err != nil {
				f.Errorf(wholeFile, "%v", err)
			} else {
				constants[name].Value, constants[name].Drawn = values[name], false
			}
		}
	}
	for name, c := range constants {
		key := f.keysByName[name]
		if key.Term, c.Fixed = NewConstantLiteral(c, c.Value).Written(name), f.Options.Freeze && !c.Drawn; !c.Fixed {
			key.Settings.Default, key.Term = NewConstantLiteral(c, c.Value), expression.Constant(name, key.Term)
		}
	}
}

func (s Scope) checkPersonality(p *Personality, constants map[string]*Constant) {
	p.Values = map[string]float64{}
	if p.settings.Kind != syntax.Mapping && p.settings.Kind != syntax.Null {
		s.Errorf(p.settings.Source, "a personality needs a mapping (constant: value), not %s", p.settings.describe())
	}
	for name, v := range p.settings.Entries() {
		if s.IsStopped {
			return
		}
		var value float64
		if c := constants[name.Text]; c != nil {
			value = s.checkConstantValue(c, v)
			s.addReference(name, Reference{Key: s.keysByName[name.Text]})
		}
		if err := ValidateOverride(constants, name.Text, value); err != nil {
			s.Errorf(name.Source, "%v", err)
		} else {
			p.Values[name.Text] = value
		}
	}
}

// ValidateOverride returns an error unless name is one of constants, and value is within its bounds.
func ValidateOverride(constants map[string]*Constant, name string, value float64) error {
	if c := constants[name]; c != nil {
		return ValidateBounds(c, value)
	}
	return NewUnknownNameError("constant", name, constants)
}
