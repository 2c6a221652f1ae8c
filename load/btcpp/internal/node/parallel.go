package node

import (
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Threshold returns how many of so many children a port's value stands for: -1
// is all of them, -2 all but one.
func Threshold(value, children int) (int, error) {
	switch {
	case value > children:
		return 0, fmt.Errorf("the threshold %d can never be reached with %d children", value, children)
	case value < 0:
		return max(children+value+1, 0), nil
	}
	return value, nil
}

// parallelChildren is the state of the children of a parallel node.
type parallelChildren struct {
	children []*Node
	results  []core.Slot[Status]
}

type resultCounts struct{ successes, failures, skipped int }

// threshold reads a port. It also reports whether the port's value is negative.
func (t parallelChildren) threshold(c *core.Context, port func(*core.Context) (int, bool)) (count int, negative, ok bool) {
	value, ok := port(c)
	count, err := Threshold(value, len(t.children))
	if err != nil {
		c.Fail(err)
	}
	return count, value < 0, ok && err == nil
}

// finished counts the results of earlier ticks.
func (t parallelChildren) finished(c *core.Context) (sum resultCounts) {
	for _, result := range t.results {
		if status := *result.Of(c); status.finished() {
			sum.add(status)
		}
	}
	return sum
}

func (sum *resultCounts) add(status Status) {
	switch status {
	case Success:
		sum.successes++
	case Failure:
		sum.failures++
	case Skipped:
		sum.skipped++
	}
}

// tick ticks a child that has not finished, and returns Idle for one that has.
func (t parallelChildren) tick(v ext.Value, c *core.Context, i int) Status {
	if last := t.results[i].Of(c); !last.finished() {
		return t.children[i].runCached(v, c, last)
	}
	return Idle
}

func (t parallelChildren) idle(c *core.Context) bool {
	for i, child := range t.children {
		if !t.results[i].Of(c).finished() && !child.running(c) {
			return false
		}
	}
	return true
}

// Parallel ticks the children that have not finished, and decides after each.
// Skipped ones count as successes only if the port for successes is negative.
//
//go:noinline
func Parallel(successes, failures Input[int]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		t, successes, failures := parallelChildren{n.children, n.resultSlots(b)}, successes(b), failures(b)
		return Logic{idle: t.idle, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			needed, lenient, ok := t.threshold(c, successes)
			fatal, _, alsoOK := t.threshold(c, failures)
			if !ok || !alsoOK {
				return Failure
			}
			sum := t.finished(c)
			for i := range t.children {
				switch sum.add(t.tick(v, c, i)); {
				case sum.successes >= needed, lenient && sum.successes+sum.skipped >= needed:
					return Success
				case sum.failures == fatal, len(t.children)-sum.failures < needed:
					return Failure
				}
			}
			if sum.skipped == len(t.children) {
				return Skipped
			}
			return Running
		}}
	}
}

// ParallelAll waits until each child has finished or is skipped, and then fails
// if as many as the limit have failed.
//
//go:noinline
func ParallelAll(limit Input[int]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		t, limit := parallelChildren{n.children, n.resultSlots(b)}, limit(b)
		return Logic{idle: t.idle, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			fatal, _, ok := t.threshold(c, limit)
			if !ok {
				return Failure
			}
			sum := t.finished(c)
			for i := range t.children {
				sum.add(t.tick(v, c, i))
			}
			switch len(t.children) {
			case sum.skipped:
				return Skipped
			case sum.skipped + sum.successes + sum.failures:
				return result(sum.failures < fatal)
			}
			return Running
		}}
	}
}
