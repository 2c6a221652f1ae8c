package btcpp

import (
	"fmt"
	"math"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/expression"
)

// builtin is a node of BehaviorTree.CPP or Nav2. It has a kind or a leaf.
type builtin struct {
	minChildren, maxChildren int
	kind                     func(*site) node.Kind
	leaf                     func(*site) core.Behavior[ext.Value]
	category                 core.Category // of a kind
	flags                    core.Flags
	// v4 is set if version 3 did not have it.
	v4 bool
}

func (b builtin) sinceV4() builtin {
	b.v4 = true
	return b
}

func (b builtin) withCategory(category core.Category) builtin {
	b.category = category
	return b
}

func (b builtin) withFlags(flags core.Flags) builtin {
	b.flags = flags
	return b
}

const many = math.MaxInt

func parent(minChildren, maxChildren int, kind func(*site) node.Kind) builtin {
	b := builtin{minChildren: minChildren, maxChildren: maxChildren, kind: kind, category: core.CategoryComposite}
	if maxChildren == 1 {
		b.category = core.CategoryDecorator
	}
	return b
}

func plain(minChildren, maxChildren int, kind node.Kind) builtin {
	return parent(minChildren, maxChildren, func(*site) node.Kind { return kind })
}

// builtins returns the nodes by their types.
var builtins = sync.OnceValue(newBuiltins)

func newBuiltins() map[string]builtin {
	const success, failure, running, skipped = node.Success, node.Failure, node.Running, node.Skipped
	categories := map[node.Status]core.Category{success: core.CategorySequence, failure: core.CategorySelector}
	inOrder := func(flow node.Flow) builtin {
		return plain(1, many, node.InOrder(flow)).withCategory(categories[flow.Proceed])
	}
	reactive := func(proceed node.Status, kind node.Kind) builtin {
		return plain(1, many, kind).withCategory(categories[proceed]).withFlags(core.FlagReactive)
	}
	mapping := func(success, failure, skipped node.Status) builtin {
		return plain(1, 1, node.Map(success, failure, skipped))
	}
	all := map[string]builtin{
		"Sequence":           inOrder(node.Flow{Proceed: success}),
		"Fallback":           inOrder(node.Flow{Proceed: failure}),
		"AsyncSequence":      inOrder(node.Flow{Proceed: success, Yields: true}).sinceV4(),
		"AsyncFallback":      inOrder(node.Flow{Proceed: failure, Yields: true}).sinceV4(),
		"SequenceWithMemory": inOrder(node.Flow{Proceed: success, Yields: true, KeepsOnFailure: true, KeepsOnHalt: true}).sinceV4(),
		"SequenceStar":       inOrder(node.Flow{Proceed: success, KeepsOnFailure: true}),
		"ReactiveSequence":   reactive(success, node.Reactive(success)),
		"ReactiveFallback":   reactive(failure, node.Reactive(failure)),
		"IfThenElse":         plain(2, 3, node.IfThenElse),
		"WhileDoElse":        plain(2, 3, node.WhileDoElse).withFlags(core.FlagReactive),
		"Parallel":           parent(1, many, parallel).withCategory(core.CategoryParallel),
		"ParallelAll": parent(1, many, func(s *site) node.Kind {
			return node.ParallelAll(s.threshold("max_failures", 1))
		}).withCategory(core.CategoryParallel).sinceV4(),
		"TryCatch": parent(2, many, func(s *site) node.Kind { return node.TryCatch(s.flag("catch_on_halt", false)) }).sinceV4(),

		"Inverter":                mapping(failure, success, skipped),
		"ForceSuccess":            mapping(success, success, skipped),
		"ForceFailure":            mapping(failure, failure, skipped),
		"KeepRunningUntilFailure": mapping(running, failure, running).withFlags(core.FlagRepeats),
		"Repeat":                  repeat(success, "num_cycles"),
		"RetryUntilSuccessful":    repeat(failure, "num_attempts"),
		"RetryUntilSuccesful":     repeat(failure, "num_attempts"),
		"RunOnce":                 parent(1, 1, func(s *site) node.Kind { return node.RunOnce(s.flag("then_skip", true)) }).withFlags(core.FlagLimits).sinceV4(),
		"Timeout":                 parent(1, 1, func(s *site) node.Kind { return node.Timeout(s.milliseconds("msec")) }).withFlags(core.FlagLimits),
		"Delay":                   parent(1, 1, func(s *site) node.Kind { return node.Delay(s.milliseconds("delay_msec")) }).withFlags(core.FlagWaits),
		"Precondition": parent(1, 1, func(s *site) node.Kind {
			return node.Gate(s.code("if", true), s.status("else", "FAILURE"))
		}).sinceV4(),
		"SkipUnlessUpdated":     untilUpdated(skipped),
		"WaitValueUpdate":       untilUpdated(running).withFlags(core.FlagWaits),
		"BlackboardCheckInt":    check(expression.Integer),
		"BlackboardCheckBool":   check(expression.Boolean),
		"BlackboardCheckDouble": check(expression.Number),
		"BlackboardCheckString": check(expression.Text),

		"AlwaysSuccess":   always(true),
		"AlwaysFailure":   always(false),
		"Script":          instantAction(func(s *site) node.Input[bool] { return s.code("code", false) }).sinceV4(),
		"ScriptCondition": instantCondition(func(s *site) node.Input[bool] { return s.code("code", true) }).sinceV4(),
		"SetBlackboard":   instantAction((*site).set),
		"UnsetBlackboard": instantAction((*site).unset).sinceV4(),
		"WasEntryUpdated": instantCondition((*site).updated).sinceV4(),
		"Sleep":           {v4: true, leaf: func(s *site) core.Behavior[ext.Value] { return node.Sleep(s.milliseconds("msec")) }},

		"PipelineSequence": reactive(success, node.Pipeline),
		"RecoveryNode":     parent(2, 2, func(s *site) node.Kind { return node.Recovery(s.retries()) }).withFlags(core.FlagRepeats),
		"RoundRobin":       parent(1, many, func(s *site) node.Kind { return node.RoundRobin(s.flag("wrap_around", s.v3)) }),
		"RateController":   parent(1, 1, func(s *site) node.Kind { return node.Rate(s.rate()) }).withFlags(core.FlagLimits),
	}
	for name, list := range loops {
		all[name] = parent(1, 1, func(s *site) node.Kind { return node.Loop(s.items(list), s.status("if_empty", "SUCCESS")) }).
			withFlags(core.FlagRepeats).sinceV4()
	}
	for cases := 2; cases <= 6; cases++ {
		all[fmt.Sprint("Switch", cases)] = parent(cases+1, cases+1, func(s *site) node.Kind { return node.Switch(s.cases(cases)) })
	}
	return all
}

func parallel(s *site) node.Kind {
	switch {
	case s.Get("threshold") != nil:
		return node.Parallel(s.threshold("threshold", -1), fixed(-1))
	case s.Get("success_threshold") != nil || s.Get("failure_threshold") != nil:
		return node.Parallel(s.threshold("success_threshold", -1), s.threshold("failure_threshold", 1))
	}
	return node.Parallel(s.threshold("success_count", -1), s.threshold("failure_count", 1))
}

func repeat(again node.Status, port string) builtin {
	return parent(1, 1, func(s *site) node.Kind { return node.Repeat(again, s.times(port), !s.v3) }).withFlags(core.FlagRepeats)
}

func untilUpdated(otherwise node.Status) builtin {
	return parent(1, 1, func(s *site) node.Kind { return node.Gate(s.updated(), fixed(otherwise)) }).sinceV4()
}

func check(t expression.Type) builtin {
	return parent(1, 1, func(s *site) node.Kind {
		return node.Guard(s.equal(t), s.status("return_on_mismatch", "FAILURE"))
	}).withFlags(core.FlagReactive)
}

func always(result bool) builtin {
	leaf := core.NewCondition(core.Label{Kind: "action"}, func(ext.Value) bool { return result }, func(b *core.Builder) func(ext.Value, *core.Context) bool {
		b.Declare(core.CategoryAction)
		return nil
	})
	return builtin{leaf: func(*site) core.Behavior[ext.Value] { return leaf }}
}

func instantAction(read func(*site) node.Input[bool]) builtin {
	return instant("action", core.CategoryAction, read)
}

func instantCondition(read func(*site) node.Input[bool]) builtin {
	return instant("condition", core.CategoryCondition, read)
}

// instant is a leaf that succeeds or fails immediately, and so needs no lane.
func instant(kind string, category core.Category, read func(*site) node.Input[bool]) builtin {
	return builtin{leaf: func(s *site) core.Behavior[ext.Value] {
		input := read(s)
		return core.DefineCondition(kind, "", func(b *core.Builder) func(ext.Value, *core.Context) bool {
			b.Declare(category)
			run := input(b)
			return func(_ ext.Value, c *core.Context) bool {
				succeeded, ok := run(c)
				return succeeded && ok
			}
		})
	}}
}
