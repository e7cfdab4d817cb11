// Package ordered does work on several cores, and gives the results in the order of the inputs.
package ordered

import (
	"context"
	"iter"
	"sync"
)

// Map does work on each input, on so many workers at once, and yields the results in the
// inputs' order. It runs only a few inputs ahead of its consumer, stops early if ctx ends, and
// leaves no goroutine behind.
func Map[In, Out any](
	ctx context.Context,
	workers int,
	inputs iter.Seq[In],
	work func(context.Context, In) Out,
) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()

		const lead = 4 // results per worker that may wait, so that one slow input does not idle the rest
		results := make(chan chan Out, lead*workers)
		busy := make(chan struct{}, workers)
		running.Go(func() {
			defer close(results)
			for input := range inputs {
				result := make(chan Out, 1)
				select {
				case results <- result:
				case <-ctx.Done():
					return
				}
				busy <- struct{}{}
				running.Go(func() {
					result <- work(ctx, input)
					<-busy
				})
			}
		})
		for result := range results {
			if out := <-result; ctx.Err() != nil || !yield(out) {
				return
			}
		}
	}
}
