package runloop

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// declareDefaults completes the descriptions of a program's nodes, as
// [core.Category] and [core.RoleSentence] specify.
func declareDefaults(program *engine.Program) {
	for _, compiled := range program.Nodes[rootIndex:] {
		node := bridge.Node(compiled)
		if node.Category == 0 {
			node.Category = inferCategory(program, node)
		}
		for i, param := range node.Params {
			if param.Role == core.RoleSetting && param.Name == "sentence" {
				node.Params[i].Role = core.RoleSentence
			}
		}
	}
}

func inferCategory(program *engine.Program, node *core.Node) core.Category {
	behaviorCount := 0
	for _, child := range node.Children {
		switch child.Category {
		case core.CategoryState:
			return core.CategoryMachine
		case core.CategoryCondition, core.CategoryScore, core.CategoryHook:
			if program.Nodes[child.Index].Logic == nil {
				continue // It is evaluated, and not run in a lane.
			}
		}
		behaviorCount++
	}
	switch {
	case len(node.Children) == 0:
		return core.CategoryAction
	case behaviorCount > 1:
		return core.CategoryComposite
	}
	return core.CategoryDecorator
}
