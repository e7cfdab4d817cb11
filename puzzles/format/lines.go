package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/puzzles"
)

// maxCellLines ends a quoted cell that is never closed.
const maxCellLines = 48

var (
	// openCell is a sheet's quoted cell that holds a grid's first row or frame, and runs on.
	openCell    = regexp.MustCompile(`(^|[,;\t])"([^"\pL]|[xX]){6,40}$`)
	frameInCell = regexp.MustCompile(`[-+=]{10,}|-*(\+-+)+\+?`)
)

// withoutFrame takes the lines of a frame out of a grid whose rows have been joined.
func withoutFrame(text string) string { return frameInCell.ReplaceAllString(text, " ") }

// lineScanner counts the lines of a text.
type lineScanner struct {
	*bufio.Scanner
	number int
}

// next skips a line that a failed read has cut off, as it could pass for a 6×6.
func (s *lineScanner) next() bool {
	if s.Err() != nil || !s.Scan() || s.Err() != nil {
		return false
	}
	s.number++
	return true
}

func (s *lineScanner) nextText() (string, bool) {
	ok := s.next()
	return text.String(s.Bytes()), ok
}

// joinOpenCell makes one line of a sheet's row whose quoted cell holds several.
func (s *lineScanner) joinOpenCell(line string) string {
	last := s.number + maxCellLines
	for isOpen(line) && s.number < last && len(line) < maxLine && s.next() {
		line += " " + text.String(s.Bytes())
	}
	return strings.ReplaceAll(withoutFrame(plain(line)), `"`, " = ")
}

// readText hands plain text to a textReader by lines. in reads from source.
func readText(in io.Reader, source *pausingReader, out *output) error {
	t := textReader{out: out}
	source.onPause = t.answerTypedLine
	lines := &lineScanner{Scanner: bufio.NewScanner(in)}
	lines.Buffer(make([]byte, 16<<10), maxLine+len("\r\n"))
	lines.Split(splitLines)
	for !out.closed && lines.next() {
		t.line = lines.number
		if grid, ok := parseBare(lines.Bytes()); ok && !t.inSavedSection {
			t.endRows()
			t.put(candidate{Entry: Entry{Grid: grid, Line: t.line}, lastLine: t.line})
			continue
		}
		line := text.String(lines.Bytes())
		if t.readEmbedded(line, lines.nextText) {
			continue
		}
		if isOpen(line) && openCell.MatchString(line) {
			line = lines.joinOpenCell(line)
		}
		t.readLine(line)
	}
	t.finish()
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: over %d KiB long; give a puzzle a line", lines.number+1, maxLine>>10)
	}
	return lines.Err()
}

func isOpen(line string) bool { return strings.Count(line, `"`)%2 == 1 }

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data[:min(len(data), 128)], '\n')
	if end < 0 {
		end = bytes.IndexAny(data, "\r\n")
	} else if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		end = cr
	}
	switch {
	case end > maxLine, end < 0 && len(data) > maxLine:
		return 0, nil, bufio.ErrTooLong
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}

// parseBare is the fast path: a line of clues and either dots or zeros. It
// allocates nothing, and has no branch on whether a cell is a clue.
func parseBare(line []byte) (grid puzzles.Grid, ok bool) {
	shape := shapeOfCells(len(line))
	if len(line) != shape.Cells() || bytes.HasSuffix(line, []byte(roundedTail)) {
		return grid, false
	}
	if bytes.IndexByte(line, '.') >= 0 && bytes.IndexByte(line, '0') >= 0 {
		return grid, false
	}
	grid = puzzles.NewGrid(shape)
	for cell, mark := range line {
		digit := int(mark) - '0'
		if digit < '.'-'0' || mark == '/' || digit > shape.Size() {
			return grid, false
		}
		grid.Set(cell, max(digit, 0))
	}
	return grid, true
}
