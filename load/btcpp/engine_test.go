package btcpp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
)

// parents has a start tag for each node with children, and their number. The first
// four are those that ask their leading conditions ahead of their tick.
var parents = []struct {
	tag      string
	children int
}{
	{"Sequence", 3}, {"Fallback", 3}, {"ReactiveSequence", 3}, {"ReactiveFallback", 3},
	{"AsyncSequence", 2}, {"AsyncFallback", 2}, {"SequenceWithMemory", 3}, {"SequenceStar", 2},
	{`Parallel success_count="2"`, 3}, {"ParallelAll", 2}, {"IfThenElse", 2}, {"WhileDoElse", 3},
	{`TryCatch catch_on_halt="true"`, 2}, {`Switch2 variable="{x}" case_1="1" case_2="2"`, 3},
	{"Inverter", 1}, {"KeepRunningUntilFailure", 1}, {`Repeat num_cycles="2"`, 1}, {`RetryUntilSuccessful num_attempts="-1"`, 1}, {"RunOnce", 1},
	{`Timeout msec="250"`, 1}, {`Delay delay_msec="150"`, 1}, {`Precondition if="x!=1"`, 1}, {`SkipUnlessUpdated entry="x"`, 1},
	{`LoopInt queue="1;2" value="{x}"`, 1}, {`BlackboardCheckInt value_A="{x}" value_B="0"`, 1},
	{"PipelineSequence", 2}, {"RecoveryNode", 2}, {"RoundRobin", 3}, {`RateController hz="4"`, 1},
}

// randomTree returns a file whose leaves, <Task> and <Test>, are for the loader to replace.
func randomTree(t *rapid.T) string {
	leaves := 0
	var node func(depth int) string
	node = func(depth int) string {
		scripts := rapid.SampledFrom([]string{"", "", "", "", ` _skipIf="x==2"`, ` _while="x<2" _onHalted="x=0"`, ` _post="x=x<3?x+1:0"`}).Draw(t, "scripts")
		if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
			leaves++
			tag := rapid.SampledFrom([]string{"Task", "Task", "Test", "Test", `Sleep msec="200"`}).Draw(t, "tag")
			return fmt.Sprintf(`<%s name="%d"%s/>`, tag, leaves, scripts)
		}
		parent := rapid.OneOf(rapid.SampledFrom(parents), rapid.SampledFrom(parents[:4])).Draw(t, "parent")
		xml := "<" + parent.tag + scripts + ">"
		if slices.Contains(parents[:4], parent) {
			for range rapid.IntRange(0, 2).Draw(t, "guards") {
				leaves++
				xml += fmt.Sprintf(`<Test name="%d"/>`, leaves)
			}
		}
		for range parent.children {
			xml += node(depth - 1)
		}
		return xml + "</" + strings.Fields(parent.tag)[0] + ">"
	}
	return v4(`<Sequence><RunOnce><Script code="x:=0"/></RunOnce>` + node(4) + `</Sequence>`)
}

// world decides the results of the leaves, the same for all agents in one tick.
type world struct{ tick int }

func (w *world) leaf(leaf load.Leaf) core.Behavior[logger] {
	next := func(l logger, letters string) core.Status {
		letter := letters[(w.tick*len(leaf.Name)+w.tick/3+int(leaf.Name[len(leaf.Name)-1]))%len(letters)]
		l.Add(leaf.Name + ":" + string(letter))
		return core.Running + core.Status(strings.IndexByte("RSF", letter))
	}
	if leaf.Type == "Test" {
		return core.If(leaf.Name, func(l logger) bool { return next(l, "SSF") == core.Success })
	}
	return core.Define("action", leaf.Name, func(b *core.Builder) core.Logic[logger] {
		logic := script.Task(leaf.Name, "R").Build(b)
		logic.Tick = func(l logger, _ *core.Context) core.Status { return next(l, "RSRFS") }
		return logic
	})
}

func TestObservingAndRestoringChangeNothing(t *testing.T) {
	script.Check(t, 150, func(rt *rapid.T) {
		w, loader := new(world), newLoader()
		loader.Replace = w.leaf
		file, err := loader.Load(loadtest.Files("t.xml", randomTree(rt)), "t.xml")
		require.NoError(rt, err)
		brain, err := file.Brain()
		require.NoError(rt, err)
		plain, observed := brain.Spawn(new(script.Log)), brain.Spawn(new(script.Log))
		plain.Seed(1)
		observed.Seed(1)
		observed.Observe(func(core.Note) {})
		var calls []string
		for ; w.tick < 15; w.tick++ {
			saved, err := snapshot.Save(plain)
			require.NoError(rt, err)
			restored := brain.Spawn(new(script.Log))
			_, err = snapshot.Restore(restored, saved)
			require.NoError(rt, err)
			var outcomes [3]string
			for i, a := range []*agent.Agent[logger]{restored, observed, plain} {
				status, err := a.Tick(100 * time.Millisecond)
				logged := a.Value().Take()
				outcomes[i] = fmt.Sprint(status, err, a.Hash(), a.Active(), logged)
				if a == plain {
					calls = append(calls, strings.Fields(logged)...)
				}
			}
			require.Equal(rt, outcomes[2], outcomes[0], "restored")
			require.Equal(rt, outcomes[2], outcomes[1], "observed")
		}
		_ = plain.Stop() // a catch may meet a skipped condition
		script.RequireBalanced(rt, append(calls, strings.Fields(plain.Value().Take())...))
	})
}

func TestAnEditedTreeCarriesOnWhereItIsUnchanged(t *testing.T) {
	with := func(words, extra string) *agent.Brain[logger] {
		return spawn(t, v4(`<Sequence><Script code="n:=4"/><Sequence name="work"><Act a="RS" name="a"/>`+extra+`</Sequence>
			<Say v="`+words+`"/><Count v="{n}"/></Sequence>`)).Brain()
	}
	a := with("old", "").Spawn(new(script.Log))
	tick := func() string {
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		return a.Value().Take()
	}
	assert.Equal(t, "a:R", tick())
	a, changes, err := a.Reload(with("new", ""))
	require.NoError(t, err)
	assert.Zero(t, changes)
	a, changes, err = a.Reload(with("new", "<Beep/>"))
	require.NoError(t, err)
	assert.Equal(t, []string{"Main/work"}, changes.Restarted)
	assert.Equal(t, "a:halt a:S beep new 4", tick())
}

func TestATreeThatOnlyWaitsLetsItsAgentSleep(t *testing.T) {
	for root, want := range map[string]bool{
		`<Sequence><Beep/><Parallel><Sleep msec="900"/><Delay delay_msec="900"><Beep/></Delay></Parallel></Sequence>`: true,
		`<ReactiveSequence><Cond c="S"/><Sleep msec="900"/></ReactiveSequence>`:                                       false,
		`<Sleep msec="900" _while="battery_level > 0"/>`:                                                              false,
		`<AsyncSequence><Beep/><Beep/><Beep/></AsyncSequence>`:                                                        false,
	} {
		crowd := agent.NewCrowd[logger]()
		member := crowd.Spawn(spawn(t, v4(root)).Brain(), new(script.Log))
		for range 2 {
			require.NoError(t, crowd.Tick(time.Millisecond))
		}
		assert.Equal(t, want, member.Asleep(), root)
	}
}
