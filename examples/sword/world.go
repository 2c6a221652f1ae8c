package main

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
)

// Road leads from one place to the next.
type Road struct{ From, To string }

func (r Road) String() string { return r.From + " → " + r.To }

var neighbors = map[string][]string{
	"village": {"bridge", "ford"},
	"bridge":  {"village", "mine"},
	"ford":    {"village", "forest"},
	"forest":  {"ford", "mine", "smithy"},
	"mine":    {"bridge", "forest"},
	"smithy":  {"forest"},
}

// The hero learns of the rockfall only by walking into it.
var rockfall = Road{"bridge", "mine"}

// Hero is the agent's value: what it has, knows and can do.
type Hero struct {
	at       string
	path     []Road
	blocked  []Road
	gold     int
	hasSword bool
}

func (h *Hero) Path() []Road { return h.path }

// walk takes one tick to set out on a road, and another to arrive.
func walk(h *Hero, c *core.Context, road Road) core.Status {
	switch {
	case road == rockfall:
		say(c, "a rockfall blocks %v", road)
		h.blocked = append(h.blocked, road)
		return core.Failure
	case h.at == road.From:
		h.at = road.String()
		return core.Running
	}
	h.at = road.To
	say(c, "reaches the %s", h.at)
	return core.Success
}

func pickUpNugget(h *Hero, c *core.Context) core.Status {
	h.gold++
	say(c, "picks up a nugget")
	return core.Success
}

func paySmith(h *Hero, c *core.Context) core.Status {
	if h.gold == 0 {
		return core.Failure
	}
	h.gold, h.hasSword = h.gold-1, true
	say(c, "pays the smith and takes the sword")
	return core.Success
}

func fight(_ *Hero, c *core.Context, blows *int) core.Status {
	*blows++
	say(c, "strikes blow %d", *blows)
	return core.Until(*blows == 2)
}

// Pathfinder stands for a service that answers between ticks. It could as well
// run on another goroutine.
type Pathfinder struct{ requests []request }

type request struct {
	from, to string
	avoid    []Road
	ticket   core.Ticket[[]Road]
}

// Work answers the waiting requests.
func (p *Pathfinder) Work() {
	for _, r := range p.requests {
		if path, ok := r.search(); ok {
			r.ticket.Answer(path)
		} else {
			r.ticket.Refuse()
		}
	}
	p.requests = nil
}

// search finds the path with the fewest roads.
func (r request) search() ([]Road, bool) {
	paths := map[string][]Road{r.from: {}}
	for queue := []string{r.from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbors[queue[0]] {
			if road := (Road{queue[0], next}); paths[next] == nil && !slices.Contains(r.avoid, road) {
				paths[next] = append(slices.Clone(paths[road.From]), road)
				queue = append(queue, next)
			}
		}
	}
	return paths[r.to], paths[r.to] != nil
}

func say(c *core.Context, format string, args ...any) {
	fmt.Printf("%4v  %s\n", c.Now(), fmt.Sprintf(format, args...))
}
