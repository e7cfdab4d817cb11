package player

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// offer is a level to practise. Its prefix and any seed below a billion make a code.
type offer struct {
	Variant puzzles.Variant `json:"variant"`
	Size    int             `json:"size"`
	Level   puzzles.Level   `json:"level"`
	Prefix  string          `json:"prefix"`
}

// offers leaves out what is slow to find, or not found at all: minis above easy, and variants above expert.
func offers(ladder puzzles.Ladder) (list []offer) {
	levels := ladder.Levels()
	for _, variant := range puzzles.Variants() {
		for _, shape := range []puzzles.Shape{puzzles.Shape9, puzzles.Shape6, puzzles.Shape4} {
			for i, level := range levels {
				code, known := puzzles.Recipe{Variant: variant, Shape: shape, Ladder: ladder, Level: level}.Code()
				quick := i <= slices.Index(levels, puzzles.Easy) ||
					shape == puzzles.Shape9 &&
						(variant == puzzles.VariantStandard || i <= slices.Index(levels, puzzles.Expert))
				if known && quick {
					list = append(
						list,
						offer{
							Variant: variant,
							Size:    shape.Size(),
							Level:   level,
							Prefix:  strings.TrimSuffix(code, "0"),
						},
					)
				}
			}
		}
	}
	return list
}

type practiceAnswer struct {
	Puzzle  wire.Puzzle   `json:"puzzle"`
	Picture board.Picture `json:"picture"`
	makingAnswer
}

func (s *site) practice(r request) (compute.Job, error) {
	recipe, err := parseCode(r.Code)
	return func(ctx context.Context) (any, error) {
		began := time.Now()
		made, err := generate.Generate(ctx, recipe)
		if err != nil {
			return nil, searchFailed(err)
		}
		verified, err := verify.VerifyContext(ctx,
			verify.Claim{Givens: made.Givens.String(), Rules: made.Givens.RulesText(), Recipe: &made.Recipe})
		if err != nil {
			return nil, err
		}
		making := store.Making{
			Grids:    made.Work.Grids,
			Removals: made.Work.Removals,
			PutBack:  made.Work.PutBack,
			Took:     time.Since(began),
		}
		puzzle, err := wire.NewGenerated(ctx, verified)
		if err != nil {
			return nil, err
		}
		puzzle.Techniques, err = namedTechniques(ctx, verified)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(s.Ladder.Levels(), puzzle.Level) { // readers are told of no level that the site lacks
			puzzle.Level, err = logic.Grade(ctx, made.Givens, s.Ladder)
			if err != nil {
				return nil, err
			}
		}
		return practiceAnswer{puzzle, board.NewPicture(made.Givens), makingAnswer{&making}}, nil
	}, err
}

func parseCode(code string) (puzzles.Recipe, error) {
	recipe, err := puzzles.ParseCode(strings.TrimSpace(code))
	if err != nil {
		return recipe, compute.Malformed("code", err)
	}
	return recipe, nil
}
