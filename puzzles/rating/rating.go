// Package rating measures a standard 9×9 on the scale of Sudoku Explainer 1.2.1, which enthusiasts know.
//
// A rating is the price of the costliest step, when the cheapest is always taken. The scale fixes its own
// techniques, their order and how a chain's length counts, and some of them assume that there is one solution.
// So they are kept here, apart from those of package logic, which prove that there is.
package rating

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
)

// Beyond stands for any rating over 9.0.
const Beyond = 9.1

// ErrNoScale means that a puzzle is not a standard 9×9, the only kind that has a rating.
var ErrNoScale = errors.New("only a standard 9×9 has a rating")

// Text writes a rating as "4.2", or ">9.0".
func Text(rating float64) string {
	if rating >= Beyond {
		return ">9.0"
	}
	return fmt.Sprintf("%.1f", rating)
}

// price is a rating in tenths. A finder returns 0 if it has no step.
type price int

const maxPrice price = 90

// finders take a step and return its price. The first that has one wins.
var finders = []func(*board) price{
	(*board).hiddenSingles,
	(*board).directLocking,
	hiddenSet(2, 20, true),
	(*board).nakedSingles,
	hiddenSet(3, 25, true),
	(*board).locking,
	nakedSet(2, 30),
	fish(2, 32),
	hiddenSet(2, 34, false),
	nakedSet(3, 36),
	fish(3, 38),
	hiddenSet(3, 40, false),
	wing(2, 42),
	wing(3, 44),
	(*board).uniqueLoop,
	nakedSet(4, 50),
	fish(4, 52),
	hiddenSet(4, 54, false),
	(*board).grave,
	exclusion(2, 62),
	(*board).chains,
	exclusion(3, 75),
	forcing{base: 75, dynamic: true, oneDigit: true}.find,
	forcing{base: 80}.find,
	forcing{base: 85, dynamic: true}.find,
}

// Of rates a puzzle that is known to have exactly one solution. A full grid rates 0.
// It works on the canonical form, so every disguise of a puzzle gets the same rating.
func Of(ctx context.Context, givens puzzles.Grid) (float64, error) {
	if givens.Shape() != puzzles.Shape9 || givens.RulesText() != "" {
		return 0, ErrNoScale
	}
	b := newBoard(givens.Canonical())
	for b.empty > 0 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		paid := price(0)
		for i := 0; i < len(finders) && paid == 0; i++ {
			paid = finders[i](b)
		}
		if paid == 0 || paid > maxPrice {
			return Beyond, nil
		}
		b.rating = max(b.rating, paid)
	}
	return float64(b.rating) / 10, nil
}
