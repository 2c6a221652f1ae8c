package check

import (
	"cmp"
	"io/fs"
	"maps"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Options is the input of a check, besides the files. Package load documents the fields that Loader has too.
type Options struct {
	Catalog           *registry.Catalog
	Formats           []Format
	Main, Personality string
	Constants         map[string]float64
	Freeze, Stub      bool
	// Replace combines Loader.Replace and Loader.Mock. Its argument has Args only if ReplaceNeedsArgs is set.
	Replace          func(Use) core.Behavior[ext.Value]
	ReplaceNeedsArgs bool
	// CompileCall returns the term for a condition node or a scoped sense that an expression
	// names. If it is nil, such a term has the right type but cannot be compiled.
	CompileCall func(*Node) *expression.Term
}

// Leaf is one use, in a file, of something that the host application provides.
type Leaf struct {
	// Name is the name that the file gives this node, or else its Type.
	Name string
	// Type is its name in the catalog.
	Type string
	// Role is empty for an unknown node that may be an action or a condition.
	Role   registry.Role
	Source core.Source
}

// File is the checked description of a file and of all that it includes.
type File struct {
	Diagnostics
	// Options has the catalog as formats have extended it, and the name of the main behavior, if there is one.
	Options Options
	// Trees has the syntax tree of each YAML and JSON file, by path.
	Trees map[string]*syntax.File
	// Behaviors and Keys are in the order of their declarations. Keys has the agent's keys and the constants.
	Behaviors []*Behavior
	Keys      []*Key
	// OfferedKeys has the keys that an imported main behavior declares by itself.
	OfferedKeys map[string]*expression.Term
	// Events has those of the catalog and of the files.
	Events        map[string]*registry.Definition
	Personalities []*Personality
	// References has each use of a name, except the type of a node, which [Node] has.
	References []Reference
	// Stubbed has the first use of each unknown name that is stubbed.
	Stubbed []Leaf
	// IsAbandoned is set if a file is unreadable or malformed. The description is then
	// a best effort and must not be compiled, and the errors that follow are not reported.
	IsAbandoned bool

	fsys            fs.FS
	parser          syntax.Parser
	units           map[string]*Unit
	openFiles       []string
	behaviorsByName map[string]*Behavior
	behaviorStack   []*Behavior
	keysByName      map[string]*Key
	termCache       map[termKey]cachedTerm
	payloadReads    []payloadRead
	stubs           map[Leaf]bool
	formatStates    map[reflect.Type]any

	byteCount, nodeCount, depth int
}

// Reference is a use of a name, and what that resolves to. At most one of Key, Definition,
// Behavior and State is set. None is if the name is unknown or, for a state, not unique.
type Reference struct {
	Name string
	// Value is the scalar that contains the name, at the byte index Offset of its Text.
	Value  *Value
	Offset int
	// Node is the node or part that has Value as an argument. It is nil in a file's top-level settings.
	Node *Node

	Key *Key
	// IsWrite is set if Key is written, directly or through a behavior's parameter.
	IsWrite bool
	// Definition is that of a sense, a condition, a named value or an event.
	Definition *registry.Definition
	Behavior   *Behavior
	State      *Node
}

// NewFile returns an empty description, which [File.Read] fills in.
func NewFile(options Options) *File {
	return &File{
		Diagnostics: newDiagnostics(), Options: options,
		Trees: map[string]*syntax.File{}, OfferedKeys: map[string]*expression.Term{}, Events: map[string]*registry.Definition{},
		units: map[string]*Unit{}, behaviorsByName: map[string]*Behavior{}, keysByName: map[string]*Key{},
		termCache: map[termKey]cachedTerm{}, stubs: map[Leaf]bool{}, formatStates: map[reflect.Type]any{},
	}
}

// Read reads and checks the file name and all that it includes. Call it once.
func (f *File) Read(fsys fs.FS, name string) {
	if !f.useCatalog(core.Source{File: "catalog"}, f.Options.Catalog) {
		f.IsAbandoned = true
		return
	}
	f.fsys = fsys
	wholeFile := core.Source{File: name}
	root := f.open(wholeFile, name, f.readAnyFormat)
	if f.IsAbandoned {
		f.isMuted, f.Options.Replace, f.Options.CompileCall = true, nil, nil
	}
	f.resolveConstants(wholeFile)
	f.resolveMain(root, wholeFile)
	for i := 0; i < len(f.Behaviors) && !f.IsStopped; i++ { // An import can define more.
		f.checkBehavior(f.Behaviors[i], f.Behaviors[i].Source)
	}
}

// useCatalog makes catalog the current one. It reports its errors at a position, and returns false if there are any.
func (f *File) useCatalog(at core.Source, catalog *registry.Catalog) bool {
	f.Options.Catalog = catalog
	maps.Copy(f.Events, catalog.Events)
	messages := catalog.Validate()
	for _, message := range messages {
		f.Errorf(at, "%s", message)
	}
	return len(messages) == 0
}

func (f *File) resolveMain(root *Unit, at core.Source) {
	if f.Options.Main == "" {
		f.Options.Main, at = root.main, root.mainSource
	}
	main := f.behaviorsByName[f.Options.Main]
	if f.Options.Main != "" && main == nil {
		f.Errorf(at, "%v", NewUnknownNameError("main behavior", f.Options.Main, f.behaviorsByName))
	}
	if root.mainValue != nil {
		Scope{File: f}.addReference(root.mainValue, Reference{Behavior: f.behaviorsByName[root.main]})
	}
}

// addReference records a reference in v. If r has no name, that is the whole text of v.
func (s Scope) addReference(v *Value, r Reference) {
	r.Name, r.Value, r.Node = cmp.Or(r.Name, v.Text), v, s.node
	if r.IsWrite && r.Key != nil {
		r.Key.IsWritten = true
	}
	s.References = append(s.References, r)
}

// FindPosition returns the position of the byte at index in the text of the scalar v.
func (f *File) FindPosition(v *Value, index int) core.Source {
	source := f.Sources[v.Source.File]
	if v.Syntax == nil || source == nil {
		return v.Source
	}
	return source.Position(source.OffsetInScalar(v.Syntax, index))
}

// noteStub records the first use of a stubbed name.
func (f *File) noteStub(leaf Leaf) {
	if id := (Leaf{Type: leaf.Type, Role: leaf.Role}); !f.stubs[id] {
		f.stubs[id], f.Stubbed = true, append(f.Stubbed, leaf)
	}
}
