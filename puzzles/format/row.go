package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// narrowestRow is the fewest cells that are taken for a row; fewer are a number or a rating.
	narrowestRow = 5
	// widestRow leaves room for a grid's row, its label and a slip.
	widestRow = 12
	// vacant stands for a cell with nothing in it, not even a blank's mark.
	vacant = ' '
	// several stands for a cell with more than one digit.
	several = '\uE000'
	// foreign stands for a sheet's cell with anything else in it.
	foreign = '\uE001'
)

var (
	date        = regexp.MustCompile(`^((19|20)\d\d([-./]\d\d?[-./]\d\d?|[01]\d[0-3]\d)|\d\d?[-./]\d\d?[-./](19|20)\d\d)( \d\d:\d\d(:\d\d)?)?$`)
	wholeNumber = regexp.MustCompile(`^\d([.,]0+)?([eE]\+?0+)?$`)
	rowLabel    = regexp.MustCompile(`^\s*([A-Ja-j]|[Rr](ow)? ?\d)[\s|:]`)
)

// row is a line that may be one row of a grid.
type row struct {
	line     int
	cells    []rune
	afterGap bool
	// words holds, by column, a sheet's cells that are neither digits nor blanks.
	words map[int]string
	// inSheet is set where the cells stand in columns, which may run on beyond the grid.
	inSheet bool
	// hollow is set where the line may as well be padding or a rule: ";;;;;;;;" or "---------".
	hollow bool
}

func isSeparator(r rune) bool { return strings.ContainsRune(" \t,;|+:![](){}\"'", r) }

// isRule reports whether a line is blank or only draws.
func isRule(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func parseRow(line string) (row, bool) {
	line, _, _ = strings.Cut(line, " #")
	if date.MatchString(strings.Trim(line, " \t,;\"")) || numberedLine.MatchString(line+" ") {
		return row{}, false
	}
	if fields := splitFields(line); len(fields) >= 6 {
		if r, ok := sheetRow(fields); ok || !strings.Contains(line, "|") && len(strings.Join(fields, "")) < narrowestRow {
			return r, ok
		}
	}
	if fields := spacedBoxes(line); fields != nil {
		return sheetRow(fields)
	}
	return drawnRow(rowLabel.ReplaceAllString(line, ""))
}

// splitFields cuts a line at the commonest of tab, semicolon, comma and bar.
func splitFields(line string) []string {
	if inner := strings.Trim(line, " \t"); strings.HasPrefix(inner, "[") || strings.HasPrefix(inner, "{") {
		line = strings.Trim(strings.TrimRight(inner, ",;"), "[]{} ") // a row of an array in a program
	}
	delimiter := '\t'
	for _, other := range ";,|" {
		if strings.Count(line, string(other)) > strings.Count(line, string(delimiter)) {
			delimiter = other
		}
	}
	if delimiter == '|' && strings.Contains(line, " ") {
		line = strings.ReplaceAll(line, "||", "|") // a heavy bar, since an empty cell would hold a space
	}
	var fields []string
	start, quoted := 0, false
	for i, r := range line + string(delimiter) {
		if r == '"' {
			quoted = !quoted
		} else if r == delimiter && (!quoted || i == len(line)) {
			fields = append(fields, strings.Trim(line[start:i], ` "'=`))
			start = i + 1
		}
	}
	if n := len(fields); delimiter == '|' && (n == 8 || n >= 11) && fields[0] == "" && fields[n-1] == "" {
		return fields[1 : n-1] // the frame
	}
	return fields
}

// spacedBoxes reads "| 5   3 |   7   |", where only its place shows an empty cell.
func spacedBoxes(line string) (fields []string) {
	boxes := strings.Split(strings.TrimSpace(line), "|")
	if len(boxes) != 4 && len(boxes) != 5 || boxes[0] != "" || boxes[len(boxes)-1] != "" {
		return nil
	}
	for _, box := range boxes[1 : len(boxes)-1] {
		if len(box) != 7 || box[0] != ' ' || box[2] != ' ' || box[4] != ' ' || box[6] != ' ' {
			return nil
		}
		fields = append(fields, strings.TrimSpace(box[1:2]), strings.TrimSpace(box[3:4]), strings.TrimSpace(box[5:6]))
	}
	// Beside a blank's mark, a space is a dropped cell.
	if slices.Contains(fields, "") && strings.ContainsFunc(line, isBlank) {
		return nil
	}
	return fields
}

// sheetRow reads a cell to a field. Whether a word lies in the grid or beside it shows later.
func sheetRow(fields []string) (row, bool) {
	r := row{inSheet: true}
	marks, words := 0, 0
	for _, field := range fields {
		first, _ := utf8.DecodeRuneInString(field)
		switch {
		case field == "":
			first = vacant
		case len(field) == 1 && isMark(first), wholeNumber.MatchString(field):
			marks++
		case isCandidates(field):
			first = several
			words++
		default:
			if r.words == nil {
				r.words = map[int]string{}
			}
			first, r.words[len(r.cells)] = foreign, field
			words++
		}
		r.cells = append(r.cells, first)
	}
	r.hollow = marks+words == 0 || strings.Trim(string(r.cells), "-") == ""
	// With as many words as digits it is a heading if a word leads: "Puzzle;1;;;;;;;".
	return r, r.hollow || marks > words || marks == words && r.cells[0] != foreign
}

// drawnRow reads marks with anything or nothing between them.
func drawnRow(line string) (row, bool) {
	groups := strings.FieldsFunc(line, isSeparator)
	if isPencilRow(groups) {
		return row{cells: slices.Repeat([]rune{several}, len(groups))}, true
	}
	text := strings.Join(groups, "")
	r := row{cells: []rune(text)}
	width, strays := len(r.cells), len(r.cells)-count(text, isMark)
	whole := width == 9 || width == 6
	switch {
	case width < narrowestRow:
		return row{}, false
	case strays > 0: // one slip of the finger, or else words
		return r, strays == 1 && whole && strings.ContainsFunc(text, isClue)
	case strings.ContainsFunc(text, isClue):
		return r, width <= widestRow || count(text, isClue) > 3
	case strings.Trim(text, ".0xX") == "":
		return r, width <= widestRow
	default:
		r.hollow = true
		return r, whole && strings.Trim(text, text[:1]) == ""
	}
}

// isCandidates reports whether a word lists several digits in rising order.
func isCandidates(word string) bool {
	return len(word) > 1 && len(word) <= 9 && all(word, isClue) && slices.IsSorted([]byte(word))
}

// isPencilRow reports whether the groups are a row or a grid of cells, some with several candidates.
func isPencilRow(groups []string) bool {
	if n := len(groups); n != 6 && n != 9 && n != 36 && n != 81 {
		return false
	}
	found := false
	for _, group := range groups {
		group = strings.TrimPrefix(group, "u") // sdx: placed by the player
		if isCandidates(group) {
			found = true
		} else if len(group) != 1 || !all(group, isClue) {
			return false
		}
	}
	return found
}
