package archive

import (
	"bytes"
	"fmt"
	"io"

	"github.com/gridpress/gridpress/internal/input/table"
)

// What one import takes. Thirty years of seven puzzles a day fit.
const (
	maxBytes   = 256 << 20
	maxPuzzles = 250_000
	// maxItem bounds a day in JSON, the rows of one day and an sdk file.
	maxItem = table.MaxRow
	// maxLabels bounds the text that stays in memory: the dates, slots, file names and faults of all rows.
	maxLabels = 24 << 20
	// maxMessages is how many notes are given, and how many refused rows are named.
	maxMessages = 1000
)

var (
	errTooLarge = table.TooLarge(maxBytes)
	errTooMany  = fmt.Errorf("the archive has over %d puzzles: import it in parts", maxPuzzles)
	errLongItem = fmt.Errorf("it is over %d KiB long", maxItem>>10)
	errLabels   = fmt.Errorf("its dates, slots and file names come to over %d MiB: import it in parts", maxLabels>>20)
)

// usage is how much of the limits an archive has taken.
type usage struct{ bytes, puzzles, labels int }

func (u *usage) check() error {
	switch {
	case u.bytes > maxBytes:
		return errTooLarge
	case u.puzzles > maxPuzzles:
		return errTooMany
	case u.labels > maxLabels:
		return errLabels
	}
	return nil
}

// meter stops a decoder before it holds too much, and counts the lines that it was given.
type meter struct {
	in   io.Reader
	used *usage
	// item is the bytes read since the caller last set it to 0.
	item     int
	lineEnds int
}

func (m *meter) Read(p []byte) (int, error) {
	const step = 4 << 10 // so that little of the next item counts against this one
	if m.item > maxItem+step {
		return 0, errLongItem
	}
	if err := m.used.check(); err != nil {
		return 0, err
	}
	n, err := m.in.Read(p[:min(len(p), step)])
	m.item += n
	m.used.bytes += n
	m.lineEnds += bytes.Count(p[:n], []byte("\n"))
	return n, err
}
