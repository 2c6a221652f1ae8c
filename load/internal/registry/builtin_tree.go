package registry

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

var (
	childrenParam = newSetting("children", ManyNodes, "").required()
	weightedPart  = newPart("weighted child", "A child of a weighted selector.", doParam,
		newTyped("weight", Input, expression.Number, "1", "Its probability, in proportion to the others. At 0 it is never tried."))
)

func newComposite(name string, category core.Category, sentence string, params ...Parameter) *Definition {
	return newNode("Composites", name, sentence, params...).withRole(CompositeRole).withCategory(category)
}

// Sequence is also the definition of a list in the position of one node.
var Sequence = newComposite("sequence", core.CategorySequence,
	"Runs its children in order. Fails when one fails, and succeeds when all have. Resumes at the running child.", childrenParam).withTraits(Sequential)

var composites = []*Definition{
	Sequence,
	newComposite("selector", core.CategorySelector,
		"Tries its children in order. Succeeds when one succeeds, and fails when all have failed. Resumes at the running child.", childrenParam).
		withTraits(Sequential),
	newComposite("reactive sequence", core.CategorySequence,
		"A sequence that runs the children before the running one again on every tick, and aborts that if one of them no longer succeeds.", childrenParam).
		withFlags(core.FlagReactive).withTraits(Sequential | LongRunning),
	newComposite("reactive selector", core.CategorySelector,
		"A selector that tries the children before the running one again on every tick, and aborts that if one of them no longer fails.", childrenParam).
		withFlags(core.FlagReactive).withTraits(Sequential | LongRunning),
	newComposite("random selector", core.CategorySelector, "A selector that tries its children in a new random order each time.", childrenParam),
	newComposite("shuffled sequence", core.CategorySequence, "A sequence that runs its children in a new random order each time.", childrenParam),
	newComposite("race", core.CategoryParallel, "Ticks all its children, and finishes as soon as one does, with its result.", childrenParam),
	newComposite("weighted selector", core.CategorySelector, "A random selector that draws each child by its weight.",
		newPartParam("children", weightedPart, "").list().required()).withTraits(ReadsOnTick),
	newComposite("parallel", core.CategoryParallel,
		"Ticks all its children that have not finished. Succeeds or fails when enough of them have, and aborts the rest.", childrenParam,
		newTyped("successes", Fixed, expression.Integer, "", "How many must succeed. The default is all.").optional(),
		newTyped("failures", Fixed, expression.Integer, "1", "How many must fail.")),
	newComposite("simple parallel", core.CategoryParallel, "Runs the main child and returns its result, and meanwhile repeats the background.",
		newChild("main"), newChild("background"), newFlag("let finish", "When the main child ends, the background's current run may finish.")),
	newComposite("finally", core.CategoryComposite,
		"Runs its child and then the cleanup, and returns the child's result. Whatever preempts it waits for the cleanup.",
		newChild("cleanup").timed(TickOnAnyEvent), doParam),
	newComposite("choose", core.CategoryComposite,
		"Runs the behavior whose name is in a key when it starts, in memory that it releases afterwards. Fails for any other name.",
		newTyped("key", Output, expression.Text, "", "The key that holds the name.").as(KindSelectorKey),
		newSetting("among", FormName, "The behaviors that it may name.").as(KindBehaviorName).list().required()),
}

func newDecorator(name, sentence string, params ...Parameter) *Definition {
	return newNode("Decorators", name, sentence, params...)
}

var durationParam = newTyped("duration", Input, expression.Duration, "", "")

var decorators = []*Definition{
	newDecorator("invert", "Swaps its child's success and failure.", doParam),
	newDecorator("repeat until failure", "Repeats its child, and succeeds when that fails.", doParam).withFlags(core.FlagRepeats).withTraits(LongRunning),
	newDecorator("uninterruptible", "Runs its child while guards, machines and arbiters above it wait.", doParam),
	newDecorator("resumable", "Suspends its child when it is aborted, and continues from there the next time.", doParam),
	newDecorator("lazy", "Its child takes none of an agent's memory until it first runs.", doParam),
	newDecorator("transient", "Its child takes an agent's memory only while it runs.", doParam),
	newDecorator("succeed", "Succeeds when its child finishes, or immediately if it has none.", doParam.optional()),
	newDecorator("fail", "Fails when its child finishes, or immediately if it has none.", doParam.optional()),
	newDecorator("repeat",
		"Runs its child again and again, whatever its results. A run that a timer or an event ends is followed without delay, and any other in the next tick.", doParam,
		newTyped("times", Input, expression.Integer, "", "Succeeds after this many successes, and fails when the child does.").optional().terminating()).
		withFlags(core.FlagRepeats | core.FlagNeverFinishes).withTraits(ReadsOnTick | LongRunning),
	newDecorator("retry", "Succeeds as soon as its child does, and fails when that has failed so many times.",
		newTyped("attempts", Input, expression.Integer, "", ""), doParam).withFlags(core.FlagRepeats).withTraits(ReadsOnTick),
	newDecorator("limit", "Lets its child start so many times in the agent's lifetime, and fails from then on.",
		newTyped("runs", Input, expression.Integer, "", ""), doParam).withFlags(core.FlagLimits).withTraits(ReadsOnTick),
	newDecorator("timeout", "Aborts its child and fails if that has not finished in time.", durationParam, doParam).
		withFlags(core.FlagLimits).withTraits(ReadsOnTick),
	newDecorator("delay", "Waits, and then runs its child.", durationParam, doParam).withFlags(core.FlagWaits).withTraits(ReadsOnTick | LongRunning),
	newDecorator("cooldown", "Fails for a time after its child has succeeded or been aborted.", durationParam, doParam).withFlags(core.FlagLimits),
	newDecorator("start if", "Fails unless the condition holds, and then lets its child run to the end.", conditionParam, doParam).withTraits(ReadsOnTick),
	newDecorator("while", "Checks the condition on every tick. When it does not hold, aborts its child and fails.", conditionParam, doParam).
		withFlags(core.FlagReactive).withTraits(ReadsOnTick),
	newDecorator("observe", "A guard whose condition is checked again only when a key that it uses has changed.", conditionParam,
		newChoice("aborts", "Its own child when the condition stops holding, a later child of the selector above when it comes to hold, or both.",
			"self", "lower priority", "both").required(), doParam).withFlags(core.FlagReactive).withTraits(ReadsOnTick),
	newDecorator("service", "Runs its child, and does the actions before its first tick and then at each interval.",
		newSetting("actions", FormActions, "").required(), newTyped("every", Input, expression.Duration, "", ""),
		newTyped("jitter", Fixed, expression.Duration, "0s", "The maximum random change of each interval."), doParam).withTraits(ReadsOnTick),
	newDecorator("local", "Declares keys for one run of its child.", newKeysParam("keys", "").required(), doParam.scoped()),
}

func newLeafNode(name, sentence string, params ...Parameter) *Definition {
	return newNode("Leaves", name, sentence, params...)
}

var eventParam = newSetting("event", FormEvent, "").required()

var leaves = []*Definition{
	newLeafNode("if", "Succeeds if the condition holds, and fails otherwise.", conditionParam).withCategory(core.CategoryCondition).withTraits(ReadsOnTick),
	newLeafNode("wait", "Runs for a time, and then succeeds.", durationParam).withFlags(core.FlagWaits).withTraits(LongRunning),
	newLeafNode("idle", "Does nothing, and never finishes.").withFlags(core.FlagWaits | core.FlagNeverFinishes).withTraits(LongRunning),
	newLeafNode("wait for", "Runs until the event arrives, consumes it, and succeeds in its next tick.", eventParam,
		newSetting("into", Output, "A key for the event's payload.").withPayloadType()).withFlags(core.FlagWaits).withTraits(LongRunning | ConsumesEvents),
	newLeafNode("send", "Sends an event to its own agent, and succeeds. Fails if the mailbox is full or the payload needs an unset key.", eventParam,
		newSetting("with", Input, "The payload.").withPayloadType()).withTraits(ReadsOnTick | SendsEvents),
	newLeafNode("set", "Sets keys, in order, and succeeds. Stops and fails at a value that needs an unset key.",
		newSetting("values", Input, "A value for each key.").mapping(KindOutput).ordered("the order of the assignments").required()).withTraits(ReadsOnTick),
	newLeafNode("unset", "Leaves keys without a value, and succeeds.", newSetting("keys", Output, "").list().required()),
}
