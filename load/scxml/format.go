package scxml

import (
	"cmp"
	"path"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

// Format returns the format SCXML. It takes the files named *.scxml, and those whose
// first element is <scxml>. The chart becomes the file's main behavior, named by its
// attribute "name", or else after the file.
func Format[T any]() load.Format[T] { return format[T]{} }

type format[T any] struct{}

func (format[T]) Recognizes(name string, data []byte) bool { return recognizes(name, data) }
func (format[T]) Read(u *load.Unit[T])                     { readFile((*load.Unit[ext.Value])(u)) }

func recognizes(name string, data []byte) bool {
	first := markup.FirstName(string(data))
	return strings.EqualFold(path.Ext(name), ".scxml") || first == "scxml" || strings.HasSuffix(first, ":scxml")
}

func readFile(u *load.Unit[ext.Value]) {
	file := markup.Open(u)
	if file == nil {
		return
	}
	d, root := &document{File: file, namespaces: map[string][]string{}, states: map[string]*markup.Element{}}, file.Root
	if !d.accept(root) {
		u.Abandon()
		return
	}
	name := cmp.Or(root.Value("name"), spelling.Stem(u.Name))
	u.SetMain(root.Source, name)
	u.Define(root.Source, name, func() core.Behavior[ext.Value] { return newChart(u, d).build(name, root) })
}

// chart builds the behavior of one document.
type chart struct {
	*document
	unit *load.Unit[ext.Value]
	data *dataModel
	// sends is set if the chart needs an outbox.
	sends   bool
	actions spelling.Index
}

func newChart(u *load.Unit[ext.Value], d *document) *chart {
	entries := u.Catalog().Entries()
	c := &chart{document: d, unit: u, actions: spelling.NewIndex(entries, load.ActionRole, load.GoalRole)}
	c.data = &dataModel{
		document: d, variables: map[string]*variable{},
		catalogIndex: spelling.NewIndex(entries, load.SenseRole, load.ConditionRole, load.ValueRole),
	}
	return c
}

func (c *chart) build(name string, root *markup.Element) core.Behavior[ext.Value] {
	c.collectNames(root)
	c.data.resolveTypes()
	def, initializers, sends := c.machine(name, root), c.initializers(), c.sends
	if c.ErrorCount > 0 {
		return nil
	}
	return scoped(c.unit, c.data, core.Define("chart", name, func(b *core.Builder) core.Logic[ext.Value] {
		start, box := initializers(b), (*outbox)(nil)
		if sends {
			box = newOutbox(b)
		}
		bridge.Compiled(b).Provide(outboxKey{}, box)
		logic := def.Build(b)
		enter, exit := logic.Start, logic.Stop
		logic.Start = func(v ext.Value, c *core.Context) {
			box.clear(c)
			start(v, c)
			enter(v, c)
		}
		logic.Stop = func(v ext.Value, c *core.Context, why core.Status) {
			exit(v, c, why)
			box.clear(c)
		}
		return logic
	}))
}

// collectNames finds all that can be named before it is defined.
func (c *chart) collectNames(root *markup.Element) {
	for e := range root.All() {
		switch e.Name {
		case "state", "parallel", "final", "history":
			c.addState(e)
		case "data":
			c.data.add(e)
		case "send":
			c.sends = c.sends || e.Value("target") != internalTarget
		}
	}
	for e := range root.All() {
		if v := c.data.variables[strings.TrimSpace(e.Value("location"))]; e.Name == "assign" && v != nil && v.assigned == nil {
			v.assigned = e.Get("expr")
		}
	}
}
