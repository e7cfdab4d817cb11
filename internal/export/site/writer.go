package site

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/export/archive"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/store"
)

// errNotLaunched means that a series has no day for readers. It gets no folder, as its name may be a secret.
var errNotLaunched = errors.New("no day is released")

// daysAtOnce bounds the days in memory.
const daysAtOnce = 64

// writer writes the folder of one series.
type writer struct {
	Series
	// prefix is its path in the site, and dir on the disk.
	prefix, dir string
	player      player.Static
	gate        public.Gate
	// siteBegun is zero in the site's first run.
	siteBegun time.Time

	folder  *files.Folder
	was, is record
	// digests are those of the days that the site is to have.
	digests map[int]string
	now     time.Time
	// batch is set if this run brings several new days.
	batch player.Batch
	// hasData and hasPages say which days the folder has a file of in data/, and a folder of in days/.
	hasData, hasPages map[int]bool
	// latest are the days of the feed, newest first.
	latest []public.Day
	report Report
}

func (s Site) newWriter(one Series, prefix string, begun time.Time) *writer {
	opts := player.Options{
		Settings: one.Settings.Player,
		Fonts:    one.Settings.Print.Fonts,
		Series:   one.Settings.Name,
		Title:    one.Settings.Title,
		Ladder:   one.Settings.Plan.Ladder,

		ClosesIssues: one.Settings.Plan.Spoilers.FreeIssues != nil,
		SubscribeURL: one.Settings.Subscribers.SubscribeURL,
	}
	if s.BaseURL != "" {
		opts.BaseURL = strings.TrimSuffix(s.BaseURL+"/"+prefix, "/")
	}
	return &writer{
		Series: one, prefix: prefix, dir: filepath.Join(s.Dir, prefix),
		player:    player.NewStatic(opts, prefix == ""),
		gate:      public.NewGate(one.Settings.ConfiguredSpoilers()),
		siteBegun: begun,
		report:    Report{Series: one.Settings.Name},
	}
}

// write adds files so that each appears after all that it refers to. overview is for the series at the top.
func (w *writer) write(ctx context.Context, overview func() []files.File) error {
	if _, absent := os.Stat(w.dir); absent != nil && overview == nil {
		if _, err := w.Reader.Latest(ctx); errors.Is(err, store.ErrNotFound) {
			return errNotLaunched
		}
	}
	return files.WriteFolder(ctx, w.dir, func(folder *files.Folder) error {
		w.folder = folder
		if err := w.plan(ctx); err != nil {
			return err
		}
		assets := w.player.Assets()
		if err := w.addLasting(w.was.Version == w.is.Version, assets); err != nil {
			return err
		}
		err := archive.Update(folder.In(player.DataFolder), w.Record, func(data *archive.Folder) error {
			return w.writeDays(ctx, data)
		})
		if err != nil {
			return err
		}
		if err := w.writeFront(overview); err != nil {
			return err
		}
		if err := w.removeOldAssets(assets); err != nil {
			return err
		}
		if err := folder.WriteAhead(w.was.during(w.is).file()); err != nil {
			return err
		}
		return folder.AddFinal(w.is.file())
	})
}

// plan reads what the folder has, and what it is to have.
func (w *writer) plan(ctx context.Context) error {
	outlook, err := w.Reader.Outlook(ctx)
	if err != nil {
		return err
	}
	w.digests, err = w.Reader.Digests(ctx)
	if err != nil {
		return err
	}
	var dataErr, pagesErr error
	w.hasData, dataErr = numbersIn(filepath.Join(w.dir, player.DataFolder), ".json")
	w.hasPages, pagesErr = numbersIn(filepath.Join(w.dir, player.DaysFolder), "")
	if w.Adds != nil {
		maps.DeleteFunc(w.digests, func(number int, _ string) bool { return !w.Adds(number) && !w.hasData[number] })
	}
	shared, err := json.Marshal([]any{w.player.Version(), w.Record.Calibration, w.Settings.Plan.Spoilers})
	w.now, w.was = outlook.Now, readRecord(w.dir)
	w.was.UID = cmp.Or(w.was.UID, outlook.UID)
	w.is = record{
		UID: w.was.UID, Version: fmt.Sprintf("%.6x", sha256.Sum256(shared)), PuzzleVersion: w.player.PuzzleVersion(),
		Days: map[int]dayRecord{},
	}
	if w.prefix == "" {
		w.is.Begun = cmp.Or(w.siteBegun, w.now)
	}
	w.leaveOutClosed(w.gate.Paywall(outlook))
	return cmp.Or(dataErr, pagesErr, err)
}

// leaveOutClosed keeps the issues that are for subscribers off the site, as files cannot ask who is reading.
func (w *writer) leaveOutClosed(paywall public.Paywall) {
	for number := range w.digests {
		if paywall.Closes(number) {
			delete(w.digests, number)
			w.is.Closed = append(w.is.Closed, number)
		}
	}
	slices.Sort(w.is.Closed)
	w.report.Closed = w.is.Closed
}

// isCurrent reports whether a day's files can stay as they are.
func (w *writer) isCurrent(number int) bool {
	return w.was.Version == w.is.Version && w.hasData[number] && w.hasPages[number] &&
		w.was.Days[number].holds(w.digests[number], w.now)
}

// writeDays reads the days that have changed, and those of the feed.
func (w *writer) writeDays(ctx context.Context, data *archive.Folder) error {
	numbers := slices.Sorted(maps.Keys(w.digests))
	w.batch = w.was.batchOf(numbers)
	var toRead []int
	for i, number := range numbers {
		if w.isCurrent(number) && data.Has(number) && i < len(numbers)-cache.DefaultLimit {
			w.is.Days[number] = w.was.Days[number]
		} else {
			toRead = append(toRead, number)
		}
	}
	for some := range slices.Chunk(toRead, daysAtOnce) {
		days, err := w.Reader.Numbered(ctx, some)
		if err != nil {
			return err
		}
		for _, day := range days {
			if err := w.writeDay(ctx, data, day); err != nil {
				return err
			}
		}
	}
	if len(w.latest) > 0 {
		data.SetToday(w.latest[0].JSON())
	}
	w.report.Days = slices.Sorted(maps.Keys(w.is.Days))
	return w.dropOtherDays(data)
}

func (w *writer) writeDay(ctx context.Context, data *archive.Folder, stored store.Day) error {
	number, was := stored.Number, w.was.Days[stored.Number]
	stored.OutAt = w.outAt(stored)
	day, err := w.gate.Open(stored)
	if err != nil {
		return err
	}
	if stored.Incomplete() { // the folder may hold the only copy of what it has lost
		w.report.Damaged = append(w.report.Damaged, number)
		if w.hasData[number] {
			w.is.Days[number] = dayRecord{Corrected: was.Corrected, Batch: was.Batch}
		}
		return nil
	}
	w.latest = slices.Insert(w.latest[:min(len(w.latest), cache.DefaultLimit-1)], 0, day)
	if w.isCurrent(number) && data.Has(number) {
		w.is.Days[number] = was
		return nil
	}
	is := dayRecord{Digest: w.digests[number], ChangesAt: day.ChangesAt(), Corrected: was.Corrected, Batch: was.Batch}
	if number >= w.batch.First && number <= w.batch.Last {
		is.Batch = w.batch
	}
	if stored.UpdatedAt.After(stored.ReleaseAt) {
		is.Corrected = stored.UpdatedAt
	}
	w.is.Days[number] = is
	w.report.Written = append(w.report.Written, number)
	if w.OnDay != nil {
		w.OnDay(stored, day)
	}
	if err := w.addDayFiles(ctx, day); err != nil {
		return err
	}
	return data.Put(day, day.JSON())
}

func (w *writer) addDayFiles(ctx context.Context, day public.Day) error {
	number := day.Stored().Number
	var ofPuzzles []files.File
	for _, p := range day.Puzzles() {
		more, err := w.player.PuzzleFiles(ctx, p)
		if err != nil {
			return err
		}
		ofPuzzles = append(ofPuzzles, more...)
	}
	// The export refuses another puzzle under a revision that it has, so a file of that name is of this one.
	_, recorded := w.was.Days[number]
	mayKeep := recorded && w.hasData[number] && w.was.PuzzleVersion == w.is.PuzzleVersion
	pages := w.player.DayPages(day, w.is.Days[number].Batch)
	if err := cmp.Or(w.addLasting(mayKeep, ofPuzzles), w.add(pages...)); err != nil {
		return err
	}
	return w.removeAllBut(player.DayPath(number), slices.Concat(ofPuzzles, pages))
}

// dropOtherDays takes out whatever days the folder has that readers may not.
func (w *writer) dropOtherDays(data *archive.Folder) error {
	held := slices.Concat(data.Numbers(), slices.Collect(maps.Keys(w.hasData)), slices.Collect(maps.Keys(w.hasPages)))
	slices.Sort(held)
	for _, number := range slices.Compact(held) {
		if _, kept := w.is.Days[number]; kept {
			continue
		}
		data.Drop(number)
		w.report.Dropped = append(w.report.Dropped, number)
		if err := w.removeAllBut(player.DayPath(number), nil); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) writeFront(overview func() []files.File) error {
	var latest public.Day
	if len(w.latest) > 0 {
		latest = w.latest[0]
	}
	atom, err := w.feed().Encode()
	if err != nil {
		return err
	}
	list := []files.File{files.FromBytes(feedFile, atom)}
	if overview != nil {
		list = append(list, overview()...)
	}
	list = append(list, w.player.FrontFiles(latest, w.is.Days[latest.Stored().Number].Batch)...)
	for _, section := range player.AllSections() {
		if !slices.Contains(w.player.Sections(), section) {
			w.folder.Remove(section + "index.html")
		}
	}
	// A page of ours for another address would lead there. The publisher's own is left alone.
	notFound, _ := os.ReadFile(filepath.Join(w.dir, player.NotFoundFile))
	isNotFound := func(file files.File) bool { return file.Name == player.NotFoundFile }
	switch {
	case len(notFound) > 0 && !bytes.Contains(notFound, []byte("player/static/main.js")):
		list = slices.DeleteFunc(list, isNotFound)
	case !slices.ContainsFunc(list, isNotFound):
		w.folder.Remove(player.NotFoundFile)
	}
	return w.add(list...)
}

// versionName sets the folders of our assets apart from any of the publisher's own.
var versionName = regexp.MustCompile(`^[0-9a-f]{10}$`)

func (w *writer) removeOldAssets(current []files.File) error {
	versions, err := readNames(filepath.Join(w.dir, player.AssetsFolder))
	for _, version := range versions {
		if versionName.MatchString(version) {
			err = cmp.Or(err, w.removeAllBut(path.Join(player.AssetsFolder, version), current))
		}
	}
	return cmp.Or(err, w.removeAllBut(player.LessonsFolder, current))
}

// add takes files whose names are paths.
func (w *writer) add(list ...files.File) error {
	for _, file := range list {
		dir, name := path.Split(file.Name)
		if err := w.folder.In(dir).Add(files.File{Name: name, Write: file.Write}); err != nil {
			return err
		}
	}
	return nil
}

// addLasting is add, but does not make a file again that is there and may be kept.
func (w *writer) addLasting(mayKeep bool, list []files.File) error {
	for _, file := range list {
		if _, err := os.Lstat(filepath.Join(w.dir, file.Name)); mayKeep && err == nil {
			continue
		}
		if err := w.add(file); err != nil {
			return err
		}
	}
	return nil
}

// removeAllBut removes the files under a folder that are not among those to keep.
func (w *writer) removeAllBut(folder string, keep []files.File) error {
	err := fs.WalkDir(os.DirFS(w.dir), path.Clean(folder), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() &&
			!slices.ContainsFunc(keep, func(f files.File) bool { return f.Name == name }) {
			w.folder.Remove(name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
