package logic

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// Text says the step in an English sentence that names its technique and cells.
func (s Step) Text() string {
	switch s.Technique {
	case puzzles.LastFreeCell:
		return fmt.Sprintf("Last free cell: %s is the only empty cell in %v, so it is %d.", s.cell(0), s.Houses[0], s.Digits[0])
	case puzzles.NakedSingle:
		if s.AfterEliminations {
			return fmt.Sprintf("Naked single: after the earlier eliminations, %d is the only candidate left in %s.", s.Digits[0], s.cell(0))
		}
		return fmt.Sprintf("Naked single: %s is %d, as every other digit is in its row, column or box.", s.cell(0), s.Digits[0])
	case puzzles.HiddenSingle:
		after := ""
		if s.AfterEliminations {
			after = "after the earlier eliminations, "
		}
		return fmt.Sprintf("Hidden single: %s%s is the only place for %d in %v.", after, s.cell(0), s.Digits[0], s.Houses[0])
	default:
		return s.reason() + ", so " + s.outcome() + "."
	}
}

var titles = map[puzzles.Technique]string{
	puzzles.Pointing: "Pointing", puzzles.Claiming: "Claiming",
	puzzles.NakedPair: "Naked pair", puzzles.NakedTriple: "Naked triple",
	puzzles.HiddenPair: "Hidden pair", puzzles.HiddenTriple: "Hidden triple",
	puzzles.XWing: "X-Wing", puzzles.Swordfish: "Swordfish",
	puzzles.XYWing: "XY-Wing", puzzles.XYZWing: "XYZ-Wing", puzzles.Trial: "Trial",
}

func (s Step) reason() string {
	title, cells := titles[s.Technique], list(s.Cells, s.shape.CellName, "and")
	switch s.Technique {
	case puzzles.Pointing, puzzles.Claiming:
		return fmt.Sprintf("%s: in %v, %d can go only in %s, which lie in %v", title, s.Houses[0], s.Digits[0], cells, s.Houses[1])
	case puzzles.NakedPair, puzzles.NakedTriple:
		return fmt.Sprintf("%s: in %v, %s can hold only %s", title, s.Houses[0], cells, list(s.Digits, strconv.Itoa, "and"))
	case puzzles.HiddenPair, puzzles.HiddenTriple:
		return fmt.Sprintf("%s: in %v, %s can go only in %s", title, s.Houses[0], list(s.Digits, strconv.Itoa, "and"), cells)
	case puzzles.XWing, puzzles.Swordfish:
		n := len(s.Houses) / 2
		return fmt.Sprintf("%s: in %s, %d can go only in %s (%s)", title, lines(s.Houses[:n]), s.Digits[0], lines(s.Houses[n:]), cells)
	case puzzles.XYWing:
		return fmt.Sprintf("%s: if %s is %d then %s is %d, and if it is %d then %s is %[5]d",
			title, s.cell(0), s.Digits[0], s.cell(1), s.Digits[2], s.Digits[1], s.cell(2))
	case puzzles.XYZWing:
		return fmt.Sprintf("%s: %s is %d, or it is %d and %s is %[3]d, or it is %[6]d and %s is %[3]d",
			title, s.cell(0), s.Digits[2], s.Digits[0], s.cell(1), s.Digits[1], s.cell(2))
	case puzzles.Trial:
		return title + ": " + s.chainText()
	default:
		return string(s.Technique)
	}
}

func (s Step) chainText() string {
	move := func(m Move) string { return fmt.Sprintf("%s is %d", s.shape.CellName(m.Cell), m.Digit) }
	text := "if " + move(s.Chain[0]) + " then "
	for _, m := range s.Chain[1:] {
		text += move(m) + ", then "
	}
	return text + s.Contradiction.Text(s.shape)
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
				cells, lost[cell] = append(cells, cell), 0
			}
		}
		if len(cells) > 0 {
			clauses = append(clauses, list(cells, s.shape.CellName, "and")+" cannot be "+list(digits.appendTo(nil), strconv.Itoa, "or"))
		}
	}
	return strings.Join(clauses, "; ")
}

func (s Step) cell(i int) string { return s.shape.CellName(s.Cells[i]) }

// lines names houses of one kind: "rows 2 and 5".
func lines(houses []House) string {
	return string(houses[0].Kind) + "s " + list(houses, func(h House) string { return strconv.Itoa(h.Index + 1) }, "and")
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
