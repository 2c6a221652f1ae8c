package lua

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	vm "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load/internal/spelling"
)

// The kinds of leaves, which are also the tables that a script puts them in.
const (
	actionKind    = "action"
	goalKind      = "goal"
	conditionKind = "condition"
	scoreKind     = "score"
)

var (
	kinds     = []string{actionKind, goalKind, conditionKind, scoreKind}
	hookNames = []string{"start", "tick", "stop"}
)

// script is a script whose top has run. It never changes again, so all agents and
// goroutines share its functions and tables.
type script struct {
	name    string
	globals *vm.LTable
	leaves  []*leaf
	rewriter
}

// leaf is something that a script defines. Only tick is always there.
type leaf struct {
	kind, name        string
	line              int
	start, tick, stop *vm.LFunction
	shared            *sharedTables
}

func (l *leaf) canRun() bool { return l.kind == actionKind || l.kind == goalKind }

// compile runs the top of a script, and seals what that leaves behind. It is of no
// use if it has faults, or a column for an error in its syntax.
func compile(name string, source []byte) (s *script, column int) {
	s = &script{name: name, globals: newTable(), rewriter: rewriter{called: map[mention]bool{}, tested: map[mention]bool{}}}
	if len(source) > MaxBytes {
		s.errorf(1, "a script cannot be larger than %d KiB; split it", MaxBytes>>10)
		return s, 0
	}
	chunk, err := parse.Parse(bytes.NewReader(source), "")
	if err != nil {
		return s, s.syntaxError(err, source)
	}
	if s.walk(reflect.ValueOf(chunk)); s.faults != nil {
		return s, 0
	}
	top, err := vm.Compile(chunk, "")
	if cause, ok := errors.AsType[*vm.CompileError](err); ok {
		s.errorf(cause.Line, "%s", cause.Message)
		return s, 0
	}
	if s.runTop(top); s.faults == nil {
		s.seal()
		s.findLeaves()
	}
	return s, 0
}

func (s *script) errorf(line int, format string, args ...any) {
	s.faults = append(s.faults, fault{line, fmt.Errorf(format, args...)})
}

func (s *script) syntaxError(err error, source []byte) (column int) {
	cause, ok := errors.AsType[*parse.Error](err)
	switch {
	case !ok:
		s.errorf(1, "%v", err)
	case cause.Pos.Line == parse.EOF:
		s.errorf(bytes.Count(bytes.TrimSpace(source), []byte("\n"))+1, "%s at the end of the script; is an \"end\", a bracket or a quote missing?", cause.Message)
	default:
		s.errorf(cause.Pos.Line, "%s near %q", cause.Message, cause.Token)
		return max(cause.Pos.Column-len(cause.Token)+1, 1)
	}
	return 0
}

func (s *script) runTop(top *vm.FunctionProto) {
	for _, name := range slices.Sorted(maps.Keys(library())) {
		s.globals.RawSetString(name, library()[name])
	}
	for _, kind := range kinds {
		s.globals.RawSetString(kind, newTable())
	}
	hooks := tableOf("__index", builtin(readGlobal))
	hooks.RawSetString("__newindex", builtin(writeGlobal))
	s.globals.Metatable = hooks

	m := newMachine()
	m.steps = MaxSteps
	if failure := m.protect(func() { m.result(&vm.LFunction{Env: s.globals, Proto: top}) }); failure != nil {
		s.faults = append(s.faults, *failure)
		return
	}
	m.release()
}

func (s *script) seal() {
	all := analyzeReachability(s.globals, s.globals)
	for _, t := range all.tables {
		if t.Metatable == vm.LNil {
			t.Metatable = sealed
		}
	}
	s.faults = append(s.faults, all.faults...)
}

func (s *script) findLeaves() {
	shared := indexSharedTables(s.globals)
	for _, kind := range kinds {
		t, ok := s.globals.RawGetString(kind).(*vm.LTable)
		if !ok {
			s.errorf(1, "%s is the table for the script's %ss; give the variable another name", kind, kind)
			continue
		}
		for key, value := range entries(t) {
			s.addLeaf(&leaf{kind: kind, name: spelling.Spaced(text(key)), line: 1, shared: shared}, value)
		}
	}
}

func (s *script) addLeaf(l *leaf, value vm.LValue) {
	hooks, hasHooks := value.(*vm.LTable)
	if hasHooks = hasHooks && l.canRun(); hasHooks {
		value = hooks.RawGetString("tick")
		l.start, l.stop = function(hooks.RawGetString("start")), function(hooks.RawGetString("stop"))
	}
	l.tick = function(value)
	if first := cmp.Or(l.tick, l.start, l.stop); first != nil {
		l.line = first.Proto.LineDefined
	}
	if hasHooks {
		for key, hook := range entries(hooks) {
			if !slices.Contains(hookNames, text(key)) || function(hook) == nil {
				s.errorf(l.line, "the %s %q can have the functions start, tick and stop, and %s is none of them%s", l.kind, l.name, text(key), suggest.Hint(text(key), hookNames))
			}
		}
	}
	if l.tick == nil {
		s.errorf(l.line, "the %s %q needs a function of the script's to tick", l.kind, l.name)
	}
	s.leaves = append(s.leaves, l)
}

// function returns nil unless the value is a function that the script defines.
func function(v vm.LValue) *vm.LFunction {
	if f, ok := v.(*vm.LFunction); ok && !f.IsG {
		return f
	}
	return nil
}
