package pipeline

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
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// arrival is an archived day that has been through the verifier.
type arrival struct {
	Imported
	released bool
	day      store.NewDay
	// rows are the day's entries as they would be stored.
	rows []store.Puzzle
}

func (a *arrival) warn(format string, args ...any) {
	a.Warnings = append(a.Warnings, fmt.Sprintf(format, args...))
}

func (a *arrival) waive(repeat store.Repeat) {
	i := slices.IndexFunc(a.day.Slots, func(slot store.Slot) bool { return slot.Name == repeat.Slot })
	if !a.day.Entries[i].Repeat {
		a.day.Entries[i].Repeat = true
		a.warn("slot %s: %s", repeat.Slot, repeat.Problem())
	}
}

func (p *Pipeline) prepareDay(ctx context.Context, cal Calendar, archived ArchivedDay) *arrival {
	a := &arrival{
		Imported: Imported{Number: archived.Number, Source: archived.Source, Err: archived.Err},
		released: archived.Released, day: p.newDay(cal, archived.Number),
	}
	a.day.Approved = archived.Approved || archived.Released && cal.ReviewRequired
	a.day.Locked = archived.Locked
	if due := archived.ReleaseAt; due.After(a.day.ReleaseAt) || archived.Released && !due.IsZero() {
		if due.After(p.opts.Now()) && !due.Equal(a.day.ReleaseAt) {
			a.warn("it keeps its own release, %s, where this series' timezone and release_offset say %s",
				due.UTC().Format(time.RFC3339), a.day.ReleaseAt.Format(time.RFC3339))
		}
		a.day.ReleaseAt = due
	}
	if archived.Released {
		a.day.OutAt = cmp.Or(archived.OutAt, a.day.ReleaseAt)
	}
	if a.Err == nil && len(archived.Puzzles) == 0 {
		a.Err = errors.New("it has no puzzles")
	}
	var names []string
	for i := 0; a.Err == nil && i < len(archived.Puzzles); i++ {
		puzzle := archived.Puzzles[i]
		if a.Err = series.CheckSlotName(puzzle.Slot, names); a.Err != nil {
			break
		}
		names = append(names, puzzle.Slot)
		if err := p.addArchived(ctx, a, puzzle, archived.Slots); err != nil {
			a.Err = fmt.Errorf("slot %s: %w", puzzle.Slot, err)
		}
	}
	if a.Err != nil {
		a.Warnings = nil
	}
	return a
}

func (p *Pipeline) addArchived(ctx context.Context, a *arrival, archived ArchivedPuzzle, slots []store.Slot) error {
	if err := errors.Join(
		checkCredits(archived.Title, archived.Author),
		text.Check("the label", archived.Label, text.MaxName),
	); err != nil {
		return err
	}
	if err := archived.Rule.Check(); err != nil {
		return fmt.Errorf("solutions: %w", err)
	}
	if archived.Revision > calendar.MaxNumber {
		return fmt.Errorf("revision %d is too high", archived.Revision)
	}
	configured, _ := store.Day{Slots: slices.Concat(p.settings.Week[:]...)}.Slot(archived.Slot)
	ladder := cmp.Or(archived.Ladder, configured.Recipe.Ladder, p.settings.Ladder)
	puzzle, err := verify.Verify(verify.Claim{Givens: archived.Givens, Rules: string(archived.Rules), Ladder: ladder})
	if err != nil {
		return err
	}
	if archived.Solution != "" && archived.Solution != puzzle.Solution().String() {
		a.warn("slot %s: the archive's solution is wrong; the true one is stored", archived.Slot)
	}
	slot := store.Slot{
		Name:   archived.Slot,
		Recipe: puzzles.Recipe{Shape: puzzle.Givens().Shape(), Ladder: ladder, Level: a.aimedLevel(archived, puzzle)},
	}
	if kind, _, _ := strings.Cut(string(puzzle.Givens().Variant()), "+"); puzzle.Givens().RulesText() != "" {
		slot.Recipe.Variant = puzzles.Variant(kind) // which a reroll can make, unlike a mix
	}
	if given, ok := (store.Day{Slots: slots}).Slot(
		slot.Name,
	); ok && isSound(given) && given.Takes(puzzle.Givens().Variant()) &&
		given.Recipe.Shape == slot.Recipe.Shape &&
		given.Recipe.Ladder == ladder {
		slot = given
	}
	slot.Label = cmp.Or(archived.Label, configured.Label, series.LabelFor(slot.Name))

	made := attempted{puzzle: puzzle}
	if archived.Recipe != nil {
		again, err := p.attempt(ctx, *archived.Recipe)
		if err == nil && again.rejection == nil && again.puzzle.Givens() == puzzle.Givens() &&
			again.puzzle.Ladder() == ladder {
			made = again
		} else {
			a.warn("slot %s: the archive's recipe does not make this puzzle, so it is stored as brought in", slot.Name)
		}
	}
	entry := made.entry(slot)
	entry.Title, entry.Author, entry.Revision, entry.OffLevel = archived.Title, archived.Author, archived.Revision, true
	entry.Rule = archived.Rule
	row, err := entry.In(slot)
	row.Day = a.Number
	a.day.Slots, a.day.Entries, a.rows = append(a.day.Slots, slot), append(a.day.Entries, entry), append(a.rows, row)
	return err
}

// isSound reports whether a reroll could go by an archive's slot.
func isSound(slot store.Slot) bool {
	_, err := slot.Recipe.Normalize()
	return err == nil && slot.Recipe == series.Unseeded(slot.Recipe) && text.Check("", slot.Title, text.MaxName) == nil &&
		slot.Candidates >= 0 && slot.Candidates <= series.MaxPool &&
		(slot.Candidates == 0 || slot.EffortTarget > 0)
}

// aimedLevel returns the level that the publisher meant, so that a reroll aims at it.
func (a *arrival) aimedLevel(archived ArchivedPuzzle, puzzle verify.Puzzle) puzzles.Level {
	ladder, claimed := puzzle.Ladder(), puzzles.Level(strings.ToLower(strings.TrimSpace(string(archived.Level))))
	level, err := ladder.ParseLevel(string(claimed))
	if err != nil {
		level = puzzle.Level()
	}
	if level == puzzles.Beyond { // which no generator makes
		level = ladder.Levels()[len(ladder.Levels())-1]
	}
	if claimed != "" && claimed != puzzle.Level() && (err != nil || level != puzzle.Level()) {
		a.warn(
			"slot %s: the archive says %.40q, but the puzzle's level is %s, and is stored so",
			archived.Slot,
			archived.Level,
			puzzle.Level(),
		)
	}
	return level
}
