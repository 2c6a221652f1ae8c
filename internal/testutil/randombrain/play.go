package randombrain

import (
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/internal/testutil/script"
)

// Play makes move number i of a run: a short tick (t), a long one (T), an errand
// (e), a change of the level (l), a stop (s), or one of the events (a digit).
func Play(a *agent.Agent[*script.Log], i int, move rune) (err error) {
	switch move {
	case 't':
		_, err = a.Tick(400 * time.Millisecond)
	case 'T':
		_, err = a.Tick(5 * time.Second)
	case 'e':
		err = a.Send(Errand.With(i))
	case 'l':
		err = Level.Set(a, i%2)
	case 's':
		err = a.Stop()
	default:
		err = a.Send(Events[move-'0'])
	}
	return err
}
