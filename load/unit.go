package load

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/compile"
	"github.com/wits-go/wits/load/internal/registry"
)

// Format reads the files of another tool. List it in [Loader.Formats].
type Format[T any] interface {
	// Recognizes reports whether a file is of this format, by its name or content.
	Recognizes(name string, data []byte) bool
	// Read defines the file's behaviors, and reports its errors, to the unit.
	Read(u *Unit[T])
}

// Unit is one file that is being loaded, and a [Format]'s handle on the load that it
// is part of. All files of a load share their behaviors, keys and events.
//
// A *Unit[T] converts to a *Unit[ext.Value], so a format needs no type parameter inside.
type Unit[T any] struct {
	// Name is the file's path in the FS.
	Name string
	// Data is its content. If that began with a byte order mark, it is UTF-8 without one.
	Data []byte

	unit *compile.Unit
}

func newUnit[T any](u *compile.Unit) *Unit[T] { return &Unit[T]{u.Checked.Name, u.Checked.Data, u} }

// Open reads another file, whose path is relative to this one, and passes it to
// read. It calls read only the first time in a load, and not at all if the file
// is missing, is outside the FS or closes a cycle, all of which it reports.
func (u *Unit[T]) Open(at core.Source, file string, read func(*Unit[T])) {
	u.unit.Open(at, file, func(opened *compile.Unit) { read(newUnit[T](opened)) })
}

// Include is [Unit.Open] for a file of any format. It returns the name of that
// file's main behavior, or "".
func (u *Unit[T]) Include(at core.Source, file string) (main string) {
	return u.unit.Checked.Include(at, file)
}

// At returns the position of a byte offset in Data.
func (u *Unit[T]) At(offset int) core.Source { return u.unit.Checked.At(offset) }

// Errorf reports an error. Continue, so that one load reports all of them.
func (u *Unit[T]) Errorf(at core.Source, format string, args ...any) {
	u.unit.Checked.File.Errorf(at, format, args...)
}

// Abandon says that an error reported with Errorf is so severe that no
// behavior of the load should be built or checked.
func (u *Unit[T]) Abandon() { u.unit.Checked.File.IsAbandoned = true }

// JSON returns the file's content, within the limits and without duplicate keys.
// It returns nil, and abandons the file, if that is not JSON.
func (u *Unit[T]) JSON() *Value { return u.unit.Checked.JSON() }

// Enter counts a node against [MaxNodes] and [MaxDepth]. If it returns true, read
// the node's children and call [Unit.Leave]. Otherwise the load has been rejected.
func (u *Unit[T]) Enter(at core.Source) bool { return u.unit.Checked.File.Enter(at) }

// Leave ends what [Unit.Enter] began.
func (u *Unit[T]) Leave() { u.unit.Checked.File.Leave() }

// Define adds a named behavior. The function build is called once, after all files
// have been read. It may return nil if it has reported an error.
func (u *Unit[T]) Define(at core.Source, name string, build func() core.Behavior[T]) {
	u.unit.Checked.Define(at, name, func() core.Behavior[ext.Value] { return ext.Erase(build()) })
}

// SetMain says which behavior is the file's main one.
func (u *Unit[T]) SetMain(at core.Source, name string) { u.unit.Checked.SetMain(at, name) }

// Catalog returns the catalog of the load.
func (u *Unit[T]) Catalog() *Catalog[T] { return &Catalog[T]{u.unit.Checked.File.Options.Catalog} }

// Stubbing reports whether [Loader.Stub] is set.
func (u *Unit[T]) Stubbing() bool { return u.unit.Checked.File.Options.Stub }

// Declare declares a key for the agent's lifetime, and returns its term. A name that
// several files declare with one type is one key.
func (u *Unit[T]) Declare(at core.Source, name string, t expression.Type, settings expression.Settings) *expression.Term {
	return u.unit.Checked.Declare(at, name, t, settings)
}

// Names returns the declared keys and constants, and the catalog's senses, for
// expressions at a position. Use it in the functions given to [Unit.Define].
func (u *Unit[T]) Names(at core.Source) expression.Names { return u.unit.Checked.Scope().Names(at) }

// Offer lets [File.Set] reach a key that the main behavior declares by itself, with
// blackboard.With. It does nothing while another behavior is being built.
func (u *Unit[T]) Offer(term *expression.Term) { u.unit.Checked.Offer(term) }

// Extend passes add a copy of the catalog that the rest of the load uses, for a
// format whose files add leaves and senses. Use it in [Format.Read].
func (u *Unit[T]) Extend(add func(*Catalog[T])) {
	u.unit.Checked.Extend(func(c *registry.Catalog) { add(&Catalog[T]{c}) })
}

// Entry describes what [Unit.Node] would build for a name, and returns false if
// that is unknown. The role of a named behavior is ActionRole.
func (u *Unit[T]) Entry(name string) (Entry, bool) { return u.unit.Checked.FindEntry(name) }

// Use is one use of a node, as a [Format] gives it to [Unit.Node] and as [Loader.Mock] receives it.
type Use[T any] struct {
	// Leaf has the node's Type and Source. Name and Role may be empty; Role is only
	// for the stub of an unknown node.
	Leaf
	// Args has the arguments by name. Those of the form Output must be keys.
	Args     map[string]*expression.Term
	Children []core.Behavior[T]
	// FromCatalog skips the named behaviors when Type is resolved.
	FromCatalog bool
}

// Argument reads a value for a parameter as brain files do, for [Use.Args]. It
// returns nil if it has reported an error.
func (u *Unit[T]) Argument(v *Value, p ParamInfo) *expression.Term {
	return u.unit.Checked.CheckArgument(v, p)
}

// Node builds a named behavior of the load or, if there is none of that name, a
// node of the catalog. It checks the arguments, and applies [Loader.Stub] and
// [Loader.Replace]. After an error it returns a placeholder. Use it in
// the functions given to [Unit.Define].
func (u *Unit[T]) Node(use Use[T]) core.Behavior[T] {
	erased := check.Use{Leaf: use.Leaf, Args: use.Args, FromCatalog: use.FromCatalog}
	if use.Children != nil {
		erased.Children = ext.EraseAll(use.Children)
	}
	return ext.Typed[T](u.unit.Node(erased))
}

// Replacement returns what [Loader.Replace] or [Loader.Mock] has for a node, or nil. It
// is for a format that reports or stubs unknown nodes itself.
func (u *Unit[T]) Replacement(leaf Leaf, children ...core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](u.unit.Replacement(leaf, ext.EraseAll(children)))
}

// Shared returns the one S of the load, which starts as zero: state that a format
// keeps across files.
func Shared[S, T any](u *Unit[T]) *S { return u.unit.Checked.FormatState(reflect.TypeFor[S]()).(*S) }
