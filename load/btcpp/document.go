package btcpp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/markup"
)

// Format returns the format of BehaviorTree.CPP and Groot. It takes the files whose
// first element is <root>, and those named *.xml or *.btproj that are not SCXML.
// Each <BehaviorTree> becomes a named behavior.
func Format[T any]() load.Format[T] { return format[T]{} }

type format[T any] struct{}

func (format[T]) Recognizes(name string, data []byte) bool { return recognizes(name, data) }
func (format[T]) Read(u *load.Unit[T])                     { readFile((*load.Unit[ext.Value])(u)) }

func recognizes(name string, data []byte) bool {
	first := markup.FirstName(string(data))
	extension := strings.ToLower(path.Ext(name))
	return first == "root" || (extension == ".xml" || extension == ".btproj") && !strings.HasSuffix(first, "scxml")
}

func readFile(u *load.Unit[ext.Value]) {
	p := load.Shared[project](u)
	if p.trees == nil {
		*p = project{
			trees: map[string]*tree{}, models: map[string]*markup.Element{},
			modelSizes: map[string]int{}, missing: map[string]bool{},
		}
	}
	p.read(u, nil)
}

// project is what the XML files of one load share.
type project struct {
	trees      map[string]*tree
	order      []string // of the trees
	models     map[string]*markup.Element
	modelSizes map[string]int
	items      int
	// isOverLimit is set once a limit has been passed.
	isOverLimit bool

	// The rest is for building, when all files have been read.
	callees map[*markup.Element]*tree
	// spellings has the catalog's nodes by their folded names.
	spellings map[string]string
	// missing has the unknown types that have been reported.
	missing map[string]bool
}

type tree struct {
	*markup.Element
	name      string
	unit      *load.Unit[ext.Value]
	doc       *document
	size      int
	measuring bool
}

// document is one file.
type document struct {
	*markup.File
	v3 bool
	// reportedOffsets has the offsets at which errors have been reported.
	reportedOffsets map[int]bool
}

// errorAt reports the first error at an offset, however often its tree is used.
func (d *document) errorAt(offset int, format string, args ...any) {
	if d.wouldReport(offset) {
		d.reportedOffsets[offset] = true
		d.ErrorAt(offset, format, args...)
	}
}

func (d *document) wouldReport(offset int) bool {
	return !d.reportedOffsets[offset] && !d.Silenced()
}

func (p *project) read(u *load.Unit[ext.Value], includer *document) {
	if p.isOverLimit {
		return
	}
	file := markup.Open(u)
	if file == nil {
		return
	}
	d, root := &document{File: file, reportedOffsets: map[int]bool{}}, file.Root
	if !p.validate(d) {
		u.Abandon()
		return
	}
	switch version := root.Get("BTCPP_format"); {
	case version == nil && includer != nil:
		d.v3 = includer.v3 && !p.needsV4(root)
	case version == nil:
		d.v3 = !p.needsV4(root)
	case version.Value == "3" || version.Value == "4":
		d.v3 = version.Value == "3"
	default:
		d.errorAt(version.Offset, "BTCPP_format is %q; it must be 3 or 4", version.Value)
	}
	for _, e := range root.Children {
		if e.Name == "include" {
			p.include(u, d, e)
		}
	}
	var own []string
	for _, e := range root.Children {
		switch e.Name {
		case "include":
		case "BehaviorTree":
			t := &tree{Element: e, name: cmp.Or(e.Value("ID"), e.Name), unit: u, doc: d}
			p.define(t)
			own = append(own, t.name)
		case "TreeNodesModel":
			for _, model := range e.Children {
				id := model.Value("ID")
				p.models[id], p.modelSizes[id] = model, 0
				for _, port := range model.Children {
					p.modelSizes[id] += weight(port)
				}
			}
		default:
			d.unknown(e.Offset, "unknown element <%s>%s", e.Name, func() []string { return []string{"BehaviorTree", "include", "TreeNodesModel"} })
		}
	}
	if own == nil && len(p.trees) == 1 {
		own = p.order
	}
	if main := root.Get("main_tree_to_execute"); main != nil && main.Value != "" {
		u.SetMain(u.At(main.Offset), main.Value)
	} else if len(own) == 1 {
		u.SetMain(root.Source, own[0])
	}
}

// validate reports what makes a file none of this format, or takes all files past their limit.
func (p *project) validate(d *document) bool {
	if d.Root.Name != "root" {
		d.errorAt(d.Root.Offset, "the first element is <%s>; in a file of BehaviorTree.CPP it is <root>", d.Root.Name)
		return false
	}
	for e := range d.Root.All() {
		p.items += 1 + len(e.Attributes)
	}
	if p.isOverLimit = p.items > markup.MaxItems; p.isOverLimit {
		d.errorAt(d.Root.Offset, "more than %d elements and attributes in all files", markup.MaxItems)
	}
	return !p.isOverLimit
}

// needsV4 reports whether a file uses what version 3 did not have.
func (p *project) needsV4(root *markup.Element) bool {
	isNew := func(a markup.Attribute) bool {
		return slices.Contains(scriptAttributes, a.Name) || a.Name == "_autoremap"
	}
	for e := range root.All() {
		name := typeOf(e)
		if builtins()[name].v4 || slices.ContainsFunc(e.Attributes, isNew) || name == "Parallel" && e.Get("success_count") != nil {
			return true
		}
	}
	return false
}

func (p *project) include(u *load.Unit[ext.Value], d *document, e *markup.Element) {
	switch file, pkg := e.Value("path"), e.Get("ros_pkg"); {
	case pkg != nil && u.Stubbing():
	case pkg != nil:
		d.errorAt(pkg.Offset, "ROS packages cannot be searched; give a path that is relative to this file")
	case file == "":
		d.errorAt(e.Offset, "<include> needs a path")
	default:
		u.Open(e.Source, file, func(included *load.Unit[ext.Value]) { p.read(included, d) })
	}
}

// define adds a tree, which replaces one of its name from an earlier file.
func (p *project) define(t *tree) {
	switch earlier := p.trees[t.name]; {
	case earlier == nil:
		p.order = append(p.order, t.name)
		t.unit.Define(t.Source, t.name, func() core.Behavior[ext.Value] { return p.build(t.name) })
	case earlier.doc == t.doc:
		t.doc.errorAt(t.Offset, "the tree %q is defined already, at %v", t.name, earlier.Source)
	}
	p.trees[t.name] = t
}
