package blackboard

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Entry is what a scope declares: a [Key], or the result of [Key.From].
type Entry interface {
	Name() string
	newVariable() *variable
}

// alias is a name that stands for an outer key.
type alias struct {
	name  string
	outer Entry
}

func (a alias) Name() string { return a.name }

func (a alias) newVariable() *variable { return a.outer.newVariable() }

// scope is the keys declared at one node. The agent's own keys are also a
// scope, which the program exports.
type scope struct {
	vars  map[string]*variable
	outer *scope
	// isArgument is set for the names that a With below takes as parameters: those
	// of Local and Declare, and the parameters of With.
	isArgument map[string]bool
}

type scopeKey struct{}

func scopeOf(b *core.Builder) *scope {
	s, _ := bridge.Compiled(b).Lookup(scopeKey{}).(*scope)
	return s
}

func agentScope(program *engine.Program) *scope {
	s, _ := program.Exports[scopeKey{}].(*scope)
	return s
}

// With declares keys of the agent for a behavior and all below it. They keep
// their values for the agent's life, and the game reaches them with [Key.Get]
// and [Key.Set]. A name that is declared in several places is one key. Later
// declarations may not add settings or change them, except that an outer default
// replaces an inner one.
//
// A key that an enclosing [Local], call, goal or option declares is a parameter
// instead, unless it is [Key.Shared]: the behavior uses that key, and reads its
// own default while the caller gives it no value.
func With[T any](behavior core.Behavior[T], keys ...Entry) core.Behavior[T] {
	return ext.Typed[T](scoped(ext.Erase(behavior), keys, false))
}

// Local declares keys for one run of a behavior: they hide outer keys of the
// same name, and return to their defaults when the behavior stops. An entry made
// by [Key.From] stands for an outer key. All other keys stay visible.
func Local[T any](behavior core.Behavior[T], entries ...Entry) core.Behavior[T] {
	return ext.Typed[T](scoped(ext.Erase(behavior), entries, true))
}

func scoped(behavior core.Behavior[ext.Value], entries []Entry, isLocal bool) core.Behavior[ext.Value] {
	entries = slices.Clone(entries)
	return core.Bind(func(b *core.Builder) core.Behavior[ext.Value] {
		declare(b, entries, isLocal)
		return behavior
	})
}

func declare(b *core.Builder, entries []Entry, isLocal bool) *scope {
	s := &scope{map[string]*variable{}, scopeOf(b), map[string]bool{}}
	for _, entry := range entries {
		switch {
		case entry == nil || entry.Name() == "":
			b.Errorf("a key to be declared has no name; make it with blackboard.NewKey")
		case s.vars[entry.Name()] != nil:
			b.Errorf("key %q is declared twice", entry.Name())
		default:
			s.vars[entry.Name()], s.isArgument[entry.Name()] = declareEntry(b, entry, isLocal)
		}
	}
	bridge.Compiled(b).Provide(scopeKey{}, s)
	return s
}
