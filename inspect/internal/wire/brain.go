package wire

import (
	"strconv"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/outline"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/think"
)

type node struct {
	Parent      int          `json:"parent"`
	Key         string       `json:"key"`
	Named       bool         `json:"named"`
	Kind        string       `json:"kind"`
	Category    string       `json:"category"`
	Title       string       `json:"title"`
	Settings    string       `json:"settings"`
	Source      string       `json:"source"`
	Transitions []transition `json:"transitions"`
	Curve       *curve       `json:"curve,omitempty"`
	Rank        float64      `json:"rank,omitempty"`
	// StoredScore is set for a score that is a literal or a key.
	StoredScore bool `json:"storedScore,omitempty"`
}

type transition struct {
	Trigger string `json:"trigger"`
	Cause   string `json:"cause"`
	Guard   int    `json:"guard"`
	Actions int    `json:"actions"`
	Targets []int  `json:"targets"`
}

// curve is a response curve, sampled evenly from Low to High.
type curve struct {
	Low     float64   `json:"low"`
	High    float64   `json:"high"`
	Samples []float32 `json:"samples"`
}

// describe lists the nodes from index 1 on.
func describe(b *trace.Brain) []node {
	return each(b.Nodes[1:], func(n *core.Node) node {
		described := node{
			Parent: indexOf(n.Parent), Key: n.Key, Named: n.Name != "", Kind: n.Kind, Category: n.Category.String(),
			Title: outline.Title(n), Settings: outline.Settings(n), Curve: curveOf(n), Rank: findNumber(n, core.RoleRank),
			Transitions: each(n.Transitions, func(t core.Transition) transition {
				return transition{t.Trigger, t.Cause.String(), indexOf(t.Guard), indexOf(t.Actions), each(t.Targets, indexOf)}
			}),
		}
		_, described.StoredScore = n.FindParam(core.RoleScore)
		if n.Source.File != "" {
			described.Source = n.Source.String()
		}
		return described
	})
}

func curveOf(n *core.Node) *curve {
	const steps = 48
	param, _ := n.FindParam(core.RoleCurve)
	shape, ok := parseCurve(param.Value)
	if !ok {
		return nil
	}
	c := &curve{Low: findNumber(n, core.RoleLow), High: findNumber(n, core.RoleHigh)}
	for i := range steps + 1 {
		c.Samples = append(c.Samples, float32(shape.At(float64(i)/steps)))
	}
	return c
}

// findNumber returns the value of the node's parameter that has the role, or 0.
func findNumber(n *core.Node, role core.ParamRole) float64 {
	param, _ := n.FindParam(role)
	return parseNumber(param.Value)
}

func parseNumber(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64)
	if finite(x) == 0 {
		return 0
	}
	return x
}

var curves = map[string]func(a, b float64) think.Curve{
	"linear": think.Linear, "logistic": think.Logistic, "logit": think.Logit, "normal": think.Normal,
	"polynomial": func(exponent, _ float64) think.Curve { return think.Polynomial(exponent) },
}

// parseCurve undoes think.Curve.String, which is the value of a [core.RoleCurve] parameter.
func parseCurve(text string) (c think.Curve, ok bool) {
	inverted := false
	for strings.HasPrefix(text, "1 - ") {
		text, inverted = text[len("1 - "):], !inverted
	}
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	numbers := append(each(strings.Split(list, ", "), parseNumber), 0)
	if build := curves[name]; build != nil {
		c = build(numbers[0], numbers[1])
	} else if name == "piecewise" {
		var points []think.Point
		for ; len(numbers) >= 2; numbers = numbers[2:] {
			points = append(points, think.Point{X: numbers[0], Y: numbers[1]})
		}
		c = think.Piecewise(points...)
	} else {
		return c, false
	}
	if inverted {
		c = c.Inverted()
	}
	return c, true
}
