package scenario

import (
	"cmp"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// halt is the result of a call that is an abort.
const halt = "halt"

// mockRegistry replaces the nodes of a brain with the scripts of a scenario, for one play.
type mockRegistry struct {
	*Scenario
	mocks map[string]*mock
	// mockedTypes has the types of the nodes that got a script, and unscripted the other nodes.
	mockedTypes map[string]bool
	unscripted  []load.Use[ext.Value]
	// calls and arguments have those of the current step.
	calls     []string
	arguments map[string][]argumentValues
	errors    []*load.Error // in the scenario
}

// mock is a script and its cursor, which all the nodes that match it share.
type mock struct {
	script
	cursor int
	isUsed bool
	// isInvalid is set once the script has been reported as unfit for a node.
	isInvalid bool
	// recordsArguments is set if a step expects them. Evaluating an argument can draw a random number.
	recordsArguments bool
	// parameters has the names of the arguments of all the nodes that match.
	parameters map[string]bool
}

// argumentValues has the arguments of one call by parameter name, without those that have no value.
type argumentValues map[string]any

func newMockRegistry(s *Scenario) *mockRegistry {
	r := &mockRegistry{Scenario: s, mocks: map[string]*mock{}, mockedTypes: map[string]bool{}}
	for _, script := range s.scripts {
		r.mocks[script.name.Text] = &mock{script: script, parameters: map[string]bool{}}
	}
	for _, step := range s.steps {
		for name := range step.arguments.Entries() {
			if m := r.mocks[name.Text]; m != nil {
				m.recordsArguments = true
			}
		}
	}
	return r
}

func (r *mockRegistry) errorf(at *load.Value, format string, args ...any) {
	if len(r.errors) < load.MaxErrors {
		r.errors = append(r.errors, newError(at.Source, format, args...))
	}
}

// findMock returns the mock of that name if its section fits the node, or nil.
func (r *mockRegistry) findMock(name string, node load.Use[ext.Value]) *mock {
	if m := r.mocks[name]; m != nil && (m.section.nodeKind != "") == (len(node.Children) > 0) {
		return m
	}
	return nil
}

// replaceNode returns the mock of a node, or nil if the scenario has no script for it.
func (r *mockRegistry) replaceNode(node load.Use[ext.Value]) core.Behavior[ext.Value] {
	byType := r.findMock(node.Type, node)
	m := cmp.Or(r.findMock(node.Name, node), byType)
	if m == nil {
		r.unscripted = append(r.unscripted, node)
		return nil
	}
	if byType != nil {
		byType.isUsed = true // even if an instance name overrides it everywhere, it is no misspelling
	}
	m.isUsed, r.mockedTypes[node.Type] = true, true
	for name := range node.Args {
		m.parameters[name] = true
	}
	r.checkScriptFits(m, node)
	if node.Role == load.ConditionRole || m.section == conditions {
		return core.DefineCondition("condition", node.Name, func(b *core.Builder) func(ext.Value, *core.Context) bool {
			call := r.bindCall(b, m, node)
			return func(_ ext.Value, c *core.Context) bool { return call(c) == 'S' }
		})
	}
	kind := cmp.Or(m.section.nodeKind, "action")
	return core.Define(kind, node.Name, func(b *core.Builder) core.Logic[ext.Value] {
		return core.Logic[ext.Value]{
			Tick: r.bindTick(b, m, node),
			Stop: func(_ ext.Value, _ *core.Context, status core.Status) {
				if status == core.Aborted {
					r.calls = append(r.calls, m.name.Text+":"+halt)
				}
			},
		}
	})
}

// checkScriptFits reports the letters of a script that the node cannot execute.
func (r *mockRegistry) checkScriptFits(m *mock, node load.Use[ext.Value]) {
	name, childCount := m.name.Text, len(node.Children)
	switch {
	case m.isInvalid:
		return
	case node.Role == load.ConditionRole && strings.Contains(m.letters, "R"):
		r.errorf(m.name, "%q is a condition (%v), so its results can only be S and F", name, node.Source)
	case m.section == decorators && childCount > 1:
		r.errorf(m.name, "%q has %d children (%v), so list it under %q", name, childCount, node.Source, composites.key)
	case childCount < len(childDigits) && strings.ContainsAny(m.letters, childDigits[childCount:]):
		r.errorf(m.name, "the script of %q selects a child that it does not have; the last is %d (%v)", name, childCount, node.Source)
	default:
		return
	}
	m.isInvalid = true
}

// bindTick returns the tick function that executes the next letter of the script.
func (r *mockRegistry) bindTick(b *core.Builder, m *mock, node load.Use[ext.Value]) func(ext.Value, *core.Context) core.Status {
	call := r.bindCall(b, m, node)
	var children *core.Lane[ext.Value]
	if len(node.Children) > 0 {
		children = core.NewLane(b, node.Children...)
	}
	return func(v ext.Value, c *core.Context) core.Status {
		switch letter := call(c); letter {
		case 'R':
			return core.Running
		case 'S', 'F':
			return core.Result(letter == 'S')
		case 'P':
			return children.Run(v, c, 0)
		case 'I':
			if status := children.Run(v, c, 0); status != core.Running {
				return core.Result(status == core.Failure)
			}
			return core.Running
		default:
			return children.Run(v, c, strings.IndexByte(childDigits, letter))
		}
	}
}

// bindCall returns a function that records a call with its arguments, and returns the next letter of the script.
func (r *mockRegistry) bindCall(b *core.Builder, m *mock, node load.Use[ext.Value]) func(*core.Context) byte {
	type boundArgument struct {
		name string
		get  expression.Getter
	}
	var arguments []boundArgument
	if m.recordsArguments {
		for _, name := range sortKeys(node.Args) {
			arguments = append(arguments, boundArgument{name, expression.Read(b, node.Args[name])})
		}
	}
	return func(c *core.Context) byte {
		name, letter := m.name.Text, m.letters[m.cursor]
		m.cursor = (m.cursor + 1) % len(m.letters)
		r.calls = append(r.calls, name+":"+string(letter))
		if m.recordsArguments {
			values := argumentValues{}
			for _, argument := range arguments {
				if value, isSet := argument.get(c); isSet {
					values[argument.name] = value
				}
			}
			r.arguments[name] = append(r.arguments[name], values)
		}
		return letter
	}
}
