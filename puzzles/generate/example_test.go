package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func ExampleGenerate() {
	p, err := generate.Generate(context.Background(), puzzles.Recipe{
		Version: 1, Seed: 172560, Shape: puzzles.Shape6, Level: puzzles.Gentle,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Givens)
	// Output: .2.356356...6...1..1...2...641164.3.
}
