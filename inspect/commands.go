package inspect

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/wits-go/wits/inspect/internal/values"
)

// command is work for the game's goroutine. It is called again in the next Sync
// until it reports that it is done.
type command func() (done bool)

// obey runs the commands that are waiting.
func (in *Inspector) obey() {
	for range maxRequests {
		if in.unfinished == nil {
			select {
			case in.unfinished = <-in.commands:
			default:
				return
			}
		}
		if !in.unfinished() {
			return
		}
		in.unfinished = nil
	}
}

// answerWithin is how long a request waits for the game.
const answerWithin = 10 * time.Second

var (
	// errLater is what a piece of work returns to go on in the next Sync.
	errLater     = errors.New("not done yet")
	errSilent    = refusal{http.StatusServiceUnavailable, "the game does not answer; is it calling Sync in each frame?"}
	errRecording = refusal{http.StatusForbidden, "this is a recording"}
)

// ask has the game's goroutine do some work, and waits for the result. The work
// is dropped if the request ends first.
func ask[R any](ctx context.Context, in *Inspector, work func() (R, error)) (result R, err error) {
	if !in.live() {
		return result, errRecording
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	type answer struct {
		result R
		err    error
	}
	answers := make(chan answer, 1)
	commands, run := in.commands, func() bool {
		if ctx.Err() != nil {
			return true
		}
		var a answer
		// The work may call the host application's code, such as an UnmarshalText method.
		if err := values.CatchPanic("handling the request", func() { a.result, a.err = work() }); err != nil {
			a.err = err
		}
		if errors.Is(a.err, errLater) {
			return false
		}
		in.show() // so that whoever hears the answer sees its effect
		answers <- a
		return true
	}
	for {
		select {
		case commands <- run:
			commands = nil
		case a := <-answers:
			return a.result, a.err
		case <-ctx.Done():
			return result, errSilent
		}
	}
}
