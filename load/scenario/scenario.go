// Package scenario runs a brain file without its host application. A scenario mocks
// the application's nodes and lists ticks and events. With expectations, it is a unit test:
//
//	actions: {walk: RRS}
//	conditions: {in range: FS}
//	decorators: {maybe: PF}
//	steps:
//	  - tick: 16ms
//	    expect: {arguments: {walk: {speed: 4}}}
//	  - send: alarm
//	    expect: {states: [alert], calls: ["walk:halt"]}
//	  - set: {health: 0.2}
package scenario

import (
	"fmt"
	"io/fs"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/syntax"
)

// MaxSteps is the most steps that a scenario may take, counting repeats.
const MaxSteps = 1_000_000

// Scenario is a scenario that has been read. It never changes, so it can be played
// many times, with any brains.
type Scenario struct {
	seed    uint64
	scripts []script
	// steps begins with the start.
	steps []step
	fsys  fs.FS
}

// script is the results of one node.
type script struct {
	name    *load.Value
	letters string
	section *section
}

// section is a top-level mapping of scripts.
type section struct {
	key string
	// letters has the valid ones, and legend explains them.
	letters, legend string
	// nodeKind is the kind of its nodes if they have children, and otherwise empty.
	nodeKind string
}

// childDigits has the letters that select the children of a composite.
const childDigits = "123456789"

var (
	actions    = &section{"actions", "RSF", "R (running), S (success) and F (failure)", ""}
	conditions = &section{"conditions", "SF", "S (it holds) and F (it does not)", ""}
	decorators = &section{"decorators", "PIRSF", "P (tick the child and pass its result on), I (tick it and invert), and R, S and F (return that without ticking it)", "decorator"}
	composites = &section{"composites", childDigits + "RSF", "1 to 9 (tick that child and pass its result on), and R, S and F (return that without ticking any)", "composite"}
)

// step is a tick, an event, a change of keys, or the start.
type step struct {
	kind  string
	text  string
	tick  time.Duration
	event *load.Value
	with  *load.Value // the event's payload, or nil
	set   *load.Value // a mapping, or nil
	times int
	about string
	expectation
}

// expectation has nil for what the scenario leaves open.
type expectation struct{ status, states, options, calls, arguments, keys *load.Value }

// Read reads a scenario: JSON if its name ends in .json, and otherwise YAML. Its
// error is a [*load.Errors], and the limits of brain files apply.
func Read(fsys fs.FS, name string) (*Scenario, error) {
	r := &reader{Scenario: &Scenario{seed: 1, fsys: fsys}}
	if err := load.ReadValues(fsys, name, r.read); err != nil {
		return nil, err
	}
	return r.Scenario, nil
}

// Expectations returns how many things the scenario expects.
func (s *Scenario) Expectations() (n int) {
	for _, step := range s.steps {
		for _, v := range []*load.Value{step.status, step.states, step.options, step.calls, step.arguments, step.keys} {
			if v != nil {
				n++
			}
		}
	}
	return n
}

// addSourceLines sets the Line of each error, which it reads from fsys.
func addSourceLines(fsys fs.FS, errs []*load.Error) []*load.Error {
	sources := map[string]*syntax.Source{}
	for _, err := range errs {
		name := err.Source.File
		if sources[name] == nil {
			var data []byte
			if info, err := fs.Stat(fsys, name); err == nil && info.Mode().IsRegular() { // a pipe cannot be read twice
				data, _ = fs.ReadFile(fsys, name)
			}
			sources[name] = syntax.NewSource(name, data)
		}
		err.Line = sources[name].Line(err.Source.Line)
	}
	return errs
}

func newError(at core.Source, format string, args ...any) *load.Error {
	return &load.Error{Source: at, Message: fmt.Sprintf(format, args...)}
}
