package outline

import (
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/values"
)

// formatAssignments returns the assignments that a node declares, such as
// "called = called + 1", or "" if it has none.
func formatAssignments(n *core.Node) string {
	var assignments []string
	for i, p := range n.Params {
		if p.Role != core.RoleAssignment {
			continue
		}
		key := p.Name
		if i > 0 && n.Params[i-1].Role == core.RoleOutput {
			key = strings.Trim(n.Params[i-1].Value, "{}")
		}
		assignments = append(assignments, key+" = "+values.Shorten(p.Value, values.Longest))
	}
	return Printable(strings.Join(assignments, ", "))
}

// isAssignmentPart reports whether the parameter at an index is the key or the value of an assignment.
func isAssignmentPart(params []core.Param, index int) bool {
	if params[index].Role == core.RoleOutput && index+1 < len(params) {
		index++
	}
	return params[index].Role == core.RoleAssignment
}
