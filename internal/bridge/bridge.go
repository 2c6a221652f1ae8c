// Package bridge converts between the public types of package core and the engine's
// types that they are defined as. Each conversion is free.
package bridge

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// Compiled returns the node that b builds.
func Compiled(b *core.Builder) *engine.CompiledNode { return (*engine.NodeBuilder)(b).Node() }

// Frame returns c as a frame.
func Frame(c *core.Context) *engine.Frame { return (*engine.Frame)(c) }

// Header returns the header of the agent that c belongs to.
func Header(c *core.Context) *engine.AgentHeader { return Frame(c).Header() }

// Node returns the description of a compiled node, or nil for the agent's own node.
func Node(compiled *engine.CompiledNode) *core.Node {
	node, _ := compiled.Description.(*core.Node)
	return node
}
