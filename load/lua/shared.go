package lua

import (
	"fmt"
	"hash/fnv"

	vm "github.com/yuin/gopher-lua"
)

// sharedTables identifies the tables that a script's top level has created, so that state
// and memory can refer to them. An ID is a hash of the shortest path from the globals,
// and so is stable across edits. Snapshots store IDs: their derivation must not change.
type sharedTables struct {
	tables map[float64]*vm.LTable
	ids    map[*vm.LTable]float64
}

func indexSharedTables(globals *vm.LTable) *sharedTables {
	type node struct {
		value vm.LValue
		id    uint64
	}
	shared := &sharedTables{map[float64]*vm.LTable{}, map[*vm.LTable]float64{}}
	queue, visited := []node{{globals, 0}}, map[vm.LValue]bool{}
	enqueue := func(parent node, name string, value vm.LValue) {
		hash := fnv.New64a()
		hash.Write(fmt.Appendf(nil, "%d.%s", parent.id, name))
		queue = append(queue, node{value, hash.Sum64()%mostExact + 1})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		if visited[current.value] {
			continue
		}
		visited[current.value] = true
		switch value := current.value.(type) {
		case *vm.LTable:
			shared.tables[float64(current.id)], shared.ids[value] = value, float64(current.id)
			for key, field := range entries(value) {
				switch key.Type() {
				case vm.LTString, vm.LTNumber, vm.LTBool:
					enqueue(current, key.Type().String()+" "+text(key), field)
				default: // Other keys have no stable name.
				}
			}
		case *vm.LFunction:
			if !value.IsG {
				for i, upvalue := range value.Upvalues {
					enqueue(current, value.Proto.DbgUpvalues[i], upvalue.Value())
				}
			}
		}
	}
	delete(shared.tables, 0) // 0 marks a table that is not shared.
	return shared
}
