package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	sudokuKind = regexp.MustCompile(`(?i)ipuz\.org/sudoku/?([^#]*)`)
	htmlTag    = regexp.MustCompile(`(?i)</?(b|i|s|u|em|strong|big|small|sub|sup|br)\s*/?>`)
)

// ipuzFile holds the fields of ipuz that bear on a Sudoku. Loose types take what programs really write.
type ipuzFile struct {
	Kind, Title, Author, Charset, Empty, Boxes any
	Puzzle                                     [][]any
	Solution                                   json.RawMessage
	Cages                                      []any
	Zones                                      []ipuzZone
}

type ipuzZone struct {
	Cells [][2]int // column, row
	Rect  *[4]int  // left, top, right, bottom
}

func readIPUZ(text []byte, line int) (Entry, error) {
	var file ipuzFile
	err := json.Unmarshal(text, &file)
	if kindErr := file.checkKind(); kindErr != nil {
		return Entry{}, badPuzzle(line, "%v", kindErr)
	}
	if misfit := new(json.UnmarshalTypeError); errors.As(err, &misfit) && misfit.Field != "" {
		return Entry{}, badPuzzle(line, "the field %s is not laid out as ipuz has it", quote(strings.ToLower(misfit.Field)))
	}
	if len(file.Puzzle) == 0 {
		return Entry{}, badPuzzle(line, `JSON with no puzzle: want ipuz's "puzzle", or "givens"`)
	}
	grid, err := file.grid(file.Puzzle, line)
	if rulesErr := file.checkRules(grid.Shape()); rulesErr != nil {
		return Entry{}, badPuzzle(line, "%v", rulesErr)
	}
	var rows [][]any
	_ = json.Unmarshal(file.Solution, &rows) // a solution is optional, and may be hashed
	solution, _ := file.grid(rows, line)
	return Entry{Grid: grid, Solution: solutionFor(grid, solution), Line: line, Title: fromHTML(file.Title), Author: fromHTML(file.Author)}, err
}

// scalar gives a JSON string, number or boolean as text.
func scalar(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	default:
		return ""
	}
}

// fromHTML reads one of ipuz's texts, which are HTML.
func fromHTML(value any) string {
	text := strings.NewReplacer("<br>", " ", "<br/>", " ").Replace(scalar(value))
	return clean(html.UnescapeString(htmlTag.ReplaceAllString(text, "")))
}

func (f ipuzFile) checkKind() error {
	kinds, isList := f.Kind.([]any)
	if !isList && f.Kind != nil {
		kinds = []any{f.Kind}
	}
	isSudoku := len(kinds) == 0
	for _, kind := range kinds {
		match := sudokuKind.FindStringSubmatch(scalar(kind))
		if match == nil {
			continue
		}
		if variant := strings.TrimSuffix(strings.ToLower(match[1]), "sudoku"); variant != "" {
			return fmt.Errorf("%s Sudoku is not supported, only the plain kind", shorten(clean(variant), 20))
		}
		isSudoku = true
	}
	if !isSudoku {
		kind := scalar(kinds[0])
		return fmt.Errorf("an ipuz of the kind %s, not a Sudoku", quote(kind[strings.LastIndex(kind, "/")+1:]))
	}
	return nil
}

// checkRules refuses whatever would make the grid another game. The shape is 0 if the grid is unreadable.
func (f ipuzFile) checkRules(shape puzzles.Shape) error {
	charset := scalar(f.Charset)
	switch {
	case len(f.Cages) > 0:
		return errors.New("the ipuz has cages: killer Sudoku is not supported")
	case shape != 0 && !zonesAreBoxes(f.Zones, shape):
		return errors.New("the ipuz has odd regions (zones): only the usual boxes are supported")
	case strings.EqualFold(scalar(f.Boxes), "false") && len(f.Zones) == 0:
		return errors.New("the ipuz has no boxes: Latin squares and odd regions are not supported")
	case charset != "" && !all("123456789"[:max(shape.Size(), 6)], func(r rune) bool { return strings.ContainsRune(charset, r) }):
		return fmt.Errorf("the ipuz is played with %s: only the digits from 1 are supported", quote(charset))
	default:
		return nil
	}
}

// zonesAreBoxes reports whether the zones, if any, only spell out the usual boxes.
func zonesAreBoxes(zones []ipuzZone, shape puzzles.Shape) bool {
	size := shape.Size()
	// Programs count from 1 or from 0.
	return len(zones) == 0 || len(zones) == size && slices.ContainsFunc([]int{1, 0}, func(origin int) bool {
		seen := map[int]bool{}
		for _, zone := range zones {
			corners, boxes := zone.Cells, map[int]bool{}
			if r := zone.Rect; r != nil && r[2]-r[0]+1 == shape.BoxCols() && r[3]-r[1]+1 == shape.BoxRows() {
				corners = [][2]int{{r[0], r[1]}, {r[2], r[3]}}
			} else if len(corners) != size {
				return false
			}
			for _, at := range corners {
				col, row := at[0]-origin, at[1]-origin
				if min(col, row) < 0 || max(col, row) >= size {
					return false
				}
				_, _, box := shape.Locate(row*size + col)
				boxes[box], seen[box] = true, true
			}
			if len(boxes) != 1 {
				return false
			}
		}
		return len(seen) == size
	})
}

func (f ipuzFile) grid(rows [][]any, line int) (puzzles.Grid, error) {
	shape, err := puzzles.ShapeOf(len(rows))
	if err != nil {
		return puzzles.Grid{}, badPuzzle(line, "the ipuz has %d rows, want 9 or 6", len(rows))
	}
	grid := puzzles.NewGrid(shape)
	for i, values := range rows {
		if len(values) != shape.Size() {
			return puzzles.Grid{}, badPuzzle(line, "row %d of the ipuz has %d cells, want %d", i+1, len(values), shape.Size())
		}
		for col, value := range values {
			if err := f.setCell(&grid, i*shape.Size()+col, value, line); err != nil {
				return puzzles.Grid{}, err
			}
		}
	}
	return grid, nil
}

func (f ipuzFile) setCell(grid *puzzles.Grid, cell int, value any, line int) error {
	at := grid.Shape().CellName(cell)
	if object, ok := value.(map[string]any); ok {
		if style, ok := object["style"].(map[string]any); ok && scalar(style["barred"]) != "" {
			return badPuzzle(line, "the ipuz has a bar at %s: odd regions are not supported", at)
		}
		value = cmp.Or(scalar(object["given"]), scalar(object["value"]), scalar(object["cell"]))
	}
	if _, isList := value.([]any); isList {
		return badPuzzle(line, pencilMarks)
	}
	// A null is a hole in the board to ipuz, but a blank to many programs; a Sudoku has no holes.
	switch text := strings.TrimSpace(plain(scalar(value))); {
	case text == "", text == scalar(f.Empty):
		return nil
	case len(text) > 1:
		return notACell(line, text, at)
	default:
		return setMark(grid, cell, rune(text[0]), line)
	}
}
