package core_test

import (
	"fmt"
	"log"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/testutil/script"
)

func ExampleAwait() {
	type Scout struct{ path []string }
	requests := make(chan core.Ticket[[]string], 16)
	findPath := core.Await("find a path",
		func(_ *Scout, _ *core.Context, ticket core.Ticket[[]string]) { requests <- ticket },
		func(s *Scout, _ *core.Context, path []string) { s.path = path },
	)
	go func() {
		for ticket := range requests {
			if !ticket.Cancelled() {
				ticket.Answer([]string{"gate", "bridge", "tower"})
			}
		}
	}()

	scout := agent.MustCompile(findPath).Spawn(&Scout{})
	for scout.Status() != core.Success {
		if _, err := scout.Tick(16 * time.Millisecond); err != nil {
			log.Fatal(err)
		}
		runtime.Gosched()
	}
	close(requests)
	fmt.Println(scout.Value().path)
	// Output: [gate bridge tower]
}

// awaiting returns a leaf that collects its tickets and logs its answers.
func awaiting() (script.Behavior, *[]core.Ticket[string]) {
	tickets := new([]core.Ticket[string])
	return core.Await("await",
		func(l *script.Log, _ *core.Context, ticket core.Ticket[string]) {
			l.Add("ask")
			*tickets = append(*tickets, ticket)
		},
		func(l *script.Log, _ *core.Context, answer string) { l.Add(answer) },
	), tickets
}

func TestTicketTakesOnlyItsFirstAnswer(t *testing.T) {
	leaf, tickets := awaiting()
	r := script.Spawn(t, leaf)
	r.Expect("ask", "")
	require.True(t, (*tickets)[0].Answer("first"))
	require.False(t, (*tickets)[0].Answer("second"))
	require.False(t, (*tickets)[0].Refuse())
	r.Expect("first")
	require.Equal(t, core.Success, r.Status())
}

func TestRefusedTicketFailsTheLeaf(t *testing.T) {
	leaf, tickets := awaiting()
	r := script.Spawn(t, leaf)
	r.Step()
	require.True(t, (*tickets)[0].Refuse())
	r.Expect("")
	require.Equal(t, core.Failure, r.Status())
}

func TestStoppingCancelsTheTicketAndALateAnswerReachesNobody(t *testing.T) {
	leaf, tickets := awaiting()
	r := script.Spawn(t, leaf)
	r.Step()
	old := (*tickets)[0]
	ctx := old.Context()
	require.False(t, old.Cancelled())
	require.NoError(t, ctx.Err())

	r.Halt()
	r.Expect("ask")
	require.True(t, old.Cancelled())
	require.Error(t, ctx.Err())
	require.Error(t, old.Context().Err())
	require.NoError(t, (*tickets)[1].Context().Err())
	require.False(t, old.Answer("late"))
	r.Expect("")
}

func TestUnusedAnswerDiesWithItsLeaf(t *testing.T) {
	leaf, tickets := awaiting()
	r := script.Spawn(t, leaf)
	r.Step()
	(*tickets)[0].Answer("stale")
	r.Halt()
	r.Expect("ask", "")
}

func TestSuspendedLeafKeepsItsTicket(t *testing.T) {
	leaf, tickets := awaiting()
	r := script.Spawn(t, bt.While(script.Cond("on", "SFS"), bt.Resumable(leaf)))
	r.Expect("on:S ask", "on:F")
	require.True(t, (*tickets)[0].Answer("kept"))
	r.Expect("on:S kept")
}

func TestLeafThatHasLostItsTicketAsksAgain(t *testing.T) {
	leaf, _ := awaiting()
	r := script.Spawn(t, leaf)
	r.Step()
	frame := bridge.Frame(r.Context())
	for _, slot := range frame.Layout().Slots {
		if slot.Lifetime == engine.External { // as after a restore
			slot.Clear(frame)
		}
	}
	r.Expect("ask", "")
}

func TestZeroTicketIsCancelled(t *testing.T) {
	var ticket core.Ticket[int]
	require.True(t, ticket.Cancelled())
	require.False(t, ticket.Answer(1))
}

func TestAwaitNeedsBothFunctions(t *testing.T) {
	_, err := agent.Compile(core.Await[*script.Log, int]("await", nil, nil))
	require.ErrorContains(t, err, "await: the function that asks or the one that uses the answer is nil")
}

func TestAnswersRacingWithStopsReachOnlyTheirOwnRequest(t *testing.T) {
	type asker struct{ asked, answered int }
	var workers sync.WaitGroup
	defer workers.Wait()
	a := agent.MustCompile(core.Await("await",
		func(a *asker, _ *core.Context, ticket core.Ticket[int]) {
			a.asked++
			number := a.asked
			workers.Go(func() { ticket.Answer(number) })
		},
		func(a *asker, _ *core.Context, answer int) {
			a.answered++
			require.Equal(t, a.asked, answer)
		},
	)).Spawn(new(asker))
	for i := 0; a.Value().answered < 300; i++ {
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		if i%3 == 0 {
			require.NoError(t, a.Stop())
		} else {
			runtime.Gosched()
		}
	}
	require.Greater(t, a.Value().asked, a.Value().answered)
}
