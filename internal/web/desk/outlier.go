package desk

import (
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

const (
	// An outlier is this many times more or less work than usual. Puzzles that are taken as they
	// come have no target, and spread wider.
	targetFactor, medianFactor = 1.25, 1.5
	// A median is taken over the days this near to today, if they hold enough puzzles.
	medianReach   = 28
	medianAtLeast = 3
)

// effortGroup is the puzzles that should feel alike. A slot's level may change with the weekday.
type effortGroup struct {
	slot  string
	level puzzles.Level
}

// medianEfforts holds the median effort of each kind.
type medianEfforts map[effortGroup]float64

func (v *visit) medianEfforts() (medianEfforts, error) {
	efforts := map[effortGroup][]float64{}
	for day, err := range v.store.Days(v.ctx, store.Range{From: v.today - medianReach, To: v.today + medianReach}) {
		if err != nil {
			return nil, err
		}
		for _, puzzle := range day.Puzzles {
			slot, _ := day.Slot(puzzle.Slot)
			k := effortGroup{slot.Name, slot.Recipe.Level}
			efforts[k] = append(efforts[k], puzzle.Effort)
		}
	}
	medians := medianEfforts{}
	for k, all := range efforts {
		slices.Sort(all)
		if len(all) >= medianAtLeast {
			medians[k] = (all[len(all)/2] + all[(len(all)-1)/2]) / 2
		}
	}
	return medians, nil
}

// effortCheck sets an effort against what is usual in its slot.
type effortCheck struct {
	// Usual is 0 if nothing is known. Basis says what it is: "target" or "median".
	Usual  float64
	Basis  string
	factor float64
	// Outlier says how far off the effort is, or is empty if it is near enough.
	Outlier string
}

// checkEffort goes by the slot's target, which outlasts a replacement, and else by the slot's median.
// Medians take weeks of days to work out, so it asks for them only then.
func checkEffort(slot store.Slot, puzzle store.Puzzle, medians func() (medianEfforts, error)) (effortCheck, error) {
	if slot.EffortTarget > 0 {
		return effortCheck{Usual: slot.EffortTarget, Basis: "target", factor: targetFactor}.against(puzzle.Effort), nil
	}
	usual, err := medians()
	if err != nil {
		return effortCheck{}, err
	}
	check := effortCheck{Usual: usual[effortGroup{slot.Name, slot.Recipe.Level}], Basis: "median", factor: medianFactor}
	return check.against(puzzle.Effort), nil
}

func (v effortCheck) against(effort float64) effortCheck {
	v.Outlier = ""
	switch ratio := effort / v.Usual; {
	case v.Usual == 0 || effort == 0:
	case ratio > v.factor:
		v.Outlier = fmt.Sprintf("%.0f%% over the %s", 100*(ratio-1), v.Basis)
	case ratio < 1/v.factor:
		v.Outlier = fmt.Sprintf("%.0f%% under the %s", 100*(1-ratio), v.Basis)
	}
	return v
}
