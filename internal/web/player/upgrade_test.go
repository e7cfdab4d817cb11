package player_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// The file is a browser's localStorage after that release's player solved one mini of day 1, and began the other.
func TestGamesThatAReleaseSavedOpenWhole(t *testing.T) {
	saved, err := os.ReadFile("testdata/storage-abb363e.json")
	require.NoError(t, err)
	r := newReader(t, "")
	for slot, givens := range map[string]string{"mini-gentle": "..1.355.62.4..3.4..1.5..3.54.112.3..", "mini-easy": "21....5.3.....53....21.....5.4....13"} {
		_, err := r.series.Replace(t.Context(), calendar.Span{From: 1, To: 1}, slot,
			[]pipeline.Submission{{Givens: givens}}, pipeline.Edit{Editor: "the editor", Correct: "as it was"})
		require.NoError(t, err)
	}
	r.visit("/archive")
	r.Run(`window.saved = ` + string(saved))
	r.Run(`for (const [key, text] of Object.entries(saved)) localStorage[key.replace(":/:", ":/sudoku/:")] = text`)
	r.onEachPage(`performance.now = () => 0`) // or a begun game's clock would run on

	r.visit("/record")
	r.Wait(`document.querySelector("table")`)
	assert.Regexp(t, `Mini Gentle\s+1\s+0:02`, r.Text("table"))
	assert.Contains(t, r.Text("main"), "Longest streak\n1")

	r.visit("/days/1/mini-easy")
	assert.Equal(t, "21643.5.3.....53....21.....5.4....13", r.grid("main"))
	assert.Contains(t, r.label(5), "notes 2 5 6")
	assert.Equal(t, "0:02", r.Text("#time"))
	assert.Equal(t, 1, r.Count(".tabs .solved"))
	r.Click("#undo")
	assert.NotContains(t, r.label(5), "2 5 6")
}
