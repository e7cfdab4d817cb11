package format

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
)

// maxWaitingCells bounds the memory that waiting rows take, however wide their sheet.
const maxWaitingCells = 1 << 19

var (
	section = regexp.MustCompile(`^\[\pL[\pL ]*\d*\]$`)
	// savedSection opens a part of an sdk file that holds a player's work, not a puzzle.
	savedSection = regexp.MustCompile(`(?i)^\[(state|colou?rs|pencil ?marks|candidates|solution|undo|moves)\]$`)
	sdkHeader    = regexp.MustCompile(`^#([AB])(?:\s+|(\P{Ll}))(.*)`)
	// joinedFile is a file's last row with the next file's first line, as `cat` leaves them.
	joinedFile = regexp.MustCompile(`^([-.\dxX_*| ]{6,}?\x{FEFF}?)(#[A-Z].*|\[Puzzle\])$`)
	// notComment starts with # and is no comment.
	notComment = regexp.MustCompile(`^#(` +
		`\d{1,9}[\s,;:]` + // a puzzle's number
		`|(N/A|[A-Z/0]+[!?])"?[\t,;]` + // a sheet's error, such as #N/A
		`|([\s,;|"]*[#1-9]){29}` + // a puzzle with # for blanks
		`|(([\s,;|"]*[#1-9]){3}){1,2}([\s,;|"]*[#1-9]){2}[\s,;|"]*$)`) // a row of one
	// numberComment looks like those, and is a comment: a number alone, or a solution.
	numberComment  = regexp.MustCompile(`^(#|#+ +)\d{1,5}$|^#+ *[1-9]{30}`)
	numberOrRating = regexp.MustCompile(`^#?\d\d?(\.\d*)?$`)
	mailQuote      = regexp.MustCompile(`^(> ?)+`)
	loneDigit      = regexp.MustCompile(`\b[1-9]\b`)
)

// textReader reads plain text. A line holds whole puzzles, a part of one, a frame or a
// heading. Parts wait in rows until their neighbours show where the grids end.
type textReader struct {
	out  *output
	line int

	rows         []run
	waitingCells int
	gap          bool // a blank line or a frame has come since the last row or heading
	mapRows      mapRows
	sums         []sumLines
	unreadRows   int // lines in a row that have digits and no words, in no layout that is known

	heading Entry // what has been said of the next puzzle
	above   preamble
	header  header
	held    candidate
	link    link
	recent  recentPuzzles

	lastBlank, lastBreak int // the latest blank line, and the latest blank line or heading

	inSavedSection bool
	simpleSudoku   bool // that program's frame was seen
	inList         bool // the last puzzle had a line to itself, with no heading
	inDatedList    bool // and a date on that line
	afterBrace     bool // the last line may open a JSON object
}

func (t *textReader) readLine(original string) {
	if strings.ContainsAny(original, "#P") && joinedFile.MatchString(original) {
		parts := joinedFile.FindStringSubmatch(original)
		t.readLine(parts[1])
		original = parts[2]
	}
	line := mailQuote.ReplaceAllString(plain(original), "")
	switch trimmed := strings.Trim(line, " \t,;\""); {
	case isComment(line):
		t.readComment(strings.Trim(original, " \t\ufeff"))
	case len(trimmed) < minPuzzleCells && section.MatchString(trimmed):
		t.endRows()
		t.inSavedSection = t.held.lastLine > 0 && savedSection.MatchString(trimmed)
		t.inspectHeading(trimmed)
	case t.inSavedSection:
	case t.readPackedLinks(line), t.readKiller(line), t.refuseForeignForm(line), t.refuseLooseJSON(line):
	default:
		t.readCells(line)
	}
}

func isComment(line string) bool {
	line = strings.TrimLeft(line, ` "`)
	if strings.HasPrefix(line, "\t") && len(splitFields(line)) < 6 {
		line = strings.TrimSpace(line)
	}
	if strings.HasPrefix(line, "#") {
		return !notComment.MatchString(line) || numberComment.MatchString(line)
	}
	return strings.HasPrefix(line, "//")
}

// readComment takes an sdk's author and date, a date that stands alone, and the name of a variant. A comment may
// stand within a grid.
func (t *textReader) readComment(comment string) {
	t.gap, t.inSavedSection = true, false
	match, words := sdkHeader.FindStringSubmatch(comment), strings.Trim(comment, `#/ "`)
	switch {
	case match != nil && match[1] == "A":
		t.endRows()
		t.heading.Author = clean(match[2] + match[3])
	case match != nil:
		t.endRows()
		t.heading.Date = isoDate(match[2]+match[3], dates.Unknown)
	case words != "" && words == dates.Find(words):
		t.endRows()
		t.readHeading(words, Entry{Date: isoDate(words, dates.Unknown)})
	default:
		var named suspects
		named.inspectHeading(anyLink.ReplaceAllString(words, " "), t.line)
		if len(named) > 0 {
			t.endRows()
			t.inspectHeading(words)
		}
	}
}

// readCells reads a line that is in none of the special forms.
func (t *textReader) readCells(line string) {
	labels, line := cutMap(line)
	rounded, line := cutRounded(line)
	scanned := scan(line, t.line)
	hasPuzzle := slices.ContainsFunc(scanned.runs, run.isPuzzle)
	t.noteSums(line)
	switch {
	case !hasPuzzle && rounded != nil:
		t.endRows()
		t.refuseRounded(rounded, nil)
	case !hasPuzzle && labels != nil:
		t.endRows()
		t.addMap(labels, t.line, t.line)
	case !hasPuzzle && t.readRuleLine(line, scanned):
	case len(scanned.runs) == 1 && !scanned.runs[0].isWhole():
		t.addRow(scanned.runs[0])
	case len(scanned.runs) > 0:
		t.endRows()
		t.readWholePuzzles(line, scanned, labels, rounded)
	case !strings.ContainsFunc(withoutAside(line), isAlphanumeric):
		t.gap = true
		t.simpleSudoku = t.simpleSudoku || strings.HasPrefix(strings.TrimSpace(line), "*---")
		if strings.TrimSpace(line) == "" {
			t.endParagraph()
		}
	default:
		t.endRows()
		t.readWords(line, scanned.about)
	}
}

func (t *textReader) readWholePuzzles(line string, scanned scannedLine, labels, rounded []string) {
	entries, err := parseRuns(scanned.runs)
	found := t.inspectLine(line, scanned.beside)
	for _, entry := range entries {
		next := candidate{Entry: entry, lastLine: t.line, suspects: found}
		if labels != nil {
			next.addMap(labels, t.line)
		}
		t.put(next)
	}
	if err != nil {
		t.put(candidate{Entry: Entry{Line: t.line}, lastLine: t.line, err: err})
	}
	t.refuseRounded(rounded, entries)
}

// readRuleLine takes a line with no puzzle that has a link, sums, cells or the last row of a map. It reports
// whether the line is such.
func (t *textReader) readRuleLine(line string, scanned scannedLine) bool {
	if !strings.ContainsFunc(line, isAlphanumeric) {
		return false
	}
	if labels, firstLine := t.mapRows.add(line, t.line); labels != nil {
		t.rows = slices.DeleteFunc(t.rows, func(r run) bool { return r.about.Line >= firstLine })
		t.endRows()
		t.addMap(labels, firstLine, t.line)
		t.heading.Name, t.unreadRows = "", 0
		return true
	}
	if t.noteLink(line, scanned.about) {
		return true
	}
	data := ruleData(line)
	if data != "" {
		t.endRows()
		t.addRuleData(data)
	}
	return data != ""
}

// readWords reads a line with no cells. It is a heading, unless it stands for a puzzle that cannot be read.
func (t *textReader) readWords(line string, about Entry) {
	if countWords(line) == 0 && len(loneDigit.FindAllString(line, 2)) > 0 {
		t.unreadRows++
	} else {
		t.unreadRows = 0
	}
	code, columns := findCode(anyLink.ReplaceAllString(line, " ")), parseHeader(line)
	switch {
	case len(code) == 81 && t.held.isWaiting() && !strings.ContainsFunc(code, isBlank):
		t.addRuleData("a mark for each cell, " + quote(code))
	case code != "":
		t.refuse(t.line, "%s is no puzzle that gridpress can read: give its cells, or put # before it", quote(code))
	case columns.columns == nil && t.isListRow(line, about):
		t.refuse(t.line, "%s has no puzzle, unlike the lines before it: add one, or put # before it", quote(line))
	case t.unreadRows == 6:
		t.refuse(t.line-5, "rows of digits in a layout that gridpress cannot read: "+
			"give the cells alone, with 0 or . for blanks")
	case columns.columns != nil:
		t.header = columns
		t.readHeading(line, about)
	default:
		t.inspectHeading(anyLink.ReplaceAllString(line, " "))
		t.readHeading(line, about)
	}
}

func (t *textReader) readHeading(line string, about Entry) {
	if t.gap && t.heading.Name != "" || about.Date != "" { // a date holds for its paragraph
		t.heading.Date = about.Date
	}
	t.heading.Name, t.gap = name(line), false
	t.recent.skippedDigits += count([]rune(line), isClue)
	t.markBreak()
}

func (t *textReader) addRow(r run) {
	r.afterGap, t.gap = t.gap, false
	t.unreadRows = 0
	if n := len(t.rows); n > 0 {
		switch before := len(t.rows[n-1].cells); {
		case r.isLong() && before+len(r.cells) > 81:
			t.endRows()
		case isRowWidth(before) && len(r.cells) == 2*before && !r.inSheet && !r.afterGap: // a lost line end
			t.rows = append(t.rows, run{about: r.about, cells: r.cells[:before]})
			r.cells = r.cells[before:]
		}
	}
	t.rows = append(t.rows, r)
	t.waitingCells += len(r.cells) + len(r.beside)
	if len(t.rows) >= 2*lookahead || t.waitingCells > maxWaitingCells {
		t.takeRows(len(t.rows) / 2)
	}
}

func (t *textReader) endRows() {
	if len(t.rows) > 0 {
		t.takeRows(0)
	}
}

// takeRows turns waiting rows into puzzles until no more than keep are left.
func (t *textReader) takeRows(keep int) {
	rows := t.rows
	for len(rows) > keep {
		entry, used, err := assemble(rows, t.heading.Name != "" && all(t.heading.Name, isDigit))
		switch {
		case t.isSimpleSudokuPosition(entry, err):
		case entry.Grid.Shape() != 0 || err != nil:
			entry.Name = cmp.Or(t.heading.Name, entry.Name)
			next := candidate{Entry: entry, err: err, lastLine: rows[used-1].about.Line}
			next.inspectRows(rows[:used])
			t.put(next)
		case rows[0].isFragment():
			t.readFragment(rows[0])
		}
		rows = rows[used:]
	}
	t.rows = slices.Delete(t.rows, 0, len(t.rows)-len(rows))
	t.waitingCells = 0
	for _, r := range t.rows {
		t.waitingCells += len(r.cells) + len(r.beside)
	}
}

// isSimpleSudokuPosition reports whether a grid is the player's position, which that program saves after the puzzle.
func (t *textReader) isSimpleSudokuPosition(entry Entry, err error) bool {
	if !t.simpleSudoku || t.heading.Name != "" || t.recent.count == 0 {
		return false
	}
	bad, isBad := errors.AsType[*PuzzleError](err)
	return continues(t.recent.last(), entry.Grid) || isBad && bad.Reason == pencilMarks
}

// readFragment takes a few cells that are part of no grid for a heading, unless they stand where a puzzle should.
func (t *textReader) readFragment(r run) {
	text := strings.Join(r.cells, "")
	standsForPuzzle := t.inList && !r.afterGap || strings.Contains(text, "..")
	if standsForPuzzle && strings.ContainsFunc(text, isClue) && !numberOrRating.MatchString(text) {
		t.release()
		t.out.fail(countSlip(WrongCellCount, r.about.Line, "%d cells, want 81, 36 or 16", len(r.cells)))
	} else {
		t.heading.Name = name(text)
	}
}

// inspectRows looks at what stands beside the rows of a grid: a map, clues outside the grid, or any other text.
func (c *candidate) inspectRows(rows []run) {
	var labels, numbers []string
	for _, r := range rows {
		if r.inSheet {
			labels = append(labels, slices.DeleteFunc(slices.Clone(r.cells), isFilledOrEmpty)...)
		} else {
			labels = append(labels, labelsOfRow(r.beside)...)
		}
		if number := name(r.beside); len(number) <= 2 && number != "" && all(number, isDigit) {
			numbers = append(numbers, number)
		}
		c.suspects.inspectText(r.beside, r.about.Line)
	}
	switch {
	case isMap(labels):
		c.addMap(labels, c.Line)
	case isGridSize(len(labels)) && len(countLabels(labels)) <= 4:
		c.suspects.add(suspect{line: c.Line, what: "a mark for each cell, beside its rows"})
	case len(numbers) > 1 && !isCounting(numbers):
		c.suspects.add(suspect{line: c.Line, what: "numbers beside its rows"})
	}
}
