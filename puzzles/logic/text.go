package logic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// Title returns a technique's name as prose writes it: "Finned X-Wing".
func Title(name puzzles.Technique) string {
	if t := byName[name]; t != nil {
		return t.title
	}
	return string(name)
}

// Text says the step in an English sentence that names its technique and cells.
func (s Step) Text() string {
	t := byName[s.Technique]
	switch {
	case t == nil:
		return string(s.Technique) + ", so " + s.outcome() + "."
	case slices.Contains(singles, t):
		return t.title + ": " + t.reason(s) + "."
	default:
		return t.title + ": " + t.reason(s) + ", so " + s.outcome() + "."
	}
}

// Text says the contradiction in a clause: "r1c3 has no candidate".
func (c Contradiction) Text(shape puzzles.Shape) string {
	if c.Digit == 0 {
		return shape.CellName(c.Cell) + " has no candidate"
	}
	return fmt.Sprintf("%d has no place in %v", c.Digit, c.House)
}

// outcome says the eliminations, joining cells that lose the same digits.
func (s Step) outcome() string {
	var lost [maxCells]set
	for _, c := range s.Eliminations {
		lost[c.Cell] |= only(c.Digit)
	}
	var clauses []string
	for first, digits := range &lost {
		var cells []int
		for cell := first; cell < maxCells && digits != 0; cell++ {
			if lost[cell] == digits {
				cells = append(cells, cell)
				lost[cell] = 0
			}
		}
		if len(cells) > 0 {
			clauses = append(clauses,
				list(cells, s.shape.CellName, "and")+" cannot be "+list(digits.appendTo(nil), strconv.Itoa, "or"))
		}
	}
	return strings.Join(clauses, "; ")
}

func (s Step) cell(i int) string { return s.shape.CellName(s.Cells[i]) }

func (s Step) names(cells []int) string { return list(cells, s.shape.CellName, "and") }

func (s Step) digitNames() string { return list(s.Digits, strconv.Itoa, "and") }

// houseNames names houses of one kind: "rows 2 and 5".
func houseNames(houses []House) string {
	if len(houses) == 1 {
		return houses[0].String()
	}
	plural := string(houses[0].Kind) + "s "
	if houses[0].Kind == Box {
		plural = "boxes "
	}
	return plural + list(houses, func(h House) string { return strconv.Itoa(h.Index + 1) }, "and")
}

func list[T any](items []T, name func(T) string, conjunction string) string {
	var text strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text.WriteString(" " + conjunction + " ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(name(item))
	}
	return text.String()
}
