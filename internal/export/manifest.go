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
	"strings"
	"syscall"
	"time"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

const manifestFile = "manifest.json"

// manifest lists the files of a folder or a zip. It is whole once they are written.
type manifest struct {
	Files []*listing `json:"files"`

	// earlier are the folder's files from other exports, by name, less those that this one writes again.
	earlier map[string]*listing
	// taken has the names of this export's files, in lower case, as macOS and Windows compare them.
	taken map[string]bool
}

type listing struct {
	Name   string   `json:"name"`
	SHA256 checksum `json:"sha256"`
	// A file is of a day's puzzle or of a pack's.
	*Origin
	*store.PackPlace
}

// owner names the series or the pack that a file is of.
func (l *listing) owner() string {
	if l.PackPlace != nil {
		return fmt.Sprintf("the pack %.40q", l.Pack)
	}
	return fmt.Sprintf("the series %.40q", l.Series)
}

// order is the number of a file's day, or its puzzle's in a section.
func (l *listing) order() int {
	if l.PackPlace != nil {
		return l.Number
	}
	return l.Day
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
	// EntryCells are a prize's.
	EntryCells []puzzles.Cell `json:"entry_cells,omitempty"`
	// SolutionWithheld says why a puzzle comes without its solution: that is not yet due to readers.
	SolutionWithheld bool `json:"solution_withheld,omitempty"`
}

func newManifest() *manifest {
	return &manifest{earlier: map[string]*listing{}, taken: map[string]bool{}}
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
	err = json.NewDecoder(file).Decode(&old)
	if err != nil || old.Files == nil || slices.ContainsFunc(old.Files, (*listing).isForeign) {
		return nil, fmt.Errorf("%s is not the manifest of a gridpress export: export to another folder", file.Name())
	}
	for _, l := range old.Files {
		if _, err := os.Stat(filepath.Join(dir, l.Name)); err == nil {
			m.earlier[l.Name] = l
		}
	}
	return m, nil
}

// isForeign reports whether an entry is one that no export could have written.
func (l *listing) isForeign() bool {
	if l == nil || l.SHA256 == (checksum{}) || filepath.Base(l.Name) != l.Name {
		return true
	}
	return l.PackPlace == nil && (l.Origin == nil || l.Slot == "")
}

// listingOf describes a puzzle's files, and leaves their name to be set.
func listingOf(day Day, p PagePuzzle) listing {
	if day.Pack != "" {
		return listing{PackPlace: new(packPlace(day, p))}
	}
	origin := &Origin{
		Series: day.Series, Day: day.Number, Date: day.Date.Format(time.DateOnly), Slot: p.Slot, Revision: p.Revision,
		Title: p.Title, Author: p.Author, Instructions: p.Instructions, SolutionWithheld: p.Withheld,
	}
	for _, index := range p.Shaded {
		origin.EntryCells = append(origin.EntryCells, p.Givens.Shape().Cell(index))
	}
	return listing{Origin: origin}
}

// list enters a file.
func (m *manifest) list(name string, l listing) (*listing, error) {
	l.Name = name
	if old := m.earlier[name]; old != nil && old.owner() != l.owner() {
		return nil, fmt.Errorf("its %s is of %s: export each series to a folder of its own", name, old.owner())
	}
	if m.taken[strings.ToLower(name)] {
		advice := "put {day} or {date}, and {slot}, in the name, or rename a slot"
		if l.PackPlace != nil {
			advice = "put {section} and {number} in the name"
		}
		return nil, fmt.Errorf("two files would be named %s: %s", name, advice)
	}
	m.taken[strings.ToLower(name)] = true
	delete(m.earlier, name)
	m.Files = append(m.Files, &l)
	return &l, nil
}

// checkTakes keeps packs and days apart. A folder of days may be sent out each night, and a pack is never public.
func (m *manifest) checkTakes(opts Options) error {
	for _, old := range m.earlier {
		if (old.PackPlace != nil) != (opts.Pack != "") {
			return fmt.Errorf("it has files of %s: keep packs and days in different folders", old.owner())
		}
	}
	return nil
}

// listEach passes days on, and enters each of their puzzles under the name of the one file that holds them all.
func (m *manifest) listEach(name string, days Days) Days {
	return func(yield func(Day, error) bool) {
		for day, err := range days {
			for _, p := range day.Puzzles {
				l := listingOf(day, p)
				l.Name = name
				m.Files = append(m.Files, &l)
			}
			if !yield(day, err) {
				return
			}
		}
	}
}

// withChecksum has a file's checksum entered as it is written.
func withChecksum(file File, listings ...*listing) File {
	return File{Name: file.Name, Write: func(w io.Writer) error {
		sum := sha256.New()
		err := file.Write(io.MultiWriter(w, sum))
		for _, l := range listings {
			l.SHA256 = checksum(sum.Sum(nil))
		}
		return err
	}}
}

// dropOutdated returns, and no longer lists, the earlier files that this export makes wrong and does not write again.
func (m *manifest) dropOutdated(opts Options) (names []string) {
	if opts.Pack != "" {
		return nil // an id never changes its puzzle
	}
	extension := opts.Format.spec().extension
	byPlace, byName, days := map[store.Place]*listing{}, map[string]*listing{}, map[int]bool{}
	for _, l := range m.Files {
		byPlace[l.place()], byName[l.Name], days[l.Day] = l, l, true
	}
	isOutdated := func(old *listing) bool {
		stem, isSolution := strings.CutSuffix(old.Name, solutionSuffix+extension)
		if puzzle := byName[stem+extension]; isSolution && puzzle != nil && puzzle.place() != old.place() {
			return true // another puzzle has taken the name
		}
		now := byPlace[old.place()]
		if now == nil {
			return days[old.Day] && opts.takesSlot(old.Slot) // the day has lost the slot
		}
		return now.Revision != old.Revision || now.Date != old.Date || (isSolution && now.SolutionWithheld)
	}
	for name, old := range m.earlier {
		if old.Series == m.Files[0].Series && filepath.Ext(name) == extension && isOutdated(old) {
			names = append(names, name)
			delete(m.earlier, name)
		}
	}
	return names
}

func (o *Origin) place() store.Place { return store.Place{Day: o.Day, Slot: o.Slot} }

// file is the manifest itself, by day, with a line for each entry.
func (m *manifest) file() File {
	return File{Name: manifestFile, Write: func(w io.Writer) error {
		all := slices.AppendSeq(m.Files, maps.Values(m.earlier))
		slices.SortStableFunc(all, func(a, b *listing) int {
			return cmp.Or(cmp.Compare(a.order(), b.order()), cmp.Compare(a.Name, b.Name))
		})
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
