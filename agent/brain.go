package agent

import (
	"fmt"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/runloop"
)

// Brain is a compiled definition.
type Brain[T any] runloop.Brain

func (b *Brain[T]) program() *engine.Program { return (*runloop.Brain)(b).Program() }

// Compile validates a definition and builds a brain from it. Its error joins one
// [*core.Error] for each compile error. A brain may have 250,000 nodes, nested 2,000
// deep.
func Compile[T any](root core.Behavior[T]) (*Brain[T], error) {
	program := engine.NewProgram(reflect.TypeFor[Agent[T]](), reflect.TypeFor[T]())
	erased, err := runloop.Compile(program, ext.Erase(root))
	if err != nil {
		return nil, err
	}
	b := (*Brain[T])(erased)
	program.Brain = b
	program.BindValue = func(m *engine.AgentHeader, v ext.Value) { bindValue(m, ext.As[T](v)) }
	return b, nil
}

// MustCompile is [Compile] for a definition that is fixed in the program. It
// panics if there is a compile error.
func MustCompile[T any](root core.Behavior[T]) *Brain[T] {
	b, err := Compile(root)
	if err != nil {
		panic(err)
	}
	return b
}

// Graph returns the description of the brain's root behavior.
func (b *Brain[T]) Graph() *core.Node { return runloop.Graph(b.program()) }

// Spawn returns a new agent for the user's value. No hook runs before its first
// Start, Tick or Send. A brain seeds its agents 1, 2, 3 and so on; use
// [Agent.Seed] where results must not depend on the order of spawning.
func (b *Brain[T]) Spawn(value T) *Agent[T] {
	m := (*runloop.Brain)(b).Spawn()
	bindValue(m, value)
	return agentOf[T](m)
}

// checkValueType panics if a brain has been converted to a Brain of another type.
func checkValueType(program *engine.Program, valueType reflect.Type) {
	if program.Value != valueType {
		panic(fmt.Sprintf("a brain for %v is used as one for %v", program.Value, valueType))
	}
}
