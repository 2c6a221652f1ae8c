package snapshot_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// model is a node of a brain in which each action succeeds exactly once before the root does.
type model struct {
	kind modelKind
	name string
	// rank orders the states of a machine, the subgoals of a plan and the options
	// of an arbiter, so that swapping them changes only how they are declared.
	rank     int
	seconds  time.Duration
	children []*model
}

type modelKind int

const (
	instantModel modelKind = iota
	slowModel
	waitModel
	sequenceModel
	namedSequenceModel
	goalSequenceModel
	timeoutModel
	parallelModel
	shuffledModel
	planModel
	machineModel
	arbiterModel
	modelKindCount
)

func (m *model) isSequence() bool { return sequenceModel <= m.kind && m.kind <= timeoutModel }

func (m *model) listComposites() (composites []*model) {
	if m.kind > waitModel {
		composites = append(composites, m)
	}
	for _, child := range m.children {
		composites = append(composites, child.listComposites()...)
	}
	return composites
}

func (m *model) build() behavior {
	var children []behavior
	for _, child := range m.children {
		children = append(children, child.build())
	}
	name := m.name
	switch m.kind {
	case instantModel:
		return newAction(name)
	case slowModel:
		return bt.Stateful(name, func(l log, _ *core.Context, tickCount *int) core.Status {
			if *tickCount++; *tickCount == 3 {
				l.Add(name)
			}
			return core.Until(*tickCount == 3)
		})
	case waitModel:
		return newWait(m.seconds)
	case sequenceModel:
		return bt.Sequence(children...)
	case namedSequenceModel:
		return bt.Named(name, bt.Sequence(children...))
	case goalSequenceModel:
		return goals.Sequence(name, children...)
	case timeoutModel:
		return bt.Timeout(m.seconds*time.Hour, bt.Sequence(children...))
	case parallelModel:
		return bt.Parallel(children...)
	case shuffledModel:
		return bt.ShuffledSequence(children...)
	default:
		return m.buildRanked(children)
	}
}

func (m *model) buildRanked(children []behavior) behavior {
	declared := slices.Clone(m.children)
	ranked := slices.SortedFunc(slices.Values(declared), func(a, b *model) int { return cmp.Compare(a.rank, b.rank) })
	switch m.kind {
	case planModel:
		return goals.Plan(m.name, func(p *goals.Planner[log]) func(log, *core.Context) bool {
			subgoals := make([]goals.Subgoal, len(children))
			for i, child := range children {
				subgoals[slices.Index(ranked, declared[i])] = goals.Declare(p, child)
			}
			return func(_ log, c *core.Context) bool {
				return !slices.ContainsFunc(subgoals, func(s goals.Subgoal) bool { return !s.Add(c) })
			}
		})
	case machineModel:
		states := []hfsm.Def[log]{hfsm.State[log]("start").Always("in " + ranked[0].name), hfsm.Final[log]("in end", core.Success)}
		ranked = append(ranked, &model{name: "end"})
		for i, child := range declared {
			states = append(states, hfsm.State("in "+child.name, children[i]).OnSuccess("in "+ranked[slices.Index(ranked, child)+1].name))
		}
		return hfsm.New(states...)
	default:
		options := []think.Choice[log]{think.Option("do "+m.name, always(1), bt.Sequence(children...))}
		options = slices.Insert(options, int(m.seconds%2), think.Option("never", always(0), newWait(1)))
		return think.Best(options...).Once()
	}
}

type modelGenerator struct {
	random    core.Rand
	nameCount int
}

func (g *modelGenerator) newName() string {
	g.nameCount++
	return fmt.Sprint("n", g.nameCount)
}

func (g *modelGenerator) generate(depth int, isRoot bool) *model {
	m := &model{name: g.newName(), rank: g.nameCount, seconds: time.Duration(1 + g.random.IntN(3))}
	if depth == 0 || !isRoot && g.random.IntN(2) == 0 {
		m.kind = min(modelKind(g.random.IntN(4)), waitModel)
		return m
	}
	m.kind = max(sequenceModel, modelKind(1+g.random.IntN(int(modelKindCount)-1)))
	for range 1 + g.random.IntN(4) {
		m.children = append(m.children, g.generate(depth-1, false))
	}
	return m
}

// edit inserts, deletes, swaps, renames, tunes, wraps or moves a random node.
func (g *modelGenerator) edit(root *model) {
	composites := root.listComposites()
	parent := composites[g.random.IntN(len(composites))]
	i, j := g.random.IntN(len(parent.children)), g.random.IntN(len(parent.children))
	switch child, other := parent.children[i], parent.children[j]; g.random.IntN(7) {
	case 0:
		parent.children = slices.Insert(parent.children, i+g.random.IntN(2), g.generate(g.random.IntN(2), false))
	case 1:
		if len(parent.children) > 1 {
			parent.children = slices.Delete(parent.children, i, i+1)
		}
	case 2:
		parent.children[i], parent.children[j] = other, child
	case 3:
		child.name = g.newName()
	case 4:
		child.seconds = child.seconds%3 + 1
	case 5:
		kind := []modelKind{sequenceModel, timeoutModel}[g.random.IntN(2)]
		parent.children[i] = &model{kind: kind, name: g.newName(), rank: child.rank, seconds: 1, children: []*model{child}}
	default:
		if parent.isSequence() && other.isSequence() && i != j {
			parent.children[i], other.children[0] = other.children[0], child
		}
	}
}

// listActions returns the actions of a brain, and whether each is at or below one of the nodes.
func listActions(brain *agent.Brain[log], nodeIDs []string) map[string]bool {
	actions := map[string]bool{}
	for node := range brain.Graph().All() {
		if node.Kind == "action" {
			actions[node.Name] = false
			for up := node; up != nil; up = up.Parent {
				actions[node.Name] = actions[node.Name] || slices.Contains(nodeIDs, up.ID())
			}
		}
	}
	return actions
}

// editable is an agent, standalone or in a crowd, that can be moved to an edited brain.
type editable struct {
	tick    func() core.Status
	reload  func(to *agent.Brain[log]) (agent.Changes, error)
	restore func(to *agent.Brain[log]) (agent.Changes, error)
}

func newStandalone(t *rapid.T, brain *agent.Brain[log], l log) editable {
	a := brain.Spawn(l)
	return editable{
		tick: func() core.Status {
			status, err := a.Tick(time.Second)
			script.RequireNoError(t, err)
			return status
		},
		reload: func(to *agent.Brain[log]) (changes agent.Changes, err error) {
			a, changes, err = a.Reload(to)
			return changes, err
		},
		restore: func(to *agent.Brain[log]) (agent.Changes, error) {
			data := save(t, a)
			a = to.Spawn(l)
			return snapshot.Restore(a, data)
		},
	}
}

func newMember(t *rapid.T, brain *agent.Brain[log], l log) editable {
	crowd := agent.NewCrowd[log]()
	id := crowd.Spawn(brain, l).ID()
	logs := snapshot.Refer(func(log) bool { return true }, func(bool) (log, error) { return l, nil })
	return editable{
		tick: func() core.Status {
			script.RequireNoError(t, crowd.Tick(time.Second))
			member, _ := crowd.Member(id)
			return member.Status()
		},
		reload: func(to *agent.Brain[log]) (agent.Changes, error) { return crowd.Reload(brain, to) },
		restore: func(to *agent.Brain[log]) (changes agent.Changes, err error) {
			data, err := snapshot.SaveCrowd(crowd, snapshot.Brains[log]{"brain": brain}, logs)
			script.RequireNoError(t, err)
			crowd, changes, err = snapshot.RestoreCrowd(data, snapshot.Brains[log]{"brain": to}, logs)
			return changes, err
		},
	}
}

func TestEditRepeatsOrSkipsNoActionOutsideAReportedRestart(t *testing.T) {
	var restartedCount, continuedCount int
	script.Check(t, 1000, func(t *rapid.T) {
		g := modelGenerator{random: core.Rand(rapid.Uint64().Draw(t, "seed"))}
		root := g.generate(1+g.random.IntN(3), true)
		before := agent.MustCompile(root.build())
		for range 1 + g.random.IntN(3) {
			g.edit(root)
		}
		after, tickCount := agent.MustCompile(root.build()), 1+g.random.IntN(8)

		for mode := range 4 {
			l := new(script.Log)
			a := []func(*rapid.T, *agent.Brain[log], log) editable{newStandalone, newMember}[mode%2](t, before, l)
			for range tickCount {
				if a.tick() != core.Running {
					return
				}
			}
			earlier := strings.Fields(l.Take())
			changes, err := []func(*agent.Brain[log]) (agent.Changes, error){a.reload, a.restore}[mode/2](after)
			script.RequireNoError(t, err)
			status := core.Running
			for i := 0; i < 1000 && status == core.Running; i++ {
				status = a.tick()
			}
			require.Equal(t, core.Success, status)

			all, existed := slices.Concat(earlier, strings.Fields(l.Take())), listActions(before, nil)
			for action, isRestarted := range listActions(after, changes.Restarted) {
				runCount := len(slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name != action }))
				if _, isOld := existed[action]; isOld {
					require.Positive(t, runCount, "%s was skipped in mode %d: %v then %v, with %+v", action, mode, earlier, all[len(earlier):], changes)
				}
				if !isRestarted {
					require.LessOrEqual(t, runCount, 1, "%s was repeated in mode %d: %v, with %+v", action, mode, all, changes)
				}
			}
			if len(changes.Restarted) > 0 {
				restartedCount++
			} else {
				continuedCount++
			}
		}
	})
	require.Greater(t, restartedCount, script.Share(200))
	require.Greater(t, continuedCount, restartedCount, "most edits restart nothing")
}
