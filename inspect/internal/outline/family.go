package outline

import "github.com/wits-go/wits/core"

// Family is a group of categories that share a shape, an icon and a color.
type Family string

// The families.
const (
	Action    Family = "action"
	Condition Family = "condition"
	Sequence  Family = "sequence"
	Selector  Family = "selector"
	Parallel  Family = "parallel"
	Decorator Family = "decorator"
	Machine   Family = "state machine"
	State     Family = "state"
	Goal      Family = "goal"
	Think     Family = "think"
	Option    Family = "option"
	Score     Family = "input"
)

var families = map[core.Category]Family{
	core.CategoryAction: Action, core.CategoryCondition: Condition,
	core.CategorySequence: Sequence, core.CategorySelector: Selector, core.CategoryParallel: Parallel,
	core.CategoryComposite: Decorator, core.CategoryDecorator: Decorator, core.CategoryMachine: Machine,
	core.CategoryState: State, core.CategoryHistory: State, core.CategoryGlobalState: State,
	core.CategoryGoal: Goal, core.CategoryArbiter: Think, core.CategoryOption: Option, core.CategoryScore: Score,
}

// FamilyOf returns the family of a node's category. A hook, or a node whose category
// this release does not define, is a Decorator, or an Action if it has no children.
func FamilyOf(n *core.Node) Family {
	switch family, isKnown := families[n.Category]; {
	case isKnown:
		return family
	case len(n.Children) > 0:
		return Decorator
	}
	return Action
}

// Colors returns the family's fill and outline on a white page.
func (f Family) Colors() (fill, line string) {
	switch f {
	case Action:
		return "#ffffff", "#64748b"
	case Condition:
		return "#fffbeb", "#b45309"
	case Machine, State:
		return "#f0f9ff", "#0369a1"
	case Goal:
		return "#f0fdfa", "#0f766e"
	case Think, Option, Score:
		return "#faf5ff", "#7e22ce"
	}
	return "#f1f5f9", "#475569"
}
