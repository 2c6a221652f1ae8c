package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

func (s Scope) declareEvents(v *Value) {
	if v.Kind != syntax.Mapping {
		s.declareEvent(v, expression.Type{})
	}
	for name, value := range v.Entries() {
		if value.Kind == syntax.Null {
			s.declareEvent(name, expression.Type{})
			continue
		}
		t := s.checkTypeName(value)
		if s.declareEvent(name, t).Payload == nil && !s.Options.Stub {
			s.Errorf(value.Source, "for events to have a payload of type %q, register that with load.Type", t)
		}
	}
}

func (s Scope) declareEvent(name *Value, payloadType expression.Type) *registry.Definition {
	event := s.Options.Catalog.NewEvent(s.checkName(name), payloadType)
	switch previous := s.Events[name.Text]; {
	case previous == nil:
		s.Events[name.Text] = event
	case previous.Type != payloadType:
		s.Errorf(name.Source, "the event %q is known already, with another payload", name.Text)
	}
	s.addReference(name, Reference{Definition: s.Events[name.Text]})
	return event
}

// checkEvent checks the name of an event, which is at a byte offset in v. The trigger has the type of the payload, if there is one.
func (s Scope) checkEvent(v *Value, name string, offset int) core.Trigger {
	switch {
	case name == "" || s.Events[name] != nil || s.IsStopped:
	case s.Options.Stub:
		s.noteStub(Leaf{Name: name, Type: name, Role: registry.EventRole, Source: v.Source})
		s.Events[name] = s.Options.Catalog.NewEvent(name, expression.Type{})
	case slices.Contains([]string{"done", "success", "failure"}, name):
		s.Errorf(v.Source, `unknown event %q; for the end of a state's behavior, write "on %s: STATE"`, name, name)
	default:
		suggestion := s.noteSuggestion(suggestName(name, slices.Collect(maps.Keys(s.Events))))
		s.Errorf(v.Source, "unknown event %q%s", name, cmp.Or(suggestion, `; a file lists its own under "events"`))
	}
	s.addReference(v, Reference{Name: name, Offset: offset, Definition: s.Events[name]})
	if payload := s.FindPayload(name); payload != nil {
		return payload.Trigger
	}
	return core.NewEvent(name)
}

// checkEventPatterns checks events that are separated by commas, and may end in a star.
func (s Scope) checkEventPatterns(v *Value) (triggers []core.Trigger) {
	if s.checkName(v) == "" || s.Events[v.Text] != nil {
		return []core.Trigger{s.checkEvent(v, v.Text, 0)}
	}
	offset := 0
	for field := range strings.SplitSeq(v.Text, ",") {
		name := strings.TrimSpace(field)
		switch prefix, isPrefix := strings.CutSuffix(name, ".*"); {
		case !s.countNodes(v.Source, 1):
			return triggers
		case name == "":
			s.checkName(&Value{Kind: syntax.Scalar, Source: v.Source})
			triggers = append(triggers, core.NewEvent("?"))
		case name == "*":
			triggers = append(triggers, machine.Prefix(""))
		case isPrefix:
			triggers = append(triggers, machine.Prefix(prefix))
		default:
			triggers = append(triggers, s.checkEvent(v, name, offset+strings.Index(field, name)))
		}
		offset += len(field) + len(",")
	}
	return triggers
}

// FindPayload returns nil unless name is that of an event with a payload.
func (f *File) FindPayload(name string) *registry.Payload {
	if event := f.Events[name]; event != nil {
		return event.Payload
	}
	return nil
}

// requirePayload is FindPayload that reports an event which is known to have none.
func (s Scope) requirePayload(name *Value) *registry.Payload {
	if event := s.Events[name.Text]; event != nil && event.Type == (expression.Type{}) && !s.stubs[Leaf{Type: event.Name, Role: registry.EventRole}] {
		s.Errorf(name.Source, "the event %q has no payload", name.Text)
	}
	return s.FindPayload(name.Text)
}
