package format

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// A map gives each cell a label: the letter or number of its region, or of its cage.

var regionsKey = regexp.MustCompile(`^(jigsaw[_ -]?)?regions?([_ -]?map)?$|^jigsaw$`)

func countLabels(labels []string) map[string]int {
	counts := map[string]int{}
	for _, label := range labels {
		counts[label]++
	}
	return counts
}

// isMap reports whether labels cover a grid in patches of about a row's size or less. No puzzle or solution does.
func isMap(labels []string) bool {
	if !isGridSize(len(labels)) {
		return false
	}
	size := shapeOfCells(len(labels)).Size()
	joined := 0
	for cell, label := range labels {
		hasSame := func(other int) bool { return other >= 0 && other < len(labels) && labels[other] == label }
		col := cell % size
		if hasSame(cell-size) || hasSame(cell+size) || col > 0 && hasSame(cell-1) || col < size-1 && hasSame(cell+1) {
			joined++
		}
	}
	return 4*joined >= 3*len(labels) && slices.Max(slices.Collect(maps.Values(countLabels(labels)))) <= size+maxTypos
}

// mapIn returns the digits of a grid if they are a map, counted from 1 or from 0, and otherwise nil.
func mapIn(grid puzzles.Grid) []string {
	shape := grid.Shape()
	if shape == 0 || grid.Clues() < shape.Cells()-shape.Size()-maxTypos {
		return nil
	}
	if labels := chars(grid.String()); isMap(labels) {
		return labels
	}
	return nil
}

// cutMap takes a map out of a line, where it is a word of its own or is joined to the end of the puzzle.
func cutMap(line string) (labels []string, rest string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isAlphanumeric(r) && !isBlank(r) }) {
		length := len(word)
		if length%2 == 0 && isGridSize(length/2) {
			length /= 2
		}
		if !isGridSize(length) {
			continue
		}
		end := word[len(word)-length:]
		if labels := chars(end); isMap(labels) {
			return labels, strings.Replace(line, end, "", 1)
		}
	}
	return nil, line
}

// regionsOfMap spells a map as Rules.Regions has it. It returns "" unless there are as many labels as rows.
func regionsOfMap(labels []string) string {
	if !isGridSize(len(labels)) || len(countLabels(labels)) != shapeOfCells(len(labels)).Size() {
		return ""
	}
	var seen []string
	var regions strings.Builder
	for _, label := range labels {
		if !slices.Contains(seen, label) {
			seen = append(seen, label)
		}
		regions.WriteString(digits[1+slices.Index(seen, label)])
	}
	return regions.String()
}

func isUsualBoxes(labels []string) bool {
	regions, shape := regionsOfMap(labels), shapeOfCells(len(labels))
	for cell, region := range regions {
		if _, _, box := shape.Locate(cell); int(region-'1') != box {
			return false
		}
	}
	return regions != ""
}

// listsRegions reports whether the numbers of all cells, from 0 or from 1, come region after region. Rows, columns and
// the usual boxes are no such regions.
func listsRegions(cells []string) bool {
	size, labels := shapeOfCells(len(cells)).Size(), make([]string, len(cells))
	first := 1
	if slices.Contains(cells, "0") {
		first = 0
	}
	for i, text := range cells {
		number, err := strconv.Atoi(text)
		if err != nil || number < first || number-first >= len(cells) {
			return false
		}
		labels[number-first] = digits[i/size]
	}
	isRows := len(countLabels(labels[:size])) == 1
	isColumns := labels[0] == labels[len(labels)-size]
	return isMap(labels) && !isUsualBoxes(labels) && !isRows && !isColumns
}

// addMap makes a jigsaw of the puzzle. Any other map is a suspect.
func (c *candidate) addMap(labels []string, line int) {
	c.hasMap = true
	regions := regionsOfMap(labels)
	switch {
	case c.err != nil:
	case regions == "" || len(labels) != c.Grid.Shape().Cells():
		what := fmt.Sprintf("a map of %d cages or regions, as for a killer or a jigsaw", len(countLabels(labels)))
		c.suspects.add(suspect{line: line, what: what})
	default:
		rules := c.Grid.Rules()
		rules.Regions = regions
		jigsaw, err := c.withRules(rules)
		if err != nil {
			c.err = badPuzzle(c.Line, "in the map of regions on line %d, %v", line, err)
			return
		}
		c.Entry = jigsaw
	}
}

// labelsOfRow splits a line that could be a row of a map, and returns nil for any other.
func labelsOfRow(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;|\"'[]{}", r) })
	if !all(strings.Join(words, ""), isAlphanumeric) {
		return nil
	}
	if isRowWidth(len(words)) && !slices.ContainsFunc(words, func(word string) bool { return len(word) > 2 }) {
		return words
	}
	if len(words) <= 3 && isRowWidth(len(strings.Join(words, ""))) {
		return chars(words...)
	}
	return nil
}

// mapRows collects lines that may be the rows of a map. Maps of single digits are found later, as grids.
type mapRows struct {
	labels []string
	lines  []int
	width  int
	isText bool // the rows have letters
}

// add takes the next line. If that completes a map, it returns its labels and its first line.
func (m *mapRows) add(text string, line int) (labels []string, firstLine int) {
	row, isText := labelsOfRow(text), strings.ContainsFunc(text, isLetter)
	if row == nil || len(row) != m.width || isText != m.isText {
		*m = mapRows{width: len(row), isText: isText}
	}
	if row == nil {
		return nil, 0
	}
	if len(m.lines) == m.width {
		m.labels, m.lines = m.labels[m.width:], m.lines[1:]
	}
	m.labels, m.lines = append(m.labels, row...), append(m.lines, line)
	if len(m.lines) < m.width || count(m.labels, isFilled) == len(m.labels) || !isMap(m.labels) {
		return nil, 0
	}
	labels, firstLine = m.labels, m.lines[0]
	*m = mapRows{}
	return labels, firstLine
}
