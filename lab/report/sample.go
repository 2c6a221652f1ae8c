package report

import (
	"context"
	"math/rand/v2"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/lab"
)

// sampleSize is how many matches of each brain are observed.
const sampleSize = 40

// replayer is a tournament, whatever its type of body.
type replayer interface {
	Size() (int, error)
	Replay(context.Context, lab.Match, lab.Audience) (lab.Match, error)
	Record(context.Context, lab.Match) (*trace.Trace, error)
}

// sample returns the matches that can be replayed, in an order that the seed decides. Those that
// were played to their end come first.
func (s summary) sample() []*lab.Match {
	var whole, forfeited []*lab.Match
	for i := range s.Matches {
		switch m := &s.Matches[i]; {
		case m.Forfeit == nil:
			whole = append(whole, m)
		case m.Forfeit.Tick > 1:
			forfeited = append(forfeited, m)
		}
	}
	dice := core.Rand(s.Seed)
	rand.New(&dice).Shuffle(len(whole), func(i, j int) { whole[i], whole[j] = whole[j], whole[i] })
	return append(whole, forfeited...)
}

// observe replays a sample of the matches to learn each brain's conduct. If it cannot, it says why.
func (p *page) observe(ctx context.Context, tournament replayer) (obstacle string) {
	sample, conducts := p.sample(), make([]*conduct, len(p.Entrants))
	if len(sample) == 0 {
		return "there is no match to observe"
	}
	for i := range conducts {
		conducts[i] = newConduct()
	}
	for _, match := range sample {
		gallery := gallery{window: p.Window}
		for side, entrant := range match.Entrants {
			if conducts[entrant].matches < sampleSize {
				gallery.conducts[side] = conducts[entrant]
				conducts[entrant].matches++
			}
		}
		if gallery.conducts == [2]*conduct{} {
			continue
		}
		again, err := tournament.Replay(ctx, *match, lab.Audience{Before: gallery.before, After: gallery.after})
		if err != nil {
			return "a match could not be played again: " + oneLine(err.Error())
		}
		if !gallery.observable {
			return "this world's games do not show their agents (lab.Observable)"
		}
		p.hasScene, p.Unrepeatable = gallery.hasScene, p.Unrepeatable || again.Hash != match.Hash
	}
	for _, b := range p.Brains {
		b.conduct = conducts[b.index]
	}
	return ""
}

// gallery watches the agents of one match.
type gallery struct {
	// conducts has nil for a side that is not watched.
	conducts             [2]*conduct
	window, tick         int
	watchers             [2]map[string]*watcher
	observable, hasScene bool
}

func (g *gallery) before(game lab.Game) {
	_, g.observable = game.(lab.Observable)
	_, g.hasScene = game.(lab.Scene)
	g.tick++
	g.each(game, func(w *watcher) { w.clock = w.header.Now })
}

func (g *gallery) after(game lab.Game) { g.each(game, func(w *watcher) { w.digest(g.tick) }) }

// each visits the watcher of each agent, and gives one to any agent that is new.
func (g *gallery) each(game lab.Game, visit func(*watcher)) {
	for side, conduct := range g.conducts {
		if conduct == nil || !g.observable {
			continue
		}
		if g.watchers[side] == nil {
			g.watchers[side] = map[string]*watcher{}
		}
		for name, agent := range game.(lab.Observable).Team(side) {
			w, c := g.watchers[side][name], agent.Context()
			if w == nil || w.header != bridge.Header(c) || !c.Observed() {
				w = &watcher{course: course{conduct: conduct, window: g.window}, header: bridge.Header(c)}
				g.watchers[side][name] = w
				agent.Observe(w.note)
			}
			visit(w)
		}
	}
}
