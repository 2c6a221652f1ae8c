package compile

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/erasure"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
)

// File is load.File with its type parameter erased. It does not retain the syntax trees.
type File struct {
	Main                                    string
	Behaviors, Files, Personalities, Events []string
	Constants                               []check.Constant
	Stubbed                                 []check.Leaf
	Warnings                                []*check.Error

	name          string
	catalog       *registry.Catalog
	events        map[string]*registry.Definition
	brain         *runloop.Brain
	behaviors     map[string]behavior
	keys          map[string]*expression.Term
	constants     map[string]*check.Constant
	personalities map[string]map[string]float64
}

// Brain returns the compiled main behavior, which must be for valueType unless that is ext.Value.
func (f *File) Brain(valueType reflect.Type) (*runloop.Brain, error) {
	switch {
	case f.brain == nil:
		return nil, fmt.Errorf("%s: there is no main behavior; choose one of %q", f.name, f.Behaviors)
	case valueType != f.brain.Program().Value && !erasure.IsErased(valueType):
		return nil, fmt.Errorf("%s: the file was loaded for %v, not for %v", f.name, f.brain.Program().Value, valueType)
	}
	return f.brain, nil
}

// Behavior returns a named behavior with the file's keys and constants.
func (f *File) Behavior(name string) (core.Behavior[ext.Value], error) {
	if behavior := f.behaviors[name]; behavior != nil {
		return behavior, nil
	}
	return nil, fmt.Errorf("%s: %w", f.name, check.NewUnknownNameError("behavior", name, f.behaviors))
}

// Tune changes a constant for one agent.
func (f *File) Tune(a core.Agent, constant string, value float64) error {
	return f.tuneAll(a, map[string]float64{constant: value})
}

// Personality returns a copy of a personality's values, or nil.
func (f *File) Personality(name string) map[string]float64 { return maps.Clone(f.personalities[name]) }

// Become gives one agent the values of a personality.
func (f *File) Become(a core.Agent, personality string) error {
	values, isKnown := f.personalities[personality]
	if !isKnown {
		return check.NewUnknownNameError("personality", personality, f.personalities)
	}
	return f.tuneAll(a, values)
}

// tuneAll changes all of the constants or none.
func (f *File) tuneAll(a core.Agent, values map[string]float64) (err error) {
	names := slices.Sorted(maps.Keys(values))
	for _, name := range names {
		if err := check.ValidateOverride(f.constants, name, values[name]); err != nil {
			return err
		}
		if err := checkTuning(f.constants[name], values[name]); err != nil {
			return err
		}
	}
	for _, name := range names {
		if c := f.constants[name]; !c.Fixed {
			err = errors.Join(err, expression.Store(a, name, check.NewConstantLiteral(c, values[name])))
		}
	}
	return err
}

// checkTuning returns an error unless a live agent's constant may be set to value.
func checkTuning(c *check.Constant, value float64) error {
	if c.Fixed && c.Value != value {
		return fmt.Errorf("the constant %q was fixed when the file was loaded; load it again to change that", c.Name)
	}
	return check.ValidateBounds(c, value)
}

// Set sets an agent's key, constant or stubbed sense to a value in the syntax of files.
func (f *File) Set(a core.Agent, name, value string) error {
	key := f.keys[name]
	if key == nil {
		return check.NewUnknownNameError("key", name, f.keys)
	}
	literal, err := f.parseValue(key.Type(), value)
	switch {
	case err != nil:
		return fmt.Errorf("setting %q: %w", name, err)
	case f.constants[name] != nil:
		return f.Tune(a, name, check.ToFloat(literal.Value()))
	}
	return expression.Store(a, name, literal)
}

// Signal returns an event with a payload in the syntax of files.
func (f *File) Signal(name, payload string) (core.Signal, error) {
	switch event := f.events[name]; {
	case event == nil:
		return nil, check.NewUnknownNameError("event", name, f.events)
	case event.Payload != nil:
		literal, err := f.parseValue(event.Type, payload)
		if err != nil {
			return nil, fmt.Errorf("the payload of %q: %w", name, err)
		}
		return event.Payload.NewSignal(literal), nil
	case payload != "":
		return nil, fmt.Errorf("the event %q has no payload", name)
	}
	return core.NewEvent(name), nil
}

// parseValue parses a literal, the name of one, or a list of those.
func (f *File) parseValue(t expression.Type, text string) (*expression.Term, error) {
	if d := f.catalog.Values[text]; d != nil && d.Role == registry.ValueRole && d.Type == t {
		return d.Term(nil), nil
	}
	operations := registry.FindOperations(f.catalog, t)
	if operations.Iterator == nil {
		return registry.ParseLiteral(t, text)
	}
	var items []*expression.Term
	for _, field := range splitList(text) {
		item, err := f.parseValue(operations.ItemType, field)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return registry.NewListLiteral(t, items), nil
}

// splitList splits a list at the commas that are in none of its items.
func splitList(list string) (items []string) {
	if list = strings.TrimSpace(list); strings.HasPrefix(list, "[") {
		list = strings.TrimSuffix(list[1:], "]")
	}
	start, depth := 0, 0
	for i, letter := range list + "," {
		switch {
		case letter == '[':
			depth++
		case letter == ']':
			depth--
		case letter == ',' && depth == 0 || i == len(list):
			if item := strings.TrimSpace(list[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
