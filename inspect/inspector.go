package inspect

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/inspect/trace"
)

// Options are the settings of an inspector. The zero value is safe.
type Options struct {
	// Title is shown at the top of the page.
	Title string
	// Control lets the page pause the game, set keys and send events.
	Control bool
	// History is how many ticks can be wound back. The default is 10,000.
	History int
}

// Inspector is the web page for a game or a recording. As an [http.Handler] any
// goroutine may use it. Its other methods belong to the goroutine that ticks the
// agents, between ticks.
type Inspector struct {
	options Options
	token   string
	routes  http.Handler
	server  *http.Server // after Listen
	// requests has a place for each request that is being answered.
	requests chan struct{}
	// shown is all that requests see of the game.
	shown atomic.Pointer[picture]
	// heard is when a page last asked for news.
	heard    atomic.Pointer[time.Time]
	commands chan command // nil for a recording

	game
}

// game is what only the game's goroutine touches.
type game struct {
	picture
	recorder *trace.Recorder
	agents   map[string]trace.Agent
	crowds   []crowd
	// chosen names the members of crowds that are being recorded, oldest first.
	chosen []string
	// unfinished is a command that needs more than one Sync.
	unfinished command
	// due means that the next Sync has something to capture.
	due    bool
	steps  int // to take while paused
	closed bool
	// lastPanic is the text of the last panic that was reported.
	lastPanic string
}

// picture is the state of the game at one Sync. It never changes once it is shown.
type picture struct {
	trace       *trace.Trace
	version     int
	paused      bool
	breakpoints breakpoints
	hit         *hit
	notice      notice
	overrides   overrides
}

type notice struct {
	Number  int    `json:"number"`
	Text    string `json:"text"`
	Problem bool   `json:"problem"`
}

const defaultHistory = 10_000

// New returns an inspector for a running game, which must call [Inspector.Sync]
// once in each frame.
func New(options Options) *Inspector {
	in := newInspector(options, new(trace.Trace))
	in.commands, in.due = make(chan command, maxRequests), true
	in.recorder = trace.NewFlightRecorder(cmp.Or(max(options.History, 0), defaultHistory))
	return in
}

// Replay returns an inspector for a recording. It is for serving only, and
// watches no agents.
func Replay(title string, recording *trace.Trace) *Inspector {
	in := newInspector(Options{Title: title}, recording)
	in.recorder = trace.NewFlightRecorder(1)
	return in
}

func newInspector(options Options, recording *trace.Trace) *Inspector {
	in := &Inspector{options: options, token: rand.Text(), requests: make(chan struct{}, maxRequests)}
	in.routes, in.agents, in.trace = in.newRoutes(), map[string]trace.Agent{}, recording
	in.heard.Store(new(time.Time))
	in.show()
	return in
}

func (in *Inspector) live() bool { return in.commands != nil }

func (in *Inspector) show() {
	in.version++
	in.overrides = in.overridesOf(in.breakpoints.Agent)
	shown := in.picture
	in.shown.Store(&shown)
}

// Watch lists an agent and records it from now on, in place of any other of that
// name. That takes a microsecond or more of each frame, so use [WatchCrowd] for many.
func (in *Inspector) Watch(name string, a trace.Agent) {
	in.agents[name] = a
	in.recorder.Add(name, a)
}

// Forget stops watching an agent. It stays listed while the history holds it.
func (in *Inspector) Forget(name string) {
	delete(in.agents, name)
	in.recorder.Remove(name)
}

// SetBackdrop sets the part of the map that seldom changes, such as walls.
func (in *Inspector) SetBackdrop(shapes []trace.Shape) { in.recorder.SetBackdrop(shapes) }

// SetShapes sets the rest of the map, from the next Sync on.
func (in *Inspector) SetShapes(shapes []trace.Shape) { in.recorder.SetShapes(shapes) }

// Notify shows a message on the page, such as that a brain has been reloaded. If
// err is not nil, it is shown too, and both stay until the next message.
func (in *Inspector) Notify(message string, err error) {
	if err != nil {
		message += "\n" + formatError(err)
	}
	in.notice = notice{in.notice.Number + 1, message, err != nil}
	in.show()
}

// formatError returns the text of err, or that of the panic in its Error method.
func formatError(err error) (text string) {
	if panicErr := values.CatchPanic("an Error method", func() { text = err.Error() }); panicErr != nil {
		return panicErr.Error()
	}
	return text
}

// reportPanic sets the notice to err, unless it is nil. A panic that repeats in each
// frame is reported once, so that it does not overwrite later notices.
func (in *Inspector) reportPanic(err error) {
	if err != nil && err.Error() != in.lastPanic {
		in.lastPanic = err.Error()
		in.notice = notice{in.notice.Number + 1, in.lastPanic, true}
	}
}

// patience is how long a pause or a breakpoint outlasts the page that set it.
const patience = 5 * time.Second

// Sync records the frame that has ended and does what the page has asked for. It
// never waits. It reports whether the game should tick its agents in this frame,
// which without [Options.Control] it always should. A pause ends by itself 5
// seconds after the page is closed.
func (in *Inspector) Sync() (tick bool) {
	if !in.live() || in.closed {
		return true
	}
	changed := in.due
	if in.due {
		in.capture()
	}
	if in.paused || len(in.breakpoints.List) > 0 {
		if time.Since(*in.heard.Load()) > patience {
			in.paused, in.hit, changed = false, nil, true
		} else if in.due {
			in.checkBreakpoints()
		}
	}
	if changed {
		in.show()
	}
	in.obey()
	in.due = !in.paused || in.steps > 0
	in.steps = max(0, in.steps-1)
	return in.due
}

func (in *Inspector) capture() {
	in.reportPanic(in.recorder.Capture()) // A flight recorder has no write errors.
	in.trace = in.recorder.Trace()
}
