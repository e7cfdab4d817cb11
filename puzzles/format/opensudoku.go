package format

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)
	gameVersion      = regexp.MustCompile(`^\s*version: *\d+\s+`)
)

// The XML decoder keeps every open element and every attribute of a tag, so both are bounded.
const (
	maxXMLDepth = 32
	maxXMLTag   = 1 << 20
)

// openSudokuKeys are the elements and attributes of the format that bear on no rule.
var openSudokuKeys = []string{
	"opensudoku", "folder", "game", "name", "data", "description", "comment", "sourceURL", "state", "last_played",
	"command_stack",
}

// readOpenSudoku reads the app's collections and its saved games.
func readOpenSudoku(in io.Reader, out *output) error {
	raw, err := io.ReadAll(io.LimitReader(in, MaxDocument+1))
	if err != nil {
		return err
	}
	if len(raw) > MaxDocument {
		return tooLarge("XML")
	}
	for tag := range bytes.SplitSeq(raw, []byte("<")) {
		if len(tag) > maxXMLTag {
			return fmt.Errorf("the XML has a tag or a text of over %d MiB: want OpenSudoku's XML", maxXMLTag>>20)
		}
	}
	decoder := xml.NewDecoder(decodeXML(raw))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Entity = xml.HTMLEntity

	reader := xmlReader{out: out}
	for !out.closed {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			line, _ = decoder.InputPos()
			return brokenXML(line, err)
		}
		if err := reader.take(token, line); err != nil {
			return err
		}
	}
	reader.reportLateSuspects()
	return nil
}

func brokenXML(line int, err error) error {
	reason := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	}
	return fmt.Errorf("line %d: broken XML: %s", line, clean(strings.ToValidUTF8(shorten(reason, 70), "")))
}

// xmlReader passes on each game when its element ends.
type xmlReader struct {
	out   *output
	depth int
	text  string // of the innermost element

	file     scope // what has been said of all games to come
	reported int   // how many of the file's suspects a game has had
	game     *candidate
}

func (x *xmlReader) take(token xml.Token, line int) error {
	switch token := token.(type) {
	case xml.StartElement:
		if x.depth == 0 && token.Name.Local != "opensudoku" {
			return fmt.Errorf("line %d: XML that starts with %s; want OpenSudoku's <opensudoku>",
				line, quote(token.Name.Local))
		}
		if x.depth == maxXMLDepth {
			return fmt.Errorf("line %d: the XML is nested over %d deep: want OpenSudoku's XML", line, maxXMLDepth)
		}
		x.depth++
		x.start(token, line)
	case xml.CharData:
		if len(x.text) < maxLine {
			x.text += shorten(string(token), maxLine)
		}
	case xml.EndElement:
		x.depth--
		x.end(token.Name.Local, line)
	}
	return nil
}

func (x *xmlReader) start(element xml.StartElement, line int) {
	x.text = ""
	switch element.Name.Local {
	case "folder":
		x.file.about.Name = name(attribute(element, "name"))
	case "game":
		x.endGame()
		x.game = &candidate{Entry: x.file.about, suspects: x.file.suspects}
		x.game.Line, x.reported = line, len(x.file.suspects)
		x.game.Grid, x.game.err = parseGame(line, shorten(attribute(element, "data"), maxLine))
	}
	for _, attr := range element.Attr {
		if attr.Name.Space == "" && attr.Name.Local != "xmlns" {
			x.inspect(attr.Name.Local, attr.Value, line)
		}
	}
	if len(element.Attr) > 0 {
		x.inspect(element.Name.Local, "true", line)
	}
}

func (x *xmlReader) end(element string, line int) {
	switch element {
	case "author":
		x.file.about.Author = clean(x.text)
	case "name":
		x.file.about.Name = name(x.text)
	case "game":
		x.endGame()
	default:
		x.inspect(element, x.text, line)
	}
	x.text = ""
}

func (x *xmlReader) inspect(key, value string, line int) {
	found := &x.file.suspects
	if x.game != nil {
		found = &x.game.suspects
	}
	if !slices.Contains(openSudokuKeys, key) {
		found.inspect(newMember(shorten(key, 100), value, line))
	}
}

func (x *xmlReader) endGame() {
	if x.game != nil {
		x.game.sendTo(x.out)
		x.game = nil
	}
}

// reportLateSuspects reports what could be a rule, and stands after the last game.
func (x *xmlReader) reportLateSuspects() {
	if late := x.file.suspects[x.reported:]; len(late) > 0 && x.out.count > 0 {
		x.out.fail(late.check(Entry{Line: late[0].line}))
	}
}

// decodeXML believes a declared encoding only if the text is not UTF-8 already.
func decodeXML(raw []byte) io.Reader {
	if utf8.Valid(raw) {
		return bytes.NewReader(raw)
	}
	decoder := charmap.Windows1252.NewDecoder()
	if match := declaredEncoding.FindSubmatch(raw); match != nil && !bytes.EqualFold(match[1], []byte("utf-8")) {
		if declared, _ := ianaindex.MIME.Encoding(string(match[1])); declared != nil {
			decoder = declared.NewDecoder()
		}
	}
	return decoder.Reader(bytes.NewReader(raw))
}

func attribute(element xml.StartElement, key string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == key {
			return attr.Value
		}
	}
	return ""
}

// parseGame reads plain cells, or a saved game: for each cell its digit, one
// or two fields of notes, and 1 if the player may change it.
func parseGame(line int, data string) (puzzles.Grid, error) {
	if !strings.Contains(data, "|") {
		return parseCells(chars(strings.Fields(plain(data))...), line)
	}
	fields := strings.Split(strings.Trim(gameVersion.ReplaceAllString(data, ""), "| \r\n"), "|")
	perCell := len(fields) / 81
	if len(fields)%81 != 0 || perCell != 3 && perCell != 4 {
		const reason = "a saved game of %d fields, want 3 or 4 for each of 81 cells"
		return puzzles.Grid{}, badPuzzle(line, reason, len(fields))
	}
	var givens []string
	for i := 0; i < len(fields); i += perCell {
		switch digit, editable := fields[i], fields[i+perCell-1]; {
		case editable == "1":
			givens = append(givens, ".")
		case editable == "0" && len(digit) == 1:
			givens = append(givens, digit)
		default:
			cell := puzzles.Shape9.CellName(i / perCell)
			return puzzles.Grid{}, badPuzzle(line, "the saved game is damaged at %s", cell)
		}
	}
	return parseCells(givens, line)
}
