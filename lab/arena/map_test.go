package arena

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/wits-go/wits/core"
)

func eachMap(t *testing.T, test func(*testing.T, *floorPlan)) {
	t.Helper()
	require.NotEmpty(t, Maps())
	for _, m := range Maps() {
		t.Run(m.Name(), func(t *testing.T) { test(t, m.(*floorPlan)) })
	}
}

func TestMapsAreWalledAndStocked(t *testing.T) {
	eachMap(t, func(t *testing.T, m *floorPlan) {
		drawing, err := drawings.ReadFile("maps/" + m.Name() + ".txt")
		require.NoError(t, err)
		rows := strings.Fields(string(drawing))
		for _, row := range rows {
			assert.Len(t, row, m.width)
			assert.Regexp(t, `^#[#.@+SRL]+#$`, row)
		}
		assert.Regexp(t, `^#+$`, rows[0]+rows[len(rows)-1])
		for _, mark := range itemMarks {
			assert.Contains(t, string(drawing), string(mark))
		}
		assert.GreaterOrEqual(t, len(m.spawns), 2*TeamSize)
		assert.LessOrEqual(t, len(m.sites), maxItems)
	})
}

func TestPathsAndDistancesAreTheShortest(t *testing.T) {
	eachMap(t, func(t *testing.T, m *floorPlan) {
		graph := simple.NewWeightedDirectedGraph(0, math.Inf(1))
		for _, c := range m.floor {
			for _, e := range m.exits[c] {
				require.True(t, m.clear(m.center(c), m.center(e.to)))
				graph.SetWeightedEdge(graph.NewWeightedEdge(simple.Node(c), simple.Node(e.to), float64(e.cost)))
			}
		}
		finder := newPathfinder(m)
		for _, start := range m.spawns {
			reference := path.DijkstraFrom(simple.Node(start), graph)
			for i, s := range m.sites {
				assert.Equal(t, reference.WeightTo(int64(s.cell)), float64(m.itemCost[start][i]))
			}
			for _, goal := range m.floor {
				require.False(t, math.IsInf(reference.WeightTo(int64(goal)), 1), "%v is cut off", m.center(goal))
				steps, cost := append(finder.route(nil, start, goal), start), 0.0
				for i := 1; i < len(steps); i++ {
					weight, _ := graph.Weight(int64(steps[i]), int64(steps[i-1]))
					cost += weight
				}
				require.Equal(t, goal, steps[0])
				require.Equal(t, reference.WeightTo(int64(goal)), cost)
			}
		}
	})
}

// crosses reports whether a segment passes through the square around center, by clipping it.
func crosses(from, to, center Vec) bool {
	enter, leave := 0.0, 1.0
	for _, axis := range [][3]float64{{from.X, to.X, center.X}, {from.Y, to.Y, center.Y}} {
		near, far := (axis[2]-0.5-axis[0])/(axis[1]-axis[0]), (axis[2]+0.5-axis[0])/(axis[1]-axis[0])
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
	}
	return enter < leave
}

func TestLineOfSightAgreesWithClippingEveryWall(t *testing.T) {
	eachMap(t, func(t *testing.T, m *floorPlan) {
		dice := core.Rand(1)
		point := func() Vec {
			return m.center(m.floor[dice.IntN(len(m.floor))]).add(Vec{dice.Between(-0.5, 0.5), dice.Between(-0.5, 0.5)})
		}
		for range 1000 {
			from, to, blocked := point(), point(), false
			for c, wall := range m.wall {
				blocked = blocked || wall && crosses(from, to, m.center(cell(c)))
			}
			require.Equal(t, !blocked, m.clear(from, to), "from %v to %v", from, to)
		}
	})
}
