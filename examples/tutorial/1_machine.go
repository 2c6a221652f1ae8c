package main

import (
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/examples/tutorial/garden"
	"github.com/wits-go/wits/fsm"
)

// gatherer fetches nuts, and has no other cares.
func gatherer() Behavior {
	state := fsm.State[*Squirrel]
	return fsm.New(
		state("going out").Run(runTo(garden.Oak)).OnSuccess("picking"),
		state("picking").Run(pick).OnSuccess("going home"),
		state("going home").Run(runTo(garden.Nest)).OnSuccess("storing"),
		state("storing").Run(store).OnSuccess("going out"),
	)
}

// flatMachine also drinks, sleeps and hides from the cat.
func flatMachine() Behavior {
	state := fsm.State[*Squirrel]
	return fsm.New(
		state("going out").Run(runTo(garden.Oak)).OnSuccess("picking").
			When(catNear, "hiding").When(dark, "going to bed").When(thirsty, "going to drink"),
		state("picking").Run(pick).OnSuccess("going home").
			When(catNear, "hiding").When(dark, "going to bed").When(thirsty, "going to drink"),
		state("going home").Run(runTo(garden.Nest)).OnSuccess("storing").
			When(catNear, "hiding").When(dark, "going to bed").When(thirsty, "going to drink"),
		state("storing").Run(store).OnSuccess("going out").
			When(catNear, "hiding").When(dark, "going to bed").When(thirsty, "going to drink"),
		state("going to drink").Run(runTo(garden.Pond)).OnSuccess("drinking").
			When(catNear, "hiding").When(dark, "going to bed"),
		state("drinking").Run(drink).OnSuccess("going out").
			When(catNear, "hiding").When(dark, "going to bed"),
		state("going to bed").Run(runTo(garden.Nest)).OnSuccess("sleeping").
			When(catNear, "hiding"),
		state("sleeping").Run(sleep).When(core.Not(dark), "going out").
			When(catNear, "hiding"),
		state("hiding").Run(hide).When(core.Not(catNear), "going out"),
	)
}

func firstMorning() string {
	day := garden.Day{Seconds: 9, Nuts: garden.Nuts{garden.Oak: 9}}
	return day.Live(gatherer(), garden.Pip()).Diary.String()
}

var catDay = garden.Day{Seconds: 14, Nuts: garden.Nuts{garden.Oak: 9}, Cat: garden.Span{From: 7, To: 10}}

func catMorning() string { return catDay.Live(flatMachine(), garden.Pip()).Diary.Since(4).String() }

// arrows counts the transitions of a machine, by the state that they lead to.
func arrows(machine Behavior) (into map[string]int, all int) {
	into = map[string]int{}
	for node := range graph(machine).All() {
		for _, transition := range node.Transitions {
			if transition.Cause != core.CauseInitial && len(transition.Targets) > 0 {
				into[transition.Targets[0].Name]++
				all++
			}
		}
	}
	return into, all
}

// arrowsRow is a row under arrowsHeading.
func arrowsRow(name string, machine Behavior) string {
	into, all := arrows(machine)
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%d", name, into["going to drink"], into["going to bed"], into["hiding"], all)
}

const arrowsHeading = "transitions\tfor thirst\tfor night\tfor the cat\tin all"

func countArrows() string {
	return table(arrowsHeading, arrowsRow("gatherer", gatherer()), arrowsRow("with three worries", flatMachine()))
}
