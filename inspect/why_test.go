package inspect_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/browser"
	"github.com/wits-go/wits/think"
)

func instant(name string) core.Behavior[*guard] {
	return bt.Do(name, func(*guard, *core.Context) {})
}

func never(name string) core.Condition[*guard] {
	return core.If(name, func(*guard) bool { return false })
}

func TestWhatFinishesWithinATickIsExplained(t *testing.T) {
	barking := bt.Sequence(never("at pen"), bt.Wait[*guard](time.Second), instant("bark"))
	rest := bt.ReactiveSelector(barking, instant("go home"))
	options := think.Best(think.Option("rest", 50, rest), think.Option("herd", 1, sample.Forever("fetch")))
	waiting := hfsm.State("waiting", sample.Forever("sit")).On(sample.Alarm, "resting")
	choosing := hfsm.New(waiting,
		hfsm.State[*guard]("resting").Always("angry").If(never("provoked")).Always("waiting"), hfsm.State[*guard]("angry"))

	const guardFailed = "“at pen” was false"
	type question struct {
		tick         int
		node, answer string
	}
	for name, c := range map[string]struct {
		root      core.Behavior[*guard]
		questions []question
	}{
		"option": {options, []question{
			{5, "bark", guardFailed + ". “rest” was chosen"},
			{5, "rest", "Why “rest”?"},
			{5, "rest", "“go home” succeeded"},
			{5, "fetch", "“herd” scored 1, against 50 for “rest”"},
		}},
		"arbiter": {bt.Repeat(options.Once()), []question{{5, "bark", guardFailed}, {5, "fetch", "“herd” scored 1, against 50"}}},
		"state": {hfsm.New(waiting, hfsm.State("resting", rest).OnDone("waiting")), []question{
			{3, "bark", guardFailed}, {9, "bark", "on alarm, and waits for that. 0.40 s Last time, " + guardFailed},
		}},
		"choice": {choosing, []question{
			{3, "resting", "Why “resting”?"},
			{3, "resting", "“resting” was left for “waiting” at once"},
			{9, "angry", "but the guard blocked it. 0.40 s “provoked” was false"},
		}},
		"goal": {bt.Repeat(goals.Sequence("day", sample.Lasting("walk", 4), rest)), []question{
			{5, "bark", "“walk” comes first, and is still running. 0.40 s Last time, " + guardFailed},
		}},
		"side by side":       {hfsm.New(hfsm.State("busy", sample.Forever("sit"), rest)), []question{{5, "bark", "success failure " + guardFailed}}},
		"earlier in the run": {bt.Repeat(bt.Selector(barking, sample.Lasting("walk", 4))), []question{{3, "bark", guardFailed}}},
	} {
		t.Run(name, func(t *testing.T) {
			p := replay(t, record(t, c.root, 10, func(tick int, a *mind) {
				if tick == 3 {
					require.NoError(t, a.Send(sample.Alarm))
				}
			}))
			p.Press("0")
			for _, q := range c.questions {
				p.scrub(q.tick)
				p.ask(q.node)
				assert.Contains(t, p.Text("#why-panel"), q.answer)
			}
			if name == "option" {
				p.marks("rest", "success")
				p.Shows(".option.winner", "rest")
			}
		})
	}
}

func TestATraceOfTheFirstReleaseIsExplained(t *testing.T) {
	stored, err := trace.ReadFile("trace/testdata/v1.trace")
	require.NoError(t, err)
	p := replay(t, stored)
	p.scrub(stored.End - 1)
	p.Press("0")
	p.ask("strike")
	p.Shows("#why", "“duty” scored 0.0953, against 0.4 for “heal”", "Last time, “in range” was false")
}

func TestALongTargetIsShortenedAndWholeInATooltip(t *testing.T) {
	type sheep struct {
		Pos    blackboard.Vec
		Penned bool
	}
	flock := []*sheep{{Pos: blackboard.Vec{X: 67.5, Y: 27.5}}}
	herd := think.ForEach("herd", func(*guard) []*sheep { return flock }, blackboard.NewKey[*sheep]("stray"),
		func(*guard, *sheep) float64 { return 1 }, sample.Forever("fetch"))
	p := replay(t, record(t, think.Best(herd), 2, func(int, *mind) {}))
	for _, panel := range []string{"#why", "#scores", "#stack", "#events"} {
		p.Shows(panel, "· {[67.5, 27.5, 0], false}")
		assert.NotContains(t, p.Text(panel), "Penned")
		assert.Contains(t, browser.Eval[string](p.Page, `$$(%s).map(e => e.title).join()`, panel+" [title]"),
			"{Pos: [67.5, 27.5, 0], Penned: false}\nGive its type a String method")
	}
}
