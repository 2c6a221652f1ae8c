package keyinfo

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

type argumentKey struct{ node *engine.CompiledNode }

// ShowArgument makes known how to read what b's behavior was started with: a
// goal's argument or an option's target.
func ShowArgument(b *core.Builder, read func(*core.Context) any) {
	node := bridge.Compiled(b)
	node.Layout.Program.Exports[argumentKey{node}] = read
}

// Argument returns what a node was started with, or nil.
func Argument(c *core.Context, node *engine.CompiledNode) any {
	if read, ok := node.Layout.Program.Exports[argumentKey{node}].(func(*core.Context) any); ok {
		return read(c)
	}
	return nil
}

// ArgumentSlot returns the slot that holds what a node was started with, or nil.
// The argument is declared before the behavior is built, so it comes first.
func ArgumentSlot(node *engine.CompiledNode) *engine.Slot {
	if node.Layout.Program.Exports[argumentKey{node}] == nil || len(node.Slots) == 0 {
		return nil
	}
	return node.Slots[0]
}
