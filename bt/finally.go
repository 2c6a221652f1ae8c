package bt

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Finally runs body, then cleanup, and returns the body's result. If it is preempted,
// the body is aborted and cleanup runs to its end, while whatever preempted it waits.
// Only a forced stop cuts that short: a cleanup that has not begun then gets one tick.
func Finally[T any](body, cleanup core.Behavior[T]) core.Behavior[T] {
	return define[T]("finally", "", finallyDefinition{ext.Erase(body), ext.Erase(cleanup)}.build)
}

type finallyDefinition struct{ body, cleanup behavior }

func (d finallyDefinition) build(b *core.Builder) logic {
	b.Declare(core.CategoryComposite)
	f := &finally{lane: core.NewLane[ext.Value](b), result: core.NewSlot[core.Status](b, "result"), cursor: bridge.Compiled(b).LastCursor()}
	f.cursor.AbortWithBlock() // the cleanup can panic after this node has stopped
	f.lane.Add(b, d.body)
	f.lane.Add(b, d.cleanup)
	bridge.Compiled(b).Cleanup = func(frame *engine.Frame) bool {
		return f.interrupt(frame.Header().Value, (*core.Context)(frame))
	}
	bridge.Compiled(b).SetMigrationHooks(engine.MigrationHooks{Positional: true})
	bridge.Compiled(b).Mark(engine.CleansUp)
	return logic{Tick: f.tick, Stop: f.stop, Hold: f.isCleaningUp, Idle: whileRunning(f.lane)}
}

const bodyChild, cleanupChild = 0, 1

type finally struct {
	lane   *childLane
	cursor *engine.Cursor // of lane
	// result is 0 before the first tick, Running until the body stops, and then its result.
	result core.Slot[core.Status]
}

func (f *finally) tick(v ext.Value, c *core.Context) core.Status {
	result := f.result.Of(c)
	if *result == 0 || *result == core.Running {
		*result = core.Running
		if *result = f.lane.Run(v, c, bodyChild); *result == core.Running {
			return core.Running
		}
	}
	if f.lane.Run(v, c, cleanupChild) == core.Running {
		return core.Running
	}
	return *result
}

// interrupt aborts the body and advances the cleanup, by at most one tick in each
// pass. It reports whether the cleanup has finished.
func (f *finally) interrupt(v ext.Value, c *core.Context) bool {
	if result := f.result.Of(c); *result == core.Running {
		if !f.lane.Interrupt(v, c) {
			return false
		}
		*result = core.Failure
	} else if !f.isCleaningUp(v, c) {
		return true
	} else if tracker := bridge.Header(c).Tracker(); !tracker.Ticking || tracker.WasTickedInPass(f.cursor.Members[cleanupChild]) {
		return false
	}
	return f.lane.Run(v, c, cleanupChild) != core.Running
}

func (f *finally) isCleaningUp(_ ext.Value, c *core.Context) bool {
	child, _ := f.lane.Current(c)
	return child == cleanupChild
}

func (f *finally) stop(v ext.Value, c *core.Context, _ core.Status) {
	// A speculative start that is rolled back has nothing to clean up, unless it has retried an action.
	if *f.result.Of(c) == core.Running && (!ext.IsPreemptionWaiting(c) || bridge.Header(c).Flags&engine.Retrying != 0) {
		f.lane.Run(v, c, cleanupChild)
		f.lane.Abort(v, c)
	}
}
