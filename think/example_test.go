package think_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/think"
)

type Guard struct {
	health, packDistance float64
	foes                 []Foe
}

type Foe struct {
	Name     string
	Distance float64
}

func (f Foe) String() string { return f.Name }

func (g *Guard) Health() float64          { return g.health }
func (g *Guard) PackDistance() float64    { return g.packDistance }
func (g *Guard) Foes() []Foe              { return g.foes }
func (g *Guard) DistanceTo(f Foe) float64 { return f.Distance }

func keepOn(name string) core.Behavior[*Guard] {
	return goals.Atomic(name, func(*Guard, *core.Context) core.Status { return core.Running }).
		OnActivate(func(*Guard, *core.Context) { fmt.Println("starts to", name) })
}

func tick(a *agent.Agent[*Guard]) {
	_, err := a.Tick(time.Second)
	check(err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	hit := core.NewEvent("hit")
	mind := think.Best(
		think.Option("heal", think.Need(0.2, (*Guard).Health, (*Guard).PackDistance), keepOn("heal")),
		think.Option("duty", 0.05, keepOn("patrol")),
	).WakeOn(hit)

	guard := agent.MustCompile(mind).Spawn(&Guard{health: 1, packDistance: 0.5})
	tick(guard)
	guard.Value().health = 0.4
	check(guard.Send(hit))
	// Output:
	// starts to patrol
	// starts to heal
}

func ExampleForEach() {
	foe := blackboard.NewKey[Foe]("foe")
	threat := think.Consider(0.9,
		think.Sense("health", (*Guard).Health).Curve(0, 1, think.Logistic(10, 0.3)),
		think.SenseWith("distance", foe, (*Guard).DistanceTo).Curve(40, 0, think.Polynomial(2)),
	)
	attack := goals.AtomicWith("attack", foe, func(_ *Guard, _ *core.Context, f Foe) core.Status {
		fmt.Println("attacks the", f)
		return core.Running
	})
	mind := think.Best(
		think.ForEach("fight", (*Guard).Foes, foe, threat, attack),
		think.Option("duty", 0.05, keepOn("patrol")),
	)

	guard := agent.MustCompile(mind).Spawn(&Guard{health: 0.5, foes: []Foe{{"wolf", 30}, {"troll", 10}}})
	guard.Observe(think.Explain(func(e think.Explanation) { fmt.Println(e) }))
	tick(guard)
	// Output:
	// 1s think chose fight (troll): it has the highest score
	//   fight (wolf)   0.077  bias 0.9, health 0.5 → 0.881, distance 30 → 0.0625, compensation 0.055 → 0.0857
	//   fight (troll)  0.576  bias 0.9, health 0.5 → 0.881, distance 10 → 0.562, compensation 0.495 → 0.64
	//   duty           0.050
	// attacks the troll
}

func ExampleTrait() {
	caution := think.Trait("caution", 0.1, 0.3)
	mind := think.Best(
		think.Option("heal", think.Need(caution, (*Guard).Health, (*Guard).PackDistance), keepOn("heal")),
		think.Option("duty", 0.4, keepOn("patrol")),
	)
	brain := agent.MustCompile(blackboard.With(mind, caution))

	ordinary := brain.Spawn(&Guard{health: 0.5, packDistance: 0.5})
	coward := brain.Spawn(&Guard{health: 0.5, packDistance: 0.5})
	check(caution.Set(coward, 2))
	tick(ordinary)
	tick(coward)
	// Output:
	// starts to patrol
	// starts to heal
}

func ExampleCurve() {
	bell := think.Normal(0.5, 0.15)
	fmt.Printf("%v: %.2f %.2f\n", bell, bell.At(0.5), bell.At(0.8))
	// Output: normal(0.5, 0.15): 1.00 0.14
}
