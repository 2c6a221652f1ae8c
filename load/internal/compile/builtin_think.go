package compile

import (
	"math"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/think"
)

type (
	choice = think.Choice[ext.Value]
	score  = think.Score[ext.Value]
)

var thinkBuilders = map[string]func(*args) behavior{"think": buildArbiter}

func buildArbiter(a *args) behavior {
	choices := mapSlice(a.items("options"), func(item check.Item) choice { return buildOption(a.part(item), item.Key.Value.Text) })
	arbiter := think.Weighted(a.number("within"), choices...).
		Every(a.duration("every")).Margin(a.number("margin")).Cooldown(a.duration("cooldown")).WakeOn(a.triggers("wake on")...)
	if a.flag("once") {
		return arbiter.Once()
	}
	return arbiter
}

func buildOption(a *args, name string) choice {
	option := buildScoredOption(a, name).Relabel(core.Label{Source: a.Source()}).Rank(a.integer("rank")).MinRun(a.duration("minimum run"))
	if a.has("cooldown") {
		option = option.Cooldown(a.duration("cooldown"))
	}
	if a.flag("committed") {
		option = option.Committed()
	}
	if a.flag("to completion") {
		option = option.ToCompletion()
	}
	if a.flag("resumable") {
		option = option.Resumable()
	}
	return option
}

func buildScoredOption(a *args, name string) choice {
	scoreItem := a.item("score")
	if item := a.item("for each"); item.Variable != nil {
		return a.compiler.findIterator(item).NewOption(name, item.Term, item.Variable.Name, a.buildScore(scoreItem), a.child("do"))
	}
	if scoreItem.Term == nil {
		return think.Option(name, a.buildScore(scoreItem), a.child("do"))
	}
	// An expression needs no node of its own, which saves calls in each arbitration.
	if plain := expression.Plain[ext.Value, float64](scoreItem.Term); plain != nil {
		return think.Option(name, plain, a.child("do")).Relabel(core.Label{}, core.NewParam("score", scoreItem.Term))
	}
	return think.Option(name, newTermScore(scoreItem.Term), a.child("do"))
}

func newTermScore(term *expression.Term) score {
	return think.Define(term.String(), func(b *core.Builder) func(ext.Value, *core.Context) float64 {
		return expression.Bind[ext.Value](b, term, math.NaN())
	})
}

func (a *args) buildScore(item check.Item) (result score) {
	switch part := a.part(item); {
	case item.Term != nil:
		result = newTermScore(item.Term)
	case item.Node == nil:
		return newTermScore(expression.Number.Zero())
	case item.Node.Definition == registry.NeedPart:
		result = think.NeedOf(part.numberKey("need"), a.buildScore(part.item("level")), a.buildScore(part.item("distance")))
	case item.Node.Definition == registry.ConsiderationsPart:
		result = think.Consider(part.numberKey("weight"), mapSlice(part.items("consider"), a.buildScore)...)
	default:
		result = a.buildScore(part.item("input")).Curve(part.number("from"), part.number("to"), buildCurve(part.item("curve").Curve))
	}
	return result.Relabel(core.Label{Source: item.Value.Source})
}

func buildCurve(call *check.Curve) (curve think.Curve) {
	if call == nil {
		return curve
	}
	if curve = call.Type.New(call.Args); call.IsInverted {
		return curve.Inverted()
	}
	return curve
}
