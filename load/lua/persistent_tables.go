package lua

import (
	"cmp"
	"math"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// The tables that outlast a call. Between calls they are plain data in the agent's
// slots, so snapshots, hashes and reloads treat them as any other state.
const (
	stateTable  = iota // of one run of an action
	memoryTable        // of the script, for the agent's life
)

var persistentNames = []string{stateTable: "state", memoryTable: "memory"}

const maxTableDepth = 32

// token is a piece of a persistent table. A table is its keys and values in turn;
// one inside another is between an opening and a closing token. A table that occurs
// again is a reference token, whose Number is the index of the table in order of first occurrence.
// The Number of an opening token is 0, or the ID of the shared table that it is a copy of.
type token struct {
	Kind   tokenKind
	Number float64
	Text   string
}

type tokenKind uint8

const (
	closing tokenKind = iota
	opening
	falseToken
	trueToken
	numberToken
	textToken
	referenceToken
)

type tableSlot = engine.SlotRef[[]token]

// loadTable returns state or memory as a table.
func (m *machine) loadTable(tableIndex int) *vm.LTable {
	slot := m.site.tableSlots[tableIndex]
	for user := m; user != nil; user = user.outer {
		if user.tables[tableIndex] != nil && user.site.tableSlots[tableIndex] == slot {
			return user.tables[tableIndex]
		}
	}
	tokens := *slot.Of(bridge.Frame(m.agent))
	m.charge(len(tokens))
	m.tables[tableIndex] = m.decode(&tokens, 0, nil)
	clear(m.decodedTables)
	m.decodedTables = m.decodedTables[:0]
	return m.tables[tableIndex]
}

// decode takes a table off the tokens. They may be from a damaged snapshot.
// If shared is not nil, it is the result, and the copy is discarded.
func (m *machine) decode(tokens *[]token, depth int, shared *vm.LTable) *vm.LTable {
	t := m.CreateTable(0, min(len(*tokens)/2, 4))
	result := cmp.Or(shared, t)
	m.decodedTables = append(m.decodedTables, result)
	for depth <= maxTableDepth {
		key := m.decodeValue(tokens, depth)
		if key == vm.LNil {
			break
		}
		m.makeRoom(t, key)
		m.RawSet(t, key, m.decodeValue(tokens, depth))
	}
	return result
}

func (m *machine) decodeValue(tokens *[]token, depth int) vm.LValue {
	if len(*tokens) == 0 {
		return vm.LNil
	}
	first := (*tokens)[0]
	switch *tokens = (*tokens)[1:]; first.Kind {
	case opening:
		return m.decode(tokens, depth+1, m.site.shared.tables[first.Number])
	case falseToken, trueToken:
		return vm.LBool(first.Kind == trueToken)
	case numberToken:
		return vm.LNumber(first.Number)
	case textToken:
		return vm.LString(first.Text)
	case referenceToken:
		if first.Number >= 0 && first.Number < float64(len(m.decodedTables)) {
			return m.decodedTables[int(first.Number)]
		}
	}
	return vm.LNil
}

// storeTables writes the tables that this call has taken from the agent back, all or none.
func (m *machine) storeTables() {
	var ends [len(m.tables) + 1]int
	m.tokens = m.tokens[:0]
	for tableIndex, t := range m.tables {
		if t != nil {
			(&encoder{m, persistentNames[tableIndex], MaxKept, t}).table(t, 0)
			clear(m.tableIndexes)
		}
		ends[tableIndex+1] = len(m.tokens)
	}
	for tableIndex, t := range m.tables {
		if t != nil {
			slot, tokens := m.site.tableSlots[tableIndex].Of(bridge.Frame(m.agent)), m.tokens[ends[tableIndex]:ends[tableIndex+1]]
			if *slot = append((*slot)[:0], tokens...); len(tokens) == 0 {
				*slot = nil
			}
		}
	}
	clear(m.tokens)
}

// encoder appends one persistent table to the machine's tokens.
type encoder struct {
	machine   *machine
	name      string
	remaining int
	// root has index 0. It is not in tableIndexes, so a flat table needs no map access.
	root *vm.LTable
}

func (e *encoder) table(t *vm.LTable, depth int) {
	if depth > maxTableDepth {
		e.machine.RaiseError("the tables in %s are nested more than %d deep", e.name, maxTableDepth)
	}
	// The gaps in a list count too, because reading it back fills them.
	for i := t.Len(); i > 0; i-- {
		if t.RawGetInt(i) == vm.LNil {
			e.remaining--
		}
	}
	for key, value := range entries(t) {
		e.value(key, depth)
		e.value(value, depth)
	}
}

func (e *encoder) value(v vm.LValue, depth int) {
	if e.remaining--; e.remaining < 0 {
		e.machine.RaiseError("%s has more than %d keys and values", e.name, MaxKept)
	}
	var next token
	switch v := v.(type) {
	case vm.LBool:
		if next.Kind = falseToken; v {
			next.Kind = trueToken
		}
	case vm.LNumber:
		if next = (token{Kind: numberToken, Number: float64(v)}); math.IsNaN(next.Number) {
			next.Number = math.NaN() // whose bits are the same on all platforms
		}
	case vm.LString:
		next = token{Kind: textToken, Text: string(v)}
	case *vm.LTable:
		if index, isEncoded := e.machine.tableIndexes[v]; isEncoded || v == e.root {
			next = token{Kind: referenceToken, Number: float64(index)}
			break
		}
		e.machine.tableIndexes[v] = len(e.machine.tableIndexes) + 1
		e.machine.tokens = append(e.machine.tokens, token{Kind: opening, Number: e.machine.site.shared.ids[v]})
		e.table(v, depth+1)
	default:
		e.machine.RaiseError("%s can keep numbers, strings, booleans and tables, but not %s; a value of the game belongs in a blackboard key", e.name, describe(v))
	}
	e.machine.tokens = append(e.machine.tokens, next)
}
