package machine

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// HookFunc is a compiled hook or transition action.
type HookFunc = func(ext.Value, *core.Context)

// Hook compiles a hook for the state that b builds.
type Hook func(b *core.Builder) HookFunc

func hookOf(f HookFunc) Hook { return func(*core.Builder) HookFunc { return f } }

// Once returns a hook that ticks a behavior once, and aborts it if it is still running.
func Once(behavior core.Behavior[ext.Value]) Hook {
	return func(b *core.Builder) HookFunc {
		lane := core.NewLane(b, behavior)
		bridge.Compiled(b).LastCursor().AbortWithBlock()
		return func(v ext.Value, c *core.Context) {
			caller := bridge.Header(c).Node
			lane.Run(v, c, 0)
			lane.Abort(v, c)
			bridge.Header(c).Node = caller
		}
	}
}

// InOrder returns a hook that runs the hooks sequentially.
func InOrder(hooks []Hook) Hook {
	return func(b *core.Builder) HookFunc {
		funcs := make([]HookFunc, len(hooks))
		for i, hook := range hooks {
			funcs[i] = hook(b)
		}
		if len(funcs) == 1 {
			return funcs[0]
		}
		return func(v ext.Value, c *core.Context) {
			for _, f := range funcs {
				f(v, c)
			}
		}
	}
}
