package expression_test

import (
	"fmt"
	"log"

	"github.com/wits-go/wits/load/expression"
)

// The parser of another language builds its terms from the leaves up.
func ExampleApply() {
	type Robot struct{ Charge float64 }
	charge := expression.Sense("charge", func(r *Robot) float64 { return r.Charge })
	low, err := expression.Apply("<", charge, expression.Literal(20))
	if err != nil {
		log.Fatal(err)
	}
	isLow := expression.Plain[*Robot, bool](low)
	fmt.Println(isLow(&Robot{Charge: 15}), isLow(&Robot{Charge: 80}))

	_, err = expression.Apply("&&", low, charge)
	fmt.Println(err)
	// Output:
	// true false
	// "&&" does not work on a boolean and a number
}
