package check

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/syntax"
)

// The limits on one load that package syntax does not have. Package load documents them.
const (
	MaxFiles  = 1_000
	MaxNodes  = 200_000
	MaxErrors = 100
)

// ReportTooManyNodes reports that MaxNodes is exceeded.
func (f *File) ReportTooManyNodes(at core.Source) {
	f.Fatalf(at, "more than %d nodes, counting each use of a named behavior", MaxNodes)
}

// countNodes adds count nodes to the behavior that is being checked, and reports whether to continue.
func (f *File) countNodes(at core.Source, count int) bool {
	if f.nodeCount += count; f.nodeCount > MaxNodes {
		f.ReportTooManyNodes(at)
	}
	return !f.IsStopped
}

// Enter counts a node. If it returns true, call Leave after checking the node's children.
func (f *File) Enter(at core.Source) bool {
	if f.depth >= syntax.MaxDepth {
		f.Fatalf(at, "nodes are nested more than %d deep", syntax.MaxDepth)
	}
	if !f.countNodes(at, 1) {
		return false
	}
	f.depth++
	return true
}

// Leave ends what [File.Enter] began.
func (f *File) Leave() { f.depth-- }
