package tune

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab/internal/chart"
)

// shownOfSearch is the number of settings that the text lists for a search of several parameters.
const shownOfSearch = 10

// WriteText writes the result for a terminal: a plot of the trials, the final, the confirmation
// and what follows from it.
func (r *Result) WriteText(out io.Writer) error {
	parts := []string{r.heading(), r.plot()}
	if len(r.Finalists) > 0 {
		parts = append(parts, fmt.Sprintf("The final, with %d more matches each:\n", r.Finalists[0].Played()-r.Trials[0].Played()), r.table(r.Finalists))
	}
	if c := r.Confirmation; c != nil {
		parts = append(parts, fmt.Sprintf("Confirmation on fresh seeds, %d matches each:\n", c.Own.Played()),
			r.table(c.trials()))
	}
	parts = append(parts, strings.Join(append(r.conclusion(), r.cautions()...), "\n")+"\n")
	if advice := r.advice(); advice != "" {
		parts = append(parts, advice)
	}
	_, err := io.WriteString(out, strings.Join(parts, "\n"))
	return err
}

func (r *Result) method() string {
	if r.Search {
		return "search"
	}
	return "sweep"
}

func (r *Result) heading() string {
	return fmt.Sprintf("A %s against %s, with seed %d\nSettings: %d, each with %d matches on the same seeds\nWorlds: %s\n",
		r.method(), strings.Join(r.Against, ", "), r.Seed, len(r.Trials), r.Trials[0].Played(), strings.Join(r.Worlds, ", "))
}

func (r *Result) plot() string {
	switch {
	case len(r.Params) == 1:
		byValue := func(a, b Trial) int { return cmp.Compare(a.Values[0], b.Values[0]) }
		return r.table(slices.SortedStableFunc(slices.Values(r.Trials), byValue))
	case !r.Search:
		return r.shadedGrid()
	}
	shown := ranked(r.Trials)[:min(shownOfSearch, len(r.Trials))]
	title := fmt.Sprintf("The best %d:\n\n", len(shown))
	if !slices.ContainsFunc(shown, r.Trials[0].is) {
		shown = append(shown, r.Trials[0])
	}
	return title + r.table(shown)
}

// table lists trials, each with its interval drawn on a scale that the whole result shares.
func (r *Result) table(trials []Trial) string {
	axis := r.axis()
	rows := [][]string{{""}}
	for _, p := range r.Params {
		rows[0] = append(rows[0], p.Name)
	}
	rows[0] = append(rows[0], "win rate", "95% interval", "lead", axis.ends())
	for _, t := range trials {
		row := []string{r.role(t)}
		for i, p := range r.Params {
			row = append(row, p.format(t.Values[i]))
		}
		low, high := t.Interval()
		rows = append(rows, append(row, chart.Percent(t.WinRate()), chart.Percent(low)+" - "+chart.Percent(high), fmt.Sprintf("%+.1f", t.lead()), axis.bar(t)))
	}
	return chart.Columns(rows)
}

// role marks the brain's own setting and the best one.
func (r *Result) role(t Trial) string {
	switch {
	case t.Own:
		return "own"
	case t.is(r.Best()):
		return "best"
	}
	return ""
}

// conclusion says the verdict in sentences.
func (r *Result) conclusion() []string {
	c, best := r.Confirmation, describe(r.Params, r.Best().Values)
	if c == nil {
		return []string{"Unconfirmed: the study stopped early.", "The best so far is " + best + ", which may be luck."}
	}
	change := fmt.Sprintf("With %s, the win rate changes by %+.1f points (95%% interval %+.1f to %+.1f).",
		best, 100*c.Gain.Value, 100*c.Gain.Low, 100*c.Gain.High)
	return map[Verdict][]string{
		Better:      {"Better: the gain holds on fresh seeds.", change},
		WithinNoise: {"Within noise: the best setting is not shown to beat the brain's own.", change},
		Worse:       {"Worse: the best setting was lucky, and loses to the brain's own on fresh seeds.", change},
		Unbeaten:    {"Unbeaten: no setting did better than the brain's own."},
	}[r.Verdict()]
}

// cautions point out what keeps a study from finding more.
func (r *Result) cautions() (cautions []string) {
	own, best := r.Trials[0], r.Best()
	if r.Forfeits > 0 {
		cautions = append(cautions, fmt.Sprintf("Matches lost by forfeit: %d. The first was by %v", r.Forfeits, r.FirstForfeit))
	}
	if len(r.Trials) > 1 && !slices.ContainsFunc(r.Trials, func(t Trial) bool { return t.Record != own.Record }) {
		cautions = append(cautions, "Every setting had exactly the same results. Does the brain use these parameters?")
	} else if rate := best.WinRate(); rate == own.WinRate() && (rate == 0 || rate == 1) {
		cautions = append(cautions, "The matches are too one-sided to show a gain. Choose closer opponents.")
	}
	for i, p := range r.Params {
		value := best.Values[i]
		atBound := p.Constant != nil && (value == p.Constant.Min || value == p.Constant.Max)
		if r.Verdict() == Better && !p.listed() && !atBound && (value == p.Low || value == p.High) {
			cautions = append(cautions, fmt.Sprintf("The best %s is at the end of its range, so a wider one may gain more.", p.Name))
		}
	}
	return cautions
}

// change is a line that takes the place of a constant's entry in a file.
type change struct {
	at   core.Source
	line string
}

// changes returns the lines for the best setting, unless that is unconfirmed or known to be no gain.
func (r *Result) changes() (changes []change) {
	if verdict := r.Verdict(); verdict != Better && verdict != WithinNoise {
		return nil
	}
	for i, p := range r.Params {
		if value := r.Best().Values[i]; p.Constant != nil && (value != p.Own || p.Constant.Drawn) {
			changes = append(changes, p.formatChange(value))
		}
	}
	return changes
}

func (r *Result) advice() string {
	var text strings.Builder
	file := ""
	for _, c := range slices.SortedFunc(slices.Values(r.changes()), func(a, b change) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), cmp.Compare(a.at.Line, b.at.Line))
	}) {
		switch {
		case file != "" && c.at.File != file:
			fmt.Fprintf(&text, "\nand in %s:\n\n", c.at.File)
		case file == "" && r.Verdict() == Better:
			fmt.Fprintf(&text, "To use it, change the constants in %s:\n\n", c.at.File)
		case file == "":
			fmt.Fprintf(&text, "To try it all the same, change the constants in %s:\n\n", c.at.File)
		}
		file = c.at.File
		indent := c.at.Column - 1
		if indent < 0 || indent > 8 { // It shares its line with others.
			indent = 2
		}
		fmt.Fprintf(&text, "%*s%s\n", indent, "", c.line)
	}
	return text.String()
}
