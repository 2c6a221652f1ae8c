package registry

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

var (
	stepPart = newPart("plan step", "A subgoal that a plan may need. For short, give only its name.",
		newSetting("add", OneNode, "The subgoal.").required(), newGuard("if", "It is left out unless this holds when the goal plans."))

	progressPart = newPart("progress", "A check that a goal is not stuck. If it is, the attempt fails.",
		newTyped("remaining", Input, expression.Number, "", "What remains to be done, such as the distance to go."),
		newTyped("by", Fixed, expression.Number, "0", "It must fall by more than this."),
		newTyped("every", Fixed, expression.Duration, "", ""))

	reactionPart = newPart("reaction", "What a goal does on an event. For short, give only the result.",
		newChoice("then", "The goal's result. Without it, the goal continues.", "success", "failure").terminating(),
		newSetting("do", FormActions, "Actions."))

	orderPart = newPart("order", "A goal that an event orders. For short, give only its name.", doParam.scoped(),
		newChoice("when", "Ahead of the other orders, which wait; behind them (the default); or instead of them.", "now", "later", "instead"),
		newSetting("into", FormName, "A name for the event's payload, in the goal.").as(KindPayloadVariable),
		newFlag("unique", "It is ignored while an earlier one of its kind is on the agenda."))

	goalNameParam = newSetting("name", FormName, "").required()
	iterableParam = newSetting("in", Input, "A list: a sense, a key, or literals.").as(KindIterable)
)

// goalParams is what all goals have.
var goalParams = []Parameter{
	newTyped("replans", Fixed, expression.Integer, "0", "How often it may restart after a failure."),
	newSetting("replan on", FormEvent, "Events that make it restart.").list(),
	newTyped("deadline", Input, expression.Duration, "", "It fails if it takes longer.").optional(),
	newGuard("while", "It fails when this does not hold."),
	newPartParam("progress", progressPart, ""),
	newPartParam("on", reactionPart, "Reactions by event, for those that no subgoal consumes.").mapping(KindEvent),
	newSetting("on activate", FormActions, "Actions for before its first tick.").timed(OnAnyEvent),
	newSetting("on terminate", FormActions, "Actions for when it stops, whatever the reason.").timed(OnAnyEvent),
	newSetting("on suspend", FormActions, "Actions for when it is suspended.").timed(OnAnyEvent),
	newSetting("on resume", FormActions, "Actions for when it is resumed.").timed(OnAnyEvent),
}

func newGoal(name, sentence string, params ...Parameter) *Definition {
	return newNode("Goals", name, sentence, slices.Concat(params, goalParams)...).withRole(GoalRole).withTraits(ReadsOnTick | ConsumesEvents)
}

func newItemParam(name string) Param {
	return newSetting(name, FormName, "A name for the item.").as(KindItemVariable)
}

var goalNodes = []*Definition{
	newGoal("goal", "Pursues its steps in order. Fails when one fails, unless it replans, and succeeds when all have succeeded.",
		goalNameParam, newSetting("steps", ManyNodes, "").required()).withFlags(core.FlagSequential).withTraits(Sequential),
	newGoal("plan", "A goal that decides which of its steps it needs when it starts, and each time that it replans.",
		goalNameParam, newPartParam("steps", stepPart, "").list().required()).withTraits(Sequential),
	newGoal("for each", "A goal that pursues one subgoal for each item of a list, in order.",
		newItemParam("item").required(), iterableParam.required(), doParam.scoped()),
	newGoal("agenda", "Pursues the orders that it is sent, and its routine while there are none.",
		goalNameParam, newChild("routine"), newPartParam("orders", orderPart, "Orders by event.").mapping(KindEvent).required()).
		withFlags(core.FlagWaits).withTraits(LongRunning),
}
