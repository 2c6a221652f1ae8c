package engine_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/engine"
)

func TestSeekStaysOutOfWhatLacksTheTrait(t *testing.T) {
	program := engine.NewProgram(reflect.TypeFor[engine.AgentHeader](), nil)
	var cursors []*engine.Cursor
	below := func(owner *engine.CompiledNode) *engine.CompiledNode {
		part, cursor := owner.NewChild(), engine.NewCursor(owner, "lane")
		cursor.Add(part)
		cursors = append(cursors, cursor)
		return part
	}
	root := below(program.Nodes[0])
	plain, guarded := below(root), below(root)
	plainLeaf, holder := below(plain), below(guarded)
	holder.Mark(engine.MayBlockPreemption)
	program.Finish()

	header := engine.Allocate[engine.AgentHeader](program.Root)
	header.Init(program, 1)
	for _, cursor := range cursors {
		*cursor.Of(&header.Root) = engine.At(0)
	}
	seek := func(order engine.Order, traits engine.Traits) (visited []*engine.CompiledNode) {
		cursors[0].Seek(&header.Root, order, traits, func(_ *engine.Frame, p *engine.CompiledNode) bool {
			visited = append(visited, p)
			return true
		})
		return visited
	}
	require.Equal(t, []*engine.CompiledNode{root, plain, plainLeaf, guarded, holder}, seek(engine.ParentsFirst, 0))
	require.Equal(t, []*engine.CompiledNode{root, plain, guarded, holder}, seek(engine.ParentsFirst, engine.MayBlockPreemption))
	require.Equal(t, []*engine.CompiledNode{plain, holder, guarded, root}, seek(engine.DeepestFirst, engine.MayBlockPreemption))
}
