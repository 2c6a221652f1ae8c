package bt

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// Service runs its child and returns its result. Meanwhile it calls work: before
// the child's first tick, and then at each interval, made longer or shorter at
// random by up to jitter. The type int lets jitter be the constant 0.
func Service[T any, D blackboard.DurationFor[T], J blackboard.DurationFor[T] | int](name string, interval D, jitter J, work func(T, *core.Context), child core.Behavior[T]) core.Behavior[T] {
	d := service{blackboard.DurationParam[T](interval), blackboard.DurationParam[T](jitter), ext.EraseHook(work), ext.Erase(child)}
	return define[T]("service", name, d.build)
}

type service struct {
	interval, jitter blackboard.Key[time.Duration]
	work             func(ext.Value, *core.Context)
	child            behavior
}

func (d service) build(b *core.Builder) logic {
	literalJitter, _ := d.jitter.Literal()
	if literal, ok := d.interval.Literal(); literalJitter < 0 || ok && literal <= literalJitter {
		b.Errorf("the interval %v must be longer than the jitter %v, which must not be negative", d.interval, d.jitter)
	}
	if d.work == nil {
		b.Errorf("the service's function is nil")
	}
	b.Param("interval", d.interval)
	b.Param("jitter", d.jitter)
	bridge.Compiled(b).Acts = true
	interval, jitter, lane := d.interval.BindReadOnly(b), d.jitter.BindReadOnly(b), core.NewLane(b, d.child)
	var timer core.Timer
	serve := func(v ext.Value, c *core.Context) {
		d.work(v, c)
		delay := interval.Get(c)
		if jitter := float64(jitter.Get(c)); jitter > 0 {
			delay += time.Duration(c.Rand().Between(-jitter, jitter))
		}
		// Without a positive delay, the next tick calls work.
		if delay > 0 {
			timer.Set(c, delay)
		}
	}
	timer = core.NewTimer(b, "timer", serve)
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			if !timer.Pending(c) {
				serve(v, c)
			}
			return lane.Run(v, c, 0)
		},
		Idle: timer.Pending,
	}
}
