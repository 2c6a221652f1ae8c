package behavior3_test

import (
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

// busy has every node that keeps something.
const busy = `Priority ( Limiter{"maxLoop":2} ( Wait{"milliseconds":150} ) Sequence ( Log{"info":"hi"} MemSequence (
	Repeater{"maxLoop":3} ( Wait ) Inverter ( MaxTime{"maxTime":250} ( Runner ) ) RepeatUntilSuccess{"maxLoop":2} ( Failer ) Error ) ) )`

func TestARestoredTreeRunsAsAnUnbrokenOne(t *testing.T) {
	whole := spawn(t, busy)
	broken, statuses := whole.Brain().Spawn(nil), ""
	broken.Seed(1)
	for range 20 {
		saved, err := snapshot.Save(broken)
		require.NoError(t, err)
		broken = whole.Brain().Spawn(nil)
		_, err = snapshot.Restore(broken, saved)
		require.NoError(t, err)
		status, err := broken.Tick(100 * time.Millisecond)
		require.NoError(t, err)
		whole.After(100 * time.Millisecond)
		require.Equal(t, whole.Hash(), broken.Hash())
		statuses += status.String()[:1]
	}
	assert.Equal(t, "rrsrrsrrrrrrfrrrrrrf", statuses)
}

func TestAnEditedTreeCarriesOn(t *testing.T) {
	r := spawn(t, "MemSequence ( a=S b=RS )")
	expect(t, r, "a:S b:R =R")
	next, changes, err := r.Reload(spawn(t, "MemSequence ( z=S a=S b=RS c=S )").Brain())
	require.NoError(t, err)
	assert.Zero(t, changes)
	r.Agent = next
	expect(t, r, "b:S c:S =S")
}

func TestATreeThatOnlyWaitsLetsItsAgentSleep(t *testing.T) {
	const wait = ` Wait{"milliseconds":900} `
	for outline, want := range map[string]bool{
		`Sequence ( MemSequence ( a=S Repeater ( MaxTime{"maxTime":500} (` + wait + ") ) ) )": true,
		"Sequence ( c?S" + wait + ")": false,
		"Repeater ( a=S )":            false,
	} {
		crowd := agent.NewCrowd[logger]()
		member := crowd.Spawn(spawn(t, outline).Brain(), new(script.Log))
		require.NoError(t, crowd.Tick(time.Millisecond))
		assert.Equal(t, want, member.Asleep(), outline)
	}
}

func TestATreeIsTracedAndDrawn(t *testing.T) {
	content := tree("Main", `Priority ( c?F MemSequence ( Log{"info":"hi"} Wait{"milliseconds":500} ) )`)
	content["nodes"].(object)["n2"].(object)["title"] = "Rest"
	r := loadtest.Spawn(t, mustLoad(t, content))
	var notes []string
	r.Observe(func(n core.Note) { notes = append(notes, n.String()) })
	r.After(0)
	assert.Equal(t, []string{
		"0s started Main", "0s checked c?F failure", "0s started Rest", "0s started log", "0s logged log hi", "0s stopped log success",
		"0s started wait", "0s ticked running",
	}, notes)
	for _, want := range []string{"reactive selector: Main", "Rest", "duration 500ms"} {
		assert.Contains(t, diagram.Text(r.Brain().Graph()), want)
	}
}
