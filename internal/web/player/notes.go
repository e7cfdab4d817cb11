package player

import (
	"cmp"
	"context"

	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// notes gives the candidates that the digits on the board leave, within what a variant's sums and order allow from
// the start. It knows no answer, so it is never withheld.
func notes(r request) (compute.Job, error) {
	position, positionErr := r.grid(r.Position)
	givens, err := r.grid(cmp.Or(r.Givens, r.Position))
	err = cmp.Or(positionErr, err)
	if err == nil && givens.Shape() != position.Shape() {
		err = compute.ErrSizes
	}
	return func(context.Context) (any, error) {
		answer := board.Positions(position, nil)[0]
		limits := []puzzles.Technique{puzzles.CageCombination, puzzles.ThermoBounds, puzzles.ArrowSum}
		allowed := logic.Reduce(givens, limits)
		for cell := range answer.Marks {
			answer.Marks[cell] &= allowed.Candidates(cell)
		}
		return answer, nil
	}, err
}
