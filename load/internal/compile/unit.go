package compile

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/check"
)

// Format reads the files of another tool.
type Format struct {
	Recognizes func(name string, data []byte) bool
	Read       func(*Unit)
}

// Unit is load.Unit with its type parameter erased. A format builds behaviors while it
// reads, so each of its uses of a node is compiled as soon as it is checked.
type Unit struct {
	Checked *check.Unit
	// compiler is a *compiler. See registry.Catalog for why it is hidden.
	compiler any
}

func (c *compiler) adaptRead(read func(*Unit)) func(*check.Unit) {
	return func(u *check.Unit) { read(&Unit{u, c}) }
}

// Open reads another file, and passes it to read.
func (u *Unit) Open(at core.Source, file string, read func(*Unit)) {
	u.Checked.Open(at, file, u.compiler.(*compiler).adaptRead(read))
}

// Node checks and builds one use of a node.
func (u *Unit) Node(use check.Use) core.Behavior[ext.Value] {
	return u.compiler.(*compiler).compileNode(u.Checked.Scope().CheckUse(use))
}

// Replacement returns what replaces an unknown node, or nil.
func (u *Unit) Replacement(leaf check.Leaf, children []behavior) core.Behavior[ext.Value] {
	scope := u.Checked.Scope()
	if n := scope.CheckReplacement(leaf, children...); n != nil {
		return u.compiler.(*compiler).compileNode(n)
	}
	if len(children) == 0 {
		scope.NoteUnknownNode(leaf.Type)
	}
	return nil
}
