package bt

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/suggest"
)

// Library holds named trees, or any other behaviors, in sets that are loaded
// and dropped as one. Calls are resolved when a brain is compiled, so changing a
// library does not touch the brains that exist. The zero value is an empty
// library, and is safe for concurrent use.
type Library[T any] struct {
	_       [0]*T // prevents conversion to another T
	library library
}

// erase returns nil for nil, which compiling reports.
func (l *Library[T]) erase() *library {
	if l == nil {
		return nil
	}
	return &l.library
}

type library struct {
	mutex sync.RWMutex
	trees map[string]libraryEntry
}

type libraryEntry struct {
	set  string
	tree behavior
}

// Trees is behaviors by name.
type Trees[T any] map[string]core.Behavior[T]

// Load adds a set of trees, replacing any earlier set with that name. If
// another set has a tree of the same name, it changes nothing and says so.
func (l *Library[T]) Load(set string, trees Trees[T]) error {
	erased := make(map[string]behavior, len(trees))
	for name, tree := range trees {
		erased[name] = ext.Erase(tree)
	}
	return l.erase().load(set, erased)
}

func (l *library) load(set string, trees map[string]behavior) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		if other, taken := l.trees[name]; taken && other.set != set {
			return fmt.Errorf("loading set %q: set %q has a tree %q already", set, other.set, name)
		}
	}
	maps.DeleteFunc(l.trees, func(_ string, entry libraryEntry) bool { return entry.set == set })
	if l.trees == nil {
		l.trees = map[string]libraryEntry{}
	}
	for name, tree := range trees {
		l.trees[name] = libraryEntry{set, tree}
	}
	return nil
}

// Drop removes the trees of a set, if there is one with that name.
func (l *Library[T]) Drop(set string) {
	_ = l.erase().load(set, nil) // no name can collide
}

func (l *library) find(name string) (behavior, error) {
	if l == nil {
		return nil, errors.New("the library is nil")
	}
	l.mutex.RLock()
	defer l.mutex.RUnlock()
	if s, ok := l.trees[name]; ok {
		return s.tree, nil
	}
	return nil, fmt.Errorf("unknown tree %q%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(l.trees))))
}

// Call runs the named tree and returns its result. The tree sees the caller's
// blackboard, and entries as [blackboard.Local] declares them: keys of its own,
// and keys that stand for the caller's. A tree that calls itself, however
// indirectly, is a compile error.
func (l *Library[T]) Call(name string, entries ...blackboard.Entry) core.Behavior[T] {
	return ext.Typed[T](l.erase().newCall(name, entries))
}

func (l *library) newCall(name string, entries []blackboard.Entry) behavior {
	call := newFlow("subtree", core.Success).asDecorator(0)
	call.label.Name = name
	call.resolve = func(b *core.Builder) []behavior {
		callers, _ := bridge.Compiled(b).Lookup(l).([]string)
		if first := slices.Index(callers, name); first >= 0 {
			b.Errorf("the trees call each other: %s → %s", strings.Join(callers[first:], " → "), name)
			return nil
		}
		bridge.Compiled(b).Provide(l, append(slices.Clip(callers), name))
		tree, err := l.find(name)
		if err != nil {
			b.Errorf("%w", err)
			return nil
		}
		return []behavior{tree}
	}
	if len(entries) == 0 {
		return call
	}
	return blackboard.Local[ext.Value](call, entries...)
}

// Choose runs the tree whose name is in the key when it starts, and returns its
// result. The name must be one of those given, or it fails. Like [Transient], it
// takes memory only for the tree that is running.
func (l *Library[T]) Choose(key blackboard.Key[string], names ...string) core.Behavior[T] {
	return ext.Typed[T](l.erase().newChoice(key, names))
}

func (l *library) newChoice(key blackboard.Key[string], names []string) behavior {
	calls, numbers := make([]behavior, len(names)), map[string]int{}
	for i, name := range names {
		calls[i], numbers[name] = l.newCall(name, nil), i
	}
	return core.Define("choose", "", func(b *core.Builder) logic {
		b.Declare(core.CategoryComposite)
		needChildren(b, len(calls))
		b.Param("key", key)
		key := key.BindReadOnly(b)
		return onDemand(b, false, calls, func(c *core.Context) (int, bool) {
			i, known := numbers[key.Get(c)]
			return i, known
		})
	})
}

// Lazy runs its child and returns its result. The child takes none of an agent's
// memory until it first runs.
func Lazy[T any](child core.Behavior[T]) core.Behavior[T] {
	return define[T]("lazy", "", lazy{true, ext.Erase(child)}.build)
}

// Transient is a [Lazy] that gives the memory back whenever it stops, so the
// child forgets its cooldowns and limits, and what it had suspended is aborted.
func Transient[T any](child core.Behavior[T]) core.Behavior[T] {
	return define[T]("transient", "", lazy{false, ext.Erase(child)}.build)
}

type lazy struct {
	retainsMemory bool
	child         behavior
}

func (d lazy) build(b *core.Builder) logic {
	return onDemand(b, d.retainsMemory, []behavior{d.child}, func(*core.Context) (int, bool) { return 0, true })
}

// onDemand runs the child that pick names, in memory of its own.
func onDemand(b *core.Builder, retainsMemory bool, children []behavior, selectChild func(*core.Context) (int, bool)) logic {
	queue := ext.NewQueue(b, "instance")
	if retainsMemory {
		queue.KeepOnStop()
	}
	for _, child := range children {
		queue.Add(child)
	}
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			if queue.First(c) == nil {
				child, ok := selectChild(c)
				if !ok {
					return core.Failure
				}
				queue.Insert(c, child, nil)
			}
			return queue.Run(v, c)
		},
		Idle: func(c *core.Context) bool { return queue.Running(c) != nil },
	}
}
