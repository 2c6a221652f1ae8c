package load

import (
	"reflect"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/compile"
)

// File is a file that has been loaded and checked, with all that it includes. It
// is immutable, and safe for concurrent use.
type File[T any] struct {
	// Main is the name of the main behavior, or empty if there is none.
	Main string
	// Behaviors has the names of all behaviors, in the order of their definitions.
	Behaviors []string
	// Files has the paths of the files that were read, this one first.
	Files         []string
	Constants     []Constant
	Personalities []string
	// Events has the names of the file's and the catalog's events, sorted.
	Events []string
	// Stubbed has the first use of each unknown name that [Loader.Stub] substituted a stub for.
	Stubbed []Leaf
	// Warnings has up to [MaxErrors] diagnostics that do not fail the load, such as a
	// JSON object whose key order decides behavior, sorted by position.
	Warnings []*Error

	file *compile.File
}

// Brain returns the main behavior, compiled.
func (f *File[T]) Brain() (*agent.Brain[T], error) {
	brain, err := f.file.Brain(reflect.TypeFor[T]())
	return (*agent.Brain[T])(brain), err
}

// Behavior returns a named behavior with the file's keys and constants, to be
// compiled or nested in another.
func (f *File[T]) Behavior(name string) (core.Behavior[T], error) {
	behavior, err := f.file.Behavior(name)
	return ext.Typed[T](behavior), err
}

// Tune changes a constant for one agent of a brain that was made from this file.
// Durations are in seconds. The agent keeps the value through reloads, whatever the file says.
func (f *File[T]) Tune(a core.Agent, constant string, value float64) error {
	return f.file.Tune(a, constant, value)
}

// Personality returns the values that one of the file's personalities gives to
// constants, as [File.Tune] takes them, or nil if there is no such personality.
func (f *File[T]) Personality(name string) map[string]float64 { return f.file.Personality(name) }

// Become gives one agent the values of a personality. The constants that it does
// not name keep theirs.
func (f *File[T]) Become(a core.Agent, personality string) error {
	return f.file.Become(a, personality)
}

// Set sets an agent's key, constant or stubbed sense to a value that is written
// as in a file, such as "0.2", "true", "2s" or "[1, 2]". It is for tools; a host
// application uses its typed blackboard.Key.
func (f *File[T]) Set(a core.Agent, name, value string) error { return f.file.Set(a, name, value) }

// Signal returns one of the events that the file knows, with a payload that is
// written as for [File.Set]. That must be empty if the event has none.
func (f *File[T]) Signal(event, payload string) (core.Signal, error) {
	return f.file.Signal(event, payload)
}
