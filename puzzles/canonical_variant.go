package puzzles

import (
	"slices"
	"strings"
)

// canonicalVariant is the least text, cells and then rules, among the grid's turns
// and flips. Permuting rows would tear a cage or a diagonal apart.
func (g Grid) canonicalVariant() string {
	shape, rules := g.Shape(), g.Rules()
	turns := 8
	if shape.BoxRows() != shape.BoxCols() && rules.Regions == "" {
		turns = 4 // the others stand the boxes on end
	}
	arithmetic := slices.ContainsFunc(rules.kinds(), func(k *kind) bool { return k.arithmetic })
	var texts []string
	for turn := range turns {
		image := func(c Cell) Cell { return turned(shape, turn, c) }
		view := Grid{size: g.size}
		for cell := range shape.Cells() {
			view.cells[shape.Index(image(shape.Cell(cell)))] = g.cells[cell]
		}
		cells := view.String()
		if !arithmetic {
			cells = relabelled(cells)
		}
		texts = append(texts, cells+rules.canonical(shape, image).text())
	}
	return slices.Min(texts)
}

// turned applies one of the square's eight symmetries, numbered by the flips that make it up.
func turned(shape Shape, turn int, c Cell) Cell {
	if turn&1 != 0 {
		c.Row = shape.Size() + 1 - c.Row
	}
	if turn&2 != 0 {
		c.Col = shape.Size() + 1 - c.Col
	}
	if turn&4 != 0 {
		c.Row, c.Col = c.Col, c.Row
	}
	return c
}

// relabelled numbers the digits of a text in the order in which they first appear.
func relabelled(text string) string {
	var labels [maxSize + 1]rune
	last := '0'
	return strings.Map(func(digit rune) rune {
		if digit == '.' {
			return digit
		}
		if labels[digit-'0'] == 0 {
			last++
			labels[digit-'0'] = last
		}
		return labels[digit-'0']
	}, text)
}
