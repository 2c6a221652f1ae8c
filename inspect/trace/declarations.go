package trace

import (
	"math"

	"github.com/wits-go/wits/core"
)

// declarations writes what the nodes declare. It is the last section of a brain's
// description, and has an entry for each node, parameter and transition of the earlier ones.
func (e *encoder) declarations(nodes []*core.Node) {
	for _, n := range nodes {
		e.byte(byte(n.Category))
		e.uint(uint64(n.Flags))
		e.paramDeclarations(n.Params)
		for _, t := range n.Transitions {
			e.byte(byte(t.Cause))
			e.nodeOrNil(t.Actions)
			e.params(t.Params)
			e.paramDeclarations(t.Params)
		}
	}
}

func (e *encoder) paramDeclarations(params []core.Param) {
	for _, p := range params {
		*e = append(*e, byte(p.Type), byte(p.Binding), byte(p.Role))
	}
}

// declarations keeps numbers that this release does not define. Tools treat them as undeclared.
func (d *decoder) declarations(nodes []*core.Node) {
	for _, n := range nodes {
		n.Category, n.Flags = core.Category(d.byte()), core.Flags(d.uint()&math.MaxUint32)
		d.paramDeclarations(n.Params)
		for i := range n.Transitions {
			t := &n.Transitions[i]
			t.Cause, t.Actions, t.Params = core.Cause(d.byte()), d.nodeOrNil(), d.params()
			d.paramDeclarations(t.Params)
		}
	}
}

func (d *decoder) paramDeclarations(params []core.Param) {
	for i := range params {
		p := &params[i]
		p.Type, p.Binding, p.Role = core.ParamType(d.byte()), core.Binding(d.byte()), core.ParamRole(d.byte())
	}
}
