package lint

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/check"
)

// recordStubArguments records the scalars in the settings of an unknown node, except in its child.
func (l *linter) recordStubArguments(n *check.Node) {
	for _, value := range n.Value.Entries() {
		if len(n.Arguments) == 0 || value != n.Arguments[0].Value {
			l.recordScalars(value)
		}
	}
}

func (l *linter) recordScalars(v *check.Value) {
	l.stubArguments[v.Text] = true
	for _, item := range v.Items {
		l.recordScalars(item)
	}
}

// warnOfUnwrittenKeys reports the first read of each key that nothing gives a value.
func (l *linter) warnOfUnwrittenKeys() {
	isReported := map[*check.Key]bool{}
	for _, r := range l.file.References {
		if r.Key == nil || isReported[r.Key] || l.mayHaveValue(r.Key) {
			continue
		}
		isReported[r.Key] = true
		l.file.Warnf(l.file.FindPosition(r.Value, r.Offset),
			`the key %q is read but never written; set it, give it a default, or declare it "external: true" if the host application writes it`, r.Key.Name)
	}
}

func (l *linter) mayHaveValue(key *check.Key) bool {
	settings := key.Settings
	return key.Kind != check.AgentKey && key.Kind != check.LocalKey || // its caller or its node sets it
		key.IsWritten || key.IsExposed || l.stubArguments[key.Name] ||
		settings.Default != nil || settings.Shared || settings.Notify != (core.Event{})
}
