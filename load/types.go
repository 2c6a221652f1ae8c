package load

import (
	"io/fs"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Version is the newest version of the brain file format. Every release reads all earlier versions.
const Version = registry.Version

// Limits on one load, with all that it includes. Past one, loading stops immediately.
const (
	// MaxBytes is the size of the files.
	MaxBytes = syntax.MaxBytes
	// MaxFiles is their number.
	MaxFiles = check.MaxFiles
	// MaxItems is the number of list items and mapping entries in them. In YAML,
	// each of the characters -:? counts as one, each of [{, as two, and an alias as its target.
	MaxItems = syntax.MaxItems
	// MaxDepth is how deep lists, mappings and uses of named behaviors may nest.
	MaxDepth = syntax.MaxDepth
	// MaxNodes is the number of nodes, counting a named behavior each time that it
	// is used, and one more for every four values and operators of an expression.
	MaxNodes = check.MaxNodes
	// MaxErrors is the number of errors that are reported.
	MaxErrors = check.MaxErrors
)

// Entry describes something in a [Catalog]. Its fields are Name, Role, Category, Sentence,
// Params, Type (of a sense or of an event's payload), Instant and BuiltIn.
//
// In(category) sets its category. Says(sentence) sets the description template that diagrams
// show, such as "Chase {target} at {speed}", in which each name in braces must be one of its
// parameters. Both return the entry.
type Entry = registry.Entry

// Role says what an [Entry] is.
type Role = registry.Role

// The roles. A condition is also a node, and a name in expressions.
const (
	ActionRole    = registry.ActionRole
	ConditionRole = registry.ConditionRole
	GoalRole      = registry.GoalRole
	DecoratorRole = registry.DecoratorRole
	CompositeRole = registry.CompositeRole
	SenseRole     = registry.SenseRole
	// ValueRole is that of a name for a Go constant.
	ValueRole = registry.ValueRole
	EventRole = registry.EventRole
)

// Leaf is one use, in a file, of something that the host application provides. Type is its name in the
// catalog, Name the name that the file gives the node or else its Type, and Source its position.
// Role is empty for an unknown node that may be an action or a condition.
type Leaf = check.Leaf

// Constant is a number or a duration that a file offers for tuning. In a brain it
// is a blackboard key of the same name, which only the host application writes to.
//
// It has a Name, an About text and a Source. Value is the loaded value, and Min and Max are its bounds,
// in seconds if Duration is set. Drawn is set if each agent has a random value, Fixed if it cannot
// be changed for a live agent, and InList if the file has it in the list form of "constants".
type Constant = check.Constant

// Error is one error or warning in a file. It has a Source, a Message and the text of its Line, and
// prints as "file:line:column: message" above that line.
type Error = check.Error

// Errors is the error of a failed load. List has each [Error], sorted by position. Files has the
// files that were read or looked for, for watching them. Foreign is set if a node, sense, event or
// type resembles no known name, as when the files are for another catalog.
type Errors = check.Errors

// Value is a node of a YAML or JSON file with its aliases resolved. It has a Kind, a Source and its
// Syntax node. A scalar has a Text, and may be Quoted. Items has the items of a list, or the keys
// and values of a mapping alternating, which the methods Entries and Get read.
type Value = check.Value

// ValueKind says what a [Value] is.
type ValueKind = syntax.Kind

// The kinds of values. Numbers and booleans are scalars.
const (
	Null     = syntax.Null
	Scalar   = syntax.Scalar
	Sequence = syntax.Sequence
	Mapping  = syntax.Mapping
)

// ReadValues reads any YAML or JSON file as brain files are read, and passes its
// content to read. Its error is an [*Errors], which includes what read reports with errorf.
func ReadValues(fsys fs.FS, name string, read func(top *Value, errorf func(at core.Source, format string, args ...any))) error {
	return check.ReadValues(fsys, name, read)
}
