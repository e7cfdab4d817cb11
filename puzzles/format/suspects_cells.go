package format

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// maxLineCells is the longest that a line drawn on the grid is taken to be. A longer list that is not sorted is an
// order of solving.
const maxLineCells = 16

// cellList returns numbers, sorted, if they could be the cells of a shading or a line, and else nil. A cell is an
// index, or a row and a column in two digits.
func cellList(numbers []float64) []int {
	var cells []int
	for _, number := range numbers {
		if number < 0 || number > 99 || number != float64(int(number)) {
			return nil
		}
		cells = append(cells, int(number))
	}
	if len(cells) < 2 || len(cells) > maxLineCells && !slices.IsSorted(cells) {
		return nil
	}
	slices.Sort(cells)
	cells = slices.Compact(cells)
	areDigits := cells[len(cells)-1] <= 9
	if areDigits || len(cells) < len(numbers) {
		return nil
	}
	return cells
}

// smallNumbers is a list written as text. Two numbers are more often minutes and seconds, or a decimal.
var smallNumbers = regexp.MustCompile(`^\d\d?([ ,;]+\d\d?){2,}$`)

// listInText returns such a list as JSON, or "" for any other text. Mere digits are taken for part of a grid.
func listInText(text string) string {
	if len(text) > 81*len("99, ") || !smallNumbers.MatchString(text) {
		return ""
	}
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isDigit(r) }) {
		number, _ := strconv.Atoi(field) // it is one or two digits
		numbers = append(numbers, number)
	}
	if slices.Max(numbers) <= 9 {
		return ""
	}
	list, _ := json.Marshal(numbers) // numbers cannot fail
	return string(list)
}

// listsGivensOrBlanks reports whether sorted cells, counted from 0 or from 1, say no more than the grid does.
func listsGivensOrBlanks(cells []int, grid puzzles.Grid) bool {
	if len(cells) == 0 {
		return false
	}
	for first := range 2 {
		var givens, blanks []int
		for i := range grid.Shape().Cells() {
			if grid.At(i) == 0 {
				blanks = append(blanks, first+i)
			} else {
				givens = append(givens, first+i)
			}
		}
		if slices.Equal(cells, givens) || slices.Equal(cells, blanks) {
			return true
		}
	}
	return false
}
