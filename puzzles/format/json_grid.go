package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	puzzleKey = regexp.MustCompile(`^(givens|puzzles?|grids?|boards?)?$`)
	// cellKeys are those of a cell's object that are read, or that only say where the cell is.
	cellKeys = []string{"given", "value", "cell", "digit", "style", "row", "col", "column", "x", "y", "r", "c", "index"}
	// boxKeys could redraw the boxes.
	boxKeys = []string{"box", "block", "region", "boxindex", "subgrid"}
)

// jsonGrid is a JSON value that is laid out as one grid.
type jsonGrid struct {
	cells []string
	grid  puzzles.Grid
	err   error
	// suspects stand within the cells. So does shading, which may be a rule or only illustrate one.
	suspects, shading suspects
}

// isPattern reports whether the digits clash so often that they must mark cells, and are no mistyped clues.
func (g jsonGrid) isPattern() bool {
	return g.err == nil && countClashes(g.grid) > 2*g.grid.Shape().Size()
}

// puzzle is grid for a value that is meant as a puzzle, and not as a mask, a map, an id or a list of numbers.
func (m member) puzzle(empty string) (jsonGrid, bool) {
	found, ok := m.grid(empty)
	if !ok || puzzleKey.MatchString(m.key) {
		return found, ok
	}
	words, n := wordsOf(m.name), len(found.cells)
	switch {
	case len(variantsInKey(words)) > 0 && !standardWords.hasAny(words), rulePartWords.hasAny(words):
		return found, false
	case found.err == nil:
		return found, found.grid.Clues() > 0 && !found.isPattern()
	case 4*count(found.cells, isFilledOrEmpty) < 3*n:
		return found, false
	case isNear(n, 81):
		return found, true
	default:
		hasBlanks := 4*count(found.cells, isClueCell) < 3*n
		return found, hasBlanks && !descriptiveWords.hasAny(words) && !hexID.MatchString(m.text())
	}
}

// grid reads a string or a list as one grid. It is not ok if the value has too few cells, or holds several grids.
func (m member) grid(empty string) (found jsonGrid, ok bool) {
	if m.IsObject() || len(m.Raw) < 3 || len(m.Raw) > maxPuzzleJSON {
		return found, false
	}
	reader := cellReader{empty: empty}
	var rowLengths []int
	if m.isScalar() {
		reader.add(m, 0)
	}
	for item := range m.members() {
		before := len(reader.cells)
		reader.add(item, 1)
		if len(reader.cells)-before > maxPartCells {
			return found, false
		}
		rowLengths = append(rowLengths, len(reader.cells)-before)
	}
	found.cells = reader.cells
	isWord := func(cell string) bool { return len(cell) > 4 || cell == "true" }
	switch small := smallGrid(found.cells); {
	case small.Shape() != 0 && m.key != "" && (puzzleKey.MatchString(m.key) || solutionKey.MatchString(m.key)):
		found.grid = small
	case m.Type == gjson.String && m.key == "givens" && len(found.cells) <= maxPartCells:
		found.grid, found.err = parseCells(chars(m.text()), m.line)
	case len(found.cells) <= maxPartCells || 2*count(found.cells, isWord) >= len(found.cells):
		return found, false
	default:
		found.err = cmp.Or(reader.checkCandidates(), checkRowLengths(m, rowLengths, found.cells))
		if found.err == nil {
			found.grid, found.err = parseCells(found.cells, m.line)
		}
	}
	if found.err == nil {
		found.suspects = reader.suspects
		found.err = found.inspectCells(reader.objects)
	}
	return found, true
}

func checkRowLengths(m member, lengths []int, cells []string) error {
	size := len(lengths)
	row := slices.IndexFunc(lengths, func(length int) bool { return length != size })
	if !isRowWidth(size) || row < 0 {
		return nil
	}
	reason := fmt.Sprintf("row %d of the grid has %d cells, want %d", row+1, lengths[row], size)
	return miscounted(cells, &PuzzleError{Line: m.line, Reason: reason})
}

// cellReader lists the cells in a value, however they are nested.
type cellReader struct {
	empty    string // the file's own mark for a blank
	cells    []string
	objects  []cellObject
	suspects suspects
	// hasCandidates is set by a list of digits in the place of one cell.
	hasCandidates bool
}

// cellObject is a cell that is written as an object, and so may say more than its digit.
type cellObject struct {
	member
	index int
}

func (r *cellReader) checkCandidates() error {
	if r.hasCandidates && !isGridSize(len(r.cells)) {
		return errors.New(pencilMarks)
	}
	return nil
}

func (r *cellReader) add(m member, depth int) {
	switch {
	case m.IsArray() && depth < 4:
		before := len(r.cells)
		for item := range m.members() {
			r.add(item, depth+1)
		}
		r.hasCandidates = r.hasCandidates || depth == 2 && len(r.cells) > before+1
	case m.IsObject():
		if len(r.objects) < 81 {
			r.objects = append(r.objects, cellObject{m, len(r.cells)})
		}
		r.cells = append(r.cells, strings.TrimPrefix(digitOfObject(m), r.empty))
	case m.IsArray():
		r.cells = append(r.cells, "a deep list")
	default:
		r.addText(m)
	}
}

// addText adds a cell, or the cells of a row or a grid that is written as a string.
func (r *cellReader) addText(m member) {
	text := strings.Join(strings.Fields(plain(m.text())), " ")
	if _, isBare := parseBare([]byte(text)); isBare {
		r.cells = append(r.cells, chars(text)...)
		return
	}
	if m.Type == gjson.String && len(text) >= 6 {
		if strings.Contains(text, " ") { // the grid may be drawn with a frame; in a single word, dashes are blanks
			text = withoutFrame(text)
		}
		if scanned := scan(text, m.line); len(scanned.runs) > 0 {
			for _, found := range scanned.runs {
				r.cells = append(r.cells, found.cells...)
			}
			r.suspects.inspectText(scanned.beside, m.line)
			return
		}
	}
	r.cells = append(r.cells, strings.TrimPrefix(text, r.empty))
}

// digitOfObject returns the clue in a cell's object, "" for a player's digit, and a word if the object is no cell.
func digitOfObject(m member) string {
	var given, digit string
	isCell, isPlayers := !m.isSet(), false
	for field := range m.members() {
		switch field.key {
		case "value", "cell", "digit":
			if !field.isScalar() {
				return "an object"
			}
			isCell, digit = true, cmp.Or(digit, field.text())
		case "given":
			isCell, isPlayers = true, isPlayers || field.Type == gjson.False
			given = strings.TrimPrefix(field.text(), "true")
		case "style":
			isCell = true
		case "isgiven", "fixed":
			isPlayers = isPlayers || field.Type == gjson.False
		case "editable":
			isPlayers = isPlayers || field.Type == gjson.True
		}
	}
	switch {
	case isPlayers:
		return ""
	case isCell:
		return cmp.Or(given, digit)
	default:
		return "an object"
	}
}

// inspectCells looks at all that the cells' objects have beside their digits.
func (g *jsonGrid) inspectCells(cells []cellObject) error {
	shape := g.grid.Shape()
	for _, cell := range cells {
		place := " at " + shape.CellName(cell.index)
		_, _, box := shape.Locate(cell.index)
		for field := range cell.members() {
			found := suspect{line: field.line, what: quote(field.name) + place}
			words := wordsOf(field.name)
			switch {
			case field.key == "style" && field.field("barred").isSet():
				return fmt.Errorf("a bar%s: give odd regions as ipuz zones, or as f-puzzles has them", place)
			case field.key == "style":
				g.inspectStyle(field, place)
			case slices.Contains(cellKeys, field.key) || !field.isSet():
			case slices.Contains(boxKeys, field.key):
				if number := field.text(); number != digits[box] && number != digits[box+1] {
					g.suspects.add(found)
				}
			case len(variantsInKey(words)) > 0 || rulePartWords.hasAny(words) || !descriptiveWords.hasAny(words):
				g.suspects.add(found)
			}
		}
	}
	return nil
}

// inspectStyle looks at an ipuz cell's style, which draws inequalities, circles and marks as well as colours.
func (g *jsonGrid) inspectStyle(style member, place string) {
	if style.isScalar() && style.isSet() {
		g.shading.add(suspect{line: style.line, what: "the style " + quote(style.text()) + place})
	}
	for field := range style.members() {
		found := suspect{line: field.line, what: quote(field.name) + place}
		switch {
		case !field.isSet() || field.key == "colortext":
		case field.key == "highlight" || strings.HasPrefix(field.key, "color"):
			g.shading.add(found)
		default:
			g.suspects.add(found)
		}
	}
}
