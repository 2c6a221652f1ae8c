package behavior3

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/spelling"
)

// Format returns the format of the behavior3 editor. It takes the files named *.b3,
// and JSON that has the keys of a tree or a project. Each tree that has a root
// becomes a behavior, named by its title. The main one is the selected tree, or else
// the first.
func Format[T any]() load.Format[T] { return format[T]{} }

type format[T any] struct{}

func (format[T]) Recognizes(name string, data []byte) bool { return recognizes(name, data) }
func (format[T]) Read(u *load.Unit[T])                     { readFile((*load.Unit[ext.Value])(u)) }

func recognizes(name string, data []byte) bool {
	if strings.EqualFold(path.Ext(name), ".b3") {
		return true
	}
	var top map[string]json.RawMessage
	if json.Unmarshal(data, &top) != nil || top["wits"] != nil {
		return false
	}
	var inner map[string]json.RawMessage
	if json.Unmarshal(top["data"], &inner) == nil && inner != nil {
		top = inner
	}
	return top["trees"] != nil || top["nodes"] != nil
}

// library is what the files of one load share.
type library struct {
	// byID has the names of the trees, and "" for those without a root.
	byID map[string]string
	// titles counts the trees that have been given each name.
	titles map[string]int
	trees  []*tree
	// catalogIndex is nil until the first tree is built.
	catalogIndex *spelling.Index
}

// file is one file.
type file struct {
	*load.Unit[ext.Value]
	*library
	// own is byID for this file's trees, which come first.
	own map[string]string
	// categories has those of the custom nodes.
	categories map[string]string
	// first is the name of its first tree.
	first string
}

func readFile(u *load.Unit[ext.Value]) {
	top := u.JSON()
	if top == nil {
		return
	}
	f := &file{Unit: u, library: load.Shared[library](u), own: map[string]string{}, categories: map[string]string{}}
	if f.byID == nil {
		f.byID, f.titles = map[string]string{}, map[string]int{}
	}
	if data := top.Get("data"); data != nil && data.Kind == load.Mapping {
		top = data
	}
	switch {
	case top.Get("trees") != nil:
		f.readCustomNodes(top)
		for _, v := range f.field(top, "trees", load.Sequence).Items {
			f.readTree(v)
		}
	case top.Get("nodes") != nil:
		f.readTree(top)
	default:
		u.Errorf(top.Source, `this is not a file of behavior3: a tree has "nodes", and a project has "trees"`)
		u.Abandon()
	}
	if f.first != "" {
		u.SetMain(top.Source, cmp.Or(f.own[f.text(top, "selectedTree")], f.first))
	}
}

var kindNames = map[load.ValueKind]string{load.Scalar: "a string", load.Sequence: "a list", load.Mapping: "an object"}

// expect returns v if it is of the kind. Otherwise it returns an empty value, and
// reports an error unless v is missing or null.
func (f *file) expect(v *load.Value, what string, kind load.ValueKind) *load.Value {
	switch {
	case v == nil || v.Kind == load.Null:
	case v.Kind == kind:
		return v
	default:
		f.Errorf(v.Source, "%s must be %s", what, kindNames[kind])
	}
	return &load.Value{}
}

func (f *file) field(v *load.Value, key string, kind load.ValueKind) *load.Value {
	return f.expect(v.Get(key), `"`+key+`"`, kind)
}

func (f *file) text(v *load.Value, key string) string { return f.field(v, key, load.Scalar).Text }

func (f *file) readCustomNodes(v *load.Value) {
	for _, custom := range f.field(v, "custom_nodes", load.Sequence).Items {
		f.categories[f.text(custom, "name")] = f.text(custom, "category")
	}
}

func (f *file) readTree(v *load.Value) {
	v = f.expect(v, "a tree", load.Mapping)
	f.readCustomNodes(v)
	t := &tree{file: f, root: f.field(v, "root", load.Scalar), nodes: map[string]*load.Value{}, open: map[string]bool{}}
	if t.root.Text != "" {
		t.name = f.unique(cmp.Or(f.text(v, "title"), spelling.Stem(f.Name)))
		t.all = f.field(v, "nodes", load.Mapping)
		for id, node := range t.all.Entries() {
			t.nodes[id.Text] = node
		}
		f.first, f.trees = cmp.Or(f.first, t.name), append(f.trees, t)
		f.Define(v.Source, t.name, func() core.Behavior[ext.Value] { return t.build() })
	}
	id := f.field(v, "id", load.Scalar)
	if _, twice := f.own[id.Text]; twice {
		f.Errorf(id.Source, "another tree has the id %q", id.Text)
	} else if id.Text != "" {
		f.own[id.Text], f.byID[id.Text] = t.name, t.name
	}
}

// unique numbers the titles that come again, as the editor gives all new trees the same.
func (l *library) unique(title string) string {
	name := title
	for l.titles[name] > 0 {
		l.titles[title]++
		name = fmt.Sprintf("%s (%d)", title, l.titles[title])
	}
	l.titles[name]++
	return name
}
