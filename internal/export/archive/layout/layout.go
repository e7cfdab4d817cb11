// Package layout defines the folder of a JSON export, for its writer and its reader alike.
//
// The folder has each day twice, as NUMBER.json and YYYY-MM-DD.json, the latest released day as
// today.json, a list of all its days as index.json, and what only an import needs as series.jsonl.
// These are stored formats: add to them, and rename nothing.
package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// The files that are not named for a day.
const (
	IndexFile = "index.json"
	TodayFile = "today.json"
	// RecordFile has a Head, and then a Making for each day, in order. It does not end in .json, so that programs
	// which take each such file for a day pass it by.
	RecordFile = "series.jsonl"
)

// Format marks an index and a head as ours.
const Format = "gridpress/1"

// maxIndex is the most bytes that are read of an index. It holds over a thousand years of days.
const maxIndex = 32 << 20

// IndexHead is an Index without its days.
type IndexHead struct {
	Format        string `json:"format"`
	Timezone      string `json:"timezone"`
	ReleaseOffset string `json:"release_offset"`
}

// Index lists a folder's days.
type Index struct {
	IndexHead
	Days []IndexEntry `json:"days"`
}

// IndexEntry is one day of an Index.
type IndexEntry struct {
	Number   int    `json:"number"`
	Date     string `json:"date"`
	Released bool   `json:"released"`
	File     string `json:"file"`
}

// ErrForeignIndex keeps an export from overwriting somebody else's file.
var ErrForeignIndex = errors.New("is not the index of a gridpress export: export to another folder")

// ReadIndex returns an empty index where there is none.
func ReadIndex(dir string) (Index, error) { return readIndex[Index](dir) }

// ReadIndexHead is ReadIndex for a reader that does not need the days.
func ReadIndexHead(dir string) (IndexHead, error) { return readIndex[IndexHead](dir) }

func (h IndexHead) isOurs() bool { return h.Format == Format }

func readIndex[T interface{ isOurs() bool }](dir string) (T, error) {
	var index, none T
	file, err := os.Open(filepath.Join(dir, IndexFile))
	if isMissing(err) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, maxIndex))
	if err != nil {
		return none, err
	}
	if json.Unmarshal(content, &index) != nil || !index.isOurs() {
		return none, fmt.Errorf("%s %w", file.Name(), ErrForeignIndex)
	}
	return index, nil
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
