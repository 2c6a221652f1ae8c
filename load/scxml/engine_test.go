package scxml_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
)

// busy uses all that a chart can keep: variables, a history, and events on their way.
const busy = `<datamodel><data id="n" expr="0"/><data id="pause" expr="'250ms'"/></datamodel>
	<parallel id="p">
		<state id="clock"><onentry><send event="beat" delayexpr="pause"/></onentry>
			<transition event="beat"><assign location="n" expr="n + 1"/><log expr="n"/><send event="beat" delayexpr="pause"/>
				<if cond="n % 3 == 0"><raise event="rest"/><cancel sendid="x"/><else/><send id="x" event="next" delay="400ms"/></if>
			</transition></state>
		<state id="body"><transition event="done.state.work" type="internal" target="a"/>
			<state id="work"><history id="h"/><transition event="rest" target="rest"/>
				<state id="a"><transition event="next" target="b"/></state>
				<state id="b"><transition event="next" cond="In('clock')" target="c"/></state><final id="c"/></state>
			<state id="rest"><onentry><send event="soon"/></onentry><transition event="soon" target="h"/></state>
		</state>
	</parallel>`

func TestARestoredChartRunsAsAnUnbrokenOne(t *testing.T) {
	whole := spawn(t, busy)
	broken, visited := whole.Brain().Spawn(nil), map[string]bool{}
	broken.Seed(1)
	for range 60 {
		saved, err := snapshot.Save(broken)
		require.NoError(t, err)
		broken = whole.Brain().Spawn(nil)
		_, err = snapshot.Restore(broken, saved)
		require.NoError(t, err)
		_, err = broken.Tick(50 * time.Millisecond)
		require.NoError(t, err)
		whole.After(50 * time.Millisecond)
		require.Equal(t, whole.States(), broken.States())
		require.Equal(t, whole.Hash(), broken.Hash())
		visited[whole.States()[1]] = true
	}
	assert.Equal(t, map[string]bool{"a": true, "b": true, "rest": true}, visited)
}

func TestAnEditedChartKeepsItsStateAndSends(t *testing.T) {
	with := func(more string) string {
		return `<datamodel><data id="n" expr="1"/></datamodel>` + `<state id="a"><transition event="go" target="b">
			<assign location="n" expr="5"/><send event="due" delay="2s"/></transition></state><state id="b">` + more + `</state>`
	}
	r := spawn(t, with(""))
	play(t, r, "go: @b", "1s: @b")
	next, changes, err := r.Reload(spawn(t, with(`<transition event="due"><g:measure v="n"/><raise event="e"/></transition>`)).Brain())
	require.NoError(t, err)
	assert.Zero(t, changes)
	r.Agent = next
	play(t, r, "999ms: @b", "1ms: 5 @b")
}

func TestAChartThatOnlyWaitsLetsItsAgentSleep(t *testing.T) {
	crowd := agent.NewCrowd[logger]()
	member := crowd.Spawn(spawn(t, busy).Brain(), nil)
	require.NoError(t, crowd.Tick(time.Millisecond))
	assert.True(t, member.Asleep())
	require.NoError(t, crowd.Tick(700*time.Millisecond))
	assert.Equal(t, []string{"clock", "b"}, member.States())
}

const errand = `<datamodel><data id="runs" expr="0"/><data id="gold"/></datamodel>
	<state id="away"><onentry><assign location="runs" expr="runs + 1"/><assign location="gold" expr="gold + runs"/><g:count v="gold"/>
		<raise event="alarm"/><send event="home" delay="2s"/><send event="alarm" delay="3s"/></onentry>
		<transition event="home" target="back"/></state>
	<final id="back"/>`

func including(t *testing.T, main string) script.Run {
	return spawnFiles(t, loadtest.Files("errand.scxml", chart(errand), "b.yaml",
		"wits: 1\ninclude: errand.scxml\nevents: [alarm, go]\nkeys: {gold: {type: integer, default: 10}}\nbehaviors:\n  main: "+main), "b.yaml")
}

func TestAChartAsWhatAStateRuns(t *testing.T) {
	r := including(t, `{machine: {work: {do: errand, on: {go: idle}, on success: idle}, idle: {on: {go: work}}, alarmed: }, on: {alarm: alarmed}}`)
	play(t, r, "start: 11 @away", "1s: @away", "go: @idle", "5s: @idle", "go: 12 @away", "home: @back", "5s: @idle")
}

func TestAChartAsAGoalsMachine(t *testing.T) {
	play(t, including(t, `{goal: fetch, steps: [errand, say: done]}`), "0s: 11 @away", "2s: done @")
}

func TestSendsStandStillWhileAChartIsSuspended(t *testing.T) {
	r := including(t, `{machine: {work: {do: {resumable: errand}, on: {go: idle}}, idle: {on: {go: work}}}, on: {alarm: idle}}`)
	play(t, r, "0s: 11 @away", "1s: @away", "go: @idle", "9s: @idle", "go: @work", "0s: @away", "999ms: @away", "1ms: @work")
}

const small = `<state id="a"><onentry><log label="seen" expr="'x=' + _event.data"/><raise event="up"/></onentry>
	<transition event="up down.*" cond="arrows > 2" target="b"><send event="e" delay="1s"/></transition></state><final id="b"/>`

func TestTheTraceHasLogsAsWrittenAndRaisedEvents(t *testing.T) {
	r := spawn(t, small)
	var notes []string
	r.Observe(func(n core.Note) {
		if n.Kind == core.Logged || n.Kind == core.Received || n.Kind == core.Transitioned {
			notes = append(notes, fmt.Sprintf("%v %v%s line %d", n.Kind, n.Event, n.Text, n.Node.Source.Line))
		}
	})
	require.NoError(t, r.Start())
	assert.Equal(t, []string{"logged seen: 'x=' + _event.data line 2", "received up line 1", "transitioned up, down.* line 2"}, notes)
}

func TestAChartIsDrawnAsAMachine(t *testing.T) {
	text := diagram.Text(spawn(t, small).Brain().Graph())
	for _, want := range []string{"state machine: c", "up, down.* [arrows > 2] → b", "on enter", "raise: up", "send: e (after 1s)"} {
		assert.Contains(t, text, want)
	}
}
