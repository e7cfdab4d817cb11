package public

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/store"
)

// ErrNoHints means that readers may have no hints on a puzzle just now.
var ErrNoHints = errors.New("this puzzle's hints are withheld")

// Walkthrough returns the puzzle's hints in order, or ErrNoHints.
func (p Puzzle) Walkthrough(ctx context.Context, language words.Catalogue) (wire.Walkthrough, error) {
	wordIn, err := p.Walkthroughs(ctx)
	if err != nil {
		return wire.Walkthrough{}, err
	}
	return wordIn(language), nil
}

// Walkthroughs is Walkthrough for several languages. It finds the hints once, which is the slow part.
func (p Puzzle) Walkthroughs(ctx context.Context) (wordIn func(words.Catalogue) wire.Walkthrough, err error) {
	if !p.HasHints {
		return nil, ErrNoHints
	}
	place := store.Place{Day: p.Day, Slot: p.Slot}
	givens, err := p.Grid()
	if err != nil {
		return nil, fmt.Errorf("%v: %w", place, err)
	}
	hints, err := logic.Walkthrough(ctx, givens, p.Ladder)
	if err != nil {
		return nil, fmt.Errorf("the walkthrough of %v: %w", place, err)
	}
	return func(language words.Catalogue) wire.Walkthrough {
		entries := wire.WordWalkthrough(givens.Shape(), hints, language)
		return wire.Walkthrough{ID: place.ID(), Revision: p.Revision, Entries: entries}
	}, nil
}

// JSONWithWalkthroughs is JSON, in which each puzzle that has hints has its walkthrough.
func (d Day) JSONWithWalkthroughs(ctx context.Context, language words.Catalogue) (wire.Day, error) {
	day := d.JSON()
	for i, p := range d.puzzles {
		walkthrough, err := p.Walkthrough(ctx, language)
		if err != nil && !errors.Is(err, ErrNoHints) {
			return wire.Day{}, err
		}
		day.Puzzles[i].Walkthrough = walkthrough.Entries
	}
	return day, nil
}
