package lua

import (
	"math"
	"slices"

	vm "github.com/yuin/gopher-lua"
)

// sealed is the metatable of a script's own tables once its top has run. Scripts
// cannot set metatables, so any table that has one is read-only.
var sealed = newTable()

// maxGap is how far past the end of a list an index may be. The interpreter fills the gap.
const maxGap = 10_000

// writable returns a table that may be changed.
func (m *machine) writable(v vm.LValue) *vm.LTable {
	t, ok := v.(*vm.LTable)
	switch {
	case !ok:
		m.RaiseError("a table is needed here, not %s", describe(v))
	case t.Metatable != vm.LNil:
		m.RaiseError("all agents share this table, so it cannot be changed; keep what changes in state or memory")
	}
	return t
}

// getArrayIndex returns key as an int if the interpreter stores it in a table's array, and otherwise 0.
func getArrayIndex(key vm.LValue) int {
	n, _ := key.(vm.LNumber)
	if index := float64(n); index >= 1 && index < float64(vm.MaxArrayIndex) && index == math.Floor(index) {
		return int(index)
	}
	return 0
}

// getNextEntry is next.
func getNextEntry(m *machine) int {
	t, key := m.CheckTable(1), m.Get(2)
	// After table.remove, key may be past the end of the array. From there the
	// interpreter would skip the first of the other keys.
	if index := getArrayIndex(key); index > 0 && t.RawGetInt(index) == vm.LNil {
		if length := t.Len(); length == 0 {
			key = vm.LNil
		} else if index > length {
			key = vm.LNumber(length)
		}
	}
	key, value := t.Next(key)
	if key == vm.LNil {
		return m.give(key)
	}
	return m.give(key, value)
}

// makeRoom counts the gap that setting a key would leave.
func (m *machine) makeRoom(t *vm.LTable, key vm.LValue) {
	if index := getArrayIndex(key); index > 1 {
		gap := index - t.Len() - 1
		if gap > maxGap {
			m.RaiseError("the index %d is more than %d past the end of the table; use tostring(...) of it as the key", index, maxGap)
		}
		m.charge(max(gap, 0))
	}
}

// movesPerStep is how many items of a list can be shifted for one step.
const movesPerStep = 16

var tableFunctions = functions{
	"insert": insertItem,
	"remove": func(m *machine) int {
		t := m.writable(m.Get(1))
		last := t.Len()
		at := m.integer(2, last)
		if at < 1 || at > last {
			return 0
		}
		m.charge((last - at) / movesPerStep)
		return m.give(t.Remove(at))
	},
	"concat": func(m *machine) int {
		t, separator := m.CheckTable(1), m.optionalString(2, "")
		var words []string
		for i, last := m.integer(3, 1), m.integer(4, t.Len()); i <= last; i++ {
			m.charge(1)
			words = append(words, m.joinable(t.RawGet(vm.LNumber(i))))
		}
		return m.give(m.join(words, separator))
	},
	"maxn": func(m *machine) int {
		var largest vm.LNumber
		for key := range entries(m.CheckTable(1)) {
			m.charge(1)
			if n, isNumber := key.(vm.LNumber); isNumber && n > largest {
				largest = n
			}
		}
		return m.give(largest)
	},
	"sort": sortList,
}

// insertItem is table.insert. As in Lua 5.1, the position may be outside the list.
func insertItem(m *machine) int {
	t, argumentCount := m.writable(m.Get(1)), m.GetTop()
	if argumentCount != 2 && argumentCount != 3 {
		m.RaiseError("table.insert takes 2 or 3 arguments, not %d", argumentCount)
	}
	end := t.Len() + 1
	index, value := end, m.Get(argumentCount)
	if argumentCount == 3 {
		index = m.integer(2, end)
	}
	if index > end {
		m.makeRoom(t, vm.LNumber(index))
	}
	if index < end {
		m.charge((end - index) / movesPerStep)
		t.Insert(max(index, 1), t.RawGet(vm.LNumber(max(index, 1)-1)))
	}
	for i := 0; i > index; i-- {
		m.charge(1)
		t.RawSetInt(i, t.RawGet(vm.LNumber(i-1)))
	}
	if index < end || value != vm.LNil {
		t.RawSetInt(index, value)
	}
	return 0
}

// sortList is stable, so that the order does not depend on the algorithm.
func sortList(m *machine) int {
	t, before := m.writable(m.Get(1)), m.OptFunction(2, nil)
	items := make([]vm.LValue, t.Len())
	for i := range items {
		items[i] = t.RawGetInt(i + 1)
	}
	slices.SortStableFunc(items, func(a, b vm.LValue) int {
		m.charge(1)
		if before == nil && m.LessThan(a, b) || before != nil && vm.LVAsBool(m.result(before, a, b)) {
			return -1
		}
		return 0 // The sort only ever asks whether a comes first.
	})
	for i, item := range items {
		t.RawSetInt(i+1, item)
	}
	return 0
}
