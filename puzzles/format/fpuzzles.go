package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	// fpuzzlesSign tells f-puzzles from other JSON that has a size, and its clues in rows of objects.
	fpuzzlesSign = regexp.MustCompile(
		`"(given|region|killercage|thermometer|arrow|extraregion|diagonal[-+]|ruleset)"\s*:`)
	rowsOfObjects = regexp.MustCompile(`^\[\s*\[\s*\{`)
	clueKey       = regexp.MustCompile(`"(value|cell|digit)"`)
	// fpuzzlesKeys are read, or bear on no rule.
	fpuzzlesKeys = []string{
		"size", "title", "author", "ruleset", "grid", "solution", "diagonal+", "diagonal-", "extraregion", "killercage",
		"thermometer", "arrow", "disabledlogic", "truecandidatesoptions", "highlightconflicts", "tags",
	}
	// fpuzzlesCellKeys are read, or hold colours and a player's marks.
	fpuzzlesCellKeys = []string{
		"value", "given", "region", "givenpencilmarks", "c", "carray", "highlight", "highlightarray",
	}
)

// fpuzzlesFile is the part of the format that gridpress reads and writes.
type fpuzzlesFile struct {
	Size        int              `json:"size"`
	Title       any              `json:"title,omitempty"`
	Author      any              `json:"author,omitempty"`
	Ruleset     any              `json:"ruleset,omitempty"`
	Grid        [][]fpuzzlesCell `json:"grid"`
	Rising      bool             `json:"diagonal+,omitempty"`
	Falling     bool             `json:"diagonal-,omitempty"`
	ExtraRegion []fpuzzlesMark   `json:"extraregion,omitempty"`
	KillerCage  []fpuzzlesMark   `json:"killercage,omitempty"`
	Thermometer []fpuzzlesMark   `json:"thermometer,omitempty"`
	Arrow       []fpuzzlesMark   `json:"arrow,omitempty"`
	Solution    any              `json:"solution,omitempty"`
}

type fpuzzlesCell struct {
	Value any  `json:"value,omitempty"`
	Given bool `json:"given,omitempty"`
	// Region counts from 0. It is left out for the usual box, and null for none.
	Region           json.RawMessage `json:"region,omitempty"`
	GivenPencilMarks []any           `json:"givenPencilMarks,omitempty"`
}

// fpuzzlesMark is a region, a cage, a thermometer, or a circle with its arrows.
type fpuzzlesMark struct {
	Cells []capitalCell   `json:"cells,omitempty"`
	Lines [][]capitalCell `json:"lines,omitempty"`
	Value any             `json:"value,omitempty"`
}

// capitalCell is written "R3C7".
type capitalCell struct{ puzzles.Cell }

func (c capitalCell) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(c.String())), nil }

func plainCells(named []capitalCell) (cells []puzzles.Cell) {
	for _, c := range named {
		cells = append(cells, c.Cell)
	}
	return cells
}

// isFPuzzles reports whether an object has a size and rows of objects, and is not known for another program's.
func (m member) isFPuzzles() bool {
	grid := m.field("grid")
	if !rowsOfObjects.MatchString(grid.Raw) || !m.field("size").Exists() {
		return false
	}
	return !clueKey.MatchString(grid.Raw) || fpuzzlesSign.MatchString(m.Raw)
}

func (o *object) readFPuzzles(out *output) {
	entry, err := o.parseFPuzzles()
	if err != nil {
		out.fail(onLine(o.line, err))
		return
	}
	out.put(entry, o.suspects)
}

func (o *object) parseFPuzzles() (Entry, error) {
	entry := o.about
	if len(o.Raw) > maxPuzzleJSON {
		return entry, tooLargeForPuzzle("the f-puzzles object")
	}
	if err := o.surveyFPuzzles(); err != nil {
		return entry, err
	}
	var file fpuzzlesFile
	err := json.Unmarshal([]byte(o.Raw), &file)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return entry, fmt.Errorf("in f-puzzles, %s cannot be a JSON %.20s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return entry, err
	}
	var rules puzzles.Rules
	entry.Grid, rules.Regions, err = file.cells()
	if err != nil {
		return entry, err
	}
	if err := cmp.Or(file.addAreas(&rules), file.addLines(&rules)); err != nil {
		return entry, err
	}
	entry.Solution = solutionFor(entry.Grid, o.solution)
	return entry.withRules(rules)
}

// surveyFPuzzles finds the solution, and inspects the fields that are not read. In this format, any switch or
// list is a rule, or a drawing that stands for one.
func (o *object) surveyFPuzzles() error {
	isRule := func(item member) bool { return !item.isMessage() }
	for field := range o.members() {
		o.solution = cmp.Or(field.statedSolution(), o.solution)
		switch {
		case slices.Contains(fpuzzlesKeys, field.key):
		case field.key == "cage" && !field.hasMember(isDrawnCage):
		case field.Type == gjson.True, field.IsArray() && field.hasMember(isRule):
			return unsupported("the rule or drawing " + quote(field.key))
		default:
			o.suspects.inspect(field)
		}
	}
	for row := range o.field("grid").members() {
		for cell := range row.members() {
			for field := range cell.members() {
				if !slices.Contains(fpuzzlesCellKeys, field.key) {
					o.suspects.inspect(field)
				}
			}
		}
	}
	return nil
}

func isDrawnCage(cage member) bool {
	return !cage.isMessage() && (cage.field("cells").isSet() || cage.field("value").isSet())
}

// cells returns the givens, and the regions unless they are the usual boxes.
func (f *fpuzzlesFile) cells() (givens puzzles.Grid, regions string, err error) {
	shape, err := f.shape()
	if err != nil {
		return givens, "", err
	}
	givens = puzzles.NewGrid(shape)
	for i, cell := range slices.Concat(f.Grid...) {
		_, _, box := shape.Locate(i)
		region := slices.Index(digits[:f.Size], cmp.Or(string(cell.Region), digits[box]))
		value := scalar(cell.Value)
		digit := slices.Index(digits[:f.Size+1], value)
		switch {
		case region < 0:
			return givens, "", fmt.Errorf("%s has the region %s: want 0 to %d",
				shape.CellName(i), quote(string(cell.Region)), f.Size-1)
		case len(cell.GivenPencilMarks) > 0:
			return givens, "", unsupported(`"givenPencilMarks", at ` + shape.CellName(i))
		case !cell.Given || value == "": // a value alone is a player's digit
		case digit > 0:
			givens.Set(i, digit)
		default:
			return givens, "", fmt.Errorf("%s at %s: want a digit from 1 to %d",
				quote(value), shape.CellName(i), f.Size)
		}
		regions += digits[region+1]
	}
	if !slices.ContainsFunc(slices.Concat(f.Grid...), func(cell fpuzzlesCell) bool { return cell.Region != nil }) {
		regions = ""
	}
	return givens, regions, nil
}

func (f *fpuzzlesFile) shape() (puzzles.Shape, error) {
	shape, err := puzzles.ShapeOf(f.Size)
	if err != nil {
		return 0, err
	}
	if len(f.Grid) != f.Size {
		return 0, fmt.Errorf("the grid has %d rows, but its size is %d", len(f.Grid), f.Size)
	}
	for i, row := range f.Grid {
		if len(row) != f.Size {
			return 0, fmt.Errorf("row %d of the grid has %d cells, want %d", i+1, len(row), f.Size)
		}
	}
	return shape, nil
}

func (f *fpuzzlesFile) addAreas(rules *puzzles.Rules) error {
	var houses [][]puzzles.Cell
	for _, mark := range f.ExtraRegion {
		if len(mark.Cells) > 0 {
			houses = append(houses, plainCells(mark.Cells))
		}
	}
	for _, mark := range f.KillerCage {
		if message.MatchString(scalar(mark.Value)) {
			continue
		}
		if len(mark.Cells) == f.Size && scalar(mark.Value) == "" { // setters draw windows so, too
			houses = append(houses, plainCells(mark.Cells))
			continue
		}
		cage, err := cageOf(plainCells(mark.Cells), mark.Value)
		if err != nil {
			return err
		}
		rules.Cages = append(rules.Cages, cage)
	}
	rules.Diagonals = f.Rising && f.Falling
	houses = takeExtraHouses(rules, puzzles.Shape(f.Size), houses)
	switch {
	case len(houses) > 0:
		return unsupported(fmt.Sprintf(`an "extraregion" other than the four windows, at %v`, houses[0][0]))
	case f.Rising && !rules.Diagonals:
		return unsupported(`"diagonal+" without the other diagonal`)
	case f.Falling && !rules.Diagonals:
		return unsupported(`"diagonal-" without the other diagonal`)
	default:
		return nil
	}
}

func (f *fpuzzlesFile) addLines(rules *puzzles.Rules) error {
	for i, mark := range f.Thermometer {
		if len(mark.Lines) == 0 {
			return fmt.Errorf(`"thermometer" %d has no line`, i+1)
		}
		for _, line := range mark.Lines {
			rules.Thermos = append(rules.Thermos, plainCells(line))
		}
	}
	for i, mark := range f.Arrow {
		if len(mark.Cells) == 0 || len(mark.Lines) == 0 {
			return fmt.Errorf(`"arrow" %d needs a circle and a line`, i+1)
		}
		if n := len(mark.Cells); n > 1 {
			return unsupported(fmt.Sprintf(`an "arrow" whose circle has %d cells, at %v`, n, mark.Cells[0]))
		}
		for _, line := range mark.Lines {
			if len(line) == 0 || line[0] != mark.Cells[0] {
				return fmt.Errorf("a line of the arrow at %v does not start with its circle", mark.Cells[0])
			}
			rules.Arrows = append(rules.Arrows, puzzles.Arrow{Circle: line[0].Cell, Cells: plainCells(line[1:])})
		}
	}
	return nil
}
