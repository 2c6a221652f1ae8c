// Package outline decides how a node appears in a diagram of any format: its
// words, its family, and which of its children are drawn.
package outline

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/values"
)

// longestSentence bounds what filling in parameters can make of a forged trace.
const longestSentence = 1000

// Title returns the node's sentence with its parameters filled in, or else its
// name, or else its kind. Assignments replace a generated name, which omits the values.
func Title(n *core.Node) string {
	if text := formatAssignments(n); text != "" && n.Flags.Has(core.FlagGeneratedName) {
		return text
	}
	sentence := sentenceOf(n)
	if sentence == "" {
		return Printable(n.String())
	}
	var pairs []string
	for _, p := range n.Params {
		pairs = append(pairs, "{"+p.Name+"}", values.Shorten(p.Value, values.Longest))
	}
	return Printable(strings.NewReplacer(pairs...).Replace(sentence))
}

func sentenceOf(n *core.Node) string {
	sentence, _ := n.FindParam(core.RoleSentence)
	return values.Shorten(sentence.Value, longestSentence)
}

// Settings returns the parameters that the title does not show, as one line.
func Settings(n *core.Node) string {
	var words []string
	sentence := sentenceOf(n)
	for i, p := range n.Params {
		switch {
		case p.Role == core.RoleSentence || isAssignmentPart(n.Params, i) || strings.Contains(sentence, "{"+p.Name+"}"):
		case p.Role == core.RoleVariant:
			words = append(words, p.Value)
		case p.Type != core.TypeText && p.Value == "true":
			words = append(words, p.Name)
		default:
			words = append(words, p.Name+" "+p.Value)
		}
	}
	if text := formatAssignments(n); text != "" && !n.Flags.Has(core.FlagGeneratedName) {
		words = slices.Insert(words, 0, text)
	}
	return Printable(strings.Join(words, ", "))
}

// Subtitle returns the node's kind, unless that would repeat its title or family, and
// its settings.
func Subtitle(n *core.Node) string {
	kind, settings := Printable(n.Kind), Settings(n)
	_, hasVariant := n.FindParam(core.RoleVariant)
	isFormula := n.Category == core.CategoryCondition && n.Flags.Has(core.FlagGeneratedName)
	switch {
	case hasVariant && len(n.Params) == 1:
		return settings + " " + kind
	case isFormula || strings.HasPrefix(Title(n), kind) || kind == string(FamilyOf(n)):
		return settings
	case settings == "":
		return kind
	}
	return kind + ": " + settings
}

// Cause returns what a transition waits for, such as "alarm [armed]".
func Cause(t core.Transition) string {
	if t.Guard == nil {
		return Printable(t.Trigger)
	}
	return Printable(t.Trigger) + " [" + Title(t.Guard) + "]"
}

// Sentence returns a whole transition of n as text, such as "alarm [armed] → alert".
func Sentence(n *core.Node, t core.Transition) string {
	switch {
	case len(t.Targets) == 0 && n.Category == core.CategoryHistory:
		return Cause(t) + " → initial states"
	case len(t.Targets) == 0:
		return Cause(t) + " (stays)"
	}
	names := make([]string, len(t.Targets))
	for i, target := range t.Targets {
		names[i] = Title(target)
	}
	return Cause(t) + " → " + strings.Join(names, ", ")
}

// Children returns the node's children without its guards, which appear on its
// transitions.
func Children(n *core.Node) []*core.Node {
	guards := map[*core.Node]bool{}
	for _, t := range n.Transitions {
		guards[t.Guard] = true
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *core.Node) bool { return guards[child] })
}

// IsPlace reports whether the node is drawn inside its parent, joined to its
// siblings by transitions.
func IsPlace(n *core.Node) bool {
	return n.Parent != nil && (n.Category == core.CategoryState || n.Category == core.CategoryHistory)
}

// IsFrame reports whether the node is drawn as a box around its children.
func IsFrame(n *core.Node) bool {
	return n.Category == core.CategoryMachine || IsPlace(n) || slices.ContainsFunc(n.Children, IsPlace)
}

// IsStart reports whether a transition of n only says which of its children is
// entered first.
func IsStart(n *core.Node, t core.Transition) bool {
	return t.Cause == core.CauseInitial && t.Guard == nil && len(t.Targets) == 1 && t.Targets[0].Parent == n && IsPlace(t.Targets[0])
}

// Printable returns text with escapes such as \n in place of the characters that
// would break a line, steer a terminal or make XML invalid.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
