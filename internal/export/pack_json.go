package export

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/store"
)

const packFile = "pack.json"

// writePackJSON writes a file of JSON Lines for each section, and then the list of them.
func (j Job) writePackJSON(ctx context.Context, pack store.Pack) error {
	language, err := j.hintLanguage()
	if err != nil {
		return err
	}
	listed := fromstore.Pack(pack)
	var sections []File
	for i, section := range pack.Sections {
		name := section.Name + ".jsonl"
		listed.Sections[i].File = name
		write := func(w io.Writer) error { return j.writeSection(ctx, w, section, language) }
		sections = append(sections, File{Name: name, Write: write})
	}
	index := File{Name: packFile, Write: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(listed)
	}}
	if j.Stream != nil {
		return zipFiles(ctx, j.Stream, time.Now(), func(add func(...File) error) error {
			return add(append(sections, index)...)
		})
	}
	return files.WriteFolder(ctx, j.Path, func(folder *files.Folder) error {
		if err := checkPackFolder(j.Path, pack.Name); err != nil {
			return err
		}
		return cmp.Or(folder.Add(sections...), folder.AddLast(index))
	})
}

// checkPackFolder refuses a folder of days, which may be served, and one of another pack, whose files would be lost.
func checkPackFolder(dir, name string) error {
	for _, public := range []string{"index.json", "index.html"} {
		if _, err := os.Stat(filepath.Join(dir, public)); err == nil {
			return fmt.Errorf("it has %s, so it may be served, and a pack is not public: choose another folder", public)
		}
	}
	raw, err := os.ReadFile(filepath.Join(dir, packFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var held wire.Pack
	if json.Unmarshal(raw, &held) != nil || held.Name != name {
		return fmt.Errorf("its %s is not of the pack %s: export each pack to a folder of its own", packFile, name)
	}
	return nil
}

func (j Job) writeSection(ctx context.Context, w io.Writer, section store.Section, language i18n.Catalogue) error {
	encoder := json.NewEncoder(w)
	for p, err := range j.Store.PackPuzzles(ctx, section, 1, section.Count) {
		if err != nil {
			return err
		}
		line, err := j.packLine(ctx, p, language)
		if err != nil {
			return err
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

func (j Job) packLine(ctx context.Context, p store.PackPuzzle, language i18n.Catalogue) (wire.PackPuzzle, error) {
	line := fromstore.PackPuzzle(p)
	page, err := packPage(p)
	if err := cmp.Or(err, page.Check()); err != nil {
		return line, err
	}
	if j.Solutions == NoSolutions {
		line.Solution = ""
	}
	if j.Walkthroughs {
		line.Walkthrough, err = wire.NewWalkthrough(ctx, page.Puzzles[0].Givens, p.Ladder, language)
	}
	return line, err
}
