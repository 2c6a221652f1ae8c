// Sandwich shows a tree that is driven by its blackboard. A shop worker chops
// vegetables in preference to serving, but the plain selector at the top only
// chooses between jobs, so neither interrupts the other.
package main

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// Worker works in a shop.
type Worker struct {
	shop    *Shop
	holding Sandwich
}

// customer is the one being served. Only the tree writes it.
var customer = blackboard.NewKey[*Customer]("customer")

func job() core.Behavior[*Worker] {
	chop := bt.Sequence(
		blackboard.Compare[*Worker](vegetables, blackboard.Greater, blackboard.Const(0)),
		bt.Delay(time.Second, bt.Do("chop", (*Worker).chop)),
	)
	serve := bt.Sequence(
		blackboard.If("a sandwich is finished", counter, func(_ *Worker, on []Sandwich) bool {
			return slices.ContainsFunc(on, Sandwich.finished)
		}),
		blackboard.If("somebody is hungry", customers, func(_ *Worker, all []*Customer) bool {
			return slices.ContainsFunc(all, hungry)
		}),
		bt.Delay(time.Second, bt.Do("go to the counter", func(_ *Worker, c *core.Context) { say(c, "goes to the counter") })),
		bt.ActionWith("take a sandwich", counter, (*Worker).take),
		findCustomer(),
		bt.Delay(2*time.Second, bt.ActionWith("go to the customer", customer, (*Worker).goTo)),
		bt.ActionWith("hand it over", customer, (*Worker).handOver),
	)
	return bt.Selector(bt.Named("chop", chop), bt.Named("serve", blackboard.Local(serve, customer)))
}

func hungry(c *Customer) bool { return !c.eating }

func findCustomer() core.Behavior[*Worker] {
	return core.Bind(func(b *core.Builder) core.Behavior[*Worker] {
		customers := customers.Bind(b)
		return bt.Find("find a customer", customer, func(_ *Worker, c *core.Context) (*Customer, bool) {
			if i := slices.IndexFunc(customers.Get(c), hungry); i >= 0 {
				return customers.Get(c)[i], true
			}
			return nil, false
		})
	})
}

func (w *Worker) chop(c *core.Context) {
	w.shop.vegetables--
	say(c, "chops a vegetable")
}

func (w *Worker) take(c *core.Context, on []Sandwich) core.Status {
	i := slices.IndexFunc(on, Sandwich.finished)
	if i < 0 {
		return core.Failure
	}
	w.holding = w.shop.take(i)
	say(c, "takes", w.holding)
	return core.Success
}

func (*Worker) goTo(c *core.Context, to *Customer) core.Status {
	say(c, "goes to the", to.table)
	return core.Success
}

func (w *Worker) handOver(c *core.Context, to *Customer) core.Status {
	say(c, "hands over", w.holding)
	w.holding, to.eating = nil, true
	return core.Success
}

func say(c *core.Context, words ...any) { fmt.Printf("%3v %s", c.Now(), fmt.Sprintln(words...)) }

func main() {
	brain, err := agent.Compile(blackboard.With(job(), vegetables, counter, customers))
	if err != nil {
		log.Fatal(err)
	}
	shop := &Shop{customers: []*Customer{{"door table", true}, {"window table", false}, {"corner table", false}}}
	worker := brain.Spawn(&Worker{shop: shop})
	for second := 1; second <= 14; second++ {
		shop.happen(second)
		if err := shop.publish(worker); err != nil {
			log.Fatal(err)
		}
		if _, err := worker.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}
