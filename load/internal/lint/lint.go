// Package lint warns of valid brain files that probably do not do what their authors
// meant. It works on the checked description, and switches on declarations only.
package lint

import (
	"github.com/wits-go/wits/load/internal/check"
)

// Check adds warnings to a file that has no errors.
func Check(file *check.File) {
	l := &linter{file: file, summaries: map[*check.Behavior]summary{}, stubArguments: map[string]bool{}}
	for _, behavior := range file.Behaviors {
		l.visitBehavior(behavior)
	}
	l.warnOfUnwrittenKeys()
}

type linter struct {
	file      *check.File
	summaries map[*check.Behavior]summary
	// stubArguments has the scalars that are given to unknown nodes, any of which may name an output key.
	stubArguments map[string]bool
}

// visitBehavior visits a named behavior once, however often it is used.
func (l *linter) visitBehavior(behavior *check.Behavior) summary {
	s, isVisited := l.summaries[behavior]
	if !isVisited && behavior.Body != nil {
		s = l.visitNode(behavior.Body)
		l.summaries[behavior] = s
	}
	return s
}
