package agent_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func nodeIDs(root script.Behavior) (ids []string) {
	for n := range agent.MustCompile(root).Graph().All() {
		ids = append(ids, n.ID())
	}
	return ids
}

func TestCompileReportsAllMistakesOnceWithTheirPlaces(t *testing.T) {
	_, file, line, _ := runtime.Caller(0)
	walk := bt.Action[*script.Log]("walk", nil)
	_, err := agent.Compile(bt.Named("day", bt.Sequence(walk, walk, bt.Retry(-1, script.Task("eat", "S")))))
	require.EqualError(t, err, fmt.Sprintf(
		"%[1]s:%[2]d: day/walk: the tick function is nil\n%[1]s:%[3]d: day/retry: the attempts must not be negative, but is -1",
		file, line+1, line+2))

	_, err = agent.Compile[int](nil)
	require.ErrorContains(t, err, "the behavior is nil")
}

func TestGraphDescribesTheDefinition(t *testing.T) {
	root := agent.MustCompile(bt.Timeout(time.Minute, bt.Selector(script.Cond("c", "S"), script.Task("a", "R")))).Graph()
	assert.Equal(t, "timeout", root.Kind)
	assert.Equal(t, []core.Param{{Name: "limit", Value: "1m0s", Type: core.TypeDuration}}, root.Params)
	assert.Contains(t, root.Source.File, "brain_test.go")
	leaves := root.Children[0].Children
	assert.Equal(t, "[c a]", fmt.Sprint(leaves))
	assert.Equal(t, "condition", leaves[0].Kind)
	assert.Same(t, root, leaves[1].Parent.Parent)
}

func TestIDsAreUniqueAndSurviveUnrelatedEdits(t *testing.T) {
	a, slash := script.Task("a", "R"), script.Task("x/a", "R")
	branches := []script.Behavior{bt.Timeout(time.Second, bt.Sequence(a, a)), bt.Named("x", bt.Repeat(a)), slash, script.Task("a#2", "R")}
	before := nodeIDs(bt.Selector(branches...))
	assert.Equal(t, []string{"selector", "timeout(a)", "sequence(a)", "a", "a#2", "x", "x/repeat", "x/a", `x\/a`, `a\#2`}, before)

	added := bt.Timeout(time.Hour, bt.Sequence(script.Task("new", "R")))
	assert.Subset(t, nodeIDs(bt.Selector(append([]script.Behavior{added}, branches...)...)), before)
}

func TestBrainsPastTheLimitsAreRefused(t *testing.T) {
	var endless script.Behavior
	endless = core.Bind(func(*core.Builder) script.Behavior { return bt.Repeat(endless) })
	_, err := agent.Compile(endless)
	require.ErrorContains(t, err, "nested more than 2000 deep")

	var itself script.Behavior
	itself = core.Bind(func(*core.Builder) script.Behavior { return itself })
	_, err = agent.Compile(itself)
	require.ErrorContains(t, err, "nested more than 2000 deep")

	var doubled script.Behavior = script.Cond("c", "S")
	for range 60 {
		doubled = bt.Sequence(doubled, doubled)
	}
	_, err = agent.Compile(doubled)
	require.ErrorContains(t, err, "more than 250000 nodes")
	assert.Zero(t, strings.Count(err.Error(), "\n"))
}

func TestPartsForAnotherValueTypeAreRefused(t *testing.T) {
	_, err := agent.Compile(core.Define("odd", "", func(b *core.Builder) core.Logic[int] {
		core.NewLane(b, script.Task("a", "R"))
		return core.Logic[int]{Tick: func(int, *core.Context) core.Status { return core.Success }}
	}))
	require.ErrorContains(t, err, "a definition for *script.Log is used in a brain for int")
}

// An agent's block is laid out by hand, so this guards the use of package unsafe.
func TestSlotsAreAlignedSeparateAndSeenByTheCollector(t *testing.T) {
	type mixed struct {
		flag    bool
		pointer *[64]byte
	}
	var (
		first, last core.Slot[byte]
		empty       core.Slot[struct{}]
		wide        core.Slot[[3]uint64]
		held        core.Slot[mixed]
	)
	brain := agent.MustCompile(core.Define("slots", "", func(b *core.Builder) core.Logic[byte] {
		first, held, last = core.NewSlot[byte](b, "s"), core.NewSlot[mixed](b, "s"), core.NewSlot[byte](b, "s")
		wide, empty = core.NewLastingSlot[[3]uint64](b, "s"), core.NewSlot[struct{}](b, "s")
		return core.Logic[byte]{Tick: func(byte, *core.Context) core.Status { return core.Success }}
	}))
	a := brain.Spawn(7)
	c := a.Context()
	*first.Of(c), *last.Of(c), *wide.Of(c), *empty.Of(c) = 1, 2, [3]uint64{3, 4, 5}, struct{}{}
	*held.Of(c) = mixed{true, new([64]byte)}
	pointer := weak.Make(held.Of(c).pointer)

	runtime.GC()
	require.NotNil(t, pointer.Value())
	assert.Equal(t, []any{byte(7), byte(1), true, byte(2)}, []any{a.Value(), *first.Of(c), held.Of(c).flag, *last.Of(c)})

	_, err := a.Tick(0)
	require.NoError(t, err)
	runtime.GC()
	assert.Nil(t, pointer.Value(), "stopping lets go of what the run held")
	assert.Equal(t, [3]uint64{3, 4, 5}, *wide.Of(c))

	stranger := script.Spawn(t, script.Task("a", "R"))
	assert.Panics(t, func() { wide.Of(stranger.Context()) })
}

func TestBrainsOfEverNewShapesLeaveNothingBehind(t *testing.T) {
	chance := core.Rand(1)
	heapAfter := func(brains int) uint64 {
		for range brains {
			agent.MustCompile(core.Define("slots", "", func(b *core.Builder) core.Logic[int] {
				for range 30 {
					[]func(){
						func() { core.NewSlot[uint32](b, "s") },
						func() { core.NewSlot[string](b, "s") },
						func() { core.NewSlot[*int](b, "s") },
					}[chance.IntN(3)]()
				}
				return core.Logic[int]{Tick: func(int, *core.Context) core.Status { return core.Success }}
			}))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	// A Go type for each would take 2 kB.
	before := heapAfter(2000)
	assert.Less(t, heapAfter(2000), before+400_000)
}

func TestANilPointerIsANilBehavior(t *testing.T) {
	_, err := agent.Compile(bt.Sequence((*bt.Task[int])(nil)))
	assert.ErrorContains(t, err, "the behavior is nil")
}
