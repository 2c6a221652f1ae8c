// Fetch builds a published comparison of behavior trees and state machines, runs
// it, and works out its figures from the compiled brains. It adds a hierarchical
// machine and goals.
//
// A robot fetches cubes, recharges and docks. The task and the shapes of the tree
// and the flat machine are those of the pictures in
// https://github.com/ethz-asl/bt_fsm_comparison (commit f52251d), the code for
// papers by Iovino et al. (arXiv 2209.07392 and 2405.16137).
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/structure"
)

// techniques are in the order of the tables' columns.
var techniques = []func(mission) behavior{tree, machine, hierarchical, goalDriven}

// The source's figures are only printed beside the computed ones. They were counted
// or derived from its pictures, and not checked against the tables in the papers.
var (
	sourceSizes = map[mission]sizes{
		case1: {14, 13, 6, 18, 14}, case2: {18, 17, 7, 25, 20}, case3: {21, 20, 8, 30, 24},
		unpowered: {77, 76, 24, 90, 68}, full: {80, 79, 25, 115, 92},
	}
	changes = []change{
		{"1 to 2: add recharge", case1, case2, 8, 8},
		{"2 to 3: add dock", case2, case3, 6, 8},
		{"add recharge to full", unpowered, full, 6, 26},
	}
)

// sourceNameless is the machine's distance from case 2 to 3 if names are ignored.
const sourceNameless = 6

type sizes struct{ treeNodes, treeEdges, states, transitions, complexity int }

type change struct {
	name                      string
	from, to                  mission
	sourceTree, sourceMachine int
}

func main() {
	if err := report(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func graph(root behavior) *core.Node { return agent.MustCompile(root).Graph() }

func distance(from, to behavior) int { return len(structure.Diff(graph(from), graph(to))) }

// measure counts as the source does: without the machine's own node and the edge to its first state.
func measure(root behavior) structure.Size {
	top := graph(root)
	size := structure.Measure(top)
	if top.Category == core.CategoryMachine {
		size.Nodes, size.Edges = size.Nodes-1, size.Edges-1
	}
	return size
}

// nameless returns a mission's machine with each skill named by its distance from the end.
func nameless(m mission) behavior {
	skills := steps(m)
	for i := range skills {
		skills[i].name = fmt.Sprint(len(skills) - i)
	}
	return chain(skills, m.recharge)
}

// carryOut ticks a robot until its brain succeeds, and returns the number of ticks.
func carryOut(root behavior, robot *Robot) (int, error) {
	const patience = 1000
	mind := agent.MustCompile(root).Spawn(robot)
	for ticks := 1; ticks <= patience; ticks++ {
		if robot.isLow() {
			if err := mind.Send(batteryLow); err != nil {
				return ticks, err
			}
		}
		if status, err := mind.Tick(time.Second); err != nil || status == core.Success {
			return ticks, err
		}
	}
	return patience, fmt.Errorf("not done after %d ticks: %+v", patience, *robot)
}

func report(out io.Writer) error {
	var text strings.Builder
	row := func(cells ...string) { fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | ")) }
	table := func(corner string) {
		text.WriteString("\n| " + corner + " | Tree | Flat machine | Hierarchical machine | Goals |\n|---|---|---|---|---|\n")
	}

	table("Nodes / edges / complexity")
	for _, m := range missions {
		cells, source := []string{m.name}, sourceSizes[m]
		for _, build := range techniques {
			size := measure(build(m))
			cells = append(cells, fmt.Sprintf("%d / %d / %d", size.Nodes, size.Edges, size.Complexity))
		}
		cells[1] += fmt.Sprintf(" (%d / %d)", source.treeNodes, source.treeEdges)
		cells[2] += fmt.Sprintf(" (%d / %d / %d)", source.states, source.transitions, source.complexity)
		row(cells...)
	}

	table("Edit distance")
	for _, c := range changes {
		cells := []string{c.name}
		for _, build := range techniques {
			cells = append(cells, fmt.Sprint(distance(build(c.from), build(c.to))))
		}
		cells[1] += fmt.Sprintf(" (%d)", c.sourceTree)
		cells[2] += fmt.Sprintf(" (%d)", c.sourceMachine)
		row(cells...)
	}
	row("2 to 3, ignoring names", "", fmt.Sprintf("%d (%d)", distance(nameless(case2), nameless(case3)), sourceNameless), "", "")

	table("Ticks / drops / recharges")
	for _, m := range missions {
		cells := []string{m.name}
		for _, build := range techniques {
			robot := newRobot(m)
			ticks, err := carryOut(build(m), robot)
			if err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
			cells = append(cells, fmt.Sprintf("%d / %d / %d", ticks, robot.drops, robot.recharges))
		}
		row(cells...)
	}
	_, err := io.WriteString(out, text.String()[1:])
	return err
}
