package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

const solutionSuffix = "-solution"

// Days yields days in order, and ends after an error.
type Days = iter.Seq2[Day, error]

// Write writes days to path: a file for a booklet, a book and a format that holds them all, else a folder with
// a manifest. On failure no file is left half written. The warnings are for the user.
func Write(ctx context.Context, path string, days Days, opts Options) (warnings []string, err error) {
	opts, err = opts.Normalize()
	switch {
	case err != nil:
		return nil, err
	case opts.IsBooklet():
		err = files.Write(ctx, path, func(w io.Writer) error {
			warnings, err = WritePDF(ctx, w, days, opts)
			return err
		})
		return warnings, err
	case opts.Format.spec().ofAll != nil:
		file, err := opts.fileOfAll(days)
		if err != nil {
			return nil, err
		}
		return nil, files.Write(ctx, path, file.Write)
	}
	return nil, writeFolder(ctx, path, days, opts)
}

func writeFolder(ctx context.Context, dir string, days Days, opts Options) error {
	return files.WriteFolder(ctx, dir, func(folder *files.Folder) error {
		m, err := readManifest(dir)
		if err != nil {
			return err
		}
		if err := opts.eachFile(days, m, folder.Add); err != nil {
			return err
		}
		folder.Remove(m.dropOutdated()...)
		return folder.AddLast(m.file())
	})
}

// WriteZip writes what a folder would hold. A PDF is bare whatever opts.Bare says, and sdm is the one file puzzles.sdm.
func WriteZip(ctx context.Context, w io.Writer, days Days, opts Options, modified time.Time) error {
	opts, err := opts.Normalize()
	if err != nil {
		return err
	}
	zipped, m := zip.NewWriter(w), newManifest()
	add := func(file File) error {
		entry, err := zipped.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: modified})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		return file.Write(entry)
	}
	if err = opts.eachFile(days, m, func(list ...File) (err error) {
		for i := 0; err == nil && i < len(list); i++ {
			err = add(list[i])
		}
		return err
	}); err != nil {
		return err
	}
	return cmp.Or(add(m.file()), zipped.Close())
}

// WritePDF writes the booklet or the book of days, whatever opts.Format and opts.Bare say.
// It reads and checks every day before it writes to w.
func WritePDF(ctx context.Context, w io.Writer, days Days, opts Options) (warnings []string, err error) {
	doc, err := Document(days, opts)
	if err != nil {
		return nil, err
	}
	return print.WritePDF(ctx, w, doc)
}

// Document returns the booklet or the book of days.
func Document(days Days, opts Options) (doc print.Document, err error) {
	opts.Format, opts.Bare = PDF, false
	if opts, err = opts.Normalize(); err != nil {
		return nil, err
	}
	var all []Day
	if err := each(days, func(day Day) error { all = append(all, day); return nil }); err != nil {
		return nil, err
	}
	if opts.Layout == BookLayout {
		return print.Book{
			Days:        all,
			House:       opts.house,
			Paper:       opts.Paper,
			Title:       opts.Title,
			PerPage:     opts.PerPage,
			NoSolutions: opts.Solutions == NoSolutions,
		}, nil
	} else if opts.Solutions == AllSolutions {
		opts.Solutions = AtBack
	}
	return print.Booklet{Days: all, House: opts.house, Paper: opts.Paper, Solutions: opts.Solutions}, nil
}

// each visits the days, of which there must be one, and stops at any that must not go out.
func each(days Days, visit func(Day) error) error {
	outcome := errors.New("no days to export")
	for day, err := range days {
		if err == nil {
			err = day.Check()
		}
		if err == nil {
			err = visit(day)
		}
		if outcome = err; err != nil {
			break
		}
	}
	return outcome
}

// eachPuzzle is each for puzzles, and names the one at which it stops.
func eachPuzzle(days Days, visit func(Day, Puzzle) error) error {
	return each(days, func(day Day) error {
		for _, p := range day.Puzzles {
			if err := visit(day, p); errors.Is(err, format.ErrCannotHold) {
				return fmt.Errorf("%v: %w", store.Place{Day: day.Number, Slot: p.Slot}, err)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

// eachFile hands over the single files of days, and lists them in m.
func (o Options) eachFile(days Days, m *manifest, add func(...File) error) error {
	spec := o.Format.spec()
	if spec.ofAll != nil {
		file, err := o.fileOfAll(m.listing(o.nameOfAll(), days))
		if err != nil {
			return err
		}
		return add(summed(file, m.Files...))
	}
	if spec.ofPuzzle == nil {
		return fmt.Errorf("format %s is a folder of whole days, and has no single files", o.Format)
	}
	return eachPuzzle(days, func(day Day, p Puzzle) error {
		if p.Withheld {
			m.withheld[idOf(day, p)] = true
		}
		if o.Solutions == NoSolutions || p.Withheld {
			p.Solution, p.Withheld = puzzles.Grid{}, true
		}
		list, err := spec.ofPuzzle(o, day, p)
		if err != nil {
			return err
		}
		origin := originOf(day, p)
		for i, file := range list {
			l, err := m.list(file.Name, origin)
			if err != nil {
				return err
			}
			list[i] = summed(file, l)
		}
		return add(list...)
	})
}

func (o Options) nameOfAll() string { return "puzzles." + string(o.Format) }

// fileOfAll is made in memory, so that a refusal leaves even standard output empty.
func (o Options) fileOfAll(days Days) (File, error) {
	return madeAtOnce(o.nameOfAll(), func(w io.Writer) error { return o.Format.spec().ofAll(w, days) })
}

// madeAtOnce is for a format that may refuse a puzzle, so that the first such puzzle is the one named.
func madeAtOnce(name string, write func(io.Writer) error) (File, error) {
	var content bytes.Buffer
	err := write(&content)
	return File{Name: name, Write: func(w io.Writer) error { _, err := content.WriteTo(w); return err }}, err
}
