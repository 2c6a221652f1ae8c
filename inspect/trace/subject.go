package trace

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
)

// subject is what a recorder knows of a live brain.
type subject struct {
	program *engine.Program
	brain   *Brain
	value   *engine.Slot // the user's
	keys    []keyinfo.KeyAt
	// declared and used hold the numbers of keys, by the index of a part.
	declared, used [][]int
	byID           map[string]*core.Node // made when it is first needed
	hashes         []uint64
	seen           int // the last tick in which an agent had the brain
}

func newSubject(program *engine.Program, number int) *subject {
	keys, size := keyinfo.KeysOf(program), len(program.Nodes)
	s := &subject{
		program: program, brain: decodeBrain(encodeBrain(program), number), value: program.ValueSlot(), keys: keys.Declared,
		declared: make([][]int, size), used: make([][]int, size), hashes: make([]uint64, size),
	}
	numbers := map[keyinfo.Key]int{}
	for i, key := range keys.Declared {
		numbers[key.Key], s.declared[key.Node.Index] = i, append(s.declared[key.Node.Index], i)
	}
	listed := map[keyinfo.KeyAt]bool{}
	for _, use := range keys.Used {
		if i, declared := numbers[use.Key]; declared && !listed[use] {
			listed[use], s.used[use.Node.Index] = true, append(s.used[use.Node.Index], i)
		}
	}
	return s
}

func (s *subject) owns(n *core.Node) bool {
	return n.Index < len(s.program.Nodes) && bridge.Node(s.program.Nodes[n.Index]) == n
}

// translate returns this brain's node for one of the brain that the agent had
// before a reload, or nil if it is gone.
func (s *subject) translate(n *core.Node) *core.Node {
	if n == nil || s.owns(n) {
		return n
	}
	if s.byID == nil {
		s.byID = map[string]*core.Node{}
		for node := range s.brain.Graph().All() {
			s.byID[node.ID()] = node
		}
	}
	return s.byID[n.ID()]
}
