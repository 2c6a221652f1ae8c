package load

import (
	"io/fs"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/compile"
)

// Loader says how files are loaded. The zero value knows the built-in nodes.
type Loader[T any] struct {
	Catalog *Catalog[T]
	// Formats are asked in order whether a file is theirs. If none says so, it is a
	// brain file: JSON if its name ends in .json, and otherwise YAML.
	Formats []Format[T]
	// Main names the main behavior, overriding the file's choice.
	Main string
	// Personality names one of the file's, whose values become those of the constants.
	Personality string
	// Constants overrides constants, after Personality. Durations are in seconds.
	Constants map[string]float64
	// Freeze turns constants into literals, which are faster and take none of an
	// agent's memory, but cannot be changed for a live agent.
	Freeze bool
	// Strict also reports what a file may have but is of no use: the name of a payload
	// where its event is never the current one.
	Strict bool
	// Stub substitutes a stub for what is unknown, and lists it in [File.Stubbed]. An action
	// succeeds. A condition or a sense reads a key of its name, which starts as zero.
	Stub bool
	// Replace, if set, is called for each leaf that is not built in, and may return
	// another to replace it, or nil. For a condition it must be a [core.Condition].
	// Like the leaf, it fails while an input has no value; its success sets unset outputs to zero.
	// An unknown leaf that it replaces is no error, and is not listed as stubbed.
	Replace func(Leaf) core.Behavior[T]
	// Mock is like Replace, which is called first, but also receives the node's arguments, with defaults,
	// and is also called for decorators and composites, with their children. An unknown node that has
	// children needs Stub. The arguments of an unknown node are its settings, the first named "with".
	Mock func(Use[T]) core.Behavior[T]
}

// Load reads a file and all that it includes, which cannot be outside fsys, and
// checks all their behaviors. Its error is an [*Errors].
//
// An os.DirFS follows symbolic links out of its directory; the FS of an os.Root does not.
func (l Loader[T]) Load(fsys fs.FS, name string) (*File[T], error) {
	options := compile.Options{
		Check:     check.Options{Main: l.Main, Personality: l.Personality, Constants: l.Constants, Freeze: l.Freeze, Stub: l.Stub},
		ValueType: newValueType[T](), Strict: l.Strict,
	}
	if l.Catalog != nil {
		options.Check.Catalog = l.Catalog.catalog
	}
	for _, format := range l.Formats {
		options.Formats = append(options.Formats, compile.Format{Recognizes: format.Recognizes, Read: func(u *compile.Unit) { format.Read(newUnit[T](u)) }})
	}
	if l.Replace != nil || l.Mock != nil {
		options.Check.Replace, options.Check.ReplaceNeedsArgs = l.replace, l.Mock != nil
	}
	f, err := compile.Load(options, fsys, name)
	if err != nil {
		return nil, err
	}
	return &File[T]{f.Main, f.Behaviors, f.Files, f.Constants, f.Personalities, f.Events, f.Stubbed, f.Warnings, f}, nil
}

func (l Loader[T]) replace(use check.Use) core.Behavior[ext.Value] {
	var replacement core.Behavior[T]
	if l.Replace != nil && len(use.Children) == 0 {
		replacement = l.Replace(use.Leaf)
	}
	if replacement == nil && l.Mock != nil {
		node := Use[T]{Leaf: use.Leaf, Args: use.Args}
		for _, child := range use.Children {
			node.Children = append(node.Children, ext.Typed[T](child))
		}
		replacement = l.Mock(node)
	}
	return ext.Erase(replacement)
}
