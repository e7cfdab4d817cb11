package format

import (
	"encoding/json"
	"io"
	"net/url"
	"slices"
	"strconv"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format/internal/lzstring"
)

// FPuzzles is what WriteFPuzzles writes. All but Grid is optional. The format holds every rule.
type FPuzzles struct {
	Grid, Solution puzzles.Grid
	Title, Author  string
}

// WriteFPuzzles writes one puzzle as f-puzzles JSON, on one line.
func WriteFPuzzles(w io.Writer, p FPuzzles) error {
	text, err := p.marshal()
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

// Link returns an address that holds the whole puzzle, and opens it in SudokuPad.
func (p FPuzzles) Link() (string, error) {
	text, err := p.marshal()
	if err != nil {
		return "", err
	}
	return "https://sudokupad.app/?puzzleid=fpuzzles" + url.QueryEscape(lzstring.Compress(string(text))), nil
}

func (p FPuzzles) marshal() ([]byte, error) {
	if err := checkGrids(p.Grid, p.Solution); err != nil {
		return nil, err
	}
	shape, rules := p.Grid.Shape(), p.Grid.Rules()
	ruleset := p.Grid.Variant().Sentence()
	if p.Grid.RulesText() != "" && rules.Regions == "" {
		ruleset = puzzles.VariantStandard.Sentence() + " " + ruleset
	}
	file := fpuzzlesFile{
		Size: shape.Size(), Title: p.Title, Author: p.Author, Ruleset: ruleset,
		Rising: rules.Diagonals, Falling: rules.Diagonals,
	}
	cells, solution := make([]fpuzzlesCell, shape.Cells()), make([]int, shape.Cells())
	for i := range cells {
		solution[i] = p.Solution.At(i)
		if p.Grid.At(i) != 0 {
			cells[i].Value, cells[i].Given = p.Grid.At(i), true
		}
		if _, _, box := shape.Locate(i); rules.Regions != "" && int(rules.Regions[i]-'1') != box {
			cells[i].Region = []byte{rules.Regions[i] - 1}
		}
	}
	file.Grid = slices.Collect(slices.Chunk(cells, shape.Size()))
	if p.Solution.Shape() != 0 {
		file.Solution = solution
	}
	file.addMarks(rules)
	return json.Marshal(file)
}

func (f *fpuzzlesFile) addMarks(rules puzzles.Rules) {
	named := func(cells ...puzzles.Cell) (names []capitalCell) {
		for _, c := range cells {
			names = append(names, capitalCell{c})
		}
		return names
	}
	if rules.Windows {
		for _, window := range windows() {
			f.ExtraRegion = append(f.ExtraRegion, fpuzzlesMark{Cells: named(window...)})
		}
	}
	for _, cage := range rules.Cages {
		f.KillerCage = append(f.KillerCage, fpuzzlesMark{Cells: named(cage.Cells...), Value: strconv.Itoa(cage.Sum)})
	}
	for _, thermo := range rules.Thermos {
		f.Thermometer = append(f.Thermometer, fpuzzlesMark{Lines: [][]capitalCell{named(thermo...)}})
	}
	for _, arrow := range rules.Arrows {
		line := append(named(arrow.Circle), named(arrow.Cells...)...)
		f.Arrow = append(f.Arrow, fpuzzlesMark{Cells: named(arrow.Circle), Lines: [][]capitalCell{line}})
	}
}
