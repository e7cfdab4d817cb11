package puzzles

import (
	"cmp"
	"fmt"
)

// This file has what thermos and arrows share.

const (
	// maxLines bounds the thermos, and the arrows, of one puzzle, and with them the work of a step.
	maxLines = 100
	// maxLineClues is the ceiling of a thermo or arrow puzzle from medium up.
	maxLineClues = 20
)

func checkLineCount(r Rules) error {
	if max(len(r.Thermos), len(r.Arrows)) > maxLines {
		return fmt.Errorf("%d thermos and %d arrows: want at most %d of each", len(r.Thermos), len(r.Arrows), maxLines)
	}
	return nil
}

// floorWithLines falls twice as fast as the standard floor: from 34 clues at gentle to none at expert.
func floorWithLines(_ *Recipe, standard int) int { return max(0, 2*standard-46) }

func normalizeLines(r *Recipe) error {
	if r.Level == Gentle || r.Level == Easy {
		return nil
	}
	if r.MinClues > maxLineClues || r.MaxClues > maxLineClues {
		field := "min_clues"
		if r.MaxClues > maxLineClues {
			field = "max_clues"
		}
		return refuse(field, "a %s %s has %d givens at most: lower %s", r.Level, r.Variant, maxLineClues, field)
	}
	r.MaxClues = cmp.Or(r.MaxClues, maxLineClues)
	return nil
}
