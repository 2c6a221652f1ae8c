package main

import (
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/examples/tutorial/garden"
	"github.com/wits-go/wits/think"
)

var (
	drinking  = think.Option("drink", think.Sense("thirst", (*Squirrel).Thirst), haveADrink)
	gathering = think.Option("gather", 0.4, gather)
)

// waverer always takes the highest score.
func waverer() Behavior { return think.Best(drinking, gathering).Margin(0) }

// thirstyDay starts with Pip at the point where drinking and gathering tie.
func thirstyDay(seconds int, watch func(int, mind), brain Behavior) garden.Report {
	pip := garden.Pip()
	pip.Dry = 24
	return garden.Day{Seconds: seconds, Nuts: plenty, Watch: watch}.Live(brain, pip)
}

func dithering() string { return thirstyDay(26, nil, waverer()).Diary.String() }

// switches counts how often an arbiter drops an option that has not finished.
func switches(brain Behavior) (dropped int, report garden.Report) {
	count := func(n core.Note) {
		if n.Kind == core.Stopped && n.Status == core.Aborted && n.Node.Parent.Category == core.CategoryOption {
			dropped++
		}
	}
	report = thirstyDay(300, func(_ int, pip mind) { pip.Observe(count) }, brain)
	return dropped, report
}

func countSwitches() string {
	row := func(name string, brain Behavior) string {
		dropped, report := switches(brain)
		return fmt.Sprintf("%s\t%d\t%d", name, dropped, report.Nuts)
	}
	return table("in five minutes\tjobs dropped half done\tnuts stored",
		row("highest score wins", waverer()),
		row("margin of 10%", think.Best(drinking, gathering)),
		row("and drink committed", think.Best(drinking.Committed(), gathering)),
	)
}

// wishing scores each of Gran's wishes: the nearer, the better.
var wishing = think.ForEach("wish", (*Squirrel).Wishes, place,
	think.SenseWith("distance", place, (*Squirrel).DistanceTo).Curve(0, 12, think.Linear(-0.15, 0.65)),
	errand,
)

func judgment() Behavior { return think.Best(drinking.Committed(), wishing.Committed(), gathering) }

func weighedErrands() string { return hotDay(judgment()) }

// allScores makes scores of the rules too.
func allScores() Behavior {
	scoreIf := func(holds func(*Squirrel) bool, score float64) func(*Squirrel) float64 {
		return func(s *Squirrel) float64 {
			if holds(s) {
				return score
			}
			return 0
		}
	}
	return think.Best(
		think.Option("hide", scoreIf((*Squirrel).CatNear, 0.9), hide),
		think.Option("sleep", scoreIf((*Squirrel).Dark, 0.8), goToBed),
		drinking.Committed(), wishing.Committed(), gathering,
	)
}

// evening has a hawk, and then a long night.
func evening(brain Behavior) string {
	day := garden.Day{Seconds: 72, Nuts: plenty, Alarms: []int{2}, Night: garden.Span{From: 7, To: 70}}
	report := day.Live(brain, garden.Pip())
	return fmt.Sprintf("%vseconds in the hawk's view: %d; questions at night: %d\n", report.Diary, report.Exposed, report.NightQuestions)
}

func restlessNight() string { return evening(allScores()) }
