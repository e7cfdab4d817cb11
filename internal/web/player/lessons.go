package player

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// diagonalTopic is the one lesson that is of no technique: a diagonal is only another house.
const diagonalTopic = puzzles.Technique(puzzles.VariantDiagonal)

// lessonCodes name puzzles whose first use of a technique is easy to follow: it comes after few
// eliminations, if any, and makes few itself.
var lessonCodes = []struct {
	topic puzzles.Technique
	code  string
}{
	{puzzles.LastFreeCell, "G-22"},
	{puzzles.NakedSingle, "G-1"},
	{puzzles.HiddenSingle, "E-5"},
	{puzzles.Pointing, "M-70"},
	{puzzles.Claiming, "M-106"},
	{puzzles.NakedPair, "M-9"},
	{puzzles.HiddenPair, "H-104"},
	{puzzles.NakedTriple, "H-55"},
	{puzzles.HiddenTriple, "TX-108"},
	{puzzles.XWing, "X-243"},
	{puzzles.Swordfish, "X-11"},
	{puzzles.XYWing, "X-57"},
	{puzzles.XYZWing, "TX-2"},
	{puzzles.NakedQuad, "PA-1383"},
	{puzzles.HiddenQuad, "PA-2336"},
	{puzzles.Jellyfish, "PA-3834"},
	{puzzles.WWing, "PA-423"},
	{puzzles.Skyscraper, "PA-1231"},
	{puzzles.TwoStringKite, "PA-2818"},
	{puzzles.EmptyRectangle, "PA-8791"},
	{puzzles.FinnedXWing, "PA-6993"},
	{puzzles.FinnedSwordfish, "PA-1896"},
	{puzzles.XChain, "PD-775"},
	{puzzles.XYChain, "PD-561"},
	{puzzles.AIC, "PD-641"},
	{puzzles.ALSXZ, "PD-515"},
	{puzzles.ForcingChain, "PZ-4"},
	{puzzles.Trial, "TV-196"},

	{diagonalTopic, "DE-5"},
	{puzzles.HiddenWindow, "WH-2"},
	{puzzles.CommonPeer, "JX-6"},
	{puzzles.LawOfLeftovers, "JH-6"},
	{puzzles.CageCombination, "KE-2"},
	{puzzles.RuleOf45, "KM-7"},
	{puzzles.WideRuleOf45, "KH-1"},
	{puzzles.CageDigit, "KX-1"},
	{puzzles.InniesOuties, "KH-2"},
	{puzzles.LargeInniesOuties, "KX-1"},
	{puzzles.ThermoBounds, "RG-8"},
	{puzzles.ArrowSum, "AG-3"},
}

// lesson is a technique at work in a real puzzle.
type lesson struct {
	Topic   puzzles.Technique `json:"topic"`
	Variant puzzles.Variant   `json:"variant"`
	// Level is the one that adds the technique on the site's ladder, if any does.
	Level    puzzles.Level  `json:"level,omitempty"`
	Picture  board.Picture  `json:"picture"`
	Code     string         `json:"code"`
	Givens   string         `json:"givens"`
	Position board.Position `json:"position"`
	Step     wire.Step      `json:"step"`
}

// lessonsHandler works the lessons out once for each language, so it needs no limit.
func (s *site) lessonsHandler() http.HandlerFunc {
	documents := map[string]func() web.Document{}
	for tag, language := range s.catalogues {
		documents[tag] = sync.OnceValue(func() web.Document { return must(web.NewJSON(s.lessons(language))) })
	}
	return func(w http.ResponseWriter, r *http.Request) {
		documents[s.languageOf(r).Tag]().Send(w, r, time.Minute)
	}
}

func (s *site) lessons(language i18n.Catalogue) (lessons []lesson) {
	for _, e := range examples() {
		if e.topic != puzzles.Trial || s.Ladder == puzzles.Tiers { // only there is it part of a grade
			lessons = append(lessons, e.lesson(s.Ladder, language))
		}
	}
	return lessons
}

// example is a lesson's puzzle, solved as far as the step that shows its topic.
type example struct {
	topic  puzzles.Technique
	code   string
	givens puzzles.Grid
	steps  []logic.Step
}

// examples are slow to make, and the same for every series and language.
var examples = sync.OnceValue(func() (all []example) {
	for _, l := range lessonCodes {
		all = append(all, must(newExample(l.topic, l.code)))
	}
	return all
})

func newExample(topic puzzles.Technique, code string) (example, error) {
	recipe, err := puzzles.ParseCode(code)
	if err != nil {
		return example{}, err
	}
	made, err := generate.Generate(context.Background(), recipe)
	if err != nil {
		return example{}, err
	}
	steps := logic.Solve(made.Givens, recipe.Ladder).Steps
	i := slices.IndexFunc(steps, func(s logic.Step) bool {
		return s.Technique == topic ||
			topic == diagonalTopic && len(s.Houses) > 0 && s.Houses[0].Kind == logic.Diagonal
	})
	if i < 0 {
		return example{}, fmt.Errorf("%s does not use %s", code, topic)
	}
	return example{topic: topic, code: code, givens: made.Givens, steps: steps[:i+1]}, nil
}

func (e example) lesson(ladder puzzles.Ladder, language i18n.Catalogue) lesson {
	level := ladder.LevelOf(e.topic)
	if !slices.Contains(ladder.Levels(), level) {
		level = ""
	}
	last := len(e.steps) - 1
	return lesson{
		Topic:    e.topic,
		Variant:  e.givens.Variant(),
		Level:    level,
		Picture:  board.NewPicture(e.givens),
		Code:     e.code,
		Givens:   e.givens.String(),
		Position: board.Positions(e.givens, e.steps[:last])[last],
		Step:     wire.NewSteps(e.givens, e.steps[last:], language).Steps[0],
	}
}
