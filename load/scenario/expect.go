package scenario

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// reportDifference reports an unmet expectation of the current step. The first one also has the step's description.
func (p *player) reportDifference(at *load.Value, format string, args ...any) {
	line, message := &p.line, fmt.Sprintf(format, args...)
	if about := p.steps[line.Step].about; about != "" && !line.Differs {
		message += ". " + about
	}
	line.Differs = true
	p.errorf(at, "step %d (%s): %s", line.Step, line.Does, message)
}

// compareLine reports where the current step differs from the expectation.
func (p *player) compareLine(e expectation) {
	if e.status != nil && e.status.Text != p.line.Status {
		p.reportDifference(e.status, "the status is %s, not %s", p.line.Status, e.status.Text)
	}
	p.compareInAnyOrder("states", e.states, p.line.States)
	p.compareInAnyOrder("options", e.options, p.line.Options)
	p.compareCalls(e.calls)
	for name, expected := range e.arguments.Entries() {
		p.compareArguments(name, expected)
	}
	for name, expected := range e.keys.Entries() {
		actual, isSet := p.keys[name.Text].Load(p.agent.Context())
		p.compareValue(name, strconv.Quote(name.Text), expected, actual, isSet)
	}
}

func (p *player) compareInAnyOrder(what string, expected *load.Value, actual []string) {
	if names := listTexts(expected); expected != nil && !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(actual))) {
		p.reportDifference(expected, "the %s are %s, not %s", what, formatList(actual), formatList(names))
	}
}

// compareCalls reports the first call that is not as expected.
func (p *player) compareCalls(list *load.Value) {
	actual, expected, index := p.line.Calls, listTexts(list), 0
	for index < min(len(expected), len(actual)) && expected[index] == actual[index] {
		index++
	}
	switch {
	case list == nil || index == len(expected) && index == len(actual):
	case index == len(expected):
		p.reportDifference(list, "call %d, %s, was not expected; the calls are %s", index+1, actual[index], formatList(actual))
	case index == len(actual):
		p.reportDifference(listItems(list)[index], "call %d, %s, did not happen; the calls are %s", index+1, expected[index], formatList(actual))
	default:
		p.reportDifference(listItems(list)[index], "call %d is %s, not %s; the calls are %s", index+1, actual[index], expected[index], formatList(actual))
	}
}

// compareArguments compares a mapping with the node's last call in the step, and a list with each of its calls.
func (p *player) compareArguments(name, expected *load.Value) {
	calls, expectedCalls := p.arguments[name.Text], listItems(expected)
	switch {
	case expected.Kind == load.Sequence && len(calls) != len(expectedCalls):
		p.reportDifference(name, "the number of calls of %q is %d, not %d", name.Text, len(calls), len(expectedCalls))
		return
	case len(calls) < len(expectedCalls):
		p.reportDifference(name, "%q was not called", name.Text)
		return
	}
	for i, expectedCall := range expectedCalls {
		index := len(calls) - len(expectedCalls) + i
		for parameter, value := range expectedCall.Entries() {
			subject := fmt.Sprintf("the argument %q of %q", parameter.Text, name.Text)
			if len(calls) > 1 {
				subject += fmt.Sprintf(" in call %d of %d", index+1, len(calls))
			}
			actual, isSet := calls[index][parameter.Text]
			p.compareValue(parameter, subject, value, actual, isSet)
		}
	}
}

// compareValue compares a key or an argument with the expected value, which is null for unset.
func (p *player) compareValue(at *load.Value, subject string, expected *load.Value, actual any, isSet bool) {
	switch {
	case !isSet && expected.Kind != load.Null:
		p.reportDifference(at, "%s is unset, not %s", subject, formatValue(expected))
	case isSet && expected.Kind == load.Null:
		p.reportDifference(at, "%s is %v, not unset", subject, actual)
	case isSet && !matchesValue(expected, actual):
		p.reportDifference(at, "%s is %v, not %s", subject, actual, formatValue(expected))
	}
}

// matchesValue reports whether expected is one way to write actual.
func matchesValue(expected *load.Value, actual any) bool {
	text := formatValue(expected)
	switch actual.(type) {
	case time.Duration:
		return parsesAs(expression.Duration, text, actual)
	case blackboard.Vec:
		return parsesAs(expression.Vector, text, actual)
	case bool:
		return parsesAs(expression.Boolean, text, actual)
	}
	switch v := reflect.ValueOf(actual); {
	case v.CanFloat():
		number, err := strconv.ParseFloat(text, v.Type().Bits())
		return err == nil && number == v.Float()
	case v.CanInt() && text != fmt.Sprint(actual):
		return strings.TrimSuffix(text, ".0") == fmt.Sprint(actual)
	case v.Kind() == reflect.Slice && expected.Kind == load.Sequence:
		matches := v.Len() == len(expected.Items)
		for i := 0; matches && i < v.Len(); i++ {
			matches = matchesValue(expected.Items[i], v.Index(i).Interface())
		}
		return matches
	}
	return text == fmt.Sprint(actual)
}

func parsesAs(t expression.Type, text string, value any) bool {
	literal, err := t.Parse(text)
	return err == nil && literal.Value() == value
}

func listTexts(v *load.Value) (texts []string) {
	for _, item := range listItems(v) {
		texts = append(texts, item.Text)
	}
	return texts
}

func formatList(items []string) string {
	const maxItems = 20
	if len(items) > maxItems {
		items = append(items[:maxItems:maxItems], "…")
	}
	return "[" + strings.Join(items, ", ") + "]"
}
