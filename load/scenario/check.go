package scenario

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
)

func sortKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// findSection returns the section of a scenario in which a node can be scripted.
func findSection(node load.Use[ext.Value]) *section {
	switch {
	case len(node.Children) > 1 || node.Role == load.CompositeRole:
		return composites
	case len(node.Children) == 1:
		return decorators
	case node.Role == load.ConditionRole:
		return conditions
	}
	return actions
}

// findUnknownNames returns an error for each stub that the scenario does not script, set or send.
func (r *mockRegistry) findUnknownNames(file *load.File[ext.Value], entries []load.Entry) *load.Errors {
	isSent, isSet := map[string]bool{}, map[string]bool{}
	for _, s := range r.steps {
		if s.event != nil {
			isSent[s.event.Text] = true
		}
		for key := range s.set.Entries() {
			isSet[key.Text] = true
		}
	}
	known := slices.Concat(file.Behaviors, sortKeys(r.mocks), sortKeys(isSent), sortKeys(isSet))
	for _, e := range entries {
		known = append(known, e.Name)
	}
	firstUnscripted := map[string]load.Use[ext.Value]{}
	for _, node := range slices.Backward(r.unscripted) {
		firstUnscripted[node.Type] = node
	}
	errs := &load.Errors{Files: file.Files}
	for _, stub := range file.Stubbed {
		advice := "add it to the catalog"
		switch node, isUnscripted := firstUnscripted[stub.Type]; {
		case stub.Role == load.EventRole && isSent[stub.Type], isSet[stub.Type]:
			continue
		case stub.Role == load.EventRole:
			advice = `list it under the file's "events"`
		case stub.Role == load.SenseRole:
			advice = "set it in the scenario"
		case isUnscripted && len(node.Children) > 0:
			stub, advice = node.Leaf, `script it under the scenario's "`+findSection(node).key+`"`
		case isUnscripted:
			stub, advice = node.Leaf, "give its results in the scenario"
		case r.mockedTypes[stub.Type]:
			continue
		}
		if len(errs.List) < load.MaxErrors {
			hint := cmp.Or(suggest.Hint(stub.Name, known), suggest.Hint(stub.Type, known))
			errs.List = append(errs.List, newError(stub.Source, "unknown %s %q%s", cmp.Or(stub.Role, "node"), stub.Type, cmp.Or(hint, "; "+advice)))
			errs.Foreign = errs.Foreign || hint == ""
		}
	}
	return errs
}

// checkUnusedScripts reports the scripts that match no node. Unless the brain is
// complete, the node may only be missing because it is below an unknown one.
func (r *mockRegistry) checkUnusedScripts(isComplete bool) {
	sections := map[string]*section{}
	for _, node := range r.unscripted {
		sections[node.Name], sections[node.Type] = findSection(node), findSection(node)
	}
	known := sortKeys(sections)
	for _, script := range r.scripts {
		switch name := script.name.Text; {
		case r.mocks[name].isUsed || len(r.errors) >= load.MaxErrors:
		case sections[name] != nil:
			r.errorf(script.name, "%q belongs under %q, not %q", name, sections[name].key, script.section.key)
		default:
			if hint := suggest.Hint(name, known); isComplete || hint != "" {
				r.errorf(script.name, "the brain has no %s %q%s", cmp.Or(script.section.nodeKind, "leaf"), name, hint)
			}
		}
	}
}

// checkSteps reports the keys, states, nodes and parameters that the steps name and
// the brain lacks. It validates their values on a scratch agent.
func (p *player) checkSteps(scratch core.Agent) {
	names := map[core.Category]map[string]bool{core.CategoryState: {}, core.CategoryOption: {}}
	for n := range p.graph.All() {
		if names[n.Category] != nil {
			names[n.Category][n.Name] = true
		}
	}
	for _, s := range p.steps {
		for key, value := range s.set.Entries() {
			if err := p.file.Set(scratch, key.Text, formatValue(value)); err != nil {
				p.errorf(key, "%v", err)
			}
		}
		if s.with != nil {
			if _, err := p.newSignal(s); err != nil && p.isKnownEvent(s.event.Text) {
				p.errorf(s.with, "%v", err)
			} else if err != nil {
				p.errorf(s.event, "%v", err)
			}
		}
		for _, state := range listItems(s.states) {
			checkName(p.mockRegistry, state, "the brain has no state", state.Text, names[core.CategoryState])
		}
		for _, option := range listItems(s.options) {
			checkName(p.mockRegistry, option, "the brain has no option", option.Text, names[core.CategoryOption])
		}
		for _, call := range listItems(s.calls) {
			name, _ := splitCall(call.Text)
			checkName(p.mockRegistry, call, "the scenario gives no results for", name, p.mocks)
		}
		for key := range s.keys.Entries() {
			checkName(p.mockRegistry, key, "the brain has no key", key.Text, p.keys)
		}
		for name, calls := range s.arguments.Entries() {
			p.checkParameters(name, calls)
		}
	}
}

func (r *mockRegistry) checkParameters(name, calls *load.Value) {
	checkName(r, name, "the scenario gives no results for", name.Text, r.mocks)
	for _, call := range listItems(calls) {
		for parameter := range call.Entries() {
			if m := r.mocks[name.Text]; m != nil && m.isUsed && !m.parameters[parameter.Text] && len(r.errors) < load.MaxErrors {
				known := sortKeys(m.parameters)
				r.errorf(parameter, "%q has no argument %q%s", name.Text, parameter.Text, cmp.Or(suggest.Hint(parameter.Text, known), "; it has "+formatList(known)))
			}
		}
	}
}

// checkName reports a name that is not among the known ones.
func checkName[V any](r *mockRegistry, at *load.Value, message, name string, known map[string]V) {
	if _, ok := known[name]; !ok && len(r.errors) < load.MaxErrors {
		r.errorf(at, "%s %q%s", message, name, suggest.Hint(name, sortKeys(known)))
	}
}
