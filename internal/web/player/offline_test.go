package player_test

import (
	"strings"
	"testing"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryPuzzleOfTheLastDaySeenHasHintsOffline(t *testing.T) {
	r := newReader(t,
		"slots: [{name: mini, size: 6, level: gentle}, {name: cages, variant: killer, size: 6, level: easy}]")
	r.AllowErrors("net::ERR_")
	r.visit("/")
	r.Wait(
		`navigator.serviceWorker.controller && Object.keys(localStorage).some((key) => key.endsWith(":walkthroughs:latest"))`,
	)
	stages := func() (texts []string) {
		for r.Click("#hint"); r.Text("#hint-text") != ""; r.Click("#hint-next") {
			texts = append(texts, r.Text("#hint-text"))
			if strings.HasPrefix(r.Text("#hint-next"), "Place") {
				break
			}
		}
		r.Click("#hint-close")
		return texts
	}
	r.visit("/days/2/cages")
	online := stages()
	r.visit("/days/1/mini") // a look into the archive
	r.Wait(`Object.keys(localStorage).some((key) => key.endsWith(":answer:day:1"))`)

	r.cutOff("/")
	r.visit("/days/2/cages")
	assert.Equal(t, online, stages(), "there is one hint screen")

	r.visit("/days/2/mini")
	mini := r.puzzle(2, "mini")
	empty := strings.Index(mini.Givens, ".")
	r.Click(cell(empty))
	r.Press(string('1' + (mini.Solution[empty]-'0')%6))
	r.Click("#hint")
	assert.Contains(t, r.Text("#hint-text"), "is wrong")

	r.visit("/learn")
	assert.Greater(t, r.Count(".spread"), 30, "though it was never opened")
	r.visit("/archive")
	assert.Contains(t, r.Text("#kept"), "cannot be reached")
	assert.Equal(t, 2, r.Count(".archive li"))
}

func TestAPuzzleBeyondEveryTechniqueStillHasHints(t *testing.T) {
	r := newReader(t, "slots: [{name: big, level: easy}]")
	r.AllowErrors("status of 422")
	inkala := pipeline.Submission{
		Givens: "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
	}
	edit := pipeline.Edit{Editor: "the editor", Correct: "too easy", AnyLevel: true}
	_, err := r.series.Replace(t.Context(), today, "big", []pipeline.Submission{inkala}, edit)
	require.NoError(t, err)
	r.visit("/")
	for _, button := range []string{"#hint", "#hint-next", "#hint-next"} {
		r.Click(button)
	}
	assert.Equal(t, "No technique that we know leads on from here. R8C7 is 9.", r.Text("#hint-text"))
}
