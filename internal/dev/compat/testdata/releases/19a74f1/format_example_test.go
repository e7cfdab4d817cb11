package release_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gridpress/gridpress/puzzles/format"
)

func ExampleRead() {
	const file = "020356\n356000\n600010\n010002\n000641\n164030\n"
	for entry, err := range format.Read(strings.NewReader(file)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(entry.Grid.Shape(), entry.Grid)
	}
	// Output: 6×6 .2.356356...6...1..1...2...641164.3.
}
