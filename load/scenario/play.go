package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
)

// Line is what happened at the start or in one step.
type Line struct {
	// Step is 0 for the start.
	Step int `json:"step"`
	// Does is the step as text, such as "tick 16ms".
	Does string `json:"does"`
	// Time is the agent's clock afterwards.
	Time time.Duration `json:"time_ns"`
	// Status is "running", "success" or "failure", or "skipped" for an imported tree that was.
	Status string `json:"status"`
	// States has the active states that have none below them.
	States []string `json:"states"`
	// Options has those that arbiters are running, outer ones first.
	Options []string `json:"options,omitempty"`
	// Calls has the results and aborts of the scripted nodes in order: "walk:R", "walk:halt".
	Calls []string `json:"calls"`
	// Arguments has, for each node whose arguments some step expects, those of each call, by parameter name.
	Arguments map[string][]map[string]string `json:"arguments,omitempty"`
	// Changed has the new values of the keys that changed, and nil for one that was unset.
	Changed map[string]*string `json:"changed,omitempty"`
	// Log has what scripts printed and charts logged.
	Log []string `json:"log,omitempty"`
	// Ignored is set if the step sent an event that nothing consumed.
	Ignored bool `json:"ignored,omitempty"`
	// Differs is set if the scenario expected something else.
	Differs bool `json:"differs,omitempty"`
}

// Play loads a brain, replaces its nodes with the scenario's mocks, and runs one agent,
// whose value is the zero T. So the loader's catalog should come from
// [load.ReadCatalog], or have only entries that need no value. It may be nil.
//
// What the scenario scripts, sets or sends need not be in the catalog. All else must,
// unless [load.Loader.Stub] is set.
//
// Play returns a line for the start and for each step. Its error joins a [*load.Errors]
// for errors in the brain, a [*load.Error] for each error in the scenario or
// unmet expectation, and any runtime error of the agent, which ends the play.
func Play[T any](s *Scenario, loader load.Loader[T], fsys fs.FS, name string) ([]Line, error) {
	p, allowsStubs := &player{mockRegistry: newMockRegistry(s)}, loader.Stub
	loader.Stub, loader.Replace = true, nil
	loader.Mock = func(node load.Use[T]) core.Behavior[T] {
		return ext.Typed[T](p.replaceNode(load.Use[ext.Value]{Leaf: node.Leaf, Args: node.Args, Children: ext.EraseAll(node.Children)}))
	}
	if loader.Catalog == nil {
		loader.Catalog = load.NewCatalog[T]()
	}
	file, err := loader.Load(fsys, name)
	if p.file = (*load.File[ext.Value])(file); err == nil && !allowsStubs {
		err = p.rejectUnknownNames(loader.Catalog.Entries(), fsys)
	}
	if err != nil {
		return nil, p.joinErrors(err)
	}
	brain, err := file.Brain()
	if err != nil {
		return nil, p.joinErrors(err)
	}
	var zero T
	p.graph, p.agent = brain.Graph(), brain.Spawn(zero)
	return p.play(brain.Spawn(zero))
}

// erasedAgent is an agent.Agent of any value type.
type erasedAgent interface {
	core.Agent
	Seed(uint64)
	Observe(core.Observer)
	Start() error
	Tick(time.Duration) (core.Status, error)
	Send(core.Signal) error
	Status() core.Status
	States() []string
	Active() []*core.Node
}

// player is the state of one play.
type player struct {
	*mockRegistry
	file  *load.File[ext.Value]
	graph *core.Node
	agent erasedAgent
	// keys has those that live as long as the agent.
	keys map[string]keyinfo.Key

	line Line
	// event is the one that the step sends, and isSkipped whether the latest tick was skipped.
	event     core.Event
	isSkipped bool
}

func (p *player) joinErrors(first error) error {
	errs := []error{first}
	for _, err := range addSourceLines(p.fsys, p.errors) {
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (p *player) rejectUnknownNames(entries []load.Entry, fsys fs.FS) error {
	unknown := p.findUnknownNames(p.file, entries)
	if unknown.List == nil {
		return nil
	}
	p.checkUnusedScripts(false)
	addSourceLines(fsys, unknown.List)
	return unknown
}

// play checks the scenario against the brain, with the help of a scratch agent, and runs its steps.
func (p *player) play(scratch core.Agent) (lines []Line, _ error) {
	program := bridge.Header(p.agent.Context()).Program()
	p.keys = map[string]keyinfo.Key{}
	for _, key := range keyinfo.KeysOf(program).Declared {
		if key.Node == program.Nodes[0] {
			p.keys[key.Name()] = key
		}
	}
	p.checkUnusedScripts(true)
	if p.checkSteps(scratch); p.errors != nil {
		return nil, p.joinErrors(nil)
	}
	p.agent.Seed(p.seed)
	p.agent.Observe(p.observe)
	var err error
	for i := 0; i < len(p.steps) && err == nil; i++ {
		s := p.steps[i]
		p.line, p.calls, p.arguments = Line{Step: i, Does: s.text, Ignored: s.kind == send}, []string{}, map[string][]argumentValues{}
		for n := 0; n < s.times && err == nil; n++ {
			err = p.runStep(s)
		}
		p.finishLine(s)
		lines = append(lines, p.line)
	}
	return lines, p.joinErrors(err)
}

func (p *player) runStep(s step) error {
	for key, value := range s.set.Entries() {
		if err := p.file.Set(p.agent, key.Text, formatValue(value)); err != nil {
			return err
		}
	}
	p.isSkipped = false
	switch s.kind {
	case start:
		return p.agent.Start()
	case tick:
		_, err := p.agent.Tick(s.tick)
		return err
	case send:
		signal, err := p.newSignal(s)
		if err != nil {
			return err
		}
		p.event = core.NewEvent(s.event.Text)
		return p.agent.Send(signal)
	}
	return nil
}

// newSignal returns what a step sends. Without a payload, that may be an event that
// the brain does not know.
func (p *player) newSignal(s step) (core.Signal, error) {
	if s.with == nil {
		return core.NewEvent(s.event.Text), nil
	}
	return p.file.Signal(s.event.Text, formatValue(s.with))
}

func (p *player) observe(n core.Note) {
	switch n.Kind {
	case core.Consumed:
		p.line.Ignored = p.line.Ignored && n.Event != p.event
	case core.Checked:
		p.isSkipped = p.isSkipped || n.Text == skipped && n.Node == p.graph
	case core.Logged:
		p.line.Log = append(p.line.Log, n.Text)
	case core.Changed:
		if p.line.Changed == nil {
			p.line.Changed = map[string]*string{}
		}
		if p.line.Changed[n.Text] = nil; n.Value != nil {
			p.line.Changed[n.Text] = new(fmt.Sprint(n.Value))
		}
	}
}

func (p *player) finishLine(s step) {
	line := &p.line
	line.Time, line.Status = p.agent.Context().Now(), p.agent.Status().String()
	line.States, line.Calls = append([]string{}, p.agent.States()...), p.calls
	for _, n := range p.agent.Active() {
		if n.Category == core.CategoryOption {
			line.Options = append(line.Options, n.Name)
		}
	}
	line.Arguments = formatArguments(p.arguments)
	if line.Ignored {
		p.logMisspelledEvent(s.event.Text)
	}
	if p.isSkipped {
		line.Status = skipped
	}
	p.compareLine(s.expectation)
}

func formatArguments(arguments map[string][]argumentValues) map[string][]map[string]string {
	if len(arguments) == 0 {
		return nil
	}
	formatted := map[string][]map[string]string{}
	for name, calls := range arguments {
		for _, values := range calls {
			texts := map[string]string{}
			for parameter, value := range values {
				texts[parameter] = fmt.Sprint(value)
			}
			formatted[name] = append(formatted[name], texts)
		}
	}
	return formatted
}

func (p *player) isKnownEvent(event string) bool {
	_, known := slices.BinarySearch(p.file.Events, event)
	return known
}

// logMisspelledEvent logs an unknown event, which is no error, if its name is similar to a known one.
func (p *player) logMisspelledEvent(event string) {
	if p.isKnownEvent(event) {
		return
	}
	if hint := suggest.Hint(event, p.file.Events); hint != "" {
		p.line.Log = append(p.line.Log, fmt.Sprintf("unknown event %q%s", event, hint))
	}
}
