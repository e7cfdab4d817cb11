package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles/format"
)

func countSound(text string) (puzzles int) {
	for _, err := range format.Read(strings.NewReader(text)) {
		if err == nil {
			puzzles++
		}
	}
	return puzzles
}

func TestCagesInAnyLayoutRefuseTheGridAbove(t *testing.T) {
	grid := draw(nine, ".", "")
	for _, cages := range []string{
		"8 1 2\n10 3 4\n15 5 6\n10 7 8\n10 9 18\n13 10 11\n3 12 13",
		"8,0,1\n10,2,3\n15,4,5",
		"[8, [0, 1]]\n[10, [2, 3]]\n[15, [4, 5]]",
		"sum 8 cells 1 2\nsum 10 cells 3 4\nsum 15 cells 5 6",
		"A 8\nB 10\nC 15\nD 10\nE 13\nF 3",
		strings.Repeat("8 0 10 0 15 0 10 0 10\n", 9),
		strings.Repeat("8<<^10<15<\n", 9),
		strings.Repeat("12 15 ", 15),
	} {
		assert.Zero(t, countSound(grid+"\n\n"+cages), cages)
		assert.Equal(t, 2, countSound(grid+"\n\n"+grid+"\n\n"+cages+"\n\nNext\n"+grid), cages)
	}
	assert.Equal(t, 2, countSound(grid+"\n\n10 04\n00 10\n01 00\n40 01\n"), "a 4×4 in boxes")
	assert.Equal(t, 2, countSound(grid+"\n\nNo. 12\n4:30\n"+grid))
}

func TestABareLinkToAPuzzleIsNoCredit(t *testing.T) {
	for _, link := range []string{"https://sudokupad.app/abc123xy", "https://bit.ly/3abcDEF"} {
		for _, text := range []string{link + "\n" + nine, nine + "\n" + link} {
			var faults []string
			for _, err := range format.Read(strings.NewReader(text)) {
				if err != nil {
					faults = append(faults, err.Error())
				}
			}
			assert.Contains(t, strings.Join(faults, "\n"), link)
		}
	}
}

func TestRegionsAsOneListOfTheirCells(t *testing.T) {
	var byBox, byRow []int
	for i := range 81 {
		byBox = append(byBox, i/27*27+i/9%3*3+i%9/3*9+i%3)
		byRow = append(byRow, i)
	}
	beside := func(cells []int) string {
		return `{"puzzle": "` + nine + `", "pieces": ` + strings.ReplaceAll(fmt.Sprint(cells), " ", ",") + "}"
	}
	assert.Equal(t, 2, countSound(beside(byBox)+beside(byRow)))
	byBox[2], byBox[15] = byBox[15], byBox[2]
	assert.Zero(t, countSound(beside(byBox)))
}

func TestRegionNumbersOnThePuzzlesLine(t *testing.T) {
	boxes := make([]int, 81)
	for cell := range boxes {
		boxes[cell] = cell/27*3 + cell%9/3
	}
	assert.Equal(t, 1, countSound(fmt.Sprint(nine, " layout: ", boxes)))
	boxes[2], boxes[21] = 1, 0
	assert.Zero(t, countSound(fmt.Sprint("2027-01-04 ", nine, " layout: ", boxes)))
}

func TestRarerVariantsAreKnownByName(t *testing.T) {
	assert.Zero(t, countSound("Zipper Sudoku\n"+nine))
	assert.Zero(t, countSound(`{"extra": "nabner", "puzzle": "`+nine+`"}`))
	assert.Equal(t, 1, countSound("Gazette Sudoku\n"+nine))
}
