package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
)

// The kinds of steps.
const (
	start = "start"
	tick  = "tick"
	send  = "send"
	set   = "set"
)

// skipped is the status of a tick in which an imported tree was skipped as a whole.
const skipped = "skipped"

var statuses = []string{"running", "success", "failure", skipped}

type reader struct {
	*Scenario
	report func(at core.Source, format string, args ...any)
}

func (r *reader) read(top *load.Value, report func(core.Source, string, ...any)) {
	r.report = report
	if !r.fields(top, "a scenario", "about", "seed", actions.key, conditions.key, decorators.key, composites.key, start, "steps") {
		return
	}
	if seed := top.Get("seed"); seed != nil {
		var err error
		if r.seed, err = strconv.ParseUint(whole(seed), 10, 64); err != nil {
			r.errorf(seed, "the seed must be a whole number from 0 up")
		}
	}
	seen := map[string]*section{}
	for _, section := range []*section{actions, conditions, decorators, composites} {
		r.readScripts(top.Get(section.key), section, seen)
	}
	r.readStart(top.Get(start))
	r.readSteps(top)
}

// whole returns the digits of a whole number, which some programs write as 3.0.
func whole(v *load.Value) string { return strings.TrimSuffix(v.Text, ".0") }

func (r *reader) errorf(at *load.Value, format string, args ...any) {
	r.report(at.Source, format, args...)
}

// mapping reports whether v is a mapping. Anything else but nothing is an error.
func (r *reader) mapping(v *load.Value, what, example string) bool {
	if v != nil && v.Kind != load.Mapping && v.Kind != load.Null {
		r.errorf(v, "%s must be a mapping, as in {%s}", what, example)
	}
	return v != nil && v.Kind == load.Mapping
}

// fields reports whether v is a mapping, and complains of the keys that it should not have.
func (r *reader) fields(v *load.Value, what string, known ...string) bool {
	if v.Kind != load.Mapping {
		r.errorf(v, "%s must be a mapping with some of: %s", what, strings.Join(known, ", "))
		return false
	}
	for key := range v.Entries() {
		if !slices.Contains(known, key.Text) {
			r.errorf(key, "%s has no %q%s", what, key.Text, cmp.Or(suggest.Hint(key.Text, known), "; it has: "+strings.Join(known, ", ")))
		}
	}
	return true
}

// readScripts reads one section. The names of those before it are in seen.
func (r *reader) readScripts(v *load.Value, section *section, seen map[string]*section) {
	r.mapping(v, strconv.Quote(section.key), `"name": "SF"`)
	for name, value := range v.Entries() {
		letters := strings.ToUpper(strings.Join(strings.Fields(value.Text), ""))
		switch {
		case letters == "" || strings.Trim(letters, section.letters) != "":
			r.errorf(value, "the results of %q must be made of the letters %s", name.Text, section.legend)
		case seen[name.Text] != nil:
			r.errorf(name, "%q is under both %q and %q", name.Text, seen[name.Text].key, section.key)
		}
		seen[name.Text], r.scripts = section, append(r.scripts, script{name, letters, section})
	}
}

func (r *reader) readStart(v *load.Value) {
	s := step{kind: start, text: start, times: 1}
	if v != nil && r.fields(v, "the start", set, "expect") {
		s.set, s.expectation = r.values(v.Get(set), set), r.readExpectation(v.Get("expect"))
	}
	r.steps = append(r.steps, s)
}

func (r *reader) readSteps(top *load.Value) {
	steps, total := top.Get("steps"), 0
	if steps == nil || steps.Kind != load.Sequence {
		r.errorf(cmp.Or(steps, top), `a scenario needs a list of "steps", as in [{"tick": "16ms"}]`)
		return
	}
	for _, v := range steps.Items {
		if !r.fields(v, "a step", tick, send, set, "with", "times", "expect", "about") {
			continue
		}
		s := r.readStep(v)
		if r.steps, total = append(r.steps, s), total+s.times; total > MaxSteps {
			r.errorf(v, "more than %d steps, counting repeats", MaxSteps)
			return
		}
	}
}

func (r *reader) readStep(v *load.Value) step {
	s := step{times: 1, expectation: r.readExpectation(v.Get("expect"))}
	misspelled := false
	for key, value := range v.Entries() {
		switch key.Text {
		case tick, send, set:
			if s.kind != "" {
				r.errorf(key, "a step cannot both %s and %s; make two steps of it", s.kind, key.Text)
			}
			s.kind = key.Text
			r.readDeed(&s, value)
		case "times":
			if n, err := strconv.Atoi(whole(value)); err == nil && n > 0 && n <= MaxSteps {
				s.times = n
			} else {
				r.errorf(value, `"times" must be a whole number from 1 to %d`, MaxSteps)
			}
		case "with":
			s.with = value
		case "about":
			s.about = strings.Join(strings.Fields(value.Text), " ")
		case "expect":
		default:
			misspelled = true
		}
	}
	if s.kind == "" && !misspelled {
		r.errorf(v, `a step needs "tick", "send" or "set"`)
	}
	if s.with != nil {
		if s.text += " with " + formatValue(s.with); s.kind != send {
			r.errorf(s.with, `"with" is for the payload of a "send"`)
		} else if !isLiteral(s.with) {
			r.errorf(s.with, "a payload is a value, such as 0.2, true, 2s or [1, 2]")
		}
	}
	if s.times > 1 {
		s.text += fmt.Sprintf(" ×%d", s.times)
	}
	return s
}

// readDeed reads what a step does.
func (r *reader) readDeed(s *step, v *load.Value) {
	s.text = s.kind + " " + v.Text
	switch s.kind {
	case tick:
		var err error
		if s.tick, err = time.ParseDuration(strings.ReplaceAll(v.Text, " ", "")); err != nil || s.tick < 0 {
			r.errorf(v, "a tick needs the time that passes, with its unit, as in 16ms, 0.5s or 1m")
		}
	case send:
		if s.event = v; v.Text == "" {
			r.errorf(v, `"send" needs the name of an event`)
		}
	case set:
		s.set = r.values(v, set)
		var changes []string
		for key, value := range s.set.Entries() {
			changes = append(changes, key.Text+" = "+formatValue(value))
		}
		s.text += strings.Join(changes, ", ")
	}
}

// values checks a mapping from keys to their values.
func (r *reader) values(v *load.Value, what string) *load.Value {
	if !r.mapping(v, strconv.Quote(what), `"health": 0.2`) {
		return nil
	}
	for key, value := range v.Entries() {
		if (value.Kind != load.Null || what == set) && !isLiteral(value) {
			r.errorf(key, "%q needs a value, such as 0.2, true, 2s or [1, 2]", key.Text)
		}
	}
	return v
}

// isLiteral reports whether a value is a scalar, or a list of those or of such lists.
func isLiteral(v *load.Value) bool {
	return v.Kind == load.Scalar || v.Kind == load.Sequence && !slices.ContainsFunc(v.Items, func(item *load.Value) bool { return !isLiteral(item) })
}

// formatValue writes a value as a brain file would.
func formatValue(v *load.Value) string {
	if v.Kind != load.Sequence {
		return v.Text
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = formatValue(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (r *reader) readExpectation(v *load.Value) (e expectation) {
	if v == nil || !r.fields(v, `"expect"`, "status", "states", "options", "calls", "arguments", "keys") {
		return e
	}
	e = expectation{v.Get("status"), v.Get("states"), v.Get("options"), v.Get("calls"), r.readArguments(v.Get("arguments")), r.values(v.Get("keys"), "keys")}
	if e.status != nil && !slices.Contains(statuses, e.status.Text) {
		r.errorf(e.status, "the status must be one of: %s%s", strings.Join(statuses, ", "), suggest.Hint(e.status.Text, statuses))
	}
	for _, state := range slices.Concat(listItems(e.states), listItems(e.options)) {
		if state.Kind != load.Scalar {
			r.errorf(state, "the name of a state or an option is needed here")
		}
	}
	for _, call := range listItems(e.calls) {
		if _, result := splitCall(call.Text); result != halt && (len(result) != 1 || !strings.Contains(decorators.letters+childDigits, result)) {
			r.errorf(call, `a call is a name and a letter of its script, as in "name:R", or "name:halt", with no space after the colon`)
		}
	}
	return e
}

// readArguments checks a mapping from nodes to the arguments of their last call, or to a list of those of each call.
func (r *reader) readArguments(v *load.Value) *load.Value {
	if !r.mapping(v, `"arguments"`, `"chase": {"speed": 4}`) {
		return nil
	}
	for name, calls := range v.Entries() {
		if calls.Kind == load.Null || slices.ContainsFunc(listItems(calls), func(call *load.Value) bool { return call.Kind != load.Mapping }) {
			r.errorf(name, `the arguments of %q must be a mapping by parameter name, as in {"speed": 4}, or a list of one for each call`, name.Text)
			continue
		}
		for _, call := range listItems(calls) {
			r.values(call, "arguments")
		}
	}
	return v
}

// listItems returns the items of a list, and takes any other value for a list of one.
func listItems(v *load.Value) []*load.Value {
	switch {
	case v == nil || v.Kind == load.Null:
		return nil
	case v.Kind == load.Sequence:
		return v.Items
	}
	return []*load.Value{v}
}

func splitCall(call string) (name, result string) {
	colon := strings.LastIndex(call, ":")
	if colon < 0 {
		return call, ""
	}
	return call[:colon], call[colon+1:]
}
