package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/export/site"
	"github.com/gridpress/gridpress/store"
)

// runPack exports a pack. Nothing is locked or recorded, as its puzzles never change.
func runPack(ctx context.Context, job Job) (Report, error) {
	opts, err := job.Normalize()
	if err != nil {
		return Report{}, UsageError{err}
	}
	opts.house, err = loadHouse(job.Series, opts)
	if err != nil {
		return Report{}, UsageError{err}
	}
	job.Options = opts
	if dir := site.Around(job.Path); dir != "" && job.Stream == nil {
		return Report{}, fmt.Errorf("%q is a site, and a pack is not public: choose a path outside it", dir)
	}
	pack, warnings, err := job.chosenSections(ctx)
	if err != nil {
		return Report{}, err
	}
	if job.Layout == BookLayout {
		job.Title = cmp.Or(job.Title, pack.Title)
	}
	var result print.Result
	if job.Format == JSON {
		err = job.writePackJSON(ctx, pack)
	} else {
		result, err = job.writeDays(ctx, job.packPages(ctx, pack))
	}
	if err != nil {
		return Report{}, err
	}
	warnings = append(warnings, result.Warnings...)
	return Report{Written: true, Puzzles: pack.Count(), Warnings: warnings, Cover: result.Cover}, nil
}

// chosenSections returns the job's pack with only the sections to export, and a warning for each that is unfinished.
func (j Job) chosenSections(ctx context.Context) (pack store.Pack, warnings []string, err error) {
	pack, err = j.Store.Pack(ctx, j.Pack)
	if err != nil {
		return pack, nil, err
	}
	var names []string
	var chosen []store.Section
	for _, section := range pack.Sections {
		names = append(names, section.Name)
		if !j.takesSlot(section.Name) {
			continue
		}
		if section.Count < section.Wanted {
			warnings = append(warnings, fmt.Sprintf("the section %s has only %d of its %d puzzles: run gridpress pack",
				section.Name, section.Count, section.Wanted))
		}
		if section.Count > 0 {
			chosen = append(chosen, section)
		}
	}
	for _, name := range j.Slots {
		if !slices.Contains(names, name) {
			err := fmt.Errorf("the pack %s has no section %.40q: want %s", pack.Name, name, strings.Join(names, ", "))
			return pack, nil, UsageError{err}
		}
	}
	if len(chosen) == 0 {
		return pack, nil, fmt.Errorf("the pack %s has no puzzles to export yet: run gridpress pack", pack.Name)
	}
	pack.Sections = chosen
	return pack, warnings, nil
}

// packPages yields a pack's puzzles in order, as the writers take them.
func (j Job) packPages(ctx context.Context, pack store.Pack) Days {
	return func(yield func(Day, error) bool) {
		for _, section := range pack.Sections {
			for p, err := range j.Store.PackPuzzles(ctx, section, 1, section.Count) {
				var page Day
				if err == nil {
					page, err = packPage(p)
				}
				if !yield(page, err) || err != nil {
					return
				}
			}
		}
	}
}

func packPage(p store.PackPuzzle) (Day, error) {
	givens, solution, err := p.Grids()
	shown := PagePuzzle{
		Slot: p.Section, Label: p.Label, Level: p.Level, Givens: givens, Solution: solution, Effort: p.Effort,
	}
	return Day{Pack: p.Pack, Number: p.Number, Puzzles: []PagePuzzle{shown}}, err
}

func packPlace(day Day, p PagePuzzle) store.PackPlace {
	return store.PackPlace{Pack: day.Pack, Section: p.Slot, Number: day.Number}
}
