package pipeline

import (
	"errors"
	"sync"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

// maxFruitlessSearches is how often a run searches for a recipe that has never worked in it.
const maxFruitlessSearches = 3

// hopelessRecipes spares a run from spending seconds on the same fruitless search
// for each of its days. The next run tries again.
type hopelessRecipes struct {
	mutex   sync.Mutex
	records map[puzzles.Recipe]record
}

type record struct {
	worked    bool
	fruitless int
	last      error
}

func (h *hopelessRecipes) note(recipe puzzles.Recipe, err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.records == nil {
		h.records = map[puzzles.Recipe]record{}
	}
	r := h.records[recipe]
	r.worked = r.worked || err == nil
	if errors.Is(err, generate.ErrExhausted) {
		r.fruitless++
		r.last = err
	}
	h.records[recipe] = r
}

// failure returns a recipe's last error, if the run has given it up.
func (h *hopelessRecipes) failure(recipe puzzles.Recipe) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if r := h.records[recipe]; !r.worked && r.fruitless >= maxFruitlessSearches {
		return r.last
	}
	return nil
}

// hasWorked reports whether a recipe has given a puzzle in this run.
func (h *hopelessRecipes) hasWorked(recipe puzzles.Recipe) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.records[recipe].worked
}
