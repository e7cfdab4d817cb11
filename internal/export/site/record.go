package site

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/web/player"
)

// recordFile is in each series' folder. Without it every file is made again, and no day is lost.
const recordFile = "published.json"

// Around returns the folder of the site that a path is in, or "" if it is in none.
func Around(path string) string {
	dir, _ := filepath.Abs(path) // with no working folder, nothing can be written there either
	for readRecord(dir).UID == "" {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// record says what a series' files were made from.
type record struct {
	// UID keeps the feed's ids the same when the database is another each night.
	UID string `json:"uid"`
	// Begun is when the site was first written. Only the series at the top has it.
	Begun time.Time `json:"begun,omitzero"`
	// Version covers all that every day's files depend on, and PuzzleVersion what its pictures and walkthroughs do.
	Version       string            `json:"version"`
	PuzzleVersion string            `json:"puzzle_version"`
	Days          map[int]dayRecord `json:"days"`
	// Closed are the released days that are left out, as being for subscribers. Only the database has them.
	Closed []int `json:"closed,omitempty"`
}

type dayRecord struct {
	// Digest is that of store.Reader.Digests. It is empty while the day's files are being replaced.
	Digest string `json:"digest"`
	// ChangesAt is when the gate will tell more, or less.
	ChangesAt time.Time `json:"changes_at,omitzero"`
	// Corrected is for the feed, as an import does not carry it.
	Corrected time.Time    `json:"corrected,omitzero"`
	Batch     player.Batch `json:"batch,omitzero"`
}

// readRecord takes one that is missing or damaged for an empty one.
func readRecord(dir string) (r record) {
	content, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil || json.Unmarshal(content, &r) != nil {
		return record{}
	}
	return r
}

func (r record) file() files.File {
	return files.File{Name: recordFile, Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(r) }}
}

// holds reports whether a day's files are still right.
func (d dayRecord) holds(digest string, now time.Time) bool {
	return d.Digest == digest && (d.ChangesAt.IsZero() || now.Before(d.ChangesAt))
}

// during returns the record as it must stand while files are replaced to match the next. It vouches only for what the
// two agree on, so that after a killed run the rest is made again, even if the change has since been undone.
func (r record) during(next record) record {
	agreed := record{UID: r.UID, Begun: next.Begun, Closed: next.Closed, Days: map[int]dayRecord{}}
	if r.Version == next.Version {
		agreed.Version = r.Version
	}
	if r.PuzzleVersion == next.PuzzleVersion {
		agreed.PuzzleVersion = r.PuzzleVersion
	}
	for number, day := range r.Days {
		if is := next.Days[number]; is.Digest != day.Digest || !is.ChangesAt.Equal(day.ChangesAt) {
			day.Digest = ""
		}
		agreed.Days[number] = day
	}
	return agreed
}

// batchOf returns those of the days, which are in order, that follow the record's last. A new site has missed no night.
func (r record) batchOf(numbers []int) player.Batch {
	if len(r.Days) == 0 {
		return player.Batch{}
	}
	first, _ := slices.BinarySearch(numbers, slices.Max(slices.Collect(maps.Keys(r.Days)))+1)
	if len(numbers)-first < 2 {
		return player.Batch{}
	}
	return player.Batch{First: numbers[first], Last: numbers[len(numbers)-1]}
}
