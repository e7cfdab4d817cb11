package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// aside is what stands beside a row and is no part of it.
	aside = regexp.MustCompile(`^\s*(?:[A-Ja-j]|[Rr](?:ow)? ?\d)[ :]` + // the row's label
		`|^([^\pL\d]*\+[-+]*|\s*\|.*\|)  +[^|]*[a-wA-W]{2}[^|]*$` + // text to the right of a frame
		`|\\(?:\\|[hc]line).*`) // the end of a row in LaTeX
	// rowComment ends a row. A # among clues alone is a blank, and one before many digits is a puzzle's number.
	rowComment = regexp.MustCompile(`^[^#]* (#|//)[^#]?(\d* *\pL(\D*\d){0,8}\D*)$|^[^#]*[.0][^#]* (#|//) ?\d+$`)
	// array is a program's list of cells, once innerBrackets has made one list of several.
	array = regexp.MustCompile(`^(.*?)[\[({]((?:\s*['"]?[^,\])}\[({]?['"]?\s*,){2}[^\])}]*?)(?:[\])}](.*)|[,\s]*$)`)
	// innerBrackets stand between two rows of an array.
	innerBrackets = regexp.MustCompile(`[\])}]+\s*,\s*[\[({]+`)
	// codeBreak is an array's size or an assignment: numbers beyond it are no part of the run.
	codeBreak = regexp.MustCompile(`\pL(\[[\d,]+\])+|^\s*\[\d,\]|=`)
	// boxesOfSpaces is "| 5   3 |   7   |", where only its place shows an empty cell.
	boxesOfSpaces = regexp.MustCompile(`^\s*\|(( [1-9 ]){3} \|){2,3}\s*$`)
	cellInBox     = regexp.MustCompile(` ([1-9 ])( \|)?`)
)

// shortWords finds the run of a line whose cells are set apart, one by one or in groups.
func shortWords(line string) (found run, beside string) {
	comment := ""
	if at := max(strings.Index(line, " #"), strings.Index(line, " //")); at >= 0 && rowComment.MatchString(line) {
		line, comment = line[:at], line[at:]
	}
	line = withoutAside(line)
	if boxesOfSpaces.MatchString(line) {
		line = cellInBox.ReplaceAllString(strings.TrimSpace(line), " $1 |")
	}
	found, beside = inFields(line)
	if found.cells == nil {
		found, beside = inGroups(line)
	}
	return found, beside + comment
}

func withoutAside(line string) string {
	if !strings.ContainsFunc(line, unicode.IsLetter) && !strings.Contains(line, `\`) {
		return line
	}
	return aside.ReplaceAllString(line, "$1")
}

// inFields reads a cell to a field, which may be empty. Whether a word lies in the grid or beside it shows later.
func inFields(line string) (found run, beside string) {
	if strings.ContainsAny(line, "[({") {
		if parts := array.FindStringSubmatch(innerBrackets.ReplaceAllString(line, ",")); parts != nil {
			line, beside = parts[2], parts[1]+" "+parts[3]+" "
		}
	}
	cells := splitFields(line)
	words, marks := unknownMarks(cells), count(cells, isFilled)
	maybePadding := len(words) == 0 && (marks == 0 || count(cells, equals("-")) == len(cells))
	// With as many words as digits it is a heading if a word leads: "Puzzle;1;;;;;;;".
	isHeading := marks < len(words) || marks == len(words) && slices.Contains(words, cells[0])
	if len(cells) < 6 || isHeading && !maybePadding || strings.ContainsAny(strings.Join(words, ""), "[]{}") {
		return run{}, ""
	}
	from, to := longestStretch(cells, isFilledOrEmpty)
	// A grid's row in a wide sheet has all its marks within a few columns.
	first, last := span(cells[from:to])
	switch {
	case to-from <= maxPartCells && marks > 20: // rows that are joined by another sign
		return run{}, ""
	case to-from <= maxPartCells || last-first <= maxRowCells:
		return run{cells: cells, inSheet: true, maybePadding: maybePadding}, beside + strings.Join(words, " ")
	case !isGridSize(to-from) && !slices.Contains(cells[from+first:from+last], ""):
		from, to = from+first, from+last
	}
	return run{cells: cells[from:to]}, beside + strings.Join(slices.Concat(cells[:from], cells[to:]), " ")
}

// splitFields cuts a line at its commonest delimiter.
func splitFields(line string) (fields []string) {
	delimiter := cmp.Or(commonest(line, "\t;,|&", 0), '\t')
	if delimiter == '|' && strings.Contains(line, " ") {
		line = strings.ReplaceAll(line, "||", "|") // a heavy bar, since an empty cell would hold a space
	}
	start, quoted := 0, false
	for i, r := range line + string(delimiter) {
		if r == '"' {
			quoted = !quoted
		} else if r == delimiter && (!quoted || i == len(line)) {
			fields, start = append(fields, plainDigit(strings.Trim(line[start:i], " \t\"'=[]{},"))), i+1
		}
	}
	if delimiter == '|' && isFramed(fields) {
		return fields[1 : len(fields)-1]
	}
	return fields
}

// isFramed reports whether the first and last of the fields between bars lie outside the grid.
func isFramed(fields []string) bool {
	n := len(fields)
	if fields[0] != "" {
		return false
	}
	if !isRowWidth(n - 2) {
		return n > 11 && fields[n-1] == ""
	}
	endsInFullStop := slices.Index(fields, ".") == n-1 && slices.Contains(fields[2:], "") // as a row does in LaTeX
	return !isFilled(fields[n-1]) || endsInFullStop
}

// inGroups reads marks with anything or nothing between them.
func inGroups(line string) (found run, beside string) {
	if strings.ContainsAny(line, "[=") {
		line = codeBreak.ReplaceAllString(line, " == ")
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;|+:![](){}\"'`/\\", r) })
	if cells := cellsOf(words); isMistyped(cells) {
		return run{cells: cells}, ""
	}
	from, to := longestStretch(words, func(word string) bool { return all(word, isMark) || isFilled(plainDigit(word)) })
	groups, hasWords := words[from:to], to-from < len(words)
	found.cells = cellsOf(groups)
	if (hasWords || found.isLong()) && len(found.cells) != len(groups) {
		first, last, size := evenGroups(groups)
		from, to, groups = from+first, from+last, groups[first:last]
		found.cells = cellsOf(groups)
		found.uneven = slices.ContainsFunc(groups, func(group string) bool { return len(group) != size })
	}
	beside = strings.Join(slices.Concat(words[:from], words[to:]), " ")
	n, text := len(found.cells), strings.Join(found.cells, "")
	clues := count([]rune(text), isClue)
	found.maybePadding = clues == 0 && strings.Trim(text, ".0xX") != ""
	if len(groups) == 1 && found.isSmallGrid() && (!hasWords || clues > 3 && strings.Contains(text, ".")) {
		return found, beside
	}
	isFrame := found.maybePadding && (hasWords || !isRowWidth(n) || count(found.cells, equals(found.cells[0])) < n)
	isLeader := n > maxRowCells && !found.isWhole() && (clues == 0 || clues <= 3 && (hasWords || len(groups) <= 3))
	// Beside words, a few digits are a row, and no id or rating, only on some further sign.
	hasRowSign := strings.Contains(text, "..") || strings.ContainsAny(line, `"'`) ||
		from == 0 && (n == 9 || n-clues > 1) || n == 9 && len(groups) == 1 && clues < 8
	isRow := !found.uneven && isRowWidth(n) && hasRowSign
	isNumber := hasWords && n < minPuzzleCells && len(groups) < 6 && !isRow
	if isFrame || isLeader || isNumber {
		return run{}, ""
	}
	return found, strings.ReplaceAll(beside, "==", "")
}

// evenGroups returns the bounds of the groups of about the usual size. One of quite another size, at either end,
// is an id or a rating.
func evenGroups(groups []string) (from, to, size int) {
	size = len(groups[len(groups)/2])
	from, to = longestStretch(groups, func(group string) bool {
		return max(len(group)-size, size-len(group)) < min(2, size)
	})
	if len(groups)-(to-from) > 2 {
		return 0, len(groups), size
	}
	return from, to, size
}

// cellsOf makes a cell of each word if the words are cells, and otherwise of each character.
func cellsOf(words []string) []string {
	cells := make([]string, len(words))
	for i, word := range words {
		cells[i] = plainDigit(word)
	}
	unknown := unknownMarks(cells)
	if len(unknown) == 0 && (len(cells) >= minRowCells || len(cells) == 1 && isBlankSign(cells[0])) {
		return cells
	}
	hasCandidates := count(cells, isClueCell)+count(cells, isCandidates) == len(cells)
	hasUnknownBlank := len(unknown) == 1 && !all(unknown[0], isMark) && count(cells, equals(unknown[0])) > 1
	if (isGridSize(len(cells)) || isRowWidth(len(cells))) && (hasCandidates || hasUnknownBlank) {
		return cells
	}
	return chars(words...)
}

// isMistyped reports whether cells would be a row or a grid but for one unknown mark, or are mostly clues and dots.
func isMistyped(cells []string) bool {
	unknown, clues := len(unknownMarks(cells)), count(cells, isClueCell)
	if unknown == 1 && clues > 0 && (isGridSize(len(cells)) || isRowWidth(len(cells))) {
		return true
	}
	isMostlyRow := len(cells) == 9 && clues > 1 && clues+count(cells, equals(".")) > 6
	return unknown > 0 && isMostlyRow && strings.Contains(strings.Join(cells, ""), "..")
}

// longestStretch returns the bounds of the stretch of matching items that has the most text.
func longestStretch(items []string, match func(string) bool) (from, to int) {
	start, weight, heaviest := 0, 0, 0
	for i, item := range items {
		if !match(item) {
			start, weight = i+1, 0
			continue
		}
		weight += 1 + len(item)
		if weight > heaviest {
			from, to, heaviest = start, i+1, weight
		}
	}
	return from, to
}
