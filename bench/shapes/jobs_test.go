package shapes

import (
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/diagram/svg"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scenario"
)

// job measures one thing that is done with a brain, and checks that it was done.
type job struct {
	name string
	run  func(timer, *subject)
}

var jobs = []job{
	{"load", loading}, {"compile", compiling}, {"spawn", spawning}, {"tick", ticking}, {"event", sending},
	{"save", saving}, {"restore", restoring}, {"reload", reloading},
	{"text", drawing(diagram.Text)}, {"mermaid", drawing(diagram.Mermaid)}, {"dot", drawing(diagram.DOT)}, {"svg", rendering},
	{"play", playing}, {"compare", comparing}, {"record", recording}, {"serve", serving}, {"page", browsing},
}

func loading(t timer, s *subject) {
	var brain *agent.Brain[*puppet]
	t.measure(1, func() { _, brain = loadBrain(t.B, catalog, s.text) })
	require.Equal(t, s.nodes, count(brain.Graph()))
}

func compiling(t timer, s *subject) {
	root, err := s.file.Behavior(s.file.Main)
	require.NoError(t, err)
	var brain *agent.Brain[*puppet]
	t.measure(1, func() { brain = agent.MustCompile(root) })
	require.Equal(t, s.nodes, count(brain.Graph()))
}

func spawning(t timer, s *subject) {
	var a *agent.Agent[*puppet]
	value := new(puppet)
	t.measure(1, func() { a = s.brain.Spawn(value) })
	require.NoError(t, a.Start())
	require.NotEmpty(t, a.Active())
}

// working measures steps of a troupe, and reports how many leaves a step calls.
func working(t timer, s *subject, step func(*agent.Agent[*puppet])) {
	const steps = 50
	agents := s.troupe(t.B)
	t.measure(steps*troupe, func() {
		for range steps {
			for _, a := range agents {
				step(a)
			}
		}
	})
	calls := 0
	for _, a := range agents {
		calls += a.Value().calls
	}
	perStep := float64(calls) / float64((t.N+1)*steps*troupe)
	require.Greater(t, perStep, 0.1)
	t.ReportMetric(perStep, "calls")
}

func ticking(t timer, s *subject) { working(t, s, func(a *agent.Agent[*puppet]) { tick(t.B, a) }) }

// sending measures an event until it is handled, which takes a tick if its listener is between steps.
func sending(t timer, s *subject) {
	working(t, s, func(a *agent.Agent[*puppet]) {
		check(t.B, a.Send(s.events[a.Value().chance.IntN(len(s.events))]))
		if len(bridge.Header(a.Context()).Waiting()) > 0 {
			tick(t.B, a)
		}
	})
}

func saving(t timer, s *subject) {
	agents, saves := s.troupe(t.B), make([][]byte, troupe)
	t.measure(troupe, func() { saveAll(t, agents, saves) })
	require.Equal(t, agents[0].Hash(), restore(t, s, saves[0]).Hash())
}

func saveAll(t timer, agents []*agent.Agent[*puppet], saves [][]byte) {
	for i, a := range agents {
		var err error
		saves[i], err = snapshot.Save(a)
		check(t.B, err)
	}
}

func restore(t timer, s *subject, data []byte) *agent.Agent[*puppet] {
	a := s.brain.Spawn(nil)
	_, err := snapshot.Restore(a, data)
	check(t.B, err)
	return a
}

func restoring(t timer, s *subject) {
	agents, saves := s.troupe(t.B), make([][]byte, troupe)
	saveAll(t, agents, saves)
	var last *agent.Agent[*puppet]
	t.measure(troupe, func() {
		for _, data := range saves {
			last = restore(t, s, data)
		}
	})
	require.Equal(t, agents[troupe-1].Hash(), last.Hash())
}

// reloading moves an agent back and forth between the brain and one with another key.
func reloading(t timer, s *subject) {
	_, edited := loadBrain(t.B, catalog, strings.Replace(s.text, "keys: {", "keys: {added: 1, ", 1))
	a := s.running(t.B, 1)
	active := a.Active()
	t.measure(2, func() {
		for _, brain := range []*agent.Brain[*puppet]{edited, s.brain} {
			next, changes, err := a.Reload(brain)
			if a = next; err != nil || a.Brain() != brain || changes.Restarted != nil {
				t.Fatal("the agent did not carry on:", changes, err)
			}
		}
	})
	require.True(t, slices.Equal(active, a.Active()))
}

func drawing(draw func(*core.Node) string) func(timer, *subject) {
	return func(t timer, s *subject) {
		var picture string
		t.measure(1, func() { picture = draw(s.brain.Graph()) })
		require.Contains(t, picture, "explore")
		require.Greater(t, len(picture), 10*s.nodes)
	}
}

func rendering(t timer, s *subject) {
	render := func(root *core.Node) string {
		picture, err := svg.Render(root)
		check(t.B, err)
		return string(picture)
	}
	drawing(render)(t, s)
}

// playing loads the brain, and plays 100 ticks with an event after each tenth.
func playing(t timer, s *subject) {
	text := "actions: {explore: RRRS, attack: RRF}\nsteps:\n" + strings.Repeat("- {tick: 16ms, times: 10}\n- send: hurt\n", 10)
	script, err := scenario.Read(files("s.yaml", text), "s.yaml")
	require.NoError(t, err)
	var exported strings.Builder
	require.NoError(t, catalog.Export(&exported))
	standIns, err := load.ReadCatalog[*puppet](strings.NewReader(exported.String()))
	require.NoError(t, err)
	var lines []scenario.Line
	t.measure(1, func() {
		lines, err = scenario.Play(script, load.Loader[*puppet]{Catalog: standIns}, files(fileName, s.text), fileName)
		check(t.B, err)
	})
	require.Equal(t, 100*frame, lines[20].Time)
}

// comparing plays one match in the arena, against the built-in machine.
func comparing(t timer, s *subject) {
	_, brain := loadBrain(t.B, brains.Catalog(), s.text)
	rival, _ := brains.Named("fsm")
	tournament := lab.Tournament[*arena.Bot]{
		Entrants: []lab.Entrant[*arena.Bot]{{Name: "shape", Brain: brain}, {Name: "fsm", Brain: agent.MustCompile(rival)}},
		Worlds:   arena.Maps()[:1], Matches: 1, Seed: 1, Workers: 1,
	}
	var results *lab.Results
	t.measure(1, func() {
		var err error
		results, err = tournament.Run(t.Context())
		check(t.B, err)
	})
	require.NotZero(t, results.Matches[0].Score)
}
