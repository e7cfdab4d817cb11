package export

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/gridpress/gridpress/store"
)

const manifestFile = "manifest.json"

// manifest lists the files of a folder or a zip. It is whole once they are written.
type manifest struct {
	Files []*listing `json:"files"`

	// earlier are the folder's files from other exports, by name, less those that this one writes again.
	earlier map[string]*listing
	// withheld has the ids of the puzzles whose solutions readers may not have.
	withheld map[string]bool
}

type listing struct {
	Name   string   `json:"name"`
	SHA256 checksum `json:"sha256"`
	*Origin
}

type checksum [sha256.Size]byte

func (c checksum) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, c[:]), nil }

func (c *checksum) UnmarshalText(text []byte) error {
	sum, err := hex.DecodeString(string(text))
	copy(c[:], sum)
	return err
}

// Origin is what a manifest says of a puzzle, for each of its files.
type Origin struct {
	Series       string `json:"series"`
	Day          int    `json:"day"`
	Date         string `json:"date"`
	Slot         string `json:"slot"`
	Revision     int    `json:"revision"`
	Title        string `json:"title"`
	Author       string `json:"author"`
	Instructions string `json:"instructions,omitempty"`
}

func newManifest() *manifest {
	return &manifest{earlier: map[string]*listing{}, withheld: map[string]bool{}}
}

// readManifest begins a manifest from the files that a folder still has.
func readManifest(dir string) (*manifest, error) {
	m := newManifest()
	file, err := os.Open(filepath.Join(dir, manifestFile))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is only read
	var old manifest
	if json.NewDecoder(file).Decode(&old) != nil || old.Files == nil ||
		slices.ContainsFunc(old.Files, func(l *listing) bool {
			return l == nil || l.SHA256 == checksum{} || l.Origin == nil || l.Slot == "" ||
				filepath.Base(l.Name) != l.Name
		}) {
		return nil, fmt.Errorf("%s is not the manifest of a gridpress export: export to another folder", file.Name())
	}
	for _, l := range old.Files {
		if _, err := os.Stat(filepath.Join(dir, l.Name)); err == nil {
			m.earlier[l.Name] = l
		}
	}
	return m, nil
}

func originOf(day Day, p Puzzle) *Origin {
	return &Origin{
		day.Series,
		day.Number,
		day.Date.Format(time.DateOnly),
		p.Slot,
		p.Revision,
		p.Title,
		p.Author,
		p.Instructions,
	}
}

// list enters a file.
func (m *manifest) list(name string, origin *Origin) (*listing, error) {
	if old := m.earlier[name]; old != nil && old.Series != origin.Series {
		return nil, fmt.Errorf(
			"its %s is of the series %.40q: export each series to a folder of its own",
			name,
			old.Series,
		)
	}
	delete(m.earlier, name)
	l := &listing{Name: name, Origin: origin}
	m.Files = append(m.Files, l)
	return l, nil
}

// listing passes days on, and enters each of their puzzles under the name of the one file that holds them all.
func (m *manifest) listing(name string, days Days) Days {
	return func(yield func(Day, error) bool) {
		for day, err := range days {
			for _, p := range day.Puzzles {
				m.Files = append(m.Files, &listing{Name: name, Origin: originOf(day, p)})
			}
			if !yield(day, err) {
				return
			}
		}
	}
}

// summed has a file's checksum entered as it is written.
func summed(file File, listings ...*listing) File {
	return File{Name: file.Name, Write: func(w io.Writer) error {
		sum := sha256.New()
		err := file.Write(io.MultiWriter(w, sum))
		for _, l := range listings {
			l.SHA256 = checksum(sum.Sum(nil))
		}
		return err
	}}
}

// dropOutdated returns, and no longer lists, the earlier solutions that are now withheld, or of another revision.
func (m *manifest) dropOutdated() (names []string) {
	for _, l := range m.Files {
		id := store.Place{Day: l.Day, Slot: l.Slot}.ID()
		name := id + solutionSuffix + filepath.Ext(l.Name)
		if old := m.earlier[name]; old != nil && old.Slot == l.Slot && (old.Revision != l.Revision || m.withheld[id]) {
			names = append(names, name)
			delete(m.earlier, name)
		}
	}
	return names
}

// file is the manifest itself, by day, with a line for each entry.
func (m *manifest) file() File {
	return File{Name: manifestFile, Write: func(w io.Writer) error {
		all := slices.AppendSeq(m.Files, maps.Values(m.earlier))
		slices.SortStableFunc(
			all,
			func(a, b *listing) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Name, b.Name)) },
		)
		before := `{"files": [`
		for _, l := range all {
			line, _ := json.Marshal(l) // plain values
			if _, err := fmt.Fprintf(w, "%s\n  %s", before, line); err != nil {
				return err
			}
			before = ","
		}
		_, err := io.WriteString(w, "\n]}\n")
		return err
	}}
}
