package release_test

import (
	"fmt"
	"log"

	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func ExampleMinutes() {
	p, err := verify.Verify(verify.Claim{Givens: ".2.356356...6...1..1...2...641164.3."})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f minutes\n", effort.Minutes(p.Givens(), p.Solution()))
	// Output: 1.3 minutes
}
