package check

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Behavior is a named behavior. It is checked once, however often it is used.
type Behavior struct {
	// Definition has its name and its parameters.
	*registry.Definition
	Source core.Source
	// Keys has a key for each parameter.
	Keys []*Key
	// Body is its top node. It is nil if the behavior is imported, or was not reached before a limit.
	Body *Node
	// Imported is what a format has built for it.
	Imported core.Behavior[ext.Value]
	// IsUsed is set if another behavior uses it.
	IsUsed bool

	checkBody func(*Behavior) // nil once it has been called
	// declarations is the mapping that declares its parameters, or nil.
	declarations *Value
	nodeCount    int
	ticks        eventScope
	// isLongRunning is set if it has a node that is useless in a single tick.
	isLongRunning bool
	isOnStack     bool
}

func (f *File) defineBehavior(at core.Source, d *registry.Definition, checkBody func(*Behavior)) *Behavior {
	d.NodeCategory = 0
	b := &Behavior{Definition: d, Source: at, checkBody: checkBody}
	switch previous := f.behaviorsByName[d.Name]; {
	case d.Name == "":
		f.Errorf(at, "the behavior has no name")
	case previous != nil:
		f.Errorf(at, "the behavior %q is defined already, at %v", d.Name, previous.Source)
	default:
		f.behaviorsByName[d.Name], f.Behaviors = b, append(f.Behaviors, b)
	}
	return b
}

// declareBehavior defines a behavior of a brain file.
func (s Scope) declareBehavior(name, body *Value) {
	var params []registry.Parameter
	var keys []*Key
	var declarations *Value
	if body.Get("parameters") != nil {
		part := s.bindPart(registry.BehaviorPart, name.Source, body)
		for keyName, value := range s.entries(part, "parameters") {
			key := s.checkKeyDeclaration(ParameterKey, keyName, value)
			keys, params = append(keys, key), append(params, registry.ParamInfo{
				Name: key.Name, Form: registry.Input, Type: key.Term.Type(), Default: key.Settings.Default, Optional: key.Settings.Default != nil,
			})
		}
		body, declarations = part.findValue("do"), part.findValue("parameters")
	}
	b := s.defineBehavior(name.Source, registry.NewDefinition(name.Text, registry.ActionRole, params...), func(b *Behavior) {
		s.behavior, s.ticks = b, &b.ticks
		b.Body = s.withLocals(keys).checkNode(body)
	})
	b.Keys, b.declarations = keys, declarations
}

// WithinBehavior calls visit with b as the behavior whose nodes are counted, and in whose scope
// formats resolve names. It reports a cycle at the position of the use, and then returns false.
func (f *File) WithinBehavior(b *Behavior, use core.Source, visit func(*Behavior)) bool {
	if b.isOnStack {
		var names []string
		for _, caller := range f.behaviorStack[slices.Index(f.behaviorStack, b):] {
			names = append(names, caller.Name)
		}
		f.Errorf(use, "cyclic behavior reference: %s → %s", strings.Join(names, " → "), b.Name)
		return false
	}
	if len(f.behaviorStack) >= syntax.MaxDepth {
		f.Fatalf(use, "behaviors use each other more than %d deep", syntax.MaxDepth)
	}
	if f.IsStopped {
		return false
	}
	callerNodeCount := f.nodeCount
	b.isOnStack, f.nodeCount, f.behaviorStack = true, b.nodeCount, append(f.behaviorStack, b)
	visit(b)
	b.isOnStack, b.nodeCount, f.behaviorStack = false, f.nodeCount, f.behaviorStack[:len(f.behaviorStack)-1]
	f.nodeCount = callerNodeCount
	return true
}

// checkBehavior checks b, unless that has been done. It returns false for a cycle.
func (f *File) checkBehavior(b *Behavior, use core.Source) bool {
	checkBody := b.checkBody
	if checkBody == nil && !b.isOnStack {
		return true
	}
	b.checkBody = nil
	return f.WithinBehavior(b, use, checkBody)
}

// useBehavior checks and counts one more use of b, and returns false if that is invalid.
func (s Scope) useBehavior(b *Behavior, at core.Source) bool {
	if !s.checkBehavior(b, at) {
		return false
	}
	b.IsUsed, b.ticks.uses = true, append(b.ticks.uses, s.ticks)
	if b.isLongRunning && s.behavior != nil {
		s.behavior.isLongRunning = true
	}
	return s.countNodes(at, b.nodeCount)
}

// checkCall checks the use of a named behavior whose arguments have been checked.
func (s Scope) checkCall(n *Node) *Node {
	if !s.useBehavior(n.Behavior, n.Source) || !s.countNodes(n.Source, len(n.Behavior.Keys)) {
		return n.invalidate()
	}
	s.node = n
	for _, a := range n.Arguments {
		if parameter := n.Behavior.Keys[a.Param.Index]; len(a.Items) == 1 && a.Items[0].Term != nil {
			name, isKey := a.Items[0].Term.KeyName()
			key := s.findKey(name)
			if !isKey || key == nil {
				continue
			}
			if key.IsExposed = key.IsExposed || parameter.IsExposed; parameter.IsWritten {
				s.addReference(a.Value, Reference{Name: name, Offset: max(strings.Index(a.Value.Text, name), 0), Key: key, IsWrite: true})
			}
		}
	}
	return n
}

// checkMachineName returns the named behavior that a state takes its states from, or nil.
func (s Scope) checkMachineName(name *Value) *Behavior {
	b := s.behaviorsByName[s.checkName(name)]
	s.addReference(name, Reference{Behavior: b})
	switch {
	case b == nil:
		s.Errorf(name.Source, "%v", NewUnknownNameError("machine", name.Text, s.behaviorsByName))
	case !s.useBehavior(b, name.Source):
	case b.Body == nil || b.Body.Definition.NodeCategory != core.CategoryMachine || len(b.Keys) > 0:
		s.Errorf(name.Source, "%q is not a machine of a brain file without parameters; run it with \"do\"", name.Text)
	default:
		return b
	}
	return nil
}

// CountRoots returns the main behavior and those that no other uses, and counts their nodes against [MaxNodes].
func (f *File) CountRoots() []*Behavior {
	roots := slices.DeleteFunc(slices.Clone(f.Behaviors), func(b *Behavior) bool { return b.IsUsed && b.Name != f.Options.Main })
	f.nodeCount = 0
	for _, b := range roots {
		f.countNodes(b.Source, b.nodeCount+len(f.Keys))
	}
	return roots
}
