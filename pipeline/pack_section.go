package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

const (
	// Puzzles are stored when so many are in hand, or after so long. That is the most that a kill can lose.
	batchSize, batchPeriod = 500, time.Second
	// A search ends after so many tries in a row that gave nothing, or so many searches in a row that found no puzzle.
	maxMisses, maxExhausted = 5000, 10
	// It also ends when fewer than minFresh of a batchSize of puzzles were not repeats.
	minFresh = 5
	// looksCompared is how many cheap puzzles are made for each that is tried.
	looksCompared = 4
)

var (
	errNoMoreInBand = errors.New(
		"no more can be found in its band of effort: add another section, or widen its minutes",
	)
	errSupplyUsed = errors.New("there are no more of its kind and band but those kept for the days: " +
		"lower the count, widen its minutes, or add a section with another symmetry")
)

// makeSection makes what a section lacks and puts it in order. Its error is the database's or the context's.
func (p *Pipeline) makeSection(ctx context.Context, plan *sectionPlan, report *SectionReport, onHeld func(int)) error {
	search := sectionSearch{Pipeline: p, plan: plan, held: plan.Count + plan.Waiting, onHeld: onHeld}
	band := plan.banded.Band
	climb := pick.Climb(plan.banded.Profile, band, plan.LastEffort, plan.Count, plan.Wanted)
	err := search.run(ctx, climb)
	if err == nil && (errors.Is(search.shortfall, errNoMoreInBand) || errors.Is(search.shortfall, errSupplyUsed)) {
		err = search.run(ctx, pick.Band{Min: climb.Min, Max: band.Max}) // the room that was kept is needed now
	}
	if err != nil {
		return err
	}
	count, err := p.store.OrderSection(ctx, plan.Section)
	if err != nil {
		return err
	}
	report.Added, report.Count = count-plan.Count, count
	if count < plan.Wanted {
		report.Err = fmt.Errorf("it can have %d of its %d puzzles: %w", count, plan.Wanted,
			cmp.Or(search.shortfall, store.ErrSectionChanged))
	}
	return nil
}

// sectionSearch is the search for one section's puzzles.
type sectionSearch struct {
	*Pipeline
	plan    *sectionPlan
	variety pick.Variety
	onHeld  func(int)
	// held counts the section's stored puzzles, and batch is those still to store.
	held  int
	batch []store.Entry
	// offered counts the latest puzzles that went to the database, and fresh those of them that it took.
	offered, fresh int
	// The next three count tries in a row.
	misses, exhausted, rejected int
	// shortfall says why the search ended early.
	shortfall error
}

// try is the outcome of one try at a puzzle for a section. It is the zero value if the candidate did not suit.
type try struct {
	entry          *store.Entry
	rejection, err error
}

// run stores puzzles in a band of effort until the section has its count, or there is a shortfall.
func (s *sectionSearch) run(ctx context.Context, band pick.Band) error {
	s.shortfall, s.misses, s.offered, s.fresh = nil, 0, 0, 0
	if s.held >= s.plan.Wanted {
		return nil
	}
	forms := func(yield func(store.Slot) bool) {
		for turn := 0; yield(s.plan.forms[turn%len(s.plan.forms)]); turn++ {
			continue
		}
	}
	work := func(ctx context.Context, form store.Slot) try { return s.try(ctx, form, band) }
	lastStored := time.Now()
	for outcome := range ordered.Map(ctx, s.opts.Workers, forms, work) {
		s.note(outcome)
		enough := len(s.batch) >= min(batchSize, s.plan.Wanted-s.held)
		if enough || s.shortfall != nil || time.Since(lastStored) > batchPeriod {
			if err := s.storeBatch(ctx); err != nil {
				return err
			}
			lastStored = time.Now()
		}
		if s.held >= s.plan.Wanted || s.shortfall != nil {
			return nil
		}
	}
	return fmt.Errorf("stopped with the section %s unfinished, which the next run goes on with: %w", s.plan.Name,
		ctx.Err())
}

func (s *sectionSearch) note(outcome try) {
	switch {
	case outcome.entry != nil:
		s.batch = append(s.batch, *outcome.entry)
		s.misses, s.exhausted, s.rejected = 0, 0, 0
	case outcome.rejection != nil:
		s.rejected++
		if s.rejected == maxRejections {
			s.shortfall = tooManyRejections(outcome.rejection)
		}
	case outcome.err != nil:
		s.exhausted++
		if s.exhausted == maxExhausted || !errors.Is(outcome.err, generate.ErrExhausted) {
			s.shortfall = outcome.err
		}
	default:
		s.misses++
		s.exhausted = 0
		if s.misses == maxMisses {
			s.shortfall = errNoMoreInBand
		}
	}
}

func (s *sectionSearch) storeBatch(ctx context.Context) error {
	if len(s.batch) == 0 {
		return nil
	}
	ctx, cancel := withGrace(ctx)
	defer cancel()
	taken, held, err := s.store.AddToSection(ctx, s.plan.Section, s.batch)
	if err != nil {
		return err
	}
	s.offered, s.fresh, s.held, s.batch = s.offered+len(s.batch), s.fresh+taken, held, s.batch[:0]
	s.onHeld(held)
	if s.offered >= batchSize {
		if s.fresh < minFresh {
			s.shortfall = errSupplyUsed
		}
		s.offered, s.fresh = 0, 0
	}
	return nil
}

// try looks for a puzzle, and has it verified. It runs on a worker.
func (s *sectionSearch) try(ctx context.Context, form store.Slot, band pick.Band) try {
	found, look, err := s.bestLooking(ctx, form)
	if err != nil || !look.Fits() {
		return try{err: err}
	}
	suits := false
	err = s.guard(ctx, found.recipe, func() { suits = s.suits(ctx, found, band) })
	if !suits {
		return try{err: err}
	}
	made := s.verify(ctx, found)
	if made.rejection != nil {
		return try{rejection: made.rejection}
	}
	return try{entry: new(made.entry(form))}
}

// suits reports whether the section takes a candidate. The quickest tests come first.
func (s *sectionSearch) suits(ctx context.Context, c candidate, band pick.Band) bool {
	judged := c.judged(ctx)
	if keptForDays(c.givens) || !s.variety.Wants(c.recipe, judged) || !band.Has(judged.Effort()) {
		return false
	}
	s.variety.Admit(c.recipe, judged)
	return true
}

// bestLooking makes a candidate. Where they are cheap, it chooses among a few by their look, as a day's pool does.
func (s *sectionSearch) bestLooking(ctx context.Context, form store.Slot) (best candidate, _ pick.Merit, _ error) {
	count, level := 1, form.Recipe.Level
	if pick.HasLooks(form.Recipe) && (level == puzzles.Gentle || level == puzzles.Easy) {
		count = min(max(1, form.Candidates), looksCompared)
	}
	bestLook := pick.Lost()
	for range count {
		next, err := s.generate(ctx, s.seeded(form.Recipe))
		if err != nil {
			return best, bestLook, err
		}
		if look := pick.Look(next.recipe, next.givens); look.Beats(bestLook) {
			best, bestLook = next, look
		}
	}
	return best, bestLook, nil
}

// keptForDays is true of half of all small puzzles, which no pack takes. So however many packs there are,
// the days keep half of every recipe's supply. A 6×6 is a repeat in any disguise, and a 4×4 only as it stands.
func keptForDays(givens puzzles.Grid) bool {
	switch givens.Shape() {
	case puzzles.Shape6:
		return store.Fingerprint(givens)%2 == 1
	case puzzles.Shape4:
		return crc32.ChecksumIEEE([]byte(givens.String()+givens.RulesText()))%2 == 1
	}
	return false
}
