package player

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gridpress/gridpress/cmd/internal/api"
	"github.com/gridpress/gridpress/cmd/internal/board"
	"github.com/gridpress/gridpress/cmd/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// lessonCodes name puzzles whose first use of a technique is easy to follow: it comes after few
// eliminations, if any, and makes few itself.
var lessonCodes = map[puzzles.Technique]string{
	puzzles.LastFreeCell: "TX-131",
	puzzles.NakedSingle:  "TM-20",
	puzzles.HiddenSingle: "TE-2",
	puzzles.Pointing:     "TM-2",
	puzzles.Claiming:     "TX-53",
	puzzles.NakedPair:    "TH-228",
	puzzles.HiddenPair:   "TH-230",
	puzzles.NakedTriple:  "TX-205",
	puzzles.HiddenTriple: "TX-108",
	puzzles.XWing:        "TV-30",
	puzzles.Swordfish:    "TX-5",
	puzzles.XYWing:       "TX-94",
	puzzles.XYZWing:      "TV-6",
	puzzles.Trial:        "TV-19",
}

// lesson is a technique at work in a real puzzle.
type lesson struct {
	// Level is the one that adds the technique on the site's ladder.
	Level    puzzles.Level  `json:"level"`
	Code     string         `json:"code"`
	Givens   string         `json:"givens"`
	Position board.Position `json:"position"`
	Step     wire.Step      `json:"step"`
}

// lessonsHandler works the lessons out once, so it needs no gate.
func (s *site) lessonsHandler() http.HandlerFunc {
	all := sync.OnceValue(func() (lessons []lesson) {
		for _, technique := range puzzles.AllTechniques() {
			lessons = append(lessons, must(newLesson(technique, s.Ladder)))
		}
		return lessons
	})
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", api.CacheControl(time.Minute))
		s.answer(w, all(), nil)
	}
}

func newLesson(technique puzzles.Technique, ladder puzzles.Ladder) (lesson, error) {
	code := lessonCodes[technique]
	recipe, err := puzzles.ParseCode(code)
	if err != nil {
		return lesson{}, err
	}
	made, err := generate.Generate(context.Background(), recipe)
	if err != nil {
		return lesson{}, err
	}
	steps := logic.Solve(made.Givens, recipe.Ladder).Steps
	i := slices.IndexFunc(steps, func(s logic.Step) bool { return s.Technique == technique })
	if i < 0 {
		return lesson{}, fmt.Errorf("%s does not use %s", code, technique)
	}
	return lesson{
		Level: ladder.LevelOf(technique), Code: code, Givens: made.Givens.String(),
		Position: board.Positions(made.Givens, steps[:i])[i], Step: wire.NewSteps(made.Givens, steps[i:i+1]).Steps[0],
	}, nil
}
