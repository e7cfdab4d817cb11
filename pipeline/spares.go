package pipeline

import (
	"maps"
	"slices"
	"sync"

	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// maxSpares bounds each shelf, as some techniques turn up far more often than their days.
const maxSpares = 200

// spares keeps the candidates that lacked their day's technique, for a day whose technique they have.
// Most of a run's time goes to hard and expert puzzles, and most of those would otherwise be thrown away.
// It is safe for concurrent use, and gives each candidate out once.
type spares struct {
	mutex   sync.Mutex
	shelves map[shelf][]candidate
}

// shelf has the spares of one unseeded recipe that use a technique of its level.
type shelf struct {
	recipe    puzzles.Recipe
	technique puzzles.Technique
}

// offer keeps a slot's loser, unless it had its chance as one that uses the day's technique.
// It goes on the emptiest shelf that it suits, so that one with a rare technique is saved for that.
func (s *spares) offer(slot store.Slot, c candidate, judged pick.Candidate) {
	if slot.Turn == "" || judged.Techniques()[slot.Turn] > 0 {
		return
	}
	recipe := slot.Recipe
	s.mutex.Lock()
	defer s.mutex.Unlock()
	emptiest, fewest := shelf{}, maxSpares
	for _, technique := range slices.Sorted(maps.Keys(judged.Techniques())) {
		place := shelf{recipe, technique}
		if stock := len(s.shelves[place]); recipe.Ladder.LevelOf(technique) == recipe.Level && stock < fewest {
			emptiest, fewest = place, stock
		}
	}
	if fewest == maxSpares {
		return
	}
	if s.shelves == nil {
		s.shelves = map[shelf][]candidate{}
	}
	s.shelves[emptiest] = append(s.shelves[emptiest], c)
}

// take returns a spare of a recipe that uses a technique, if there is one.
func (s *spares) take(recipe puzzles.Recipe, technique puzzles.Technique) (candidate, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	place := shelf{recipe, technique}
	stock := s.shelves[place]
	if len(stock) == 0 {
		return candidate{}, false
	}
	s.shelves[place] = stock[1:]
	return stock[0], true
}
