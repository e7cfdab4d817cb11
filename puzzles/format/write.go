package format

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/puzzles"
)

var errNoGrid = errors.New("cannot write a puzzle with no grid")

// ErrCannotHold is wrapped by a writer whose format has no place for a puzzle's rules. It has then written nothing.
var ErrCannotHold = errors.New("cannot hold the rules")

func cannotHold(format string, g puzzles.Grid) error {
	return fmt.Errorf("%s %w of this %s puzzle: use f-puzzles or JSON", format, ErrCannotHold, g.Variant())
}

func checkGrids(grid, solution puzzles.Grid) error {
	if grid.Shape() == 0 {
		return errNoGrid
	}
	if solution != solutionFor(grid, solution) {
		return fmt.Errorf("the solution is not a full %v grid", grid.Shape())
	}
	return nil
}

// WriteJSON writes a puzzle as a line of gridpress's JSON, with its givens, variant and any rules.
func WriteJSON(w io.Writer, grid puzzles.Grid) error {
	if grid.Shape() == 0 {
		return errNoGrid
	}
	return json.NewEncoder(w).Encode(struct {
		Givens  string          `json:"givens"`
		Variant puzzles.Variant `json:"variant"`
		Rules   json.RawMessage `json:"rules,omitempty"`
	}{grid.String(), grid.Variant(), []byte(grid.RulesText())})
}

// WriteSDM writes a puzzle a line, with 0 for an empty cell. It holds standard puzzles only.
func WriteSDM(w io.Writer, grids []puzzles.Grid) error {
	if slices.Contains(grids, puzzles.Grid{}) {
		return errNoGrid
	}
	if i := slices.IndexFunc(grids, func(g puzzles.Grid) bool { return g.RulesText() != "" }); i >= 0 {
		return cannotHold("sdm", grids[i])
	}
	out := bufio.NewWriter(w)
	for _, grid := range grids {
		fmt.Fprintln(out, strings.ReplaceAll(grid.String(), ".", "0"))
	}
	return out.Flush()
}

// IPUZ is what WriteIPUZ writes. All but Grid is optional.
type IPUZ struct {
	Grid, Solution puzzles.Grid
	Title, Author  string
	ID             string
	Difficulty     string
	Date           time.Time
}

// WriteIPUZ writes one puzzle as ipuz version 2, which has no thermos or arrows.
func WriteIPUZ(w io.Writer, p IPUZ) error {
	if err := checkGrids(p.Grid, p.Solution); err != nil {
		return err
	}
	shape, rules, kinds := p.Grid.Shape(), p.Grid.Rules(), `"http://ipuz.org/sudoku#1"`
	for _, kind := range puzzles.Variants()[1:] {
		if !p.Grid.Variant().Has(kind) {
			continue
		}
		if ipuzKinds[kind] == "" {
			return cannotHold("ipuz", p.Grid)
		}
		kinds += `, "http://ipuz.org/sudoku/` + ipuzKinds[kind] + `sudoku#1"`
	}
	fields := []string{`"version": "http://ipuz.org/v2"`, `"kind": [` + kinds + `]`}
	addText := func(key, text string) {
		if text != "" {
			quoted, _ := json.Marshal(text) // a string always can be
			fields = append(fields, fmt.Sprintf("%q: %s", key, quoted))
		}
	}
	toHTML := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	addText("uniqueid", p.ID)
	addText("title", toHTML(p.Title))
	addText("author", toHTML(p.Author))
	addText("difficulty", toHTML(p.Difficulty))
	if !p.Date.IsZero() {
		addText("date", p.Date.Format("01/02/2006"))
	}
	addText("charset", "123456789"[:shape.Size()])
	fields = append(fields, fmt.Sprint(`"boxes": `, rules.Regions == ""), `"puzzle": `+ipuzRows(p.Grid))
	fields = append(fields, ipuzGroups(shape, rules)...)
	if p.Solution.Shape() != 0 {
		fields = append(fields, `"solution": `+ipuzRows(p.Solution))
	}
	_, err := fmt.Fprintf(w, "{\n  %s\n}\n", strings.Join(fields, ",\n  "))
	return err
}

// ipuzRows lays a grid out a row to a line, for people to read too.
func ipuzRows(grid puzzles.Grid) string {
	var rows []string
	digits := strings.Split(strings.ReplaceAll(grid.String(), ".", "0"), "")
	for cells := range slices.Chunk(digits, grid.Shape().Size()) {
		rows = append(rows, "    ["+strings.Join(cells, ", ")+"]")
	}
	return "[\n" + strings.Join(rows, ",\n") + "\n  ]"
}

// ipuzGroups gives the fields for a variant's zones and cages, with one of them to a line.
func ipuzGroups(shape puzzles.Shape, rules puzzles.Rules) (fields []string) {
	var zones, cages []string
	add := func(to *[]string, more string, groups ...[]puzzles.Cell) {
		for _, cells := range groups {
			places := make([]string, len(cells))
			for i, c := range cells {
				places[i] = fmt.Sprintf("[%d, %d]", c.Col, c.Row)
			}
			*to = append(*to, `    {"cells": [`+strings.Join(places, ", ")+"]"+more+"}")
		}
	}
	if rules.Regions != "" {
		regions := make([][]puzzles.Cell, shape.Size())
		for cell, region := range rules.Regions {
			regions[region-'1'] = append(regions[region-'1'], shape.Cell(cell))
		}
		add(&zones, "", regions...)
	}
	const tinted = `, "style": {"highlight": true}`
	if rules.Diagonals {
		add(&zones, tinted, diagonals(shape)...)
	}
	if rules.Windows {
		add(&zones, tinted, windows()...)
	}
	for _, cage := range rules.Cages {
		add(&cages, fmt.Sprintf(`, "value": %d, "operator": "+"`, cage.Sum), cage.Cells)
	}
	if len(zones) > 0 {
		fields = append(fields, "\"zones\": [\n"+strings.Join(zones, ",\n")+"\n  ]")
	}
	if len(cages) > 0 {
		fields = append(fields, `"cageborder": "dashed"`, "\"cages\": [\n"+strings.Join(cages, ",\n")+"\n  ]")
	}
	return fields
}
