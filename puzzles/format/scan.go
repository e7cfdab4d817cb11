package format

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
)

const (
	minRowCells      = 5  // fewer cells may be a number or a rating
	maxRowCells      = 12 // leaves room for a row's labels and a typo
	minPuzzleCells   = 17 // so many cells are an attempt at a puzzle, whatever stands beside them
	maxPartCells     = 29 // more cells than a band and a typo are meant as a whole puzzle
	maxPuzzlesInLine = 16 // puzzles whose cells are set apart, with words between them
	// dateMark holds a date's place in a line, so that its digits are not taken for cells.
	dateMark = "\x01\x02"
)

var (
	// playersEntry is a digit that HoDoKu marks as no clue.
	playersEntry = regexp.MustCompile(`\+[1-9]`)
	// joinedByPlus has a + that only stands in a word, or between boxes or rows.
	joinedByPlus = regexp.MustCompile(`\pL\+|^[.\d]{3}\+[.\d]{3}\+[.\d]{3}$|([.\d]{9}\+){8}|([.\d]{6}\+){5}`)
	// numberList is a flat list of numbers, in brackets or in a sheet's quoted cell.
	numberList  = regexp.MustCompile(`[\["{] *\d+(?:[ ,;]+\d+)+ *[\]"}]`)
	largeNumber = regexp.MustCompile(`\b[1-9]\d\b`)
)

// run is the cells that stand together in a line: a puzzle, a row, or a fragment of one.
type run struct {
	cells        []string
	about        Entry  // its line, name and date
	beside       string // the rest of its line
	afterGap     bool
	inSheet      bool // the cells stand in columns, which may run on beyond the grid
	maybePadding bool // the line may as well be padding or a frame: ";;;;;;;;" or "---------"
	uneven       bool // the cells come in groups of unequal length, which could make up for each other
}

func (r run) isCertainRow() bool  { return !r.maybePadding }
func (r run) isFragment() bool    { return len(r.cells) < minRowCells }
func (r run) isLong() bool        { return len(r.cells) > maxPartCells && !r.inSheet }
func (r run) isWhole() bool       { return isGridSize(len(r.cells)) && !r.inSheet }
func (r run) isWholePuzzle() bool { return r.isWhole() && r.isPuzzle() }

// isPuzzle reports whether a run is meant as a whole puzzle, and is no solution.
func (r run) isPuzzle() bool {
	return r.isLong() && slices.ContainsFunc(r.cells, func(cell string) bool { return !isClueCell(cell) })
}

// scannedLine is a line taken apart.
type scannedLine struct {
	runs   []run
	beside string // the rest of the line
	about  Entry
}

// scan takes a line apart into its runs, and what it says beside them.
func scan(line string, number int) scannedLine {
	// A list of larger numbers, such as an order of hints, is no damaged puzzle if it stands beside a whole one.
	if strings.ContainsAny(line, `["{`) {
		rest := numberList.ReplaceAllStringFunc(line, func(list string) string {
			if len(largeNumber.FindAllString(list, maxTypos+1)) <= maxTypos || isNumberMap(list) {
				return list
			}
			return " "
		})
		if rest != line {
			if scanned := scanRuns(rest, number); slices.ContainsFunc(scanned.runs, run.isWholePuzzle) {
				return scanned
			}
		}
	}
	return scanRuns(line, number)
}

func scanRuns(line string, number int) scannedLine {
	found, rest := longWords(line)
	date := dates.Find(rest)
	if date != "" {
		rest = strings.Replace(rest, date, dateMark, 1)
	}
	if !slices.ContainsFunc(found, run.isPuzzle) {
		found, rest = addSpacedRuns(found, rest)
	}
	scanned := scannedLine{beside: strings.Replace(rest, dateMark, date, 1)}
	scanned.about = Entry{Line: number, Name: name(scanned.beside), Date: isoDate(date, dates.Unknown)}
	for _, r := range found {
		r.about, r.beside = scanned.about, scanned.beside
		for n := len(r.cells); n > 81 && n%81 == 0 && n != 9*81; n -= 81 { // grids back to back
			scanned.runs = append(scanned.runs, run{cells: r.cells[:81], about: r.about, uneven: r.uneven})
			r.cells = r.cells[81:]
		}
		scanned.runs = append(scanned.runs, r)
	}
	return scanned
}

// addSpacedRuns adds the runs whose cells are set apart, and returns what is left of the text.
func addSpacedRuns(found []run, text string) ([]run, string) {
	for {
		r, beside := shortWords(text)
		if len(r.cells) == 0 || len(found) > 0 && count(r.cells, isFilled) < minPuzzleCells {
			return found, text
		}
		if len(found) >= maxPuzzlesInLine { // the rest is refused as a whole, since each pass reads all of it
			return append(found, run{cells: chars(text)}), ""
		}
		found, text = append(found, r), beside
		if !r.isLong() {
			return found, text
		}
	}
}

// longWords takes out the words that are meant as whole puzzles.
func longWords(line string) (runs []run, rest string) {
	if unescaped, err := url.PathUnescape(line); err == nil && strings.Contains(line, "://") {
		line = unescaped
	}
	pluses := strings.Count(line, "+")
	if pluses > 0 && pluses == len(playersEntry.FindAllString(line, -1)) && !joinedByPlus.MatchString(line) {
		line = playersEntry.ReplaceAllString(line, ".")
	}
	// A sign is part of a word only where it is the blank: the ? of a link is not.
	sign := commonest(line, blankSigns+"=", 9)
	endsWord := func(r rune) bool { return r != sign && !isAlphanumeric(r) && !isBlank(r) }
	var kept strings.Builder
	for word := range strings.FieldsFuncSeq(line, endsWord) {
		if cells := cellsInWord(word); cells != "" {
			before, after, _ := strings.Cut(line, cells)
			kept.WriteString(before)
			runs, line = append(runs, run{cells: chars(cells)}), after
		}
	}
	return runs, kept.String() + line
}

// cellsInWord returns the part of a word that is meant as a grid, or "".
func cellsInWord(word string) string {
	if len(word) <= maxPartCells {
		return ""
	}
	if _, ok := parseBare([]byte(word)); ok {
		return word
	}
	// Only the grid's own blank belongs to it: not the _ of "daily_003…", nor a full stop after zeros.
	blank, cells := commonest(word, blanks+blankSigns, 2), chars(word)
	inner := strings.TrimFunc(word, func(r rune) bool { return !isDigit(r) && r != blank })
	whole, clues, typos := isGridSize(len(cells)), count(cells, isClueCell), len(cells)-count(cells, isFilled)
	if whole && !isGridSize(len(inner)) && (typos == 1 || typos == 0 && blank != '0') {
		inner = word
	}
	marks := count([]rune(inner), isMark)
	hasClues := clues > 3 || whole && clues > 0 || isRounded(inner) // leader dots have none
	switch {
	case clues == 0 && whole && strings.Trim(word, ".0") == "": // an empty grid, and no frame
		return word
	case marks > maxPartCells && len([]rune(inner))-marks <= maxTypos && hasClues:
		return inner
	case len(cells) >= 79 && len(cells) <= 83 && clues >= 17, clues > 7 && len(unknownMarks(cells)) == 1:
		return word
	default:
		return ""
	}
}

// commonest returns the one of choices that text has most often, and more than floor times, or else 0.
func commonest(text, choices string, floor int) (best rune) {
	for _, r := range choices {
		if n := strings.Count(text, string(r)); n > floor {
			best, floor = r, n
		}
	}
	return best
}
