package release_test

import (
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
)

func ExampleShape() {
	fmt.Println(puzzles.Shape9)
	// Output: nine by nine
}
