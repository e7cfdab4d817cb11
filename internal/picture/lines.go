package picture

import (
	"math"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// This file draws thermos and arrows.

const (
	bulbRadius   = 0.38
	circleRadius = 0.4
)

func thermosOf(shape puzzles.Shape, rules puzzles.Rules) (thermos [][]int) {
	for _, thermo := range rules.Thermos {
		thermos = append(thermos, indexes(shape, thermo...))
	}
	return thermos
}

func arrowsOf(shape puzzles.Shape, rules puzzles.Rules) (arrows [][]int) {
	for _, arrow := range rules.Arrows {
		arrows = append(arrows, append(indexes(shape, arrow.Circle), indexes(shape, arrow.Cells...)...))
	}
	return arrows
}

func (p Picture) thermoMarks() (marks []Mark) {
	for _, thermo := range p.Thermos {
		line := p.centres(thermo)
		bulb := Mark{Role: Thermo, Points: line[:1], Radius: bulbRadius}
		stem := Mark{Role: Thermo, Points: line, Width: 0.26}
		marks = append(marks, bulb, stem)
	}
	return marks
}

func (p Picture) arrowMarks() (marks []Mark) {
	for _, arrow := range p.Arrows {
		marks = append(marks, arrowAlong(p.centres(arrow))...)
	}
	return marks
}

// arrowAlong carries the head past the last cell's centre, so that a digit there does not hide it.
func arrowAlong(line []Point) []Mark {
	const width, past, barb = 0.045, 0.36, 0.13
	last := len(line) - 1
	circle, onward := line[0], towards(line[last-1], line[last])
	line[0] = circle.plus(towards(circle, line[1]), circleRadius)
	line[last] = line[last].plus(onward, past)
	neck, across := line[last].plus(onward, -barb), Point{-onward.Y, onward.X}
	return []Mark{
		{Role: Arrow, Points: []Point{circle}, Radius: circleRadius, Width: width},
		{Role: Arrow, Points: line, Width: width},
		{Role: Arrow, Points: []Point{neck.plus(across, barb), line[last], neck.plus(across, -barb)}, Width: width},
	}
}

// towards returns the step of length 1 from a to b.
func towards(a, b Point) Point {
	return Point{}.plus(b.plus(a, -1), 1/math.Hypot(b.X-a.X, b.Y-a.Y))
}

// directions has the sign for a step to a neighbouring cell, by rows down and columns right, each from -1.
var directions = [3][3]string{{"↖", "↑", "↗"}, {"←", " ", "→"}, {"↙", "↓", "↘"}}

func (t terminal) drawLines() {
	for _, line := range slices.Concat(t.Thermos, t.Arrows) {
		t.around(line[0], "(", ")")
		for i, to := range line[1:] {
			from := line[i]
			down, right := to/t.Size-from/t.Size, to%t.Size-from%t.Size
			if max(down, -down, right, -right) == 1 {
				t.write(from, down, 2*right, directions[down+1][right+1])
			}
		}
	}
}

// key spells out the lines, which a terminal cannot tell apart where they meet.
func (p Picture) key(shape puzzles.Shape) (lines []string) {
	names := func(cells []int) (all []string) {
		for _, cell := range cells {
			all = append(all, shape.CellName(cell))
		}
		return all
	}
	for _, thermo := range p.Thermos {
		lines = append(lines, strings.Join(names(thermo), "<"))
	}
	for _, arrow := range p.Arrows {
		lines = append(lines, shape.CellName(arrow[0])+"="+strings.Join(names(arrow[1:]), "+"))
	}
	return lines
}
