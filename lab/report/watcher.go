package report

import (
	"slices"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// watcher turns one agent's notes into its course. It knows no technique: only actions,
// conditions and scores.
type watcher struct {
	course
	header *engine.AgentHeader
	notes  []core.Note
	// clock is the agent's time between ticks.
	clock time.Duration
	// busy names the actions that were running at the end of the last tick.
	busy []string
}

// note is the agent's observer. It may run on a crowd's worker, so it touches nothing shared.
func (w *watcher) note(n core.Note) {
	if n.Kind == core.Ticked {
		w.clock = n.Time
	}
	if n.Kind != core.Received || w.isFromOutside(n) {
		w.notes = append(w.notes, n)
	}
}

// isFromOutside reports whether an event is not the brain's own. A member of a crowd knows who sent
// it. A lone agent gets the world's events between its ticks.
func (w *watcher) isFromOutside(n core.Note) bool {
	switch {
	case n.Node != nil:
		return false
	case w.header.ID != 0:
		return (*core.Context)(&w.header.Root).Sender() != core.ID(w.header.ID)
	}
	return n.Time == w.clock
}

// turn is what the notes of one tick of the game add up to.
type turn struct {
	events []string
	ticks  int
	// succeeded names the last action that did.
	succeeded string
	// completed says that one of those had been running.
	completed bool
	// A machine takes the transition for a result once it has ticked its states, so what that starts
	// is not called before the next tick. These are the machines that have had a result, those that
	// have then moved on, and the nodes that this has started.
	worked, moved, unticked []*core.Node
}

// digest accounts for one tick of the game.
func (w *watcher) digest(tick int) {
	t, previous := turn{succeeded: idle}, new(core.Note)
	for i := range w.notes {
		w.count(&t, &w.notes[i], previous)
		previous = &w.notes[i]
	}
	w.notes = w.notes[:0]
	if t.ticks > 0 || len(t.events) > 0 {
		w.hear(tick, t.events)
	}
	if t.ticks == 0 {
		return
	}
	// No note tells of an action that goes on, but each that is still running has had its call.
	running := w.running(t.unticked)
	w.ticks += t.ticks
	w.calls += t.ticks * len(running)
	w.bytes += float64(t.ticks * bytesOf(w.header))
	if w.busy = running; len(running) == 0 {
		running = append(running, t.succeeded)
	}
	slices.Sort(running)
	w.do(tick, strings.Join(slices.Compact(running), " + "), t.completed)
}

func (w *watcher) count(t *turn, n, previous *core.Note) {
	w.ran[n.Node] = true
	switch n.Kind {
	case core.Ticked:
		t.ticks++
	case core.Received:
		if name := n.Event.String(); !slices.Contains(t.events, name) {
			t.events = append(t.events, name)
		}
	case core.Transitioned:
		w.taken[transition{n.Node, int(n.Number)}] = true
		if machine := machineOf(n.Node); slices.Contains(t.worked, machine) {
			t.moved = append(t.moved, machine)
		}
	case core.Started, core.Resumed:
		for up := n.Node; up != nil && len(t.moved) > 0; up = up.Parent {
			if slices.Contains(t.moved, up) {
				t.unticked = append(t.unticked, n.Node)
			}
		}
	case core.Checked, core.Measured, core.Scored:
		if isCall(n, previous) {
			w.calls++
		}
	case core.Stopped:
		if up := n.Node.Parent; n.Status != core.Aborted && up != nil && isState(up) && !isState(n.Node) {
			t.worked = append(t.worked, machineOf(up))
		}
		switch {
		case n.Status == core.Aborted && n.Node.Parent == nil:
			w.restart()
		case n.Status == core.Aborted || !isLeaf(w.partOf(n.Node)):
		case previous.Kind == core.Checked && previous.Status == core.Failure && previous.Node.Parent == n.Node:
			// Its own condition has ended it, with no call.
		default:
			if w.calls++; n.Status == core.Success && n.Node.Category != core.CategoryCondition {
				t.succeeded = n.Node.String()
				t.completed = t.completed || slices.Contains(w.busy, t.succeeded)
			}
		}
	}
}

// machineOf returns the nearest machine that is n or above it, or nil.
func machineOf(n *core.Node) *core.Node {
	for n != nil && n.Category != core.CategoryMachine {
		n = n.Parent
	}
	return n
}

// running returns the names of the actions that are running and have been called. A state with no
// behavior and no states inside it is an action too.
func (w *watcher) running(unticked []*core.Node) (names []string) {
	w.header.Program().Root.Entry.Walk(&w.header.Root, engine.ParentsFirst, func(_ *engine.Frame, part *engine.CompiledNode) bool {
		n := bridge.Node(part)
		isAction := isLeaf(part) || isState(n) && !slices.ContainsFunc(n.Children, w.isRunnable)
		if w.ran[n] = true; isAction && !slices.Contains(unticked, n) {
			names = append(names, n.String())
		}
		return true
	})
	return names
}

func (w *watcher) isRunnable(n *core.Node) bool {
	return isState(n) || w.partOf(n).Logic != nil
}

// partOf returns a node's part, or an empty one if the node is not of the agent's present brain.
func (w *watcher) partOf(n *core.Node) *engine.CompiledNode {
	if parts := w.header.Program().Nodes; n.Index < len(parts) && bridge.Node(parts[n.Index]) == n {
		return parts[n.Index]
	}
	return new(engine.CompiledNode)
}

// isLeaf reports whether a part is a behavior that runs no others.
func isLeaf(part *engine.CompiledNode) bool {
	return part.Logic != nil && !part.HasLanes() && bridge.Node(part).Category != core.CategoryMachine
}

func isState(n *core.Node) bool { return n.Category == core.CategoryState }

// isCall reports whether a result came from a call of its own, and not from a constant or from
// other results.
func isCall(n, previous *core.Note) bool {
	if _, isStored := n.Node.FindParam(core.RoleScore); isStored {
		return false
	}
	if n.Kind == core.Scored {
		return previous.Kind != core.Measured && n.Text == ""
	}
	return len(n.Node.Children) == 0 && !n.Node.Flags.Has(core.FlagDerived)
}
