package registry

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

var transitionPart = newPart("transition", "A way out of a state. For short, give only the target. Of a list of transitions, the first whose guard holds is taken.",
	newSetting("to", FormName, "The state to go to, or one in each of several regions. Without it, only the actions run. A machine without nested states also knows \"previous\".").
		as(KindStateName).list(),
	newGuard("if", "A guard."),
	newSetting("do", FormActions, "Actions, which run between the exits and the entries."),
	newFlag("internal", "A transition to states inside its own does not leave that."),
	newFlag("force", "It also leaves states that hold."),
	newChoice("keep", "Which of its events wait while a state holds. The default is all.", "all", "latest", "none"),
).withTraits(Alternatives)

// stateParams is what both states and machines have.
var stateParams = []Parameter{
	newSetting("do", OneNode, "What runs while it is active. If no transition takes the result, it starts again in the next tick."),
	newSetting("together", ManyNodes, "More nodes, which run concurrently. The state fails when one fails, and succeeds when all have."),
	newSetting("enter", FormActions, "Actions for when it is entered."),
	newSetting("update", FormActions, "Actions for each tick.").timed(OnTick),
	newSetting("exit", FormActions, "Actions for when it is left."),
	newPartParam("on", transitionPart, "Transitions by event: \"alarm\", \"alarm, noise\", \"door.*\" or \"*\".").
		multimap(KindEventPatterns).ordered("which transition is taken if an event matches several"),
	newPartParam("when", transitionPart, "Transitions by condition, which is polled once in each tick.").
		multimap(KindCondition).timed(OnTick).ordered("which transition is taken if several conditions hold"),
	// A hold can defer a timeout until an event, so its timing is not OnTick.
	newPartParam("after", transitionPart, "Transitions by the time for which it has been active.").
		multimap(KindDelay).ordered("which transition is taken if delays are equal"),
	newPartParam("always", transitionPart, "Transitions that are taken as soon as their guards allow.").list(),
	newPartParam("on success", transitionPart, "Transitions for when what it runs succeeds.").list(),
	newPartParam("on failure", transitionPart, "Transitions for when what it runs fails.").list(),
	newPartParam("on done", transitionPart, "Transitions for either result.").list(),
	newPartParam("initial", transitionPart, "The states inside it that it starts in."),
	newPartParam("history", transitionPart, "Names for the state inside it that was active last, each with where to go before there is one.").
		mapping(KindStateDeclaration),
	newPartParam("deep history", transitionPart, "Like history, for the states at all depths.").mapping(KindStateDeclaration),
	newGuard("hold until", "It is not left while this is false."),
	newSetting("defer", FormEvent, "Events to keep until other states are active.").as(KindEventPatterns).list(),
	newSetting("announce", FormEvent, "Events to send when final states finish it.").list(),
}

var statePart = func() *Definition {
	state := newPart("state", "")
	*state = *newPart(state.Name, "A state of a machine. For short, give only the name of what it runs, or a list.", slices.Concat(stateParams, []Parameter{
		newStatesParam(state, "The states inside it, of which one is active, at the start the first.").exclusive(),
		newPartParam("regions", state, "The states inside it, which are all active.").
			mapping(KindStateDeclaration).ordered("the order in which the regions run").exclusive(),
		newSetting("use", FormName, "A named machine, whose states are inside it.").as(KindMachineName).exclusive(),
		newChoice("final", "Entering it finishes its parent, with this result.", "success", "failure").exclusive().terminating(),
	})...)
	return state.withCategory(core.CategoryState)
}()

func newStatesParam(state *Definition, help string) Param {
	p := newPartParam("states", state, help).mapping(KindStateDeclaration)
	p.OrderDecides, p.OrderOverride = `the initial state, since there is no "initial"`, "initial"
	return p
}

var machines = []*Definition{
	newNode("Machines", "machine",
		"A state machine, which runs until it enters a final state. Its own transitions apply in any state, and what it runs itself runs beside every state.",
		append([]Parameter{newStatesParam(statePart, "It starts in the first.").required()}, stateParams...)...).
		withCategory(core.CategoryMachine).withFlags(core.FlagNeverFinishes).withTraits(LongRunning | SendsEvents | ConsumesEvents),
	newNode("Machines", "in state", "Holds while a state of the machine around it is active.", newTyped("state", Fixed, expression.Text, "", "")).
		withRole(ConditionRole),
}
