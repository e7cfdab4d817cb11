package release_test

import (
	"fmt"
	"log"

	"github.com/gridpress/gridpress/puzzles/verify"
)

func ExampleVerify() {
	p, err := verify.Verify(verify.Claim{Givens: ".2.356356...6...1..1...2...641164.3."})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Level(), p.Solution())
	// Output: gentle 421356356124642513513462235641164235
}
