package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// arrival is an archived day that has been through the verifier.
type arrival struct {
	Outcome
	released bool
	day      store.NewDay
	// rows are the day's entries as they would be stored.
	rows []store.Puzzle
}

func (a *arrival) warn(format string, args ...any) {
	a.Warnings = append(a.Warnings, fmt.Sprintf(format, args...))
}

func (a *arrival) waive(repeat store.Repeat) {
	entry := &a.day.Entries[series.IndexOf(a.day.Slots, repeat.Slot)]
	if !entry.Repeat {
		entry.Repeat = true
		a.warn("slot %s: %s", repeat.Slot, repeat.Problem())
	}
}

func (im *importer) prepareDay(ctx context.Context, cal pipeline.Calendar, archived ArchivedDay) *arrival {
	a := &arrival{
		Outcome:  Outcome{Number: archived.Number, Source: archived.Source},
		released: archived.Released,
		day:      im.NewDay(cal, archived.Number),
	}
	a.day.Approved = archived.Approved || archived.Released && cal.ReviewRequired
	a.day.Locked = archived.Locked
	a.keepRelease(archived, im.Now())
	a.Err = im.addPuzzles(ctx, a, archived)
	if a.Err != nil {
		a.Warnings = nil
	}
	return a
}

// keepRelease lets no day go out earlier than the archive says, and keeps the times of one that has gone out.
func (a *arrival) keepRelease(archived ArchivedDay, now time.Time) {
	due := archived.ReleaseAt
	if due.After(a.day.ReleaseAt) || archived.Released && !due.IsZero() {
		if due.After(now) && !due.Equal(a.day.ReleaseAt) {
			a.warn("it keeps its own release, %s, where this series' timezone and release_offset say %s",
				due.UTC().Format(time.RFC3339), a.day.ReleaseAt.Format(time.RFC3339))
		}
		a.day.ReleaseAt = due
	}
	if archived.Released {
		a.day.OutAt = cmp.Or(archived.OutAt, a.day.ReleaseAt)
	}
}

func (im *importer) addPuzzles(ctx context.Context, a *arrival, archived ArchivedDay) error {
	contents, err := archived.Load()
	if err != nil {
		return err
	}
	if len(contents.Puzzles) == 0 {
		return errors.New("it has no puzzles")
	}
	var names []string
	for _, puzzle := range contents.Puzzles {
		if err := series.CheckSlotName(puzzle.Slot, names); err != nil {
			return err
		}
		names = append(names, puzzle.Slot)
		if err := im.addPuzzle(ctx, a, puzzle, contents.Slots); err != nil {
			return fmt.Errorf("slot %s: %w", puzzle.Slot, err)
		}
	}
	return nil
}

func (im *importer) addPuzzle(ctx context.Context, a *arrival, archived ArchivedPuzzle, slots []store.Slot) error {
	if err := archived.checkDetails(); err != nil {
		return err
	}
	configured := findSlot(slices.Concat(im.Settings.Week[:]...), archived.Slot)
	ladder := cmp.Or(archived.Ladder, configured.Recipe.Ladder, im.Settings.Ladder)
	puzzle, err := verify.Verify(verify.Claim{Givens: archived.Givens, Rules: string(archived.Rules), Ladder: ladder})
	if err != nil {
		return err
	}
	if archived.CheckSolution != nil {
		if err := archived.CheckSolution(puzzle.Solution()); err != nil {
			return err
		}
	}
	if archived.Solution != "" && archived.Solution != puzzle.Solution().String() {
		a.warn("slot %s: the archive's solution is wrong; the true one is stored", archived.Slot)
	}
	slot := newSlot(archived.Slot, puzzle.Givens(), ladder, a.aimedLevel(archived, puzzle))
	if given := findSlot(slots, slot.Name); isSound(given) && suits(given, puzzle.Givens(), ladder) {
		slot = given
	}
	slot.Label = cmp.Or(archived.Label, configured.Label, series.LabelFor(slot.Name))

	if err := archived.Prize.Check(puzzle.Givens().Shape()); err != nil {
		return err
	}
	entry := im.newEntry(ctx, a, archived, puzzle)
	row, err := entry.In(slot)
	if err != nil {
		return err
	}
	row.Day = a.Number
	a.day.Slots = append(a.day.Slots, slot)
	a.day.Entries = append(a.day.Entries, entry)
	a.rows = append(a.rows, row)
	return nil
}

// checkDetails refuses what cannot be stored with a puzzle.
func (p ArchivedPuzzle) checkDetails() error {
	err := errors.Join(pipeline.CheckCredits(p.Title, p.Author), text.Check("the label", p.Label, text.MaxName))
	if err != nil {
		return err
	}
	if err := p.Rule.Check(); err != nil {
		return fmt.Errorf("solutions: %w", err)
	}
	if p.Revision > calendar.MaxNumber {
		return fmt.Errorf("revision %d is too high", p.Revision)
	}
	return nil
}

// newEntry keeps the archive's recipe if that makes the same puzzle again.
func (im *importer) newEntry(ctx context.Context, a *arrival, archived ArchivedPuzzle, p verify.Puzzle) store.Entry {
	var making store.Making
	if archived.Recipe != nil {
		again, work, err := im.Rebuild(ctx, *archived.Recipe)
		if err == nil && again.Givens() == p.Givens() && again.Ladder() == p.Ladder() {
			p, making = again, work
		} else {
			a.warn("slot %s: the archive's recipe does not make this puzzle, so it is stored as brought in",
				archived.Slot)
		}
	}
	entry := store.NewEntry(p)
	entry.Making = making
	entry.Title, entry.Author = archived.Title, archived.Author
	entry.Revision = archived.Revision
	entry.Rule = archived.Rule
	entry.Prize = archived.Prize
	entry.CellsByLot = a.day.Locked || !a.day.ReleaseAt.After(im.Now())
	entry.OffLevel = true // allowed, in case it is
	return entry
}

// findSlot returns the zero Slot if none has the name.
func findSlot(slots []store.Slot, name string) store.Slot {
	slot, _ := store.Day{Slots: slots}.Slot(name)
	return slot
}

// newSlot returns a slot for which a reroll would make a puzzle like this one.
func newSlot(name string, givens puzzles.Grid, ladder puzzles.Ladder, level puzzles.Level) store.Slot {
	slot := store.Slot{Name: name, Recipe: puzzles.Recipe{Shape: givens.Shape(), Ladder: ladder, Level: level}}
	if givens.RulesText() != "" {
		firstKind, _, _ := strings.Cut(string(givens.Variant()), "+") // no recipe makes a mix of kinds
		slot.Recipe.Variant = puzzles.Variant(firstKind)
	}
	return slot
}

func suits(slot store.Slot, givens puzzles.Grid, ladder puzzles.Ladder) bool {
	return slot.Takes(givens.Variant()) && slot.Recipe.Shape == givens.Shape() && slot.Recipe.Ladder == ladder
}

// isSound reports whether a reroll could go by an archive's slot.
func isSound(slot store.Slot) bool {
	if _, err := slot.Recipe.Normalize(); err != nil || slot.Recipe != series.Unseeded(slot.Recipe) {
		return false
	}
	if text.Check("the title", slot.Title, text.MaxName) != nil {
		return false
	}
	hasPool := slot.Candidates > 0 && slot.Candidates <= series.MaxPool && slot.EffortTarget > 0
	return slot.Candidates == 0 || hasPool
}

// aimedLevel returns the level that the publisher meant, so that a reroll aims at it.
func (a *arrival) aimedLevel(archived ArchivedPuzzle, puzzle verify.Puzzle) puzzles.Level {
	ladder := puzzle.Ladder()
	claimed := puzzles.Level(strings.ToLower(strings.TrimSpace(string(archived.Level))))
	level, err := ladder.ParseLevel(string(claimed))
	if err != nil {
		level = puzzle.Level()
	}
	if level == puzzles.Beyond { // no generator makes that, so aim at the hardest level
		level = ladder.Levels()[len(ladder.Levels())-1]
	}
	agrees := claimed == "" || claimed == puzzle.Level() || err == nil && level == puzzle.Level()
	if !agrees {
		a.warn("slot %s: the archive says %.40q, but the puzzle's level is %s, and is stored so",
			archived.Slot, archived.Level, puzzle.Level())
	}
	return level
}
