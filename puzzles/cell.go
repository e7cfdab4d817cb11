package puzzles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Cell is a place as rules name it, with row and column counted from 1. Its text is "r3c7".
type Cell struct{ Row, Col int }

// Cell returns the place of a cell that is numbered from 0, row by row.
func (s Shape) Cell(index int) Cell { return Cell{index/s.Size() + 1, index%s.Size() + 1} }

// Index is the inverse of Cell.
func (s Shape) Index(c Cell) int { return (c.Row-1)*s.Size() + c.Col - 1 }

func (s Shape) holds(c Cell) bool { return min(c.Row, c.Col) >= 1 && max(c.Row, c.Col) <= s.Size() }

func (c Cell) String() string {
	if Shape9.holds(c) {
		return cellNames[Shape9.Index(c)]
	}
	return fmt.Sprintf("r%dc%d", c.Row, c.Col)
}

// cellNames spares steps and rules, which name hundreds of cells, from making each name anew.
var cellNames = func() (names [maxCells]string) {
	for i := range names {
		names[i] = fmt.Sprintf("r%dc%d", i/maxSize+1, i%maxSize+1)
	}
	return names
}()

// MarshalText gives "r3c7".
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "r3c7", in either letter case.
func (c *Cell) UnmarshalText(text []byte) error {
	rest, named := strings.CutPrefix(strings.ToLower(string(text)), "r")
	rowText, colText, _ := strings.Cut(rest, "c")
	row, rowErr := strconv.ParseUint(rowText, 10, 16)
	col, colErr := strconv.ParseUint(colText, 10, 16)
	if !named || rowErr != nil || colErr != nil {
		return fmt.Errorf("%.20q is not a cell: want a row and a column, such as r3c7", text)
	}
	*c = Cell{int(row), int(col)}
	return nil
}

// compareCells orders cells as they are read.
func compareCells(a, b Cell) int {
	if a.Row != b.Row {
		return a.Row - b.Row
	}
	return a.Col - b.Col
}

func compareCellLists(a, b []Cell) int { return slices.CompareFunc(a, b, compareCells) }

func imagesOf(cells []Cell, image func(Cell) Cell) []Cell {
	images := make([]Cell, len(cells))
	for i, c := range cells {
		images[i] = image(c)
	}
	return images
}

// checkCells checks the cells of a cage or a line, which is the one at that index in its list.
func checkCells(shape Shape, what string, index int, cells []Cell, fewest, most int) error {
	if len(cells) == 0 {
		return fmt.Errorf("%s %d has no cells", what, index+1)
	}
	if len(cells) < fewest || len(cells) > most {
		return ruleError("length", cells[0], map[string]any{"least": fewest, "most": most},
			fmt.Errorf("the %s at %v must have %d to %d cells, not %d", what, cells[0], fewest, most, len(cells)))
	}
	for i, c := range cells {
		if !shape.holds(c) {
			return ruleError("off-grid", c, nil,
				fmt.Errorf("the %s at %v has %v, which is off a %v grid", what, cells[0], c, shape))
		}
		if slices.Contains(cells[:i], c) {
			return ruleError("twice", c, nil, fmt.Errorf("the %s at %v has %v twice", what, cells[0], c))
		}
	}
	return nil
}
