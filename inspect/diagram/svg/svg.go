// Package svg draws any brain as a picture: trees grow to the right, and each
// state is a box around what it runs.
//
// It contains Graphviz, as WebAssembly, which a program that imports it loads as
// it starts. Nothing has to be installed.
package svg

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/drawing"
)

// Render returns an SVG file that shows the node and all below it. The
// transitions among more than 60 sibling states, or more than 150 of them, are
// listed in the states instead of being drawn.
func Render(root *core.Node) ([]byte, error) { return drawing.Draw(root, drawing.Options{}) }
