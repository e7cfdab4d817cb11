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

// WriteSDM writes a puzzle a line, with 0 for an empty cell.
func WriteSDM(w io.Writer, grids []puzzles.Grid) error {
	if slices.Contains(grids, puzzles.Grid{}) {
		return errNoGrid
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

// WriteIPUZ writes one puzzle as ipuz version 2.
func WriteIPUZ(w io.Writer, p IPUZ) error {
	shape := p.Grid.Shape()
	if shape == 0 {
		return errNoGrid
	}
	if p.Solution != solutionFor(p.Grid, p.Solution) {
		return fmt.Errorf("the solution is not a full %v grid", shape)
	}
	fields := []string{`"version": "http://ipuz.org/v2"`, `"kind": ["http://ipuz.org/sudoku#1"]`}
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
	fields = append(fields, `"boxes": true`, `"puzzle": `+ipuzRows(p.Grid))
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
