package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDiffListsEditsAsTextAndJSON(t *testing.T) {
	desk(t, "old.yaml", guardFile, "new.yaml", strings.Replace(guardFile, "alarm: alert", "alarm: {if: armed, to: alert}", 1))
	assert.Equal(t, `~ edge calm → alert: alarm [armed], was alarm

Edit distance 1. Nodes 7 → 7, edges 6 → 6, depth 4 → 4, complexity 2 → 2.
`, succeeds(t, "diff old.yaml new.yaml --stub"))
	assert.JSONEq(t, `{
		"before": {"name": "old.yaml", "nodes": 7, "edges": 6, "depth": 4, "complexity": 2},
		"after": {"name": "new.yaml", "nodes": 7, "edges": 6, "depth": 4, "complexity": 2},
		"equal": false, "distance": 1, "constants": [], "keys": [], "scripts": [],
		"edits": [{"op": "changed", "what": "edge", "text": "~ edge calm → alert: alarm [armed], was alarm",
			"before": {"id": "guard/calm", "kind": "state", "position": 1, "target": "guard/alert", "trigger": "alarm"},
			"after": {"id": "guard/calm", "kind": "state", "position": 1, "target": "guard/alert", "trigger": "alarm", "guard": "armed"}}]
	}`, succeeds(t, "diff old.yaml new.yaml --stub --json"))
}

func TestDiffSeesTheValuesOfConstants(t *testing.T) {
	const napping = "wits: 1\nbehaviors: {bot: {wait: nap}}\nconstants: "
	desk(t, "short.yaml", napping+"{nap: 2s, k: 0.5}", "long.yaml", napping+"{nap: 3s}")
	assert.Contains(t, succeeds(t, "diff short.yaml long.yaml"), "~ constant \"k\": absent, was 0.5\n~ constant \"nap\": 3s, was 2s\n")
	assert.Equal(t, []string{"false 0"}, fields(t, succeeds(t, "diff short.yaml long.yaml --json"), "equal", "distance"))
}

func TestDiffComparesPersonalities(t *testing.T) {
	const napping = "wits: 1\nbehaviors: {bot: {wait: nap}}\nconstants: {nap: 1s}\npersonalities: "
	desk(t, "a.yaml", napping+"{lazy: {nap: 2s}}", "b.yaml", napping+"{lazy: {nap: 3s}}")
	assert.Regexp(t, `^~ constant "nap \(lazy\)": 3s, was 2s\n\nEdit distance .*\n$`, succeeds(t, "diff a.yaml b.yaml"))
	assert.Contains(t, succeeds(t, "diff a.yaml b.yaml --personality lazy"), `~ constant "nap": 3s, was 2s`)
}

func TestDiffSeesActionsGoToAnotherTransition(t *testing.T) {
	brain := func(on string) string {
		return "wits: 1\nevents: [e, f, g]\nbehaviors: {bot: {machine: {x: {on: {" + on + "}}, y: {}}}}"
	}
	desk(t, "old.yaml", brain("e: {to: y, do: bark}, f: y"), "moved.yaml", brain("e: y, f: {to: y, do: bark}"), "edited.yaml", brain("g: {to: y, do: bark}, f: y"))
	assert.Contains(t, succeeds(t, "diff old.yaml moved.yaml --stub"), "~ node on transition of bark (f → y), was on transition of bark (e → y)\n\nEdit distance 1.")
	assert.Contains(t, succeeds(t, "diff old.yaml edited.yaml --stub"), "~ edge x → y: g, was e\n\nEdit distance 1.")

	desk(t, "old.yaml", brain("e: {if: armed, do: bark}, f: {if: armed}, g: y"), "moved.yaml", brain("e: {if: armed}, f: {if: armed, do: bark}, g: y"))
	assert.Contains(t, succeeds(t, "diff old.yaml moved.yaml --stub"), "(f [armed]), was on transition of bark (e [armed])\n")
}

func TestDiffTellsLikeTransitionsApart(t *testing.T) {
	brain := func(transitions string) string {
		return "wits: 1\nevents: [e]\nbehaviors: {bot: {machine: {x: {on: {e: [" + transitions + "]}}, y: {}, z: {always: y}}}}"
	}
	for _, test := range [][3]string{
		{"{if: lucky, to: z, do: bark}, {if: lucky, to: y}", "{if: lucky, to: z}, {if: lucky, to: y, do: bark}",
			"~ node on transition of bark (e [lucky] → y), was on transition of bark (e [lucky] → z)"},
		{"{if: lucky, to: z, do: bark}, {if: lucky, to: z}", "{if: lucky, to: z}, {if: lucky, to: z, do: bark}",
			"~ node on transition of bark (e [lucky] → z), moved from transition 1 to 2"},
		{"{if: lucky, to: z, do: bark}", "{if: armed, to: y, do: bark}, {if: lucky, to: z, do: bark}", "+ edge x → y: e [armed]\n" +
			"+ node on transition of bark (e [armed] → y)\n+ edge x → on transition of bark\n+ node action: bark\n+ edge on transition of bark → bark"},
	} {
		desk(t, "old.yaml", brain(test[0]), "new.yaml", brain(test[1]))
		edits, _, _ := strings.Cut(succeeds(t, "diff old.yaml new.yaml --stub"), "\n\n")
		assert.Equal(t, test[2], edits)
	}
}

func TestDiffSeesEachSettingOfAKey(t *testing.T) {
	const brain = `wits: 1
keys: {ammo: 5, mood: {default: calm}, post: [1, 2], route: {type: list of text, default: [a b]}, nap: duration}
behaviors:
  bot:
    - lazy: {local: {count: 1}, do: {set: {count: count + ammo}}}
    - {plan: round, steps: [{add: {rest: 2s}}]}
    - if: health > 0 and hungry
  rest: {parameters: {time: 1s}, do: {wait: time}}
  unused: {if: thirsty}
`
	for _, test := range [][3]string{
		{"ammo: 5", "ammo: 6", `~ key "ammo": number 6, was number 5`},
		{"default: calm", "default: 'calm '", `~ key "mood": text "calm ", was text "calm"`},
		{"default: calm", "default: calm, shared: true", `~ key "mood": text "calm", shared, was text "calm"`},
		{"default: calm", "default: calm, notify: upset", `~ key "mood": text "calm", notify "upset", was text "calm"`},
		{"[1, 2]", "[1, 3]", `~ key "post": vector [1, 3, 0], was vector [1, 2, 0]`},
		{"[a b]", "[a, b]", `~ key "route": list of text ["a" "b"], was list of text ["a b"]`},
		{"nap: duration", "nap: 0s", `~ key "nap": duration 0s, was duration`},
		{"nap: duration", "nap: integer", `~ key "nap": integer, was duration`},
		{", nap: duration", "", `~ key "nap": absent, was duration`},
		{"ammo: 5", "ammo: 5, health: 1", `~ key "health": number 1, was absent`},
		{"count: 1", "count: 2", "count: number 2"},
		{"rest: 2s", "rest: 3s", "time: duration 3s"},
		{"rest: 2s", "rest: ", "time: duration 1s"},
		{"if: thirsty", "if: tired", "No node, edge, constant, key or script differs."},
	} {
		desk(t, "old.yaml", brain, "new.yaml", strings.Replace(brain, test[0], test[1], 1))
		edits, _, _ := strings.Cut(strings.TrimSpace(succeeds(t, "diff old.yaml new.yaml --stub")), "\n\n")
		assert.Contains(t, edits, test[2])
		assert.NotContains(t, edits, "\n", "one edit is one line")
	}
}

func TestDiffSeesSettingsThatAreNoNodes(t *testing.T) {
	const (
		file  = "wits: 1\nbehaviors:\n  bot: %s\n"
		chart = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:g="urn:g" name="bot"><state id="s"><onentry>%s</onentry></state></scxml>`
		tree  = `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">%s</BehaviorTree><BehaviorTree ID="S"><Go/></BehaviorTree></root>`
	)
	for _, test := range []struct{ name, frame, before, after, want string }{
		{".yaml", file, "{bark: {times: 2, at: [a, b]}}", "{bark: {times: 3, at: [a, b]}}", "(with {at: [a, b], times: 3}), was"},
		{".yaml", file, "{bark: , loudness: 2}", "{bark: , loudness: 3}", "(loudness 3), was"},
		{".yaml", file, "{goal: g, steps: a, on: {e: success}}", "{goal: g, steps: a, on: {e: failure}}", "ends on e with failure"},
		{".yaml", file, "{goal: g, steps: a, on: {e: {do: b}, f: success}}", "{goal: g, steps: a, on: {e: {}, f: {do: b, then: success}}}", "(event f), was"},
		{".yaml", file, "{goal: g, steps: a, progress: {remaining: x, by: 1, every: 1s}}", "{goal: g, steps: a, progress: {remaining: y, by: 1, every: 1s}}", "remaining y"},
		{".yaml", file, "{agenda: d, routine: a, orders: {e: {do: b}}}", "{agenda: d, routine: a, orders: {e: {do: b, unique: true}}}", "unique e"},
		{".scxml", chart, `<send id="a" event="e"/>`, `<send id="b" event="e"/>`, "(id b), was"},
		{".scxml", chart, `<g:bark times="2"/>`, `<g:bark times="3"/>`, "(times 3), was"},
		{".xml", tree, `<SubTree ID="S"/>`, `<SubTree ID="S" _autoremap="true"/>`, "(_autoremap), was"},
	} {
		desk(t, "old"+test.name, fmt.Sprintf(test.frame, test.before), "new"+test.name, fmt.Sprintf(test.frame, test.after))
		out := succeeds(t, "diff old"+test.name+" new"+test.name+" --stub")
		assert.Contains(t, out, test.want)
		assert.Contains(t, out, "Edit distance 1.")
	}
}

func TestDiffSeesThatAScriptDiffers(t *testing.T) {
	const brain, script = "wits: 1\ninclude: [leaves.lua]\nbehaviors: {bot: act}\n", "function action.act()\n  return SUCCESS\nend\n"
	desk(t, "a/bot.yaml", brain, "a/leaves.lua", script,
		"b/bot.yaml", brain, "b/leaves.lua", strings.ReplaceAll(script, "\n", "\r\n"),
		"c/bot.yaml", brain, "c/leaves.lua", strings.Replace(script, "SUCCESS", "FAILURE", 1))
	succeeds(t, "diff a/bot.yaml b/bot.yaml --exit-code")
	assert.Regexp(t, `^~ script "leaves.lua": hash \w+, was hash \w+\n\nEdit distance 0\.`, succeeds(t, "diff a/bot.yaml c/bot.yaml"))
}

func TestDiffExitsWithOneOnlyIfAsked(t *testing.T) {
	desk(t, "bot.yaml", arenaFile)
	assert.Contains(t, succeeds(t, "diff bot.yaml bt"), "+ node action: attack\n")
	assert.Equal(t, "No node, edge, constant, key or script differs.\n", succeeds(t, "diff hybrid hybrid --exit-code"))
	stdout, stderr, code := wits(t.Context(), "diff fsm goals --exit-code --json")
	assert.Equal(t, []string{"false"}, fields(t, stdout, "equal"))
	assert.Equal(t, "wits: fsm and goals differ\n", stderr)
	assert.Equal(t, exitFailure, code)
}

func TestDiffReportsTheMistakesOfBothFiles(t *testing.T) {
	desk(t, "bad.yaml", "wits: 1\nbehaviors: {bot: atack}\n")
	stdout, stderr, code := wits(t.Context(), "diff bad.yaml none.yaml --json")
	assert.Empty(t, stdout)
	assert.Regexp(t, `(?s)^bad.yaml:2:18: unknown node.*\nnone.yaml`, stderr)
	assert.Equal(t, exitFailure, code)
	_, _, code = wits(t.Context(), "diff bt")
	assert.Equal(t, exitUsage, code)
	_, stderr, _ = wits(t.Context(), "diff bt hybird")
	assert.Contains(t, stderr, `did you mean "hybrid"?`)
}
