package shapes

import (
	"io"
	"net/http"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/browser"
)

const history = 200 // ticks

// watched returns the URL of an inspector with a full history, and the game's frame.
func watched(t timer, s *subject) (url string, step func()) {
	in, a := inspect.New(inspect.Options{History: history}), s.running(t.B, 1)
	in.Watch("npc", a)
	step = func() {
		tick(t.B, a)
		in.Sync()
	}
	for range history {
		step()
	}
	return listen(t, in), step
}

func get(t timer, url, view string) string {
	response, err := http.Get(strings.Replace(url, "/?", "/api/"+view+"&", 1))
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusOK, response.StatusCode, "%s", body)
	return string(body)
}

// recording measures a tick of an agent that the inspector watches.
func recording(t timer, s *subject) {
	url, step := watched(t, s)
	before := get(t, url, "overview?agent=npc")
	t.measure(history, func() {
		for range history {
			step()
		}
	})
	require.NotEqual(t, before, get(t, url, "overview?agent=npc"))
}

// serving measures the answers to a page that opens, with nothing folded. The first
// time, Graphviz has to lay out the machines too, as it does for the job svg.
func serving(t timer, s *subject) {
	url, _ := watched(t, s)
	t.measure(1, func() {
		for _, view := range []string{"brain", "diagram", "frames", "overview"} {
			require.Greater(t, len(get(t, url, view+"?agent=npc&tick=160")), 20, view)
		}
	})
}

// browsing measures, by the clock, from opening a recording in Chromium until it is shown.
func browsing(t timer, s *subject) {
	page := browser.Open(t, "about:blank")
	live, _ := watched(t, s)
	recorded, err := trace.Read(strings.NewReader(get(t, live, "trace?")))
	require.NoError(t, err)
	url := listen(t, inspect.Replay("a recording", recorded))
	t.now = wallTime
	t.measure(1, func() {
		page.Do(chromedp.Navigate(url))
		page.Until(`document.body.dataset.shown && $(".node use")`)
	})
}

func listen(t timer, in *inspect.Inspector) string {
	t.Cleanup(func() { require.NoError(t, in.Close()) })
	url, err := in.Listen("")
	require.NoError(t, err)
	return url
}
