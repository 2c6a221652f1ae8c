// Package report presents the results of a [lab.Tournament] in any world: as text tables, as CSV,
// and as one self-contained page that compares the brains' skill, reactivity, cost and structure.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/lab"
)

const (
	defaultWindow = 10
	// overtime is how long replays may go on once the context has ended.
	overtime = 10 * time.Second
)

// Options are what a page needs beyond the results.
type Options struct {
	// Title heads the page. The default is "Comparison of brains".
	Title string
	// Command is the program and arguments that make the report again. The page quotes them for
	// a POSIX shell. Without them it gives the tournament's settings alone.
	Command []string
	// Window is what counts as soon, in ticks: for a response to an event, and for the return that
	// makes a switch dithering. The default is 10.
	Window int
}

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS template.CSS

	layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageHTML)) })
)

// WriteHTML writes a page that loads nothing, about the results that the tournament returned.
//
// It replays up to 40 matches of each brain under an observer, and records one to watch. What a
// world cannot show is left out, and the page says so. An interrupted run gets its page too: once
// ctx has ended, the replays have ten more seconds.
func WriteHTML[T any](ctx context.Context, w io.Writer, tournament lab.Tournament[T], results *lab.Results, options Options) error {
	erased := erasedTournament{replayer: tournament}
	for _, entrant := range tournament.Entrants {
		erased.entrants = append(erased.entrants, entrant.Name)
		erased.brains = append(erased.brains, (*agent.Brain[ext.Value])(entrant.Brain))
	}
	for _, world := range tournament.Worlds {
		erased.worlds = append(erased.worlds, world)
	}
	return writeHTML(ctx, w, erased, results, options)
}

// erasedTournament is a tournament without its type parameter.
type erasedTournament struct {
	replayer
	entrants []string
	brains   []*agent.Brain[ext.Value]
	worlds   []namedWorld
}

type namedWorld interface{ Name() string }

func writeHTML(ctx context.Context, w io.Writer, tournament erasedTournament, results *lab.Results, options Options) error {
	if _, err := tournament.Size(); err != nil {
		return err
	}
	if !slices.Equal(tournament.entrants, results.Entrants) {
		return errors.New("the results are not of this tournament: the entrants differ")
	}
	if !slices.EqualFunc(tournament.worlds, results.Worlds, func(w namedWorld, name string) bool { return w.Name() == name }) {
		return errors.New("the results are not of this tournament: the worlds differ")
	}
	if options.Window < 0 {
		return fmt.Errorf("the window must be 0 (the default) or more ticks, not %d", options.Window)
	}
	options.Title, options.Window = cmp.Or(options.Title, "Comparison of brains"), cmp.Or(options.Window, defaultWindow)

	replays, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(overtime, func() { stop(context.Cause(ctx)) }) })()

	p := &page{summary: summarize(results), Options: options, Style: pageCSS}
	for _, b := range p.Brains {
		b.describe(tournament.brains[b.index].Graph())
	}
	if obstacle := p.observe(replays, tournament); obstacle != "" {
		p.LeftOut = append(p.LeftOut, "Reactivity, leaf calls, memory, the parts that never ran and the match to watch are left out: "+obstacle+".")
	} else {
		p.Observed = true
		p.record(replays, tournament)
	}
	return layout().Execute(w, p)
}
