package inspect

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/inspect/trace"
)

const (
	// maxListed is how many agents a search returns.
	maxListed = 100
	// maxChosen is how many members of crowds are recorded at a time.
	maxChosen = 8
	// searchTime is how much of a frame a search may take.
	searchTime = time.Millisecond
	// defaultLabel stands in for the result of a name function that is nil or panics.
	defaultLabel = "agent"
)

// crowd is an agent.Crowd of any value type.
type crowd struct {
	size func() int
	// names returns the names of the members from the given position on.
	names  func(from int) iter.Seq[string]
	member func(core.ID) (a trace.Agent, name string)
}

// WatchCrowd lists all members of a crowd, present and future. Only the last 8
// that were chosen on the page are recorded, from then on; the rest cost nothing.
//
// A member is listed under what name returns for its value, and its ID. The
// function runs inside [Inspector.Sync], and can be nil.
func WatchCrowd[T any](in *Inspector, members *agent.Crowd[T], name func(T) string) {
	watchCrowd(in, (*agent.Crowd[ext.Value])(members), func(id core.ID) string {
		if name == nil {
			return defaultLabel
		}
		member, _ := members.Member(id)
		return name(member.Value())
	})
}

func watchCrowd(in *Inspector, members *agent.Crowd[ext.Value], getLabel func(core.ID) string) {
	suffix := ""
	if len(in.crowds) > 0 {
		suffix = fmt.Sprintf(" in crowd %d", len(in.crowds)+1)
	}
	nameOf := func(m agent.Member[ext.Value]) string {
		label := defaultLabel
		in.reportPanic(values.CatchPanic("the name function of WatchCrowd", func() { label = getLabel(m.ID()) }))
		return label + " #" + strconv.FormatUint(uint64(m.ID()), 10) + suffix
	}
	in.crowds = append(in.crowds, crowd{
		size: members.Len,
		names: func(from int) iter.Seq[string] {
			return func(yield func(string) bool) {
				for m := range members.All() {
					if from--; from < 0 && !yield(nameOf(m)) {
						return
					}
				}
			}
		},
		member: func(id core.ID) (trace.Agent, string) {
			if m, ok := members.Member(id); ok {
				return m, nameOf(m)
			}
			return nil, ""
		},
	})
}

// listing is the result of a search.
type listing struct {
	Names []string `json:"names"`
	// Total is the number of agents, and More says that more than Names match.
	Total int  `json:"total"`
	More  bool `json:"more"`

	query string
}

// offer lists a name if it matches, and reports whether there is room for more.
func (l *listing) offer(name string) bool {
	if strings.Contains(strings.ToLower(name), l.query) && !slices.Contains(l.Names, name) {
		if l.More = len(l.Names) == maxListed; !l.More {
			l.Names = append(l.Names, name)
		}
	}
	return !l.More
}

// search lists the agents that are recorded, and then the members of crowds.
func (in *Inspector) search(ctx context.Context, query string) (listing, error) {
	tracks := in.shown.Load().trace.Tracks
	found := listing{Names: []string{}, Total: len(tracks), query: strings.ToLower(query)}
	for _, track := range tracks {
		if !found.offer(track.Name) {
			break
		}
	}
	if !in.live() {
		return found, nil
	}
	next, position := 0, 0
	return ask(ctx, in, func() (listing, error) {
		for ; next < len(in.crowds) && !found.More; next, position = next+1, 0 {
			if !in.crowds[next].search(&found, &position) {
				return found, errLater
			}
		}
		found.Total = len(in.agents) - len(in.chosen)
		for _, c := range in.crowds {
			found.Total += c.size()
		}
		return found, nil
	})
}

// search goes on from a position for as long as it may, and reports whether it is done.
func (c crowd) search(found *listing, position *int) bool {
	const batch = 256
	var start time.Time
	for name := range c.names(*position) {
		if !found.offer(name) {
			break
		}
		if *position++; start.IsZero() {
			start = time.Now()
		} else if *position%batch == 0 && time.Since(start) > searchTime {
			return false
		}
	}
	return true
}

type chooseOrder struct{ Agent string }

// choose starts recording a member of a crowd. Other agents are recorded anyway.
func (in *Inspector) choose(order chooseOrder) error {
	name := order.Agent
	if i := slices.Index(in.chosen, name); i >= 0 {
		in.chosen = append(slices.Delete(in.chosen, i, i+1), name)
	}
	if in.agents[name] != nil {
		return nil
	}
	var id core.ID
	_, _ = fmt.Sscan(name[strings.LastIndexByte(name, '#')+1:], &id) // no member has the ID 0
	for _, c := range in.crowds {
		if a, found := c.member(id); a != nil && found == name {
			in.chooseMember(name, a)
			return nil
		}
	}
	if in.trace.Track(name) == nil {
		return fmt.Errorf("there is no agent %q", name)
	}
	return nil
}

func (in *Inspector) chooseMember(name string, a trace.Agent) {
	if len(in.chosen) == maxChosen {
		in.Forget(in.chosen[0])
		in.chosen = in.chosen[1:]
	}
	in.chosen = append(in.chosen, name)
	in.Watch(name, a)
	if in.paused {
		in.capture() // or there would be nothing to show
	}
}
