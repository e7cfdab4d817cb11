package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/store"
)

type (
	// Pack is puzzles with no date: a name, a title and sections.
	Pack = series.Pack
	// Section is a slot with a count.
	Section = series.Section
)

// PackOptions are for one run of MakePack.
type PackOptions struct {
	// OnProgress, if set, hears how many of the missing puzzles are stored, on the caller's goroutine.
	OnProgress func(done, total int)
}

// SectionReport says what a run did for one section.
type SectionReport struct {
	Name string
	// Added of the section's Count puzzles got their ids during the run.
	Added, Count, Wanted int
	// Err says why the section has fewer than it wants.
	Err error
}

// sectionPlan is a section as configured, with what is stored of it and what was measured of its recipes.
type sectionPlan struct {
	store.Section
	forms   []store.Slot
	banded  pick.Section
	failure error
}

func (s *sectionPlan) missing() int { return max(0, s.Wanted-s.Count) }

// MakePack migrates the database and makes the puzzles that a pack lacks. A section that cannot have its count keeps
// what it can have, and the run goes on; its report says why. What is made before ctx ends is kept for the next run.
// A section's minutes are those of this pipeline's series, as it is calibrated.
func (p *Pipeline) MakePack(ctx context.Context, pack Pack, opts PackOptions) ([]SectionReport, error) {
	if _, err := p.store.Migrate(ctx); err != nil {
		return nil, err
	}
	plans, err := p.planPack(ctx, pack)
	if err != nil {
		return nil, err
	}
	saved, total := store.Pack{Name: pack.Name, Title: pack.Heading()}, 0
	for _, plan := range plans {
		if plan.failure == nil {
			saved.Sections = append(saved.Sections, plan.Section)
			total += plan.missing()
		}
	}
	if err := p.store.SavePack(ctx, saved); err != nil {
		return nil, err
	}

	var reports []SectionReport
	done := 0
	for _, plan := range plans {
		report := SectionReport{Name: plan.Name, Count: plan.Count, Wanted: plan.Wanted, Err: plan.failure}
		if plan.failure == nil && plan.missing() > 0 {
			onHeld := func(held int) {
				if opts.OnProgress != nil {
					opts.OnProgress(done+min(held, plan.Wanted)-plan.Count, total)
				}
			}
			if err := p.makeSection(ctx, plan, &report, onHeld); err != nil {
				return reports, err
			}
			done += plan.missing()
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// planPack gives each section its slot and band, or its failure.
func (p *Pipeline) planPack(ctx context.Context, pack Pack) ([]*sectionPlan, error) {
	if err := series.CheckPackName(pack.Name); err != nil {
		return nil, err
	}
	stored, err := p.store.Pack(ctx, pack.Name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	curves, err := p.store.Calibration(ctx)
	if err != nil {
		return nil, err
	}

	var plans []*sectionPlan
	var names []string
	for _, section := range pack.Sections {
		forms, err := section.Forms(p.settings.Plan)
		if err := cmp.Or(series.CheckSlotName(section.Name, names), err); err != nil {
			return nil, fmt.Errorf("section %s: %w", section.Name, err)
		}
		plan := &sectionPlan{forms: forms}
		plan.Section, _ = stored.Section(section.Name)
		plan.failure = p.planSection(ctx, plan, section, curves)
		plan.Pack, plan.Name, plan.Wanted = pack.Name, section.Name, section.Count
		plans, names = append(plans, plan), append(names, section.Name)
	}
	setBands(plans, stored)
	return plans, ctx.Err() // a sample that was cut short gives wrong bands
}

// planSection takes the slot from the config. A section that has puzzles keeps its band, unless it is given its own.
func (p *Pipeline) planSection(
	ctx context.Context, plan *sectionPlan, section Section, curves store.Calibration,
) error {
	was, recipe := plan.Slot, plan.forms[0].Recipe
	if plan.Count > 0 && kindAndLevel(was) != kindAndLevel(plan.forms[0]) {
		return fmt.Errorf("it holds %s puzzles, and an id never changes its puzzle: for %s ones, add another section",
			kindAndLevel(was), kindAndLevel(plan.forms[0]))
	}
	plan.Slot, plan.banded.Recipe = plan.forms[0], recipe
	if plan.Count > 0 {
		plan.banded.Band = pick.Band{Min: was.EffortMin, Max: was.EffortMax}
		if plan.Count >= section.Count {
			return nil
		}
	}

	for _, form := range plan.forms {
		plan.banded.Profile = append(plan.banded.Profile, sampled.forPack(ctx, form.Recipe, p.opts.Workers)...)
	}
	slices.Sort(plan.banded.Profile)
	if len(plan.banded.Profile) == 0 {
		return errors.New("such puzzles are too rare to make a section of: loosen its symmetry, level or clue limits")
	}
	if section.MaxMinutes == 0 {
		return nil
	}

	curve := curves[store.Kind(recipe.Variant, recipe.Shape)]
	band := pick.Band{Min: curve.Effort(section.MinMinutes), Max: curve.Effort(section.MaxMinutes)}
	if least, most := plan.banded.Profile.Reach(); band.Max < least || band.Min > most {
		return fmt.Errorf(
			"minutes is %.3g to %.3g, and such puzzles take %.1f to %.1f: change the minutes or the level",
			section.MinMinutes, section.MaxMinutes, curve.Minutes(least), curve.Minutes(most),
		)
	}
	if band.Max < plan.LastEffort {
		return fmt.Errorf("its last puzzle takes %.1f minutes, and new ones come after it: raise the end of minutes",
			curve.Minutes(plan.LastEffort))
	}
	if plan.Count > 0 {
		band.Min = min(band.Min, plan.FirstEffort) // so that no other section is given those efforts
	}
	plan.banded.Band = band
	return nil
}

func kindAndLevel(slot store.Slot) string {
	r := slot.Recipe
	return fmt.Sprintf("%s %s (%s)", r.Level, store.Kind(r.Variant, r.Shape), r.Ladder)
}

// setBands keeps each new band clear of the others, and of stored sections that the config no longer asks for.
func setBands(plans []*sectionPlan, stored store.Pack) {
	var sections []*pick.Section
	planned := map[string]bool{}
	for _, plan := range plans {
		if plan.failure == nil {
			sections = append(sections, &plan.banded)
			planned[plan.Name] = true
		}
	}
	for _, section := range stored.Sections {
		if section.Count > 0 && !planned[section.Name] {
			band := pick.Band{Min: section.EffortMin, Max: section.EffortMax}
			sections = append(sections, &pick.Section{Recipe: section.Recipe, Band: band})
		}
	}
	crowded := pick.SetBands(sections)
	for _, plan := range plans {
		plan.EffortMin, plan.EffortMax = plan.banded.Band.Min, plan.banded.Band.Max
		if slices.Contains(crowded, &plan.banded) {
			plan.failure = errors.New("the levels beside it leave it no band of effort: give it minutes of its own")
		}
	}
}
