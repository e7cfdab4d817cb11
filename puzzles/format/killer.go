package format

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// killerCode is the line in which setters exchange killers: "3x3::k:", or "3x3:d:k:" with diagonals, and then a
// number for each cell. The number is 256 times the sum of the cell's cage, plus the cage's own number.
var killerCode = regexp.MustCompile(`(?i)\b(\d)x(\d):(\w*):k:([\d:]*)`)

// readKiller reads a line that has such a code, and reports whether it has.
func (t *textReader) readKiller(line string) bool {
	if !strings.Contains(line, ":k:") && !strings.Contains(line, ":K:") {
		return false
	}
	codes := killerCode.FindAllStringSubmatch(line, -1)
	if codes == nil {
		return false
	}
	t.endRows()
	scanned := scan(killerCode.ReplaceAllString(line, " "), t.line)
	for _, code := range codes {
		next := candidate{Entry: scanned.about, lastLine: t.line}
		next.suspects.inspectText(scanned.beside, t.line)
		rules, err := parseKiller(code)
		if err == nil {
			next.Grid, next.Solution, err = gridsBesideKiller(scanned.runs)
		}
		if err == nil {
			next.Entry, err = next.withRules(rules)
		}
		next.err = onLine(t.line, err)
		t.put(next)
	}
	return true
}

// gridsBesideKiller returns an empty grid, and the solution if the line has one.
func gridsBesideKiller(runs []run) (givens, solution puzzles.Grid, err error) {
	for _, r := range runs {
		if r.isFragment() {
			continue
		}
		solution, err = parseCells(r.cells, r.about.Line)
		if err != nil || solution.Shape() != puzzles.Shape9 || !isFull(solution) {
			return givens, solution, errors.New("cells that are no solution stand beside a killer in the 3x3::k: form")
		}
	}
	return puzzles.NewGrid(puzzles.Shape9), solution, nil
}

func parseKiller(code []string) (puzzles.Rules, error) {
	boxes, flags := code[1]+"x"+code[2], strings.ToLower(code[3])
	numbers := strings.Split(strings.Trim(code[4], ":"), ":")
	rules, shape := puzzles.Rules{Diagonals: flags == "d"}, puzzles.Shape9
	switch {
	case boxes != "3x3" || flags != "" && flags != "d":
		return rules, fmt.Errorf(`a killer that starts with %s: want "3x3::k:" or "3x3:d:k:"`,
			quote(boxes+":"+flags+":k:"))
	case len(numbers) != shape.Cells():
		return rules, fmt.Errorf("a killer in the 3x3::k: form with %d numbers, want 81 on one line", len(numbers))
	}
	var order []int
	cellsOfCage := map[int][]puzzles.Cell{}
	for cell, text := range numbers {
		number, err := strconv.Atoi(text)
		if err != nil {
			return rules, fmt.Errorf("a killer in the 3x3::k: form has %s for %s", quote(text), shape.CellName(cell))
		}
		if cellsOfCage[number] == nil {
			order = append(order, number)
		}
		cellsOfCage[number] = append(cellsOfCage[number], shape.Cell(cell))
	}
	for _, number := range order {
		sum, cells := number/256, cellsOfCage[number]
		switch {
		case sum > 0:
			rules.Cages = append(rules.Cages, puzzles.Cage{Sum: sum, Cells: cells})
		case len(cells) > 1 && number != 0: // 0, or a number of its own, puts a cell in no cage
			return rules, unsupported(fmt.Sprintf("a cage with no sum, at %v", cells[0]))
		}
	}
	return rules, nil
}
