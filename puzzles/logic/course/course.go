// Package course says how a solve runs: how many moves are open at each digit, and where it sticks.
package course

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Moment is the placing of one digit.
type Moment struct {
	// Open is how many cells a single could fill just then.
	Open int
	// Stuck lists the steps above singles that it took to get there.
	Stuck []puzzles.Technique
}

// Of follows a puzzle's steps.
func Of(givens puzzles.Grid, steps []logic.Step) (moments []Moment) {
	b := newBoard(givens)
	var stuck []puzzles.Technique
	for _, step := range steps {
		for _, c := range step.Eliminations {
			b.marks[c.Cell] &^= 1 << c.Digit
		}
		if len(step.Placements) == 0 {
			stuck = append(stuck, step.Technique)
		}
		for _, c := range step.Placements {
			moments = append(moments, Moment{b.open(), stuck})
			stuck = nil
			b.marks[c.Cell] = 0
			for _, peer := range logic.Peers(givens, c.Cell) {
				b.marks[peer] &^= 1 << c.Digit
			}
		}
	}
	return moments
}

// Opening is how many cells a single can fill at the start.
func Opening(givens puzzles.Grid) int { return newBoard(givens).open() }

type board struct {
	givens puzzles.Grid
	marks  []uint16
}

func newBoard(givens puzzles.Grid) board {
	b, start := board{givens, make([]uint16, givens.Shape().Cells())}, logic.Reduce(givens, nil)
	for cell := range b.marks {
		if givens.At(cell) == 0 {
			b.marks[cell] = start.Candidates(cell)
		}
	}
	return b
}

func (b board) open() (count int) {
	hidden := make([]bool, len(b.marks))
	for _, cells := range logic.Houses(b.givens) {
		var once, twice uint16
		for _, cell := range cells {
			twice |= once & b.marks[cell]
			once |= b.marks[cell]
		}
		for _, cell := range cells {
			hidden[cell] = hidden[cell] || b.marks[cell]&^twice != 0
		}
	}
	for cell, marks := range b.marks {
		if hidden[cell] || bits.OnesCount16(marks) == 1 {
			count++
		}
	}
	return count
}
