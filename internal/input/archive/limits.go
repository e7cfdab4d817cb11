package archive

import (
	"bytes"
	"fmt"
	"io"
)

// What one import takes. Thirty years of seven puzzles a day fit.
const (
	maxBytes   = 256 << 20
	maxPuzzles = 250_000
	// maxItem bounds a day in JSON, a row of a table and an sdk file.
	maxItem = 256 << 10
)

var (
	errTooLarge = fmt.Errorf("the archive is over %d MiB: import it in parts", maxBytes>>20)
	errTooMany  = fmt.Errorf("the archive has over %d puzzles or rows: import it in parts", maxPuzzles)
	errLongItem = fmt.Errorf("it is over %d KiB long", maxItem>>10)
)

// usage is how much of the limits an archive has taken.
type usage struct{ bytes, puzzles int }

func (u *usage) add(bytes, puzzles int) error {
	u.bytes, u.puzzles = u.bytes+bytes, u.puzzles+puzzles
	switch {
	case u.bytes > maxBytes:
		return errTooLarge
	case u.puzzles > maxPuzzles:
		return errTooMany
	}
	return nil
}

// meter stops a decoder before it holds too much, and counts the lines that it was given.
type meter struct {
	in   io.Reader
	used *usage
	// item is the bytes read since the caller last set it to 0.
	item, lineEnds int
}

func (m *meter) Read(p []byte) (int, error) {
	const step = 4 << 10 // so that little of the next item counts against this one
	if m.item > maxItem+step {
		return 0, errLongItem
	}
	if err := m.used.add(0, 0); err != nil {
		return 0, err
	}
	n, err := m.in.Read(p[:min(len(p), step)])
	m.item, m.used.bytes, m.lineEnds = m.item+n, m.used.bytes+n, m.lineEnds+bytes.Count(p[:n], []byte("\n"))
	return n, err
}
