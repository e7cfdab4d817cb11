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
)

// Days yields days in order, and ends after an error.
type Days = iter.Seq2[Day, error]

// Write writes days to path: a file for a booklet, a book and a format that holds them all, else a folder with
// a manifest. On failure no file is left half written. Only a booklet or a book has a result.
func Write(ctx context.Context, path string, days Days, opts Options) (result print.Result, err error) {
	opts, err = opts.Normalize()
	switch {
	case err != nil:
		return result, err
	case opts.IsBooklet():
		err = files.Write(ctx, path, func(w io.Writer) error {
			result, err = WritePDF(ctx, w, days, opts)
			return err
		})
		return result, err
	case opts.Format.spec().ofAll != nil:
		file, err := opts.fileOfAll(days)
		if err != nil {
			return result, err
		}
		return result, files.Write(ctx, path, file.Write)
	}
	return result, writeFolder(ctx, path, days, opts)
}

func writeFolder(ctx context.Context, dir string, days Days, opts Options) error {
	return files.WriteFolder(ctx, dir, func(folder *files.Folder) error {
		m, err := readManifest(dir)
		if err != nil {
			return err
		}
		if err := m.checkTakes(opts); err != nil {
			return err
		}
		if err := opts.eachFile(days, m, folder.Add); err != nil {
			return err
		}
		folder.Remove(m.dropOutdated(opts)...)
		return folder.AddLast(m.file())
	})
}

// WriteZip writes what a folder would hold. A PDF is bare whatever opts.Bare says, and sdm is the one file puzzles.sdm.
func WriteZip(ctx context.Context, w io.Writer, days Days, opts Options, modified time.Time) error {
	opts, err := opts.Normalize()
	if err != nil {
		return err
	}
	return zipFiles(ctx, w, modified, func(add func(...File) error) error {
		m := newManifest()
		if err := opts.eachFile(days, m, add); err != nil {
			return err
		}
		return add(m.file())
	})
}

// zipFiles writes the files that fill adds, each as it comes.
func zipFiles(ctx context.Context, w io.Writer, modified time.Time, fill func(add func(...File) error) error) error {
	zipped := zip.NewWriter(w)
	add := func(list ...File) error {
		for _, file := range list {
			entry, err := zipped.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: modified})
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if err := file.Write(entry); err != nil {
				return err
			}
		}
		return nil
	}
	if err := fill(add); err != nil {
		return err
	}
	return zipped.Close()
}

// WritePDF writes the booklet or the book of days, whatever opts.Format and opts.Bare say.
// It writes nothing to w unless every page can be set.
func WritePDF(ctx context.Context, w io.Writer, days Days, opts Options) (print.Result, error) {
	doc, err := Document(days, opts)
	if err != nil {
		return print.Result{}, err
	}
	if _, err := print.Proofread(ctx, doc); err != nil {
		return print.Result{}, err
	}
	return print.WritePDF(ctx, w, doc)
}

// Document returns the booklet or the book of days.
func Document(days Days, opts Options) (print.Document, error) {
	opts.Format, opts.Bare = PDF, false
	opts, err := opts.Normalize()
	if err != nil {
		return nil, err
	}
	var all []Day
	err = eachCheckedDay(days, func(day Day) error {
		all = append(all, day)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if opts.Layout == BookLayout {
		return print.Book{
			FrontMatter: opts.FrontMatter, Days: all, House: opts.house, Paper: opts.Paper,
			PerPage: opts.PerPage, NoSolutions: opts.Solutions == NoSolutions,
		}, nil
	}
	if opts.Solutions == AllSolutions {
		opts.Solutions = AtBack
	}
	return print.Booklet{Days: all, House: opts.house, Paper: opts.Paper, Solutions: opts.Solutions}, nil
}

// eachCheckedDay visits the days, of which there must be one, and stops at any that must not go out.
func eachCheckedDay(days Days, visit func(Day) error) error {
	visited := false
	for day, err := range days {
		if err != nil {
			return err
		}
		if err := day.Check(); err != nil {
			return err
		}
		if err := visit(day); err != nil {
			return err
		}
		visited = true
	}
	if !visited {
		return errors.New("no days to export")
	}
	return nil
}

// eachPuzzle is eachCheckedDay for puzzles, and names one that the format cannot hold.
func eachPuzzle(days Days, visit func(Day, PagePuzzle) error) error {
	return eachCheckedDay(days, func(day Day) error {
		for _, p := range day.Puzzles {
			err := visit(day, p)
			if errors.Is(err, format.ErrCannotHold) {
				return fmt.Errorf("%v: %w", placeOf(day, p), err)
			}
			if err != nil {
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
		file, err := o.fileOfAll(m.listEach(o.nameOfAll(), days))
		if err != nil {
			return err
		}
		return add(withChecksum(file, m.Files...))
	}
	if spec.ofPuzzle == nil {
		return fmt.Errorf("format %s is a folder of whole days, and has no single files", o.Format)
	}
	return eachPuzzle(days, func(day Day, p PagePuzzle) error {
		described := listingOf(day, p)
		if o.Solutions == NoSolutions || p.Withheld {
			p.Solution, p.Withheld = puzzles.Grid{}, true
		}
		list, err := spec.ofPuzzle(o, day, p)
		if err != nil {
			return err
		}
		for i, file := range list {
			l, err := m.list(file.Name, described)
			if err != nil {
				return err
			}
			list[i] = withChecksum(file, l)
		}
		return add(list...)
	})
}

func (o Options) nameOfAll() string { return "puzzles" + o.Format.spec().extension }

// fileOfAll is made in memory, so that a refusal leaves even standard output empty.
func (o Options) fileOfAll(days Days) (File, error) {
	return fileInMemory(o.nameOfAll(), func(w io.Writer) error { return o.Format.spec().ofAll(w, days) })
}

// fileInMemory is for a format that may refuse a puzzle, so that the first such puzzle is the one named.
func fileInMemory(name string, write func(io.Writer) error) (File, error) {
	var content bytes.Buffer
	err := write(&content)
	return files.FromBytes(name, content.Bytes()), err
}

// writeDays writes days to the job's stream or path, in any format but those of whole days.
func (j Job) writeDays(ctx context.Context, days Days) (print.Result, error) {
	switch {
	case j.Stream != nil && j.IsBooklet():
		return WritePDF(ctx, j.Stream, days, j.Options)
	case j.Stream != nil:
		return print.Result{}, WriteZip(ctx, j.Stream, days, j.Options, time.Now())
	}
	return Write(ctx, j.Path, days, j.Options)
}
