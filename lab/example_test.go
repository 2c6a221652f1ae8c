package lab_test

import (
	"fmt"

	"github.com/wits-go/wits/lab"
)

// Three wins in four is a clear lead only after enough matches. Package brains has an
// example that plays a tournament.
func ExampleResults_Skills() {
	for _, matchCount := range []int{4, 40} {
		results := lab.Results{Entrants: []string{"hunter", "camper"}}
		for seed := range matchCount {
			score := [2]int{1, 0}
			if seed%4 == 0 {
				score = [2]int{0, 1}
			}
			results.Matches = append(results.Matches, lab.Match{Entrants: [2]int{0, 1}, Seed: uint64(seed), Score: score})
		}
		winRate := results.Skills()[0].WinRate
		fmt.Printf("%d matches: win rate %.2f, within noise: %v\n", matchCount, winRate.Value, winRate.Includes(0.5))
	}
	// Output:
	// 4 matches: win rate 0.75, within noise: true
	// 40 matches: win rate 0.75, within noise: false
}
