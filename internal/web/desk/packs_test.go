package desk_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f *fixture) makePack() {
	easy := pipeline.Section{Slot: pipeline.Slot{Name: "easy", Recipe: puzzles.Recipe{Level: puzzles.Easy}}, Count: 30}
	pack := pipeline.Pack{Name: "starter", Title: "First <steps>", Sections: []pipeline.Section{easy}}
	_, err := f.pipeline.MakePack(f.Context(), pack, pipeline.PackOptions{})
	require.NoError(f, err)
}

func TestTheDeskShowsAndSendsPacks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.editor("Ann")
	assert.Contains(t, ann.get("/packs").body, "There are no packs")
	f.makePack()

	assert.Contains(t, ann.get("/packs").body, "First &lt;steps&gt;")
	assert.Contains(t, ann.get("/packs/starter").body, "<polyline")
	assert.Equal(t, 6, strings.Count(ann.get("/packs/starter/easy?from=25").body, `<svg class="grid`))
	for _, path := range []string{"/packs/other", "/packs/starter/hard", "/packs/starter/easy?from=31"} {
		assert.Equal(t, http.StatusNotFound, ann.get(path).status, path)
	}
	assert.Equal(t, http.StatusUnauthorized, f.stranger().get("/packs/starter/easy").status)

	assert.True(t, strings.HasPrefix(ann.post("/packs/starter", "paper", "A5").body, "%PDF"))
	refused := ann.post("/packs/starter", "paper", "A99", "book-title", "Kept")
	assert.Contains(t, refused.body, `value="Kept"`)

	zipped := ann.post("/packs/starter", "format", "json", "walkthroughs", "on").body
	archive, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))
	require.NoError(t, err)
	section, err := fs.ReadFile(archive, "easy.jsonl")
	require.NoError(t, err)
	var first wire.PackPuzzle
	require.NoError(t, json.NewDecoder(bytes.NewReader(section)).Decode(&first))
	assert.NotEmpty(t, first.Walkthrough)
	assert.Contains(t, ann.post("/find", "text", first.Givens).body, "/packs/starter/easy?from=1")
}
