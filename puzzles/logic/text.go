package logic

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
)

// Title returns a technique's name as English prose writes it: "Finned X-Wing".
func Title(name puzzles.Technique) string {
	return cmp.Or(words.English().Text["technique."+string(name)], string(name))
}

// Text says the step in English, after the name of its technique.
func (s Step) Text() string { return s.TextIn(words.English()) }

// TextIn is Text in a catalogue's language. It names cells as commands take them, such as r1c3.
func (s Step) TextIn(c words.Catalogue) string {
	sentence := wording{s, c, s.shape.CellName}.sentence()
	return c.Say("step.titled", "technique", c.Text["technique."+string(s.Technique)], "sentence", sentence)
}

// Sentence says the step as the player shows it: without its technique, and naming cells as the catalogue does.
func (s Step) Sentence(c words.Catalogue) string {
	cellName := func(cell int) string {
		row, col, _ := s.shape.Locate(cell)
		return c.Say("name.cell", "row", row+1, "col", col+1)
	}
	return wording{s, c, cellName}.sentence()
}

// WhereToLook returns the houses in which a player should begin to look for the step. There may be none.
func (s Step) WhereToLook() []House { return s.technique().look(s.Houses) }

// technique panics for a name that the table lacks. No search of this package gives such a step.
func (s Step) technique() *technique {
	t := byName[s.Technique]
	if t == nil {
		panic(fmt.Sprintf("logic: %q is not in the table of techniques", s.Technique))
	}
	return t
}

// Text says the contradiction in a clause: "r1c3 has no candidate".
func (c Contradiction) Text(shape puzzles.Shape) string {
	if c.Digit == 0 {
		return shape.CellName(c.Cell) + " has no candidate"
	}
	return fmt.Sprintf("%d has no place in %v", c.Digit, c.House)
}

// wording is a step being put into one language.
type wording struct {
	Step
	words.Catalogue
	cellName func(cell int) string
}

func (w wording) sentence() string {
	reason := w.technique().reason(w)
	if len(w.Placements) > 0 {
		return reason
	}
	return w.Sentences(append([]string{reason}, w.outcome()...)...)
}

// outcome says the eliminations, with a sentence for each group of cells that lose the same digits.
func (w wording) outcome() (sentences []string) {
	var lost [maxCells]set
	for _, c := range w.Eliminations {
		lost[c.Cell] |= only(c.Digit)
	}
	key := "step.so"
	for first, digits := range &lost {
		if digits == 0 {
			continue
		}
		var cells []int
		for cell := first; cell < maxCells; cell++ {
			if lost[cell] == digits {
				cells = append(cells, cell)
				lost[cell] = 0
			}
		}
		names := w.And(w.cellNames(cells))
		sentences = append(sentences, w.Say(key, "cells", names, "digits", w.Or(digitNames(digits.appendTo(nil)))))
		key = "step.also"
	}
	return sentences
}

func (w wording) cell(i int) string  { return w.cellName(w.Cells[i]) }
func (w wording) cells() string      { return w.And(w.cellNames(w.Cells)) }
func (w wording) others() string     { return w.And(w.cellNames(w.Others)) }
func (w wording) house(i int) string { return w.houseName(w.Houses[i]) }

func (w wording) cellNames(cells []int) []string { return namesOf(cells, w.cellName) }

// candidate fills in a message about one digit in one cell.
func (w wording) candidate(key string, c Candidate) string {
	return w.Say(key, "cell", w.cellName(c.Cell), "digit", c.Digit)
}

func (w wording) houseName(h House) string { return w.Say("name."+string(h.Kind), "number", h.Index+1) }

func (w wording) houseNames(houses []House) string { return w.And(namesOf(houses, w.houseName)) }

// houseHalves names a pattern's base houses, and those that cross them.
func (w wording) houseHalves() (bases, covers string) {
	half := len(w.Houses) / 2
	return w.houseNames(w.Houses[:half]), w.houseNames(w.Houses[half:])
}

func digitNames(digits []int) []string { return namesOf(digits, strconv.Itoa) }

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
