package compile

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/erasure"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/lint"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/think"
)

// behavior is a definition with the type of the user's value erased.
type behavior = core.Behavior[ext.Value]

// Options is load.Loader with its type parameter erased.
type Options struct {
	// Check has the options of the checker. Its Catalog may be nil, and Load sets its Formats and CompileCall.
	Check check.Options
	// ValueType is the loader's. If that is ext.Value, the catalog's is used.
	ValueType registry.ValueType
	Formats   []Format
	Strict    bool
}

// compiler is the state of compiling one load.
type compiler struct {
	*check.File
	behaviors map[*check.Behavior]behavior
	// machines has the definition of each machine node, for the states that use it.
	machines map[*check.Node]machine.Def
	// targets has the targets of the transitions of the state at each position.
	targets map[core.Source][]*check.Value
}

// Load checks and compiles the file name and all that it includes.
func Load(options Options, fsys fs.FS, name string) (*File, error) {
	if options.Check.Catalog == nil {
		options.Check.Catalog = registry.NewCatalog(options.ValueType)
	}
	if erasure.IsErased(options.ValueType.Type) {
		options.ValueType = options.Check.Catalog.ValueType
	}
	c := &compiler{behaviors: map[*check.Behavior]behavior{}, machines: map[*check.Node]machine.Def{}, targets: map[core.Source][]*check.Value{}}
	options.Check.CompileCall = c.compileCall
	for _, format := range options.Formats {
		options.Check.Formats = append(options.Check.Formats, check.Format{Recognizes: format.Recognizes, Read: c.adaptRead(format.Read)})
	}
	checked, name := check.NewFile(options.Check), path.Clean(name)
	c.File = checked
	if checked.Read(fsys, name); checked.IsAbandoned || checked.IsStopped {
		return nil, checked.Err()
	}
	file := c.compileFile(name)
	c.compileBrains(file, options.ValueType)
	if options.Strict {
		checked.CheckPayloads()
	}
	if err := checked.Err(); err != nil {
		return nil, err
	}
	lint.Check(checked)
	file.Warnings = checked.Warnings()
	return file, nil
}

// compileFile builds all named behaviors.
func (c *compiler) compileFile(name string) *File {
	for i := 0; i < len(c.Behaviors); i++ { //nolint:intrange // An import can define more.
		c.compileBehavior(c.Behaviors[i], c.Behaviors[i].Source)
	}
	// Build functions may have declared more keys, so these are read only now.
	f := &File{
		Main: c.Options.Main, Files: c.Paths, Events: slices.Sorted(maps.Keys(c.Events)), Stubbed: c.Stubbed,
		name: name, catalog: c.Options.Catalog, events: c.Events, keys: c.OfferedKeys,
		behaviors: map[string]behavior{}, constants: map[string]*check.Constant{}, personalities: map[string]map[string]float64{},
	}
	shared := root{valueType: f.catalog.ValueType.Type}
	for _, key := range c.Keys {
		if f.keys[key.Name] = key.Term; key.Constant != nil {
			f.constants[key.Name], f.Constants = key.Constant, append(f.Constants, *key.Constant)
		}
		switch {
		case key.Constant == nil:
			shared.keys = append(shared.keys, declareKey(key))
		case !c.Options.Freeze || key.Constant.Drawn:
			shared.keys, shared.constants = append(shared.keys, declareConstant(key)), append(shared.constants, key.Constant)
		}
	}
	for _, p := range c.Personalities {
		f.personalities[p.Name], f.Personalities = p.Values, append(f.Personalities, p.Name)
	}
	for _, b := range c.Behaviors {
		// With no caller, its parameters have their defaults or are unset.
		shared.behavior = withLocals(c.compileBehavior(b, b.Source), mapSlice(b.Keys, declareKey))
		f.behaviors[b.Name], f.Behaviors = new(shared), append(f.Behaviors, b.Name)
	}
	return f
}

// compileBrains compiles the main behavior, and for their errors those that no other uses.
func (c *compiler) compileBrains(f *File, valueType registry.ValueType) {
	hasEarlierErrors, nodeCount := c.HasErrors(), 0
	for _, b := range c.CountRoots() {
		if c.IsStopped {
			return
		}
		brain, err := valueType.Compile(counted{f.behaviors[b.Name], &nodeCount})
		if b.Name == f.Main {
			f.brain = brain
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			for _, err := range joined.Unwrap() {
				c.reportCompileError(b.Source, err, hasEarlierErrors)
			}
		}
		if nodeCount > 2*check.MaxNodes { // A format need not count its nodes.
			c.ReportTooManyNodes(b.Source)
		}
	}
}

// reportCompileError reports an error of agent.Compile, unless it may follow from an earlier one.
func (c *compiler) reportCompileError(at core.Source, err error, hasEarlierErrors bool) {
	if e, ok := errors.AsType[*core.Error](err); ok {
		err = e.Err
		for n := e.Node; n != nil; n = n.Parent {
			if c.Sources[n.Source.File] != nil {
				at = n.Source
				break
			}
		}
	}
	if hasEarlierErrors && (c.IsSuppressed(at) || errors.Is(err, machine.ErrUnreachable)) {
		return
	}
	if unknown, ok := errors.AsType[*machine.UnknownStateError](err); ok {
		if i := slices.IndexFunc(c.targets[at], func(target *check.Value) bool { return target.Text == unknown.Name }); i >= 0 {
			at = c.targets[at][i].Source
		}
	}
	c.Errorf(at, "%v", err)
}

// counted adds the number of nodes in the brain to a total.
type counted struct {
	behavior behavior
	total    *int
}

func (c counted) Build(b *core.Builder) core.Logic[ext.Value] {
	defer func() { *c.total += len(bridge.Compiled(b).Layout.Program.Nodes) }()
	return core.Build(b, c.behavior)
}

// root is a named behavior with the keys of its file.
type root struct {
	behavior  behavior
	valueType reflect.Type
	keys      []blackboard.Entry
	constants []*check.Constant // those among the keys
}

// loaderDirectory has the source of package load and its subpackages.
var loaderDirectory = path.Join(core.NewLabel("", "").Source.File, "../../..") + "/"

func (r *root) Build(b *core.Builder) core.Logic[ext.Value] {
	bridge.Compiled(b).CheckValueType(r.valueType)
	behavior := r.behavior
	if len(r.keys) > 0 {
		behavior = blackboard.With(behavior, r.keys...)
	}
	for _, c := range r.constants { // Tools such as the inspector get the rules of File.Tune.
		keyinfo.RestrictKey(bridge.Compiled(b).Layout.Program, c.Name, func(value any) error { return checkTuning(c, check.ToFloat(value)) })
	}
	logic := core.Build(b, behavior)
	// The nodes that builders add by themselves get the position of their parents.
	for n := range b.Node().All() {
		isInternal := n.Source.Column == 0 && strings.HasPrefix(n.Source.File, loaderDirectory) && !strings.HasSuffix(n.Source.File, "_test.go")
		if (isInternal || n.Source.File == "") && n.Parent != nil {
			n.Source = n.Parent.Source
		}
	}
	return logic
}

func declareKey(key *check.Key) blackboard.Entry {
	return key.Term.Type().Declare(key.Name, key.Settings)
}

func declareConstant(key *check.Key) blackboard.Entry {
	switch low, high := check.DrawRange(key.Constant); {
	case !key.Constant.Drawn:
		return declareKey(key)
	case key.Constant.Duration:
		return blackboard.NewKey[time.Duration](key.Name).Drawn(func(r *core.Rand) time.Duration { return check.FromSeconds(r.Between(low, high)) })
	case math.IsInf(high-low, 0): // which is valid in a file, but not for a trait
		return blackboard.NewKey[float64](key.Name).Drawn(func(r *core.Rand) float64 { return r.Between(low, high) })
	default:
		return think.Trait(key.Name, low, high)
	}
}

func withLocals(child behavior, entries []blackboard.Entry) behavior {
	if len(entries) == 0 {
		return child
	}
	return blackboard.Local(child, entries...)
}

// mapSlice returns nil for an empty slice.
func mapSlice[From, To any](items []From, convert func(From) To) (results []To) {
	if len(items) > 0 {
		results = make([]To, len(items))
	}
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}
