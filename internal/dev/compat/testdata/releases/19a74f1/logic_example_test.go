package release_test

import (
	"fmt"
	"log"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

func ExampleSolve() {
	givens, err := puzzles.ParseGrid(".2.356356...6...1..1...2...641164.3.")
	if err != nil {
		log.Fatal(err)
	}
	path := logic.Solve(givens, puzzles.Classic)
	fmt.Println(path.Level, "in", len(path.Steps), "steps")
	fmt.Println(path.Steps[0].Text())
	// Output:
	// gentle in 18 steps
	// Naked single: r1c1 is 4, as every other digit is in its row, column or box.
}
