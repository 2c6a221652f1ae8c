package bt

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Parallel ticks all its children, in order, on every tick. It succeeds when
// all have succeeded, and fails as soon as one fails.
func Parallel[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return ParallelN(len(children), 1, children...)
}

// Race is a [Parallel] that finishes as soon as one child does, with its result.
func Race[T any](children ...core.Behavior[T]) core.Behavior[T] { return ParallelN(1, 1, children...) }

// ParallelN ticks the children that have not finished, in order, and decides
// after each. It succeeds when the given number have succeeded. It fails when
// the given number have failed, or too few are left to succeed. The children
// that are still running are then aborted. Children whose timer or event came
// earlier in the time step go first, so the earliest result counts.
func ParallelN[T any](successes, failures int, children ...core.Behavior[T]) core.Behavior[T] {
	return define[T]("parallel", "", parallelDefinition{successes, failures, ext.EraseAll(children)}.build)
}

type parallelDefinition struct {
	successes, failures int
	children            []behavior
}

func (d parallelDefinition) build(b *core.Builder) logic {
	b.Declare(core.CategoryParallel)
	successes, failures, n := d.successes, d.failures, len(d.children)
	if needChildren(b, n) && (min(successes, failures) < 1 || max(successes, failures) > n) {
		b.Errorf("the thresholds are %d successes and %d failures; both must be from 1 to %d", successes, failures, n)
	}
	b.Param("successes", successes)
	b.Param("failures", failures)
	p := &parallel{successes: int32(successes), failures: int32(min(failures, n-successes+1))}
	for _, child := range d.children {
		p.lanes = append(p.lanes, core.NewLane(b, child))
		p.nodes = append(p.nodes, bridge.Compiled(b).LastCursor().Members[0])
	}
	bridge.Compiled(b).LimitsTime = successes < n
	p.counts = core.NewSlot[resultCounts](b, "tally")
	return logic{Tick: p.tick(), Idle: func(c *core.Context) bool { return p.counts.Of(c).Begun }}
}

type parallel struct {
	lanes               []*childLane
	nodes               []*engine.CompiledNode // of the children
	successes, failures int32
	counts              core.Slot[resultCounts]
}

type resultCounts struct {
	Successes, Failures int32
	// Begun is set after the first tick. From then on, a child that is not running has finished.
	Begun bool
}

//go:noinline
func (p *parallel) tick() func(ext.Value, *core.Context) core.Status {
	return func(v ext.Value, c *core.Context) core.Status {
		counts, tracker := p.counts.Of(c), bridge.Header(c).Tracker()
		if tracker != nil && counts.Begun {
			if status := p.tickPending(v, c, tracker); status != core.Running || tracker.CatchingUp {
				return status
			}
		}
		for i, lane := range p.lanes {
			if _, running := lane.Current(c); counts.Begun && (!running || tracker != nil && tracker.WasTickedInPass(p.nodes[i])) {
				continue
			}
			if status := lane.Run(v, c, 0); status != core.Running && p.decides(counts, status) {
				return status
			}
		}
		counts.Begun = true
		return core.Running
	}
}

// tickPending ticks the children that became pending before the present time, or in
// a catch-up pass all that are pending.
func (p *parallel) tickPending(v ext.Value, c *core.Context, tracker *engine.Tracker) core.Status {
	end := p.nodes[len(p.nodes)-1].End
	for index := tracker.NextPending(p.nodes[0].Index, end); index >= 0; index = tracker.NextPending(index, end) {
		if !tracker.CatchingUp && tracker.CauseOf(index) >= c.Now() {
			index++
			continue
		}
		i := engine.FindNode(p.nodes, index)
		if _, running := p.lanes[i].Current(c); running {
			if status := p.lanes[i].Run(v, c, 0); status != core.Running && p.decides(p.counts.Of(c), status) {
				return status
			}
		}
		index = p.nodes[i].End
	}
	return core.Running
}

// decides counts a child's result, and reports whether that is the parallel's too.
func (p *parallel) decides(counts *resultCounts, result core.Status) bool {
	if result == core.Success {
		counts.Successes++
		return counts.Successes >= p.successes
	}
	counts.Failures++
	return counts.Failures >= p.failures
}

// SimpleParallel runs main and returns its result. After each of main's ticks
// that leaves it running, it ticks background, which repeats and whose results
// count for nothing. When main finishes, background is aborted.
func SimpleParallel[T any](main, background core.Behavior[T]) core.Behavior[T] {
	return define[T]("simple parallel", "", simpleParallel{false, ext.Erase(main), ext.Erase(background)}.build)
}

// SimpleParallelWait is a [SimpleParallel] that, when main has finished, lets
// the background's current run finish too.
func SimpleParallelWait[T any](main, background core.Behavior[T]) core.Behavior[T] {
	return define[T]("simple parallel", "", simpleParallel{true, ext.Erase(main), ext.Erase(background)}.build)
}

type simpleParallel struct {
	wait             bool
	main, background behavior
}

func (d simpleParallel) build(b *core.Builder) logic {
	b.Declare(core.CategoryParallel)
	b.Param("wait", d.wait)
	main, background := core.NewLane(b, d.main), core.NewLane(b, d.background)
	result, busy := core.NewSlot[core.Status](b, "result"), whileRunning(background)
	bridge.Compiled(b).LimitsTime = true
	cursor := bridge.Compiled(b).LastCursor()
	cursor.Restarts = func(f *engine.Frame) bool { return *result.Of((*core.Context)(f)) == 0 }
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			result := result.Of(c)
			if *result == 0 {
				_, begun := main.Current(c)
				status := main.Run(v, c, 0)
				if status == core.Running {
					if (!begun || cursor.MayRun(bridge.Frame(c))) && background.Run(v, c, 0) != core.Running {
						bridge.Header(c).MarkRestart(cursor.Members[0])
					}
					return status
				}
				*result = status
			}
			if d.wait && busy(c) && background.Run(v, c, 0) == core.Running {
				return core.Running
			}
			return *result
		},
		Idle: busy,
	}
}

func needChildren(b *core.Builder, n int) bool {
	if n == 0 {
		b.Errorf("a %s needs at least one child", b.Node().Kind)
	}
	return n > 0
}
