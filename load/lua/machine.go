package lua

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/core"
)

// Limits on a script. They are counts, not times, so a script that passes one does
// so on every machine.
const (
	// MaxSteps is the work that one call may do, with all that it calls. A step is an
	// instruction of the interpreter. The library also counts what it copies.
	MaxSteps = 100_000
	// MaxString is the length of a string in bytes.
	MaxString = 10_000
	// MaxCalls is how deep calls may nest.
	MaxCalls = 200
	// MaxKept is the number of keys and values in state, and in memory.
	MaxKept = 10_000
	// MaxBytes is the size of a script.
	MaxBytes = 128 << 10

	maxRegisters = 8 << 10
)

// machine runs one call at a time, of any script for any agent. Between calls it
// holds nothing: a script's functions and tables are sealed, and shared by all.
type machine struct {
	*vm.LState
	call
	// Scratch space for storeTables and loadTable. Tables are numbered in the order of their opening tokens.
	tokens        []token
	tableIndexes  map[*vm.LTable]int
	decodedTables []*vm.LTable
}

// call is what a machine knows while it runs.
type call struct {
	steps int
	// agent and site are nil while the top of a script runs.
	agent *core.Context
	site  *site
	// outer is the call, of a script, that this one is nested in.
	outer *machine
	// inHost is set while the game's code runs, whose panics are not the script's.
	inHost bool
	// args has the Go values on their way to a sense or a key.
	args []any
	// targets has the tables of the assignments whose keys are being worked out.
	targets []*vm.LTable
	tables  [2]*vm.LTable // state and memory, once they are used
	handles map[any]*vm.LUserData
	// running is set once one of the game's actions has returned Running.
	running bool
}

var machines = sync.Pool{New: func() any {
	m := &machine{tableIndexes: map[*vm.LTable]int{}, LState: vm.NewState(vm.Options{
		SkipOpenLibs: true, CallStackSize: MaxCalls, RegistrySize: 256, RegistryGrowStep: 1024, RegistryMaxSize: maxRegisters,
	})}
	m.SetContext(&budget{context.Background(), m})
	m.SetMetatable(vm.LString(""), newStringMetatable())
	m.Panic = func(l *vm.LState) { panic(l.Get(-1).String()) }
	return m
}}

func newMachine() *machine { return machines.Get().(*machine) }

// release gives back a machine whose call has ended without a fault.
func (m *machine) release() {
	clear(m.args)
	m.call = call{args: m.args[:0], targets: m.targets[:0]}
	machines.Put(m)
}

// budget counts steps, because the interpreter asks Done before each instruction.
type budget struct {
	context.Context
	machine *machine
}

var spent = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

var errSteps = fmt.Errorf("cut off after %d steps; is this an endless loop?", MaxSteps)

func (b *budget) Done() <-chan struct{} {
	if b.machine.steps--; b.machine.steps < 0 {
		return spent
	}
	return nil
}

func (*budget) Err() error { return errSteps }

func machineOf(l *vm.LState) *machine { return l.Context().(*budget).machine }

// builtin makes a Go function callable from any machine.
func builtin(f func(*machine) int) *vm.LFunction {
	return &vm.LFunction{IsG: true, GFunction: func(l *vm.LState) int { return f(machineOf(l)) }}
}

// give returns values from a builtin.
func (m *machine) give(values ...vm.LValue) int {
	for _, value := range values {
		m.Push(value)
	}
	return len(values)
}

// charge counts work that is not done by instructions.
func (m *machine) charge(steps int) {
	if m.steps -= steps; m.steps < 0 {
		m.RaiseError("%v", errSteps)
	}
}

// fault is an error that showed when a script ran. Its line is 0 if that is not known.
type fault struct {
	line int
	err  error
}

var placeInMessage = regexp.MustCompile(`^(?::(\d+):)? ?`)

// protect runs f, which calls the script. After a fault, the machine is of no more use.
func (m *machine) protect(f func()) (failure *fault) {
	defer func() {
		if m.inHost {
			return
		}
		if cause := recover(); cause != nil {
			message := fmt.Sprint(cause)
			place := placeInMessage.FindStringSubmatch(message)
			line, _ := strconv.Atoi(place[1])
			failure = &fault{line, errors.New(message[len(place[0]):])}
		}
	}()
	f()
	return nil
}

// result calls a function, and returns its first result.
func (m *machine) result(f vm.LValue, args ...vm.LValue) vm.LValue {
	m.Push(f)
	m.Call(m.give(args...), 1)
	result := m.Get(-1)
	m.Pop(1)
	return result
}
