package compile

import (
	"cmp"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
)

func composite(build func(...behavior) behavior) func(*args) behavior {
	return func(a *args) behavior { return build(a.children("children")...) }
}

func decorator(build func(behavior) behavior) func(*args) behavior {
	return func(a *args) behavior { return build(a.child("do")) }
}

var treeBuilders = map[string]func(*args) behavior{
	"sequence":          composite(bt.Sequence[ext.Value]),
	"selector":          composite(bt.Selector[ext.Value]),
	"reactive sequence": composite(bt.ReactiveSequence[ext.Value]),
	"reactive selector": composite(bt.ReactiveSelector[ext.Value]),
	"random selector":   composite(bt.RandomSelector[ext.Value]),
	"shuffled sequence": composite(bt.ShuffledSequence[ext.Value]),
	"race":              composite(bt.Race[ext.Value]),
	"weighted selector": buildWeightedSelector,
	"parallel":          buildParallel,
	"simple parallel":   buildSimpleParallel,
	"finally":           func(a *args) behavior { return bt.Finally(a.child("do"), a.child("cleanup")) },
	"choose":            buildChoose,

	"invert":               decorator(bt.Invert[ext.Value]),
	"repeat until failure": decorator(bt.RepeatUntilFailure[ext.Value]),
	"uninterruptible":      decorator(bt.Uninterruptible[ext.Value]),
	"resumable":            decorator(bt.Resumable[ext.Value]),
	"lazy":                 decorator(bt.Lazy[ext.Value]),
	"transient":            decorator(bt.Transient[ext.Value]),
	"succeed":              func(a *args) behavior { return buildForcedResult(a, core.Success, bt.Succeed[ext.Value]) },
	"fail":                 func(a *args) behavior { return buildForcedResult(a, core.Failure, bt.Fail[ext.Value]) },
	"repeat":               buildRepeat,
	"retry":                func(a *args) behavior { return bt.Retry(a.integerKey("attempts"), a.child("do")) },
	"limit":                func(a *args) behavior { return bt.Limit(a.integerKey("runs"), a.child("do")) },
	"timeout":              func(a *args) behavior { return bt.Timeout(a.durationKey("duration"), a.child("do")) },
	"delay":                func(a *args) behavior { return bt.Delay(a.durationKey("duration"), a.child("do")) },
	"cooldown":             func(a *args) behavior { return bt.Cooldown(a.durationKey("duration"), a.child("do")) },
	"start if":             func(a *args) behavior { return bt.StartIf(a.condition("condition"), a.child("do")) },
	"while":                func(a *args) behavior { return bt.While(a.condition("condition"), a.child("do")) },
	"observe":              buildObserve,
	"service":              buildService,
	"local":                buildLocal,
}

func buildWeightedSelector(a *args) behavior {
	return bt.WeightedSelector(mapSlice(a.items("children"), func(item check.Item) bt.Weighted[ext.Value] {
		return bt.Weight(a.part(item).numberKey("weight"), a.part(item).child("do"))
	})...)
}

func buildParallel(a *args) behavior {
	children := a.children("children")
	successCount := len(children)
	if a.has("successes") {
		successCount = a.integer("successes")
	}
	return bt.ParallelN(successCount, a.integer("failures"), children...)
}

func buildSimpleParallel(a *args) behavior {
	if a.flag("let finish") {
		return bt.SimpleParallelWait(a.child("main"), a.child("background"))
	}
	return bt.SimpleParallel(a.child("main"), a.child("background"))
}

func buildChoose(a *args) behavior {
	trees, names := bt.Trees[ext.Value]{}, []string(nil)
	for _, item := range a.items("among") {
		trees[item.Value.Text], names = a.compiler.compileNode(item.Node), append(names, item.Value.Text)
	}
	library := new(bt.Library[ext.Value])
	if err := library.Load("", trees); err != nil {
		a.Errorf("%v", err)
	}
	return library.Choose(expression.AsKey[string](a.term("key")), names...)
}

func buildForcedResult(a *args, result core.Status, decorate func(behavior) behavior) behavior {
	if a.has("do") {
		return decorate(a.child("do"))
	}
	return bt.Action(a.node.Type, func(ext.Value, *core.Context) core.Status { return result })
}

func buildRepeat(a *args) behavior {
	if a.has("times") {
		return bt.RepeatN(a.integerKey("times"), a.child("do"))
	}
	return bt.Repeat(a.child("do"))
}

var abortsByName = map[string]bt.Aborts{"lower priority": bt.LowerPriority, "both": bt.Both}

func buildObserve(a *args) behavior {
	return bt.Observe(a.condition("condition"), cmp.Or(abortsByName[a.text("aborts")], bt.Self), a.child("do"))
}

func buildService(a *args) behavior {
	work, interval, jitter, child := a.hook("actions", "service work"), a.durationKey("every"), a.duration("jitter"), a.child("do")
	return core.Bind(func(b *core.Builder) behavior { return bt.Service("", interval, jitter, bindHook(b, work), child) })
}

func buildLocal(a *args) behavior {
	entries := mapSlice(a.items("keys"), func(item check.Item) blackboard.Entry { return declareKey(item.Variable) })
	return blackboard.Local(a.child("do"), entries...)
}
