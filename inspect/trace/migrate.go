package trace

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
)

// This file is the migration for a brain description that has no declarations section. It
// infers them from the text that the first release stored, so its tables never change.

type declaration struct {
	category core.Category
	flags    core.Flags
}

var storedKinds = map[string]declaration{
	"condition":      {category: core.CategoryCondition},
	"compare":        {core.CategoryCondition, core.FlagGeneratedName},
	"within":         {category: core.CategoryCondition},
	"deadline":       {category: core.CategoryCondition},
	"progress":       {category: core.CategoryCondition},
	"state machine":  {category: core.CategoryMachine},
	"state":          {category: core.CategoryState},
	"parallel state": {core.CategoryState, core.FlagParallel},
	"final state":    {core.CategoryState, core.FlagFinal},
	"history":        {category: core.CategoryHistory},
	"global state":   {category: core.CategoryGlobalState},
	"service work":   {category: core.CategoryHook},
	"goal sequence":  {core.CategoryGoal, core.FlagSequential},
	"think":          {category: core.CategoryArbiter},
	"option":         {category: core.CategoryOption},
	"input":          {category: core.CategoryScore},
	"consideration":  {category: core.CategoryScore},
	"considerations": {category: core.CategoryScore},
	"need":           {category: core.CategoryScore},
	"compensation":   {core.CategoryScore, core.FlagDerived},
}

// storedVerbs has flags by the first word of a kind.
var storedVerbs = map[string]core.Flags{
	"repeat": core.FlagRepeats, "retry": core.FlagRepeats,
	"timeout": core.FlagLimits, "cooldown": core.FlagLimits, "limit": core.FlagLimits,
}

// storedRoles has the roles of parameters by the node's category and their name.
var storedRoles = map[core.Category]map[string]core.ParamRole{
	core.CategoryHistory: {"depth": core.RoleVariant},
	core.CategoryOption:  {"rank": core.RoleRank, "value": core.RoleScore},
	core.CategoryScore:   {"value": core.RoleScore, "curve": core.RoleCurve, "low": core.RoleLow, "high": core.RoleHigh},
}

// storedTriggers has causes by a trigger's text without its modifiers.
var storedTriggers = map[string]core.Cause{
	"initial": core.CauseInitial, "when": core.CauseCondition, "always": core.CauseAlways,
	"success": core.CauseSuccess, "failure": core.CauseFailure, "done": core.CauseDone,
}

// migrateDeclarations sets the categories, flags, parameter roles, causes and links to
// actions. The types of parameters were not stored, and stay [core.TypeOther].
func migrateDeclarations(nodes []*core.Node) {
	for _, n := range nodes {
		verb, _, _ := strings.Cut(n.Kind, " ")
		n.Category, n.Flags = inferCategory(n), storedKinds[n.Kind].flags|storedVerbs[verb]
		for i, p := range n.Params {
			if n.Params[i].Role = storedRoles[n.Category][p.Name]; p.Name == "sentence" {
				n.Params[i].Role = core.RoleSentence
			}
		}
		if n.Kind == "set" {
			migrateAssignments(n)
		}
		for i, t := range n.Transitions {
			n.Transitions[i].Cause = inferCause(n, t.Trigger)
		}
	}
	for _, n := range nodes {
		linkActions(n)
	}
}

func inferCategory(n *core.Node) core.Category {
	switch stored, isKnown := storedKinds[n.Kind]; {
	case isKnown:
		return stored.category
	case strings.HasPrefix(n.Kind, "on "):
		return core.CategoryHook
	case strings.HasPrefix(n.Kind, "goal"):
		return core.CategoryGoal
	case strings.Contains(n.Kind, "sequence"):
		return core.CategorySequence
	case strings.Contains(n.Kind, "selector") || strings.Contains(n.Kind, "fallback"):
		return core.CategorySelector
	case strings.Contains(n.Kind, "parallel"):
		return core.CategoryParallel
	case len(n.Children) > 0:
		return core.CategoryDecorator
	}
	return core.CategoryAction
}

func inferCause(n *core.Node, trigger string) core.Cause {
	trigger, _, _ = strings.Cut(trigger, " (")
	switch cause, isKnown := storedTriggers[trigger]; {
	case isKnown:
		return cause
	case n.Category == core.CategoryHistory:
		return core.CauseInitial
	case strings.HasPrefix(trigger, "after "):
		return core.CauseTimeout
	}
	return core.CauseEvent
}

// migrateAssignments handles both forms of a set node: bt.Set stored a key and
// a value, and a brain file one parameter for each key.
func migrateAssignments(n *core.Node) {
	var keys []string
	for i, p := range n.Params {
		n.Params[i].Role, keys = core.RoleAssignment, append(keys, "{"+p.Name+"}")
	}
	if slices.Equal(keys, []string{"{key}", "{to}"}) && strings.HasPrefix(n.Params[0].Value, "{") {
		n.Params[0].Role, keys = core.RoleOutput, []string{n.Params[0].Value}
	}
	if n.Name == "set "+strings.Join(keys, ", ") {
		n.Flags |= core.FlagGeneratedName
	}
}

// linkActions sets the Actions of n's transitions. The children of n are the guard and the
// actions of each transition in turn, and the sentence of the actions is their transition's text.
func linkActions(n *core.Node) {
	if n.Transitions == nil {
		return
	}
	indexByGuard := map[*core.Node]int{}
	for i, t := range n.Transitions {
		indexByGuard[t.Guard] = i
	}
	next := 0
	for _, child := range n.Children {
		if i, isGuard := indexByGuard[child]; isGuard {
			next = i
		} else if sentence, ok := child.FindParam(core.RoleSentence); ok && child.Kind == "on transition" {
			for next < len(n.Transitions) && !describesTransition(sentence.Value, n.Transitions[next]) {
				next++
			}
			if next < len(n.Transitions) {
				n.Transitions[next].Actions = child
				next++
			}
		}
	}
}

// describesTransition reports whether a sentence is "trigger [guard] → target, target". It
// does not build that text, whose length a forged trace can make quadratic in its size.
func describesTransition(sentence string, t core.Transition) bool {
	parts, separator := []string{t.Trigger}, " → "
	if t.Guard != nil {
		parts = append(parts, " [", t.Guard.String(), "]")
	}
	for _, target := range t.Targets {
		parts, separator = append(parts, separator, target.String()), ", "
	}
	for _, part := range parts {
		var hasPrefix bool
		if sentence, hasPrefix = strings.CutPrefix(sentence, part); !hasPrefix {
			return false
		}
	}
	return sentence == ""
}
