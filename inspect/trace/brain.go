package trace

import (
	"math"
	"path"
	"path/filepath"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
)

// Brain is the description of a brain that a trace holds.
type Brain struct {
	// Number tells the brains of one trace apart.
	Number int
	// Nodes holds each node at its Index, so the first is nil. Of a source file's
	// path, only the last folder is kept.
	Nodes []*core.Node
	Keys  []Key

	encoded []byte
}

// Graph returns the root node, as for a diagram.
func (b *Brain) Graph() *core.Node { return b.Nodes[1] }

// Key describes a blackboard key.
type Key struct {
	Name, Type string
	// Owner is the node that declares the key, or nil for one of the agent's own.
	Owner *core.Node
	// Settable means that a value can be written as text.
	Settable bool
}

func encodeBrain(program *engine.Program) (e encoder) {
	e.int(len(program.Nodes))
	nodes := make([]*core.Node, len(program.Nodes)-1)
	for i := range nodes {
		nodes[i] = bridge.Node(program.Nodes[i+1])
		e.describe(nodes[i])
	}
	for _, n := range nodes {
		e.transitions(n.Transitions)
	}
	keys := keyinfo.KeysOf(program).Declared
	e.int(len(keys))
	for _, key := range keys {
		e.string(key.Name())
		e.string(key.Type().String())
		e.int(int(key.Node.Index))
		if values.Settable(key.Type()) {
			e.byte(1)
		} else {
			e.byte(0)
		}
	}
	e.declarations(nodes)
	return e
}

func (e *encoder) nodeOrNil(n *core.Node) {
	if n == nil {
		e.int(0)
	} else {
		e.int(n.Index)
	}
}

func (e *encoder) describe(n *core.Node) {
	e.nodeOrNil(n.Parent)
	e.string(n.Kind)
	e.string(n.Name)
	e.string(n.Key)
	file := filepath.ToSlash(n.Source.File)
	if path.Dir(file) != "." {
		file = path.Join(path.Base(path.Dir(file)), path.Base(file))
	}
	e.string(file)
	e.int(max(0, n.Source.Line))
	e.int(max(0, n.Source.Column))
	e.params(n.Params)
}

func (e *encoder) params(params []core.Param) {
	e.int(len(params))
	for _, p := range params {
		e.string(p.Name)
		e.string(p.Value)
	}
}

func (e *encoder) transitions(transitions []core.Transition) {
	e.int(len(transitions))
	for _, t := range transitions {
		e.string(t.Trigger)
		e.nodeOrNil(t.Guard)
		e.int(len(t.Targets))
		for _, target := range t.Targets {
			e.int(target.Index)
		}
	}
}

// decodeBrain returns nil unless the data describes a tree within the limits of a brain.
func decodeBrain(data []byte, number int) *Brain {
	b := &Brain{Number: number, Nodes: []*core.Node{nil}, encoded: data}
	d := decoder{data: data, brain: b}
	size, depths := d.below(engine.MaxNodes+2), []int{0}
	for len(b.Nodes) < size && !d.failed {
		n, depth := d.describe(), 1
		if n.Parent != nil {
			n.Parent.Children, depth = append(n.Parent.Children, n), depths[n.Parent.Index]+1
		}
		if (n.Parent == nil) != (n.Index == 1) || depth > engine.MaxDepth {
			d.fail()
		}
		b.Nodes, depths = append(b.Nodes, n), append(depths, depth)
	}
	for _, n := range b.Nodes[1:] {
		n.Transitions = d.transitions()
	}
	for range d.elements {
		b.Keys = append(b.Keys, Key{Name: d.string(), Type: d.string(), Owner: d.nodeOrNil(), Settable: d.byte() != 0})
	}
	if len(d.data) > 0 {
		d.declarations(b.Nodes[1:])
	} else if !d.failed {
		migrateDeclarations(b.Nodes[1:])
	}
	if d.failed || size < 2 {
		return nil
	}
	return b
}

func (d *decoder) describe() *core.Node {
	n := &core.Node{Index: len(d.brain.Nodes), Parent: d.nodeOrNil()}
	n.Kind, n.Name, n.Key = d.string(), d.string(), d.string()
	n.Source = core.Source{File: d.string(), Line: d.below(math.MaxInt32), Column: d.below(math.MaxInt32)}
	n.Params = d.params()
	return n
}

func (d *decoder) params() (params []core.Param) {
	for range d.elements {
		params = append(params, core.Param{Name: d.string(), Value: d.string()})
	}
	return params
}

func (d *decoder) transitions() (transitions []core.Transition) {
	for range d.elements {
		t := core.Transition{Trigger: d.string(), Guard: d.nodeOrNil()}
		for range d.elements {
			t.Targets = append(t.Targets, d.node())
		}
		transitions = append(transitions, t)
	}
	return transitions
}
