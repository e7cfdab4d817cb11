package cache

import (
	"context"
	"maps"
	"slices"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// withheld has an index for each series that withholds hints, whether or not this process serves it.
type withheld map[string]seriesIndex

type seriesIndex struct {
	*public.Index
	edition int64
}

// Withholds says how near a pasted puzzle is to one of any series and age on which readers may have no hints.
// Only released days count, so that the answer tells nothing of tomorrow.
func (c *Cache) Withholds(givens, solution puzzles.Grid) (public.Likeness, error) {
	indexes, at, err := c.withheld()
	nearest := public.Unlike
	for _, index := range indexes {
		nearest = max(nearest, index.Match(givens, solution, at.Now))
	}
	return nearest, err
}

// withheld builds a series' index anew after each release, correction and change of rule.
func (c *Cache) withheld() (withheld, clock, error) {
	main := c.series[0]
	return ask(main, question[withheld]{key: "withheld", load: func(ctx context.Context, at clock) (withheld, error) {
		gates := map[string]public.Gate{}
		for _, days := range c.series {
			if !days.configured.IsOpen() {
				gates[days.Name] = days.gate()
			}
		}
		editions, err := main.reader.Editions(ctx, slices.Collect(maps.Keys(gates)))
		if err != nil {
			return nil, err
		}
		indexes := withheld{}
		for name, edition := range editions {
			if last, ok := c.indexes.Load(name); ok && last.(seriesIndex).edition == edition {
				indexes[name] = last.(seriesIndex)
				continue
			}
			index := seriesIndex{public.NewIndex(), edition}
			add := func(p store.Printing) { index.Add(gates[name], p, at.Now) }
			if err := main.reader.EachPrinting(ctx, name, add); err != nil {
				return nil, err
			}
			indexes[name] = index
			c.indexes.Store(name, index)
		}
		return indexes, nil
	}})
}
