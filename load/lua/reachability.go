package lua

import (
	"fmt"
	"iter"

	vm "github.com/yuin/gopher-lua"
)

// instruction is one of the interpreter's.
type instruction uint32

func (i instruction) op() int       { return int(i >> 26) }
func (i instruction) a() int        { return int(i >> 18 & 0xff) }
func (i instruction) b() int        { return int(i & 0x1ff) }
func (i instruction) c() int        { return int(i >> 9 & 0x1ff) }
func (i instruction) constant() int { return int(i & 0x3ffff) }

// use is a position where a function reads or writes a global that the script does not define.
type use struct {
	mention
	write bool
}

// reachabilityAnalysis finds all that some functions can reach, without running them.
type reachabilityAnalysis struct {
	globals *vm.LTable
	seen    map[any]bool
	tables  []*vm.LTable
	uses    []use
	// faults has the writes to what all agents share.
	faults []fault
}

func analyzeReachability(globals *vm.LTable, roots ...vm.LValue) *reachabilityAnalysis {
	s := &reachabilityAnalysis{globals: globals, seen: map[any]bool{}}
	for _, root := range roots {
		s.value(root)
	}
	return s
}

func entries(t *vm.LTable) iter.Seq2[vm.LValue, vm.LValue] {
	return func(yield func(key, value vm.LValue) bool) {
		for key, value := t.Next(vm.LNil); key != vm.LNil; key, value = t.Next(key) {
			if !yield(key, value) {
				return
			}
		}
	}
}

func (s *reachabilityAnalysis) first(thing any) bool {
	first := !s.seen[thing]
	s.seen[thing] = true
	return first
}

func (s *reachabilityAnalysis) value(v vm.LValue) {
	switch v := v.(type) {
	case *vm.LTable:
		if s.first(v) {
			s.tables = append(s.tables, v)
			for key, value := range entries(v) {
				s.value(key)
				s.value(value)
			}
		}
	case *vm.LFunction:
		if v != nil && !v.IsG && s.first(v) {
			for _, upvalue := range v.Upvalues {
				s.value(upvalue.Value())
			}
			if s.first(v.Proto) {
				s.code(v.Proto, func(int) bool { return true })
			}
		}
	}
}

// code goes through a function and those inside it. Shared says which of its upvalues outlive a call.
func (s *reachabilityAnalysis) code(p *vm.FunctionProto, shared func(upvalue int) bool) {
	for pc := 0; pc < len(p.Code); pc++ {
		switch in, line := instruction(p.Code[pc]), p.DbgSourcePositions[pc]; in.op() {
		case vm.OP_GETGLOBAL, vm.OP_SETGLOBAL:
			s.global(p, pc)
		case vm.OP_SETUPVAL:
			if shared(in.b()) {
				s.faults = append(s.faults, sharedFault(mention{p.DbgUpvalues[in.b()], line}))
			}
		case vm.OP_CLOSURE:
			// The next instructions are not run, but say where each upvalue is from.
			inner := p.FunctionPrototypes[in.constant()]
			sources := p.Code[pc+1:][:inner.NumUpvalues]
			s.code(inner, func(upvalue int) bool {
				source := instruction(sources[upvalue])
				return source.op() == vm.OP_GETUPVAL && shared(source.b())
			})
			pc += len(sources)
		}
	}
}

func (s *reachabilityAnalysis) global(p *vm.FunctionProto, pc int) {
	in := instruction(p.Code[pc])
	at := mention{p.Constants[in.constant()].String(), p.DbgSourcePositions[pc]}
	switch own, write := s.globals.RawGetString(at.name), in.op() == vm.OP_SETGLOBAL; {
	case own == vm.LNil:
		s.uses = append(s.uses, use{at, write})
	case write:
		s.faults = append(s.faults, sharedFault(at))
	default:
		// Of action.patrol, only that one function is reached.
		const isConstant = 1 << 8
		t, isTable := own.(*vm.LTable)
		next := instruction(p.Code[pc+1])
		if isTable && next.op() == vm.OP_GETTABLEKS && next.a() == in.a() && next.b() == in.a() && next.c() >= isConstant {
			own = t.RawGet(p.Constants[next.c()-isConstant])
		}
		s.value(own)
	}
}

func sharedFault(at mention) fault {
	return fault{at.line, fmt.Errorf("all agents share %s, so a function cannot change it; keep what changes in state or memory, as in memory.%s", at.name, at.name)}
}
