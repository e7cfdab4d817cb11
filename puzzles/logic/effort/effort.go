// Package effort estimates how long a puzzle takes a typical player.
package effort

import (
	"context"
	"math"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/effort/internal/model"
)

// Latest is the version of the model behind Minutes. Store it with an estimate.
const Latest = 2

// ladders has the ladder that each version of the model plays by. Where that is stuck, the player
// is taken to guess. So the versions agree on every puzzle that the classic ladder finishes.
var ladders = map[int]puzzles.Ladder{1: puzzles.Classic, 2: puzzles.Extended}

// Minutes estimates a typical player's time, to a hundredth of a minute, for a
// puzzle and its one solution. It is the same on every run and machine, and on
// every ladder. The model was fitted to standard 9×9 puzzles; for another
// size or a variant it is only an ordering among puzzles of that kind.
func Minutes(givens, solution puzzles.Grid) float64 { return MinutesUnder(Latest, givens, solution) }

// MinutesContext is Minutes, but stops with the context's error. A variant that no ladder finishes can take seconds.
func MinutesContext(ctx context.Context, givens, solution puzzles.Grid) (float64, error) {
	return estimate(ctx, ladders[Latest], givens, solution)
}

// MinutesUnder is Minutes under a version of the model, from 1 to Latest. It is 0 under any other.
func MinutesUnder(version int, givens, solution puzzles.Grid) float64 {
	ladder, known := ladders[version]
	if !known {
		return 0
	}
	minutes, _ := estimate(context.Background(), ladder, givens, solution) // that context never ends
	return minutes
}

func estimate(ctx context.Context, ladder puzzles.Ladder, givens, solution puzzles.Grid) (float64, error) {
	play, err := model.Observe(ctx, givens, solution, ladder)
	if err != nil {
		return 0, err
	}
	const secondsPerHundredth = 0.6
	return math.Round(model.Fitted().Seconds(&play)/secondsPerHundredth) / 100, nil
}
