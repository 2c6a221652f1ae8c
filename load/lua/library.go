package lua

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load/lua/internal/libm"
)

type functions = map[string]func(*machine) int

// library returns the globals that every script starts with.
var library = sync.OnceValue(func() map[string]vm.LValue {
	globals := map[string]vm.LValue{
		"RUNNING": status(core.Running), "SUCCESS": status(core.Success), "FAILURE": status(core.Failure), "ABORTED": status(core.Aborted),
		"math":   module("math", mathFunctions(), map[string]vm.LValue{"pi": vm.LNumber(math.Pi), "huge": vm.LNumber(math.Inf(1))}),
		"table":  module("table", tableFunctions, nil),
		"string": stringModule(),
	}
	// These are the interpreter's own, and take little time whatever they are given.
	standard := vm.NewState(vm.Options{SkipOpenLibs: true})
	vm.OpenBase(standard)
	for _, name := range []string{"ipairs", "type"} {
		globals[name] = standard.GetGlobal(name)
	}
	for name, f := range baseFunctions {
		globals[name] = builtin(f)
	}
	next := globals["next"]
	globals["pairs"] = builtin(func(m *machine) int { return m.give(next, m.CheckTable(1), vm.LNil) })
	return globals
})

func status(s core.Status) vm.LValue { return vm.LString(s.String()) }

// module returns a sealed table that complains of the names which it lacks.
func module(name string, members functions, values map[string]vm.LValue) *vm.LTable {
	t, known := newTable(), slices.Sorted(maps.Keys(members))
	for _, key := range known {
		t.RawSetString(key, builtin(members[key]))
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		t.RawSetString(key, values[key])
	}
	t.Metatable = tableOf("__index", builtin(func(m *machine) int {
		key := text(m.Get(2))
		m.RaiseError("there is no %s.%s%s", name, key, cmp.Or(suggest.Hint(key, known), "; there are: "+strings.Join(known, ", ")))
		return 0
	}))
	return t
}

func newTable() *vm.LTable { return &vm.LTable{Metatable: vm.LNil} }

func tableOf(key string, value vm.LValue) *vm.LTable {
	t := newTable()
	t.RawSetString(key, value)
	return t
}

var baseFunctions = functions{
	"error": func(m *machine) int {
		m.RaiseError("%s", text(m.Get(1)))
		return 0
	},
	"assert": func(m *machine) int {
		if !m.ToBool(1) {
			m.RaiseError("%s", m.optionalString(2, "assertion failed"))
		}
		return m.GetTop()
	},
	"tostring": func(m *machine) int { return m.give(vm.LString(text(m.Get(1)))) },
	"tonumber": toNumber,
	"next":     getNextEntry,
	"select": func(m *machine) int {
		count := m.GetTop() - 1
		if m.Get(1) == vm.LString("#") {
			return m.give(vm.LNumber(count))
		}
		first := position(m.integer(1, 0), count)
		if first < 1 {
			m.ArgError(1, "index out of range")
		}
		return max(count-first+1, 0)
	},
	"print": func(m *machine) int {
		words := make([]string, m.GetTop())
		for i := range words {
			words[i] = text(m.Get(i + 1))
		}
		if line := m.join(words, " "); m.agent != nil {
			m.inHost = true
			m.agent.Report(core.Note{Kind: core.Logged, Node: m.site.node, Text: string(line)})
			m.inHost = false
		}
		return 0
	},
	"unpack": func(m *machine) int {
		t := m.CheckTable(1)
		from, to := m.integer(2, 1), m.integer(3, t.Len())
		m.charge(max(to-from, 0))
		for i := from; i <= to; i++ {
			m.Push(t.RawGet(vm.LNumber(i)))
		}
		return max(to-from+1, 0)
	},
	"now":   func(m *machine) int { return m.give(vm.LNumber(m.context("now").Now().Seconds())) },
	"delta": func(m *machine) int { return m.give(vm.LNumber(m.context("delta").Delta().Seconds())) },

	concatName: func(m *machine) int { return m.give(m.join([]string{m.joinable(m.Get(1)), m.joinable(m.Get(2))}, "")) },
	powerName:  binary(libm.Pow),
	moduloName: binary(modulo),
	numberName: func(m *machine) int { return m.give(vm.LNumber(m.number(1))) },
	appendName: func(m *machine) int {
		t, length := m.CheckTable(1), m.integer(2, 0)
		for n := 3; n <= m.GetTop(); n++ {
			t.RawSetInt(length+n-2, m.Get(n))
		}
		m.charge(m.GetTop())
		return m.give(t)
	},
	spreadName: func(m *machine) int {
		m.charge(m.GetTop())
		return m.GetTop()
	},
	writableName: func(m *machine) int { return m.give(m.writable(m.Get(1))) },
	targetName: func(m *machine) int {
		m.targets = append(m.targets, m.writable(m.Get(1)))
		return m.give(m.Get(1))
	},
	indexName: func(m *machine) int {
		last := len(m.targets) - 1
		m.makeRoom(m.targets[last], m.Get(1))
		m.targets[last], m.targets = nil, m.targets[:last]
		return m.give(m.Get(1))
	},
	fieldName: func(m *machine) int {
		m.makeRoom(new(vm.LTable), m.Get(1))
		return m.give(m.Get(1))
	},
}

// context returns the agent's context, for something that needs one.
func (m *machine) context(what string) *core.Context {
	if m.agent == nil {
		m.RaiseError("%s needs an agent, so it can be used only inside a function", what)
	}
	return m.agent
}
