package soak

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

type log = *script.Log

var (
	errPlanted = errors.New("planted")
	herd       = agent.Group("herd")
)

// mischief is what any hook may do besides its job.
func mischief(_ log, c *core.Context) {
	switch n := c.Rand().IntN(20_000); {
	case n < 4:
		panic(errPlanted)
	case n < 6:
		agent.Remove(c, c.Self())
	case n < 8:
		agent.Send(c, herd, randombrain.Events[1])
	case n < 100:
		agent.SendAfter(c, time.Duration(n)*50*time.Millisecond, c.Self(), randombrain.Errand.With(n))
	}
}

// slowWork leaves a goroutine behind for each request, which ends only if the ticket is cancelled.
type slowWork struct{ asked, cancelled atomic.Int64 }

func (w *slowWork) ask(_ log, _ *core.Context, ticket core.Ticket[int]) {
	w.asked.Add(1)
	go func() {
		<-ticket.Context().Done()
		w.cancelled.Add(1)
	}()
}

// family is a random brain, of which each edit differs in some parts.
type family struct {
	seed uint64
	work *slowWork
}

func (f family) compile(edit uint64) *agent.Brain[log] {
	root := randombrain.Variant{Probe: mischief, Patient: f.seed%4 == 0, Edit: edit}.Make(f.seed, 1+int(f.seed%3))
	if f.work != nil {
		request := core.Await("request", f.work.ask, func(log, *core.Context, int) {})
		root = bt.SimpleParallel(root, bt.Repeat(bt.Succeed(bt.Timeout(20*time.Second, bt.Selector(bt.Timeout(5*time.Second, request), bt.Lazy(request))))))
	}
	return agent.MustCompile(root)
}
