package load

import (
	"io"
	"io/fs"
	"reflect"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/internal/schema"
)

// Catalog holds what files can name, for agents whose value is a T. A registered entry
// shadows a built-in one of the same name, so new built-ins never break a file. A
// registration error is reported by every load. Once it is filled, a catalog
// is safe for concurrent use.
type Catalog[T any] struct{ catalog *registry.Catalog }

// NewCatalog returns a catalog of the built-in nodes.
func NewCatalog[T any]() *Catalog[T] { return &Catalog[T]{registry.NewCatalog(newValueType[T]())} }

// ReadCatalog reads what [Catalog.Export] wrote. The entries are stubs, as those
// of [Loader.Stub] are, but files are checked against their parameters and types.
func ReadCatalog[T any](r io.Reader) (*Catalog[T], error) {
	catalog, err := schema.ReadCatalog(newValueType[T](), r)
	if err != nil {
		return nil, err
	}
	return &Catalog[T]{catalog}, nil
}

func newValueType[T any]() registry.ValueType {
	return registry.ValueType{Type: reflect.TypeFor[T](), Compile: func(root core.Behavior[ext.Value]) (*runloop.Brain, error) {
		brain, err := agent.Compile(ext.Typed[T](root))
		return (*runloop.Brain)(brain), err
	}}
}

// forType returns the erased catalog, for registering a function of T.
func (c *Catalog[T]) forType() *registry.Catalog {
	return c.catalog.CheckValueType(reflect.TypeFor[T]())
}

// Load is [Loader.Load] with no other settings than the catalog.
func (c *Catalog[T]) Load(fsys fs.FS, name string) (*File[T], error) {
	return Loader[T]{Catalog: c}.Load(fsys, name)
}

// Entries returns all entries, in the order in which they were registered.
func (c *Catalog[T]) Entries() []Entry { return c.catalog.Entries() }

// Node returns the entry of a node, and false if there is none of that name.
func (c *Catalog[T]) Node(name string) (Entry, bool) { return c.catalog.FindNode(name) }

// Export writes the registered entries as JSON, for tools that check, draw and play
// files without linking the host application. [ReadCatalog] reads that.
func (c *Catalog[T]) Export(w io.Writer) error { return schema.Export(c.catalog, w) }

// WriteSchema writes a JSON Schema (draft 7) of the brain files for this catalog,
// with which editors complete names, show help and mark unknown settings. Names of
// behaviors and expressions are checked only by loading.
func (c *Catalog[T]) WriteSchema(w io.Writer) error { return schema.WriteJSONSchema(c.catalog, w) }

// WriteReference writes a Markdown page on all that the files for this catalog can
// name, by category.
func (c *Catalog[T]) WriteReference(w io.Writer) error { return schema.WriteReference(c.catalog, w) }
