package pick

import (
	"sync"

	"github.com/gridpress/gridpress/puzzles"
)

const (
	// maxShare is how much of a section may need one technique of its level and no other. Left to chance, more than
	// four in five hard puzzles need only hidden pairs.
	maxShare = 0.75
	// maxTurnedAway is how many candidates in a row may be refused for their techniques. A narrow band may have no others.
	maxTurnedAway = 200
)

// Variety does for a section what the rota does for days: it keeps most puzzles from being about one technique.
// It is safe for concurrent use.
type Variety struct {
	mutex sync.Mutex
	// alone counts, for each technique, the puzzles that need no other of their level.
	alone                map[puzzles.Technique]int
	admitted, turnedAway int
}

// Wants reports whether the section has room for a candidate's techniques.
func (v *Variety) Wants(recipe puzzles.Recipe, c Candidate) bool {
	only := onlyTechnique(recipe, c)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	isOverused := only != "" && float64(v.alone[only]) > maxShare*float64(v.admitted)
	if isOverused && v.turnedAway < maxTurnedAway {
		v.turnedAway++
		return false
	}
	return true
}

// Admit counts a candidate that the section takes.
func (v *Variety) Admit(recipe puzzles.Recipe, c Candidate) {
	only := onlyTechnique(recipe, c)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.alone == nil {
		v.alone = map[puzzles.Technique]int{}
	}
	v.alone[only]++
	v.admitted++
	v.turnedAway = 0
}

// onlyTechnique returns the one technique of its own level that a candidate uses. It returns "" if there are several,
// or the level has no rota.
func onlyTechnique(recipe puzzles.Recipe, c Candidate) (only puzzles.Technique) {
	if !takesTurns(recipe) || rota[recipe.Level][0].technique == "" {
		return ""
	}
	for technique := range c.Techniques() {
		if recipe.Ladder.LevelOf(technique) != recipe.Level {
			continue
		}
		if only != "" {
			return ""
		}
		only = technique
	}
	return only
}
