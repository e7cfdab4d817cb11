package fromstore

import (
	"cmp"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Pack returns a pack and its sections, without their puzzles.
func Pack(pack store.Pack) wire.Pack {
	listed := wire.Pack{Name: pack.Name, Title: pack.Title, Count: pack.Count(), Sections: []wire.Section{}}
	for _, section := range pack.Sections {
		recipe := section.Recipe
		listed.Sections = append(listed.Sections, wire.Section{
			Name: section.Name, Label: section.Label,
			Variant: cmp.Or(recipe.Variant, puzzles.VariantStandard), Size: recipe.Shape.Size(),
			Ladder: recipe.Ladder, Level: recipe.Level,
			Count: section.Count, Wanted: section.Wanted,
			FirstEffort: section.FirstEffort, LastEffort: section.LastEffort,
		})
	}
	return listed
}

// PackPuzzle returns a pack's puzzle.
func PackPuzzle(p store.PackPuzzle) wire.PackPuzzle {
	return wire.PackPuzzle{
		ID: p.ID(), Pack: p.Pack, Section: p.Section, Number: p.Number, Label: p.Label,
		Puzzle: storedPuzzle(p.Puzzle), Minutes: p.Minutes(),
	}
}
