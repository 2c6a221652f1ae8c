package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/browser"
)

func TestMain(m *testing.M) {
	code := m.Run()
	browser.Stop()
	os.Exit(code)
}

// inspectInBrowser runs the command until the test ends, and opens the first line that it prints.
func inspectInBrowser(t *testing.T, args ...string) browser.Page {
	browser.Need(t)
	ctx, interrupt := context.WithCancel(context.Background())
	printed, stdout := io.Pipe()
	exit := make(chan int)
	go func() {
		code := run(ctx, append([]string{"inspect", "--addr", "127.0.0.1:0"}, args...), stdout, io.Discard)
		stdout.CloseWithError(io.EOF)
		exit <- code
	}()
	t.Cleanup(func() {
		interrupt()
		assert.Zero(t, <-exit)
	})
	url, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	return browser.Open(t, strings.TrimSpace(url))
}

func TestInspectShowsALiveMatch(t *testing.T) {
	p := inspectInBrowser(t)
	p.Shows("header", "hybrid (blue) against goals (red)", "Live")
	p.Until(`$("#backdrop rect") && $$("#shapes .blue circle, #shapes .red circle").length == 4 && $("#shapes .green circle")`)
	p.Until(`$$("#shapes .thin").some(path => path.points.length > 1)`)
	p.Type(`[data-key="k health"]`, "7"+kb.Enter)
	p.Click(".option", "get health")
	p.Shows(".inputs", "k 7")
	p.Click("#agents button", "red 1")
	p.Shows("#stack", "stay alive")
}

func TestInspectReloadsAFileWhenItIsSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.yaml")
	save := func(action string) {
		require.NoError(t, os.WriteFile(path, []byte("wits: 1\nbehaviors:\n  main:\n    repeat: "+action+"\n"), 0o600))
	}
	save("explore")
	p := inspectInBrowser(t, path, "random")
	p.Shows("#sheet", "random place")

	save("explor")
	p.Shows("#message", "has mistakes", "mine.yaml:4:13", `did you mean "explore"`)
	p.Shows(".node[data-mark~=running]", "random place")

	save("fetch weapon")
	p.Shows("#message", "Reloaded")
	p.Shows("#sheet", "weapon")
	p.Press(kb.Home + kb.ArrowRight)
	p.Shows("#sheet", "random place")
}

func TestInspectRecordsReplaysAndExports(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"inspect bt fsm --record match.trace", "inspect match.trace --html match.html"} {
		_, stderr, code := wits(t.Context(), line)
		require.Zero(t, code, stderr)
	}
	recording, err := trace.ReadFile("match.trace")
	require.NoError(t, err)
	assert.Equal(t, 2400, recording.End)

	page, err := filepath.Abs("match.html")
	require.NoError(t, err)
	for _, p := range []browser.Page{inspectInBrowser(t, "match.trace"), browser.Open(t, "file://"+filepath.ToSlash(page))} {
		p.Shows("#sheet", "fetch weapon")
		p.Press(kb.End)
		p.Shows("#clock", "tick 2,399 of 2,399")
	}
}

func TestInspectExplainsBadArguments(t *testing.T) {
	t.Chdir(t.TempDir())
	var empty strings.Builder
	require.NoError(t, trace.NewRecorder(&empty).Close())
	require.NoError(t, os.WriteFile("empty.trace", []byte(empty.String()), 0o600))
	require.NoError(t, os.WriteFile("text.trace", []byte("hello"), 0o600))
	for args, want := range map[string]struct {
		code int
		says string
	}{
		"hybird":                         {exitUsage, `did you mean "hybrid"`},
		"--seed x":                       {exitUsage, `--seed takes a whole number, 0 or more, not "x"`},
		"--map kep":                      {exitUsage, `did you mean "keep"`},
		"a b c":                          {exitUsage, "a trace, or up to two brains"},
		"empty.trace --seed 2":           {exitUsage, "--seed is for a match"},
		"empty.trace --html empty.trace": {exitUsage, "would overwrite"},
		"text.trace":                     {exitFailure, "text.trace: not a wits trace"},
		"missing.trace":                  {exitFailure, "missing.trace"},
		"missing.yaml":                   {exitFailure, "missing.yaml"},
		"--addr 0.0.0.0:0":               {exitFailure, "not a loopback address"},
	} {
		stdout, stderr, code := wits(t.Context(), "inspect "+args)
		assert.Equal(t, want.code, code, args)
		assert.Contains(t, stderr, want.says)
		assert.Empty(t, stdout)
	}
}
