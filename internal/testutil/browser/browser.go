// Package browser drives a page in headless Chromium, for tests.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience is long, for busy machines. Nothing that passes waits for it.
const patience = time.Minute

var (
	shared context.Context
	stop   = func() {}
)

// path returns the browser that WITS_BROWSER names, or the first on the PATH.
func path() string {
	for _, name := range []string{os.Getenv("WITS_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	return ""
}

var start = sync.OnceValue(func() error {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience),
		// The last three are parts of the browser's own interface that need a renderer process.
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	var quit func()
	shared, quit = chromedp.NewContext(allocator)
	stop = func() { quit(); free() }
	releaseTab(shared)
	return chromedp.Do(shared)
})

// Stop ends the browser, if a test has started it. Call it from TestMain.
func Stop() { stop() }

// Need skips a test if there is no browser.
func Need(t testing.TB) {
	if path() == "" {
		t.Skip("no Chromium was found: install it (.ci/browser does on Debian), or name one in WITS_BROWSER")
	}
}

// Page is a tab of 1280×720. An exception or a breach of the page's security
// policy fails the test.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// idleTabs are blank and can be used again. Each tab has a window of its own, which
// takes more CPU time to create than most tests do to run.
var idleTabs = make(chan context.Context, 8)

// acquireTab returns an idle tab or a new one. [Stop] closes it.
func acquireTab(t testing.TB) context.Context {
	select {
	case tab := <-idleTabs:
		return tab
	default:
		tab, _ := chromedp.NewContext(shared)
		require.NoError(t, chromedp.Do(tab))
		return tab
	}
}

func releaseTab(tab context.Context) {
	select {
	case idleTabs <- tab:
	default:
	}
}

// Open opens a URL until the end of the test.
func Open(t testing.TB, url string) Page {
	Need(t)
	require.NoError(t, start())
	tab := acquireTab(t)
	ctx, unsubscribe := context.WithCancel(tab)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				t.Errorf("the page says: %v", m)
			}
		}
	}()
	p := Page{t, tab}
	t.Cleanup(func() {
		unsubscribe()
		<-read
		p.Do(chromedp.Navigate("about:blank"))
		releaseTab(tab)
	})
	p.Do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(url))
	return p
}

// Do runs actions.
func (p Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, actions...))
}

// Eval returns the value of a script, or of its promise. In the script, $ and $$
// find elements, and each %s stands for an argument as a literal.
func Eval[V any](p Page, script string, args ...any) V {
	p.t.Helper()
	for _, arg := range args {
		literal, _ := json.Marshal(arg)
		script = strings.Replace(script, "%s", string(literal), 1)
	}
	script = fmt.Sprintf("(($, $$) => %s)(s => document.querySelector(s), s => [...document.querySelectorAll(s)])", script)
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[V](script, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, script)
	return value
}

// Until waits for a script to be true.
func (p Page) Until(script string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !Eval[bool](p, "!!("+script+")", args...); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s with %q. The page reads:\n%s", script, args, p.Text("body"))
		}
	}
}

const textOf = `$$(%s).map(e => e.innerText ?? e.textContent).join(" ").replace(/\s+/g, " ").trim()`

// Text returns what the matching elements read, with single spaces.
func (p Page) Text(selector string) string { return Eval[string](p, textOf, selector) }

// Shows waits until the matching elements read each of the texts.
func (p Page) Shows(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Until(textOf+".includes(%s)", selector, text)
	}
}

// Point returns the middle of the first matching element that contains a text,
// once it is in sight and still.
func (p Page) Point(selector, text string) (x, y float64) {
	p.t.Helper()
	const find = `$$(%s).find(e => e.textContent.includes(%s) && e.checkVisibility())`
	p.Until(find+" && document.getAnimations().length === 0", selector, text)
	at := Eval[[]float64](p, `(e => {
		if (!e.closest("#stage")) e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+find+")", selector, text)
	return at[0], at[1]
}

// Click clicks with the mouse on the first matching element that contains a text.
func (p Page) Click(selector, text string) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(p.Point(selector, text)))
}

// Press presses a key for each character.
func (p Page) Press(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
}

// Type types over what is in a field.
func (p Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector, "")
	Eval[bool](p, "(document.activeElement.select(), true)")
	p.Press(text)
}
