package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
)

// The shop writes these keys, and the worker's tree reads them.
var (
	vegetables = blackboard.NewKey[int]("vegetables")
	counter    = blackboard.NewKey[[]Sandwich]("counter")
	customers  = blackboard.NewKey[[]*Customer]("customers")
)

// Sandwich lists its layers from the bottom.
type Sandwich []string

func (s Sandwich) finished() bool { return len(s) > 1 && s[0] == "bread" && s[len(s)-1] == "bread" }

func (s Sandwich) String() string { return strings.Join(s, "/") }

// Customer sits at a table.
type Customer struct {
	table  string
	eating bool
}

// Shop is the world.
type Shop struct {
	vegetables int
	counter    []Sandwich
	customers  []*Customer
}

// happen plays the cook's and the grocer's parts.
func (s *Shop) happen(second int) {
	switch second {
	case 1:
		s.counter = []Sandwich{{"bread", "ham"}, {"bread", "cheese", "bread"}}
		fmt.Println("    on the counter:", s.counter)
	case 3:
		s.vegetables = 2
		fmt.Println("    the grocer brings 2 vegetables")
	case 7:
		s.counter[0] = append(s.counter[0], "bread")
		fmt.Println("    on the counter:", s.counter)
	}
}

// publish tells the worker what there is to see.
func (s *Shop) publish(worker core.Agent) error {
	return errors.Join(
		vegetables.Set(worker, s.vegetables),
		counter.Set(worker, s.counter),
		customers.Set(worker, s.customers),
	)
}

func (s *Shop) take(i int) Sandwich {
	sandwich := s.counter[i]
	s.counter = slices.Delete(s.counter, i, i+1)
	return sandwich
}
