package release_test

import (
	"fmt"
	"log"

	"github.com/gridpress/gridpress/puzzles"
)

func ExampleParseCode() {
	recipe, err := puzzles.ParseCode("H-172560")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recipe.Shape, recipe.Ladder, recipe.Level, recipe.Seed)
	// Output: 9×9 classic hard 172560
}

func ExampleLadder_Techniques() {
	fmt.Println(puzzles.Classic.Techniques(puzzles.Easy))
	// Output: [last-free-cell naked-single hidden-single]
}
