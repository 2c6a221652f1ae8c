package registry

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

// newNode declares a built-in node. Package compile has a build function of the same name.
func newNode(group, name, sentence string, params ...Parameter) *Definition {
	d := NewDefinition(name, "", params...)
	d.Category, d.Sentence, d.BuiltIn = group, sentence, true
	return d
}

// newPart declares a mapping that is no node. A value that is no mapping is its first parameter.
func newPart(name, sentence string, params ...Parameter) *Definition {
	d := NewDefinition(name, PartRole, params...)
	d.Sentence, d.BuiltIn = sentence, true
	return d
}

func (d *Definition) withRole(role Role) *Definition {
	d.Role, d.NodeCategory = role, categoryByRole[role]
	return d
}

func (d *Definition) withCategory(category core.Category) *Definition {
	d.NodeCategory = category
	return d
}
func (d *Definition) withFlags(flags core.Flags) *Definition { d.Flags |= flags; return d }
func (d *Definition) withTraits(traits Traits) *Definition   { d.Traits |= traits; return d }

// Parts has all parts, in the order of the node reference.
var Parts = []*Definition{
	FilePart, IncludePart, KeyPart, ConstantPart, BehaviorPart, weightedPart, statePart, transitionPart,
	stepPart, progressPart, reactionPart, orderPart, optionPart, NeedPart, ConsiderationsPart, InputPart,
}

// The definitions of what a file has in the position of a node, but no catalog has.
var (
	// Unknown is a node that is replaced or stubbed.
	Unknown = NewDefinition("unknown", ActionRole, doParam.optional().timed(TickOnAnyEvent)).withTraits(Stub).withCategory(0)
	// Invalid is a node with an error that has been reported.
	Invalid = NewDefinition("invalid", ConditionRole).withCategory(0)
)

var (
	doParam        = newSetting("do", OneNode, "The node to run. A list is a sequence.").required()
	conditionParam = newGuard("condition", "").required()
	aboutParam     = newSetting("about", FormName, "A description for readers.")
)

// The parts that declare the names of a file. The checker reads their arguments itself.
var (
	FilePart = newPart("file", "The top of a brain file.",
		newTyped("wits", Fixed, expression.Integer, "", "The version of the format: 1."),
		newSetting("$schema", FormName, "Where an editor finds the JSON Schema."),
		aboutParam,
		newSetting("main", FormName, "The behavior that an agent runs. The default is the first."),
		newPartParam("include", IncludePart, "Other files, whose behaviors, keys, constants and events become known.").list(),
		newSetting("events", "event declaration", "Events that the catalog does not have: a name, or name: type for one with a payload.").list(),
		newPartParam("constants", ConstantPart, "Numbers and durations for tuning.").mapping(KindName),
		newSetting("personalities", "personality", "Named sets of values for the constants.").mapping(KindName),
		newKeysParam("keys", "The agent's blackboard."),
		newSetting("behaviors", "behavior", "Nodes by name. Each can be used as a node in the others.").mapping(KindName))

	IncludePart = newPart("include", "A file to include: a brain file, or one of another format.",
		newSetting("file", FormName, "Its path, relative to the including file.").required(),
		newSetting("as", FormName, "A name for its main behavior."))

	KeyPart = newPart("key declaration", "A blackboard key. For short, give only its type, or a default that is a number, a duration or a boolean.",
		newSetting("type", FormName, "number, integer, boolean, text, duration, vector, a registered type, or \"list of\" one."),
		newSetting("default", Fixed, "Its value until it is set. Without one it is unset."),
		newSetting("notify", FormEvent, "An event that the agent is sent when the value changes."),
		newFlag("shared", "A team can hold the key for its members."),
		newFlag("external", "The host application writes it, so a file that only reads it gets no warning."),
		aboutParam)

	ConstantPart = newPart("constant", "A value for tuning. For short, give only the value.",
		newSetting("value", Fixed, "A number or a duration."),
		newSetting("min", Fixed, "The lower bound for tuning and for a random draw."),
		newSetting("max", Fixed, "The upper bound for tuning and for a random draw."),
		newSetting("between", Fixed, "Two values instead of one: each agent has its own between them, drawn from its seed.").list(),
		aboutParam)

	BehaviorPart = newPart("behavior with parameters", "A named behavior that is used as a node with parameters.",
		newKeysParam("parameters", "Keys that each use gives a literal, a key or an expression for.").required(), doParam)
)

func newKeysParam(name, help string) Param {
	return newPartParam(name, KeyPart, help).as(KindKeyDeclaration).mapping(KindName)
}
