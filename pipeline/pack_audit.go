package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/store"
)

// PackFinding is something wrong with a pack's puzzle.
type PackFinding struct {
	store.PackPlace
	Problem string
}

// AuditPack verifies a stored pack's puzzles again from their text, and their order, and looks for repeats.
func (p *Pipeline) AuditPack(ctx context.Context, pack store.Pack) (findings []PackFinding, err error) {
	for _, section := range pack.Sections {
		found, err := p.auditSection(ctx, section)
		findings = append(findings, found...)
		if err != nil {
			return findings, err
		}
	}
	repeats, err := p.store.PackRepeats(ctx, pack.Name)
	for _, repeat := range repeats {
		problem := store.Repeat{Twin: repeat.Twin, TwinSeries: repeat.Series}.Problem()
		findings = append(findings, PackFinding{repeat.PackPlace, problem})
	}
	return findings, err
}

func (p *Pipeline) auditSection(ctx context.Context, section store.Section) (findings []PackFinding, err error) {
	var readErr error
	stored := func(yield func(store.PackPuzzle) bool) {
		for puzzle, err := range p.store.PackPuzzles(ctx, section, 1, section.Count) {
			readErr = err
			if err != nil || !yield(puzzle) {
				return
			}
		}
	}
	type outcome struct {
		store.PackPuzzle
		problem string
	}
	// A section is held to its slot as a day of that one slot would be.
	asDay := store.Day{Slots: []store.Slot{section.Slot}}
	audit := func(_ context.Context, puzzle store.PackPuzzle) outcome {
		givens, _, err := puzzle.Grids()
		if err != nil {
			return outcome{puzzle, "the puzzle cannot be read"}
		}
		puzzle.Position = 1
		return outcome{puzzle, inspect(asDay, puzzle.Puzzle, store.Fingerprint(givens))}
	}

	previous := store.PackPuzzle{PackPlace: store.PackPlace{Pack: section.Pack, Section: section.Name}}
	reportMissing := func(before int) {
		for place := previous.PackPlace; place.Number+1 < before; {
			place.Number++
			findings = append(findings, PackFinding{place, "the puzzle is missing"})
		}
	}
	for puzzle := range ordered.Map(ctx, p.opts.Workers, stored, audit) {
		reportMissing(puzzle.Number)
		if puzzle.problem == "" && puzzle.Effort < previous.Effort {
			puzzle.problem = fmt.Sprintf("the puzzle takes less effort than number %d", previous.Number)
		}
		if puzzle.problem != "" {
			findings = append(findings, PackFinding{puzzle.PackPlace, puzzle.problem})
		}
		previous = puzzle.PackPuzzle
	}
	if err := cmp.Or(readErr, ctx.Err()); err != nil {
		return findings, err
	}
	reportMissing(section.Count + 1)
	return findings, nil
}
