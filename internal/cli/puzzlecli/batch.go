package puzzlecli

import (
	"cmp"
	"context"

	"github.com/gridpress/gridpress/internal/base/ordered"
)

// largestBatch makes handing out work cheap beside a puzzle that takes microseconds.
const largestBatch = 64

type batch[T any] struct {
	from, to int
	results  []T
	err      error
}

// inBatches runs job for 0 to count-1 on some workers, and hands the results to emit in that order.
// After an error, all results before the one that failed have been emitted.
func inBatches[T any](
	ctx context.Context, count, workers int, job func(context.Context, int) (T, error), emit func([]T) error,
) error {
	batches := func(yield func(batch[T]) bool) {
		for from := 0; from < count; {
			// Batches start small, so that output starts early, and end small, so that no worker idles.
			size := max(1, min(largestBatch, min(from, count-from)/(8*workers)))
			if !yield(batch[T]{from: from, to: from + size}) {
				return
			}
			from += size
		}
	}
	run := func(ctx context.Context, b batch[T]) batch[T] {
		for i := b.from; i < b.to && b.err == nil; i++ {
			var result T
			result, b.err = job(ctx, i)
			if b.err == nil {
				b.results = append(b.results, result)
			}
		}
		return b
	}
	for b := range ordered.Map(ctx, workers, batches, run) {
		if err := cmp.Or(emit(b.results), b.err); err != nil {
			return err
		}
	}
	return ctx.Err()
}
