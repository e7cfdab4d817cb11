package format

import (
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/puzzles/format/internal/lzstring"
)

var (
	// packedLink holds an f-puzzles object, whose "{" packs to "N4".
	packedLink = regexp.MustCompile(
		`(?:[\w:/.?&=-]*(?:[?&]load=|fpuz(?:zles)?)|^\s*)(N4[\w+/%=$-]{20,})(?:[?&][\w=&-]+)?`)
	// toBase64 undoes what addresses do to its letters.
	toBase64 = strings.NewReplacer(" ", "+", "-", "/", "$", "=")

	// anyLink is an address that leads further than a home page.
	anyLink = regexp.MustCompile(
		`(?i)(?:https?://[\w.:-]+|\b[\w.-]+\.(?:com|org|net|app|io|de|fr|nl|uk|jp|ly|gl|gd|co|me|link))` +
			`(?:/[^\s"<>),;]|[?#]\w)[^\s"<>);]*`)
	// puzzleSite has a link for each puzzle, so that such a link is never a mere credit for a whole file.
	puzzleSite = regexp.MustCompile(`(?i)sudokupad\.|crackingthecryptic\.com/sudoku|f-puzzles\.|tinyurl\.`)
	// shortener leads to anything, and is how setters pass on a long link.
	shortener  = regexp.MustCompile(`(?i)\b(bit\.ly|goo\.gl|is\.gd|t\.co|t\.ly|cutt\.ly|git\.io)/`)
	creditWord = regexp.MustCompile(`(?i)\b(from|source|via|by|see|visit|play|copyright|licen[cs]e)\b|©`)
)

// foreignForms hold a whole puzzle in a way that gridpress does not read. They are known only to be named truly.
var foreignForms = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`(?i)penpa\S*[#?]\S*\bp=`), "a Penpa+ link"},
	{regexp.MustCompile(`(^|[\s/=])(scl|ctc)N4\S{20}|sudokupad\.app/scf\S{20}`), "a link in SudokuPad's own format"},
	{regexp.MustCompile(`(?i)sudokuwiki\.org/\S*killer\S*=|\b[1-6]{81},\d{162}\b`), "a killer in SudokuWiki's form"},
	{regexp.MustCompile(`(?i)sudokuwiki\.org/\S*sudoku_?x\S*=`), "a SudokuWiki link to a Sudoku X, with diagonals"},
	{regexp.MustCompile(`(?i)sudokuwiki\.org/\S*jigsaw\S*=`), "a SudokuWiki link to a jigsaw"},
	{regexp.MustCompile(`(?i)sudokuwiki\.org/\S*windoku\S*=`), "a SudokuWiki link to a windoku"},
	{regexp.MustCompile(`(?i)sudokuwiki\.org/(colou?r|ken|str8|kakuro)\w*\.aspx\S*=`), "a SudokuWiki variant"},
	{regexp.MustCompile(`(^|[\s#,;"])\d+(x\d+|j)[a-z\d]*(:[\d_]*[a-wyz][\w,]{10,}|#\d{6,})`), "a Solo game ID"},
	{regexp.MustCompile(`SumoCueV\d=`), "a killer or a jigsaw in SumoCue's form"},
	{regexp.MustCompile(`(puzz\.link|pzv\.jp)/p(\.html)?\?`), "a puzz.link address"},
	{regexp.MustCompile(`sudokumaker\.app/\S*puzzle=`), "a Sudoku Maker link"},
}

// foreignForm names the first such form in a text, or returns "".
func foreignForm(text string) string {
	if len(text) < 3*81 && !strings.ContainsAny(text, ":=#/N") { // spares most lines the search
		return ""
	}
	for _, form := range foreignForms {
		if form.pattern.MatchString(text) {
			return form.name
		}
	}
	return ""
}

// refuseForeignForm reports a line that holds such a form, and whether it does.
func (t *textReader) refuseForeignForm(line string) bool {
	form := foreignForm(line)
	if form == "" {
		return false
	}
	t.endRows()
	t.refuse(t.line, "%s, which gridpress cannot read: give the puzzle as f-puzzles JSON or a long f-puzzles link, "+
		"or its cells alone if it is standard", form)
	return true
}

// readPackedLinks reads the f-puzzles links of a line, and reports whether it has any.
func (t *textReader) readPackedLinks(line string) bool {
	if !strings.Contains(line, "N4") {
		return false
	}
	links := packedLink.FindAllStringSubmatch(line, -1)
	if len(links) == 0 {
		return false
	}
	beside := packedLink.ReplaceAllString(line, " ")
	outer := t.startDocument(Entry{Name: name(beside), Date: isoDate(dates.Find(beside), dates.Unknown)})
	for _, link := range links {
		if t.out.closed {
			break
		}
		packed, _ := url.PathUnescape(link[1]) // a broken escape leaves nothing, which is damaged too
		text, err := lzstring.Decompress(toBase64.Replace(packed), maxPuzzleJSON)
		switch {
		case errors.Is(err, lzstring.ErrTooLong):
			const reason = "the link unpacks to over %d KiB, which is too much for a puzzle"
			t.out.fail(badPuzzle(t.line, reason, maxPuzzleJSON>>10))
		case err != nil || !json.Valid([]byte(text)) || text[0] != '{':
			t.out.fail(badPuzzle(t.line, "the link is cut off or damaged: copy it again, whole and on one line"))
		default:
			document(strings.ReplaceAll(text, "\n", " "), t.line).search(outer, t.out)
		}
	}
	return true
}

func findLinks(text string) []string {
	if !strings.ContainsAny(text, "/?") {
		return nil
	}
	return anyLink.FindAllString(text, -1)
}

// link is one that holds no puzzle we can read. The zero value is no link.
type link struct {
	line          int
	address, date string
	// underPuzzle is set if it directly follows a puzzle, and isApart once a blank line or a heading follows it.
	underPuzzle, isApart bool
	// isPuzzle is set if it leads to a puzzle, and no word says that it is the source of another.
	isPuzzle bool
}

func (l link) unread() error {
	address := shorten(clean(l.address), 60)
	if len(l.address) > maxShortLink {
		return badPuzzle(l.line, "the link %s is in a form that gridpress cannot read: "+
			"give the puzzle's cells, or a long f-puzzles link", address)
	}
	return badPuzzle(l.line, "the link is a short one, %s, and is never fetched: "+
		"give the puzzle's cells or its long f-puzzles link, or put # before a link that is no puzzle", address)
}

// maxShortLink is the length beyond which a link is taken to hold a puzzle, and not to lead to one.
const maxShortLink = 120

// noteLink keeps the link of a line that has no puzzle, and reports whether there is one.
func (t *textReader) noteLink(line string, about Entry) bool {
	addresses := findLinks(line)
	if addresses == nil {
		return false
	}
	address, words := addresses[0], anyLink.ReplaceAllString(line, " ")
	date := isoDate(dates.Find(words), dates.Unknown)
	isProse := creditWord.MatchString(words) || countWords(words) > 4
	if isProse && !puzzleSite.MatchString(address) && len(address) <= maxShortLink && !t.isListRow(line, about) {
		return false
	}
	t.endRows()
	t.settleLink(nil)
	t.link = link{line: t.line, address: address, date: date, underPuzzle: t.held.lastLine > t.lastBreak}
	leadsToPuzzle := puzzleSite.MatchString(address) || shortener.MatchString(address)
	t.link.isPuzzle = leadsToPuzzle && !creditWord.MatchString(words)
	return true
}

// settleLink reports the waiting link, unless it only credits the one puzzle that it touches. A link in a list of
// puzzles stands for another. next is the puzzle that follows, if any.
func (t *textReader) settleLink(next *candidate) {
	waiting := t.link
	if waiting.line == 0 {
		return
	}
	t.link = link{}
	mayBeCredit := len(waiting.address) <= maxShortLink && !waiting.isPuzzle
	overPuzzle := next != nil && !waiting.isApart
	switch {
	case mayBeCredit && waiting.underPuzzle && !overPuzzle && !t.held.inList && waiting.date == "":
		t.held.inList = true // a further link is no credit
	case mayBeCredit && overPuzzle && !waiting.underPuzzle && (waiting.date == "" || next.Date == ""):
		next.credit = waiting
		if next.Date == "" {
			next.Date = waiting.date
		}
	default:
		t.release()
		t.out.fail(waiting.unread())
		t.held = candidate{lastLine: waiting.line, inList: true, isSent: true}
	}
}
