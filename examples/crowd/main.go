// Crowd ticks many agents that each nest Think, goals, a hierarchical
// machine and trees, and prints what that costs.
//
//	go run ./examples/crowd -agents 1000000
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

const frame = 100 * time.Millisecond

func main() {
	agents := flag.Int("agents", 100_000, "size of the crowd")
	frames := flag.Int("frames", 20, "frames to time for each number of workers")
	flag.Parse()
	if err := run(os.Stdout, *agents, *frames); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, agents, frames int) error {
	if agents < 1 || frames < 1 {
		return errors.New("-agents and -frames must be at least 1")
	}
	herders := make([]Herder, agents)
	before := heapSize()
	crowd, err := gather(herders, 0)
	if err != nil {
		return err
	}
	size := (heapSize() - before) / int64(agents)
	cores := runtime.GOMAXPROCS(0)
	costs, err := timeFrames(crowd, frames, 1, cores)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, `%d agents, %d of them awake
%s
%6d bytes per agent
%6.1f ns per awake agent on 1 worker
%6.1f ns per awake agent on %d
%6.2f times as fast on all cores
`, crowd.Len(), crowd.Awake(), census(crowd), size, costs[0], costs[1], cores, costs[0]/costs[1])
	return err
}

// gather spawns the herders, and lets them drift apart for a while.
func gather(herders []Herder, workers int) (*agent.Crowd[*Herder], error) {
	brain, err := agent.Compile(herderBrain())
	if err != nil {
		return nil, err
	}
	crowd := agent.NewCrowd[*Herder]()
	crowd.SetWorkers(workers)
	for i := range herders {
		member := crowd.Spawn(brain, &herders[i])
		chance := member.Context().Rand()
		herders[i].at, herders[i].fed = chance.Between(0, pasture), chance.Between(0.3, 1)
		herders[(i+1)%len(herders)].neighbor = member.ID()
	}
	// Long steps pass half a minute quickly, and short ones settle the crowd again.
	for _, step := range slices.Concat(slices.Repeat([]time.Duration{1700 * time.Millisecond}, 18), slices.Repeat([]time.Duration{frame}, 15)) {
		if err := crowd.Tick(step); err != nil {
			return nil, err
		}
	}
	return crowd, nil
}

// timeFrames returns the median cost in nanoseconds of an awake agent, for each
// number of workers. They take turns, so that all see the same conditions.
func timeFrames(crowd *agent.Crowd[*Herder], frames int, workers ...int) ([]float64, error) {
	samples := make([][]float64, len(workers))
	for range frames {
		for i, n := range workers {
			crowd.SetWorkers(n)
			awake, start := max(1, crowd.Awake()), time.Now()
			if err := crowd.Tick(frame); err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], float64(time.Since(start))/float64(awake))
		}
	}
	var medians []float64
	for _, costs := range samples {
		slices.Sort(costs)
		medians = append(medians, costs[frames/2])
	}
	return medians, nil
}

// census counts the agents by the innermost thing that they are doing.
func census(crowd *agent.Crowd[*Herder]) (text string) {
	counts := map[string]int{}
	for member := range crowd.All() {
		counts[activity(member.Active())]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		text += fmt.Sprintf("%5.1f%% %s\n", 100*float64(counts[name])/float64(crowd.Len()), name)
	}
	return text
}

func activity(active []*core.Node) string {
	if len(active) == 0 {
		return "nothing"
	}
	return active[len(active)-1].String()
}

func heapSize() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
