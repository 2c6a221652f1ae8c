package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

func (c *compiler) newStateBuilder(b *core.Builder, spec *Spec, parent *state) *stateBuilder {
	order := len(c.builders)
	s := &stateBuilder{state: &state{parent: parent, node: bridge.Compiled(b), order: order, lastOrder: order}, compiler: c, spec: spec, b: b}
	c.builders = append(c.builders, s)
	c.edgeCount += len(spec.Edges)
	s.node.Provide(scopeKey{}, s)
	if parent != nil && !c.names.add(s.state) {
		c.reportIncomplete(b, "there is another state named %q in %s", spec.Name, c.builders[parent.order].b.Node())
	}
	if spec.valueType != nil {
		s.node.CheckValueType(spec.valueType)
	}
	for _, message := range spec.Errors {
		b.Errorf("%s", message)
	}
	return s
}

func (c *compiler) newRegion(owner *state, name string) *region {
	r := &region{Cursor: engine.NewCursor(owner.node, name), states: []*state{owner}, index: len(c.regions)}
	c.regions = append(c.regions, r)
	return r
}

func (c *compiler) addRoot(b *core.Builder, spec *Spec) {
	s := c.newStateBuilder(b, spec, nil)
	var global *engine.Cursor
	// The root's lanes need a separate node: the engine would offer events to the lanes of
	// the machine's node before the states get them.
	if len(spec.Behaviors)+len(spec.Enter)+len(spec.Exit) > 0 || spec.hasEdge(After) {
		global = engine.NewCursor(c.node, "global")
	}
	c.root, c.topRegion = s.state, c.newRegion(s.state, "state")
	s.region = c.topRegion
	if global != nil {
		child := b.Child(core.Label{Kind: "global state"})
		child.Declare(core.CategoryGlobalState)
		s.node = bridge.Compiled(child)
		s.cursor, s.position = global.CursorRef, engine.At(global.Add(s.node))
		s.lastPosition = s.position
	}
	c.addChildren(s)
}

func (s *Spec) hasEdge(cause Cause) bool {
	return slices.ContainsFunc(s.Edges, func(e Edge) bool { return e.Cause == cause })
}

func (c *compiler) addChildren(s *stateBuilder) {
	isParallel, firstRegion := s.spec.Kind == KindParallel, len(c.regions)
	if len(s.spec.States) == 0 && (isParallel || s.spec.Kind == KindMachine) {
		c.reportIncomplete(s.b, "it has no states")
	}
	for _, edge := range s.spec.Edges {
		if edge.Cause >= History {
			c.addHistory(s, edge)
		}
	}
	for _, def := range s.spec.States {
		if ext.Overflowed(s.b) || c.edgeCount > maxEdges {
			break
		}
		spec, r := def.Spec(), s.region
		if isParallel {
			r = c.newRegion(s.state, "region "+spec.Name)
			s.regions = append(s.regions, r)
		}
		c.addState(s, spec, r)
	}
	for _, r := range s.regions {
		r.bit = c.regionBitCount
		c.regionBitCount++
	}
	s.lastOrder, s.nestedRegions = len(c.builders)-1, c.regions[firstRegion:]
}

func (c *compiler) addState(parent *stateBuilder, spec *Spec, r *region) {
	s := c.newStateBuilder(describeState(parent.b, spec), spec, parent.state)
	parent.children = append(parent.children, s.state)
	s.node.ReportsLifecycle = true
	s.region, s.cursor, s.position = r, r.CursorRef, engine.At(r.Add(s.node))
	r.states = append(r.states, s.state)
	if !parent.isParallel() {
		s.regionParent, s.parentPosition = parent.state, c.positionOf(parent.state)
	}
	c.validateState(s)
	c.addChildren(s)
	s.lastPosition = engine.At(len(r.Members) - 1)
	parent.hasHistoryBelow = parent.hasHistoryBelow || s.hasHistoryBelow || s.histories != nil
}

// positionOf returns the position of s in the cursor of its children's region.
func (m *machine) positionOf(s *state) engine.Position {
	if s == m.root {
		return 0
	}
	return s.position
}

func (c *compiler) addHistory(parent *stateBuilder, edge Edge) {
	if parent.state == c.root || len(parent.spec.States) == 0 {
		c.reportIncomplete(parent.b, "history %q: only a state with children has a history", edge.Name)
	}
	isDeep, depth := edge.Cause == DeepHistory, "shallow"
	if isDeep {
		depth = "deep"
	}
	edge.Cause = Initial
	s := c.newHistory(parent, edge.Name, edge)
	s.record.isDeep = isDeep
	s.b.ParamWithRole("depth", depth, core.RoleVariant)
	parent.histories = append(parent.histories, s.state)
}

func (c *compiler) newHistory(parent *stateBuilder, name string, edges ...Edge) *stateBuilder {
	spec := &Spec{Kind: kindHistory, Name: name, Edges: edges}
	s := c.newStateBuilder(parent.b.Child(spec.label()), spec, parent.state)
	s.b.Declare(core.CategoryHistory)
	s.record = new(historyRecord)
	if name == "" {
		c.reportIncomplete(s.b, "a history needs a name")
	}
	return s
}

// ensurePrevious returns the history behind the target Previous, and adds it on first use.
func (c *compiler) ensurePrevious() *state {
	if c.previous == nil {
		s := c.newHistory(c.builders[0], Previous)
		c.addHistoryCursors(s)
		c.previous = s.state
	}
	return c.previous
}

func (c *compiler) addHistoryCursors(s *stateBuilder) {
	addCursor := func(r *region, name string) *engine.Cursor {
		cursor := engine.NewCursor(s.node, name)
		cursor.Members = r.Members
		c.historyCursors = append(c.historyCursors, cursor)
		return cursor
	}
	s.record.cursor = addCursor(s.parent.region, "state")
	if s.record.isDeep {
		s.record.nestedRegions = c.builders[s.parent.order].nestedRegions
		for _, r := range s.record.nestedRegions {
			s.record.nestedCursors = append(s.record.nestedCursors, addCursor(r, "region "+bridge.Node(r.Members[0]).Name))
		}
	}
}
