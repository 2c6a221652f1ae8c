package registry

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/think"
)

var optionPart = newPart("option", "Something that an arbiter can choose. With \"for each\" and \"in\", each item of the list is a choice of its own.",
	newSetting("score", FormScore, "How desirable it is: an expression, a need, considerations or an input.").required().scoped(),
	doParam.scoped(), newItemParam("for each").requiring(iterableParam.Name), iterableParam,
	newTyped("rank", Fixed, expression.Integer, "0", "While an option of a higher rank scores above 0, those of a lower one are not scored."),
	newTyped("minimum run", Fixed, expression.Duration, "0s", "It is not dropped for this long."),
	newTyped("cooldown", Fixed, expression.Duration, "", "For how long it is left out after a failure. The default is the arbiter's.").optional(),
	newFlag("committed", "While it runs, it keeps the score that it won with."),
	newFlag("to completion", "It is never dropped."),
	newFlag("resumable", "When it loses it is suspended, not aborted."),
).withCategory(core.CategoryOption)

// The parts that are scores. A mapping is the first of ScoreParts whose first parameter it has.
var (
	ScoreParts = []*Definition{NeedPart, ConsiderationsPart, InputPart}

	NeedPart = newPart("need", "The score need · (1 − level) / distance.",
		newTyped("need", Input, expression.Number, "", "The weight."),
		newSetting("level", FormScore, "How full it is, from 0 to 1.").required(),
		newSetting("distance", FormScore, "How far the item is: infinite or negative if there is none, and taken as at least 0.01.").required(),
	).withCategory(core.CategoryScore)

	ConsiderationsPart = newPart("considerations", "The product of a weight and factors, compensated for their number.",
		newSetting("consider", FormScore, "The factors, each clamped to 0..1.").list().required(),
		newTyped("weight", Input, expression.Number, "1", ""),
	).withCategory(core.CategoryScore)

	InputPart = newPart("input", "A score that is scaled to 0..1 and put through a response curve.",
		newSetting("input", FormScore, "").required(),
		newTyped("from", Fixed, expression.Number, "0", "The input that counts as 0."),
		newTyped("to", Fixed, expression.Number, "1", "The input that counts as 1."),
		newSetting("curve", FormName, "linear(slope, intercept), polynomial(exponent), logistic(steepness, midpoint), "+
			"logit(steepness, midpoint), normal(mean, deviation) or piecewise(x, y, x, y, ...). \"1 - \" in front inverts it. The default is y = x.").as(KindCurve),
	).withCategory(core.CategoryScore)
)

var arbiters = []*Definition{
	newNode("Think", "think", "Runs the option with the highest score, and never finishes. A score of 0 or less never wins.",
		newPartParam("options", optionPart, "The first wins a tie.").mapping(KindName).ordered("which option wins a tie or a draw").required(),
		newTyped("every", Fixed, expression.Duration, fmt.Sprint(think.DefaultInterval), "The time between arbitrations. 0s is every tick."),
		newTyped("margin", Fixed, expression.Number, fmt.Sprint(think.DefaultMargin), "The hysteresis: the fraction of its score by which the running choice must be beaten."),
		newTyped("cooldown", Fixed, expression.Duration, fmt.Sprint(think.DefaultCooldown), "For how long a choice that has failed is left out."),
		newTyped("within", Fixed, expression.Number, "0", "It draws, by score, among the options within this fraction of the best. At 1, that is all of the highest rank."),
		newSetting("wake on", FormEvent, "Events that cause an immediate arbitration.").list(),
		newFlag("once", "It finishes when its choice does, and fails when nothing scores above 0.").terminating(),
	).withRole(CompositeRole).withCategory(core.CategoryArbiter).withFlags(core.FlagNeverFinishes).withTraits(LongRunning),
}

// CurveType is a family of response curves.
type CurveType struct {
	// Arity is the number of arguments, or 0 for any even number.
	Arity int
	New   func(args []float64) think.Curve
}

// Curves has the response curves by name.
var Curves = map[string]CurveType{
	"linear":     {2, func(args []float64) think.Curve { return think.Linear(args[0], args[1]) }},
	"polynomial": {1, func(args []float64) think.Curve { return think.Polynomial(args[0]) }},
	"logistic":   {2, func(args []float64) think.Curve { return think.Logistic(args[0], args[1]) }},
	"logit":      {2, func(args []float64) think.Curve { return think.Logit(args[0], args[1]) }},
	"normal":     {2, func(args []float64) think.Curve { return think.Normal(args[0], args[1]) }},
	"piecewise":  {0, newPiecewiseCurve},
}

func newPiecewiseCurve(args []float64) think.Curve {
	var points []think.Point
	for pair := range slices.Chunk(args, 2) {
		points = append(points, think.Point{X: pair[0], Y: pair[1]})
	}
	return think.Piecewise(points...)
}
