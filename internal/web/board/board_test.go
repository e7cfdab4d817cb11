package board_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
)

func evil(t *testing.T) (generate.Result, []logic.Step) {
	puzzle, err := generate.Generate(t.Context(), puzzles.Recipe{Seed: 1, Ladder: puzzles.Tiers, Level: "evil"})
	require.NoError(t, err)
	return puzzle, logic.Solve(puzzle.Givens, puzzles.Tiers).Steps
}

func TestPositionsFollowTheSteps(t *testing.T) {
	puzzle, steps := evil(t)
	positions := board.Positions(puzzle.Givens, steps)
	require.Len(t, positions, len(steps)+1)
	assert.Equal(t, puzzle.Givens.String(), positions[0].Entries)
	assert.Equal(t, puzzle.Solution.String(), positions[len(steps)].Entries)
	for i, step := range steps {
		for _, c := range append(step.Eliminations, step.Placements...) {
			assert.NotZero(t, positions[i].Marks[c.Cell]&(1<<c.Digit), "before step %d", i)
			assert.Zero(t, positions[i+1].Marks[c.Cell]&(1<<c.Digit), "after step %d", i)
		}
	}
}

const testPage = `<!doctype html><html lang="en"><title>Board</title><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><link rel="stylesheet" href="/board.css"><main><h1>Board</h1><div id="root"></div></main>
<script type="module">
import { Board, plainPicture } from "/board.js";
window.show = (size, view, picture) => {
  const board = new Board(root, {
    picture: picture ?? plainPicture({ size, box_rows: size / 3, box_cols: 3 }), label: "Puzzle", cellLabel: (c) => "r" + c.row + "c" + c.col + " " + (c.digit || c.supposed),
    onSelect: (selected) => board.draw({ ...view, selected }),
  });
  board.draw(view);
};
</script>`

func TestBoardInABrowser(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(board.Files()))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, testPage) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	page := browsertest.New(t)
	page.Resize(320, 480)
	page.Open(server.URL)

	for _, size := range []int{9, 6} {
		page.Run(fmt.Sprintf(`show(%d, {givens: "123", marks: [0, 0, 0, 126]})`, size))
		assert.Equal(t, size*size, page.Count("[role=row] > [role=gridcell]"))
		assert.Less(t, browsertest.Eval[float64](page, `Math.max(...[...document.querySelectorAll("[role=gridcell]")]
			.map((c) => c.getBoundingClientRect()).map((r) => Math.abs(r.width - r.height)))`), 0.1, "cells are square")
	}
	page.Click(`[data-cell="0"]`)
	page.Press(kb.ArrowDown + kb.ArrowLeft)
	assert.Equal(t, 1, page.Count(`[aria-selected=true][aria-label^=r2c6][tabindex="0"]:focus`))

	puzzle, steps := evil(t)
	positions, seen := board.Positions(puzzle.Givens, steps), map[string]bool{}
	page.Resize(520, 620)
	for i, step := range wire.NewSteps(puzzle.Givens, steps, words.English()).Steps {
		if seen[string(step.Technique)] {
			continue
		}
		seen[string(step.Technique)] = true
		view, err := json.Marshal(map[string]any{
			"givens":  puzzle.Givens.String(),
			"entries": positions[i].Entries,
			"marks":   positions[i].Marks,
			"step":    step,
		})
		require.NoError(t, err)
		page.Run(fmt.Sprintf("show(9, %s)", view))
		assert.Equal(t, len(step.Cells), page.Count(".pattern"), step.Text)
		assert.Equal(t, len(step.Placements), page.Count(".placed"), step.Text)
		assert.Equal(t, len(step.Chain), page.Count(".supposed"), step.Text)
		if step.Technique != puzzles.Trial {
			assert.Equal(t, len(step.Eliminations), page.Count(".eliminated"), step.Text)
			continue
		}
		assert.Positive(t, page.Count(".contradiction"))
		for _, dark := range []bool{true, false} {
			page.SetDark(dark)
			page.CheckAccessibility()
		}
		page.Screenshot("board-trial")
	}
	assert.True(t, seen["trial"])

	for _, code := range []string{"PZ-1", "KPA-3", "PA6-1"} {
		checkLinks(t, page, code)
	}
}

// checkLinks draws each step that has links, and measures that every arrow ends at its pencil mark.
func checkLinks(t *testing.T, page *browsertest.Page, code string) {
	recipe, err := puzzles.ParseCode(code)
	require.NoError(t, err)
	puzzle, err := generate.Generate(t.Context(), recipe)
	require.NoError(t, err)
	steps, drawn := logic.Solve(puzzle.Givens, recipe.Ladder).Steps, 0
	positions := board.Positions(puzzle.Givens, steps)
	for i, step := range wire.NewSteps(puzzle.Givens, steps, words.English()).Steps {
		if len(step.Links) == 0 {
			continue
		}
		drawn++
		data, err := json.Marshal(
			[]any{
				recipe.Shape.Size(),
				map[string]any{"givens": positions[i].Entries, "marks": positions[i].Marks, "step": step},
				board.NewPicture(puzzle.Givens),
			},
		)
		require.NoError(t, err)
		page.Run(fmt.Sprintf("show(...%s)", data))
		require.Equal(t, len(step.Links), page.Count(".board-link"), step.Text)
		assert.InDelta(
			t,
			0.2,
			browsertest.Eval[float64](page, fmt.Sprintf(`(([size, {step}]) => Math.max(...step.links.map(({to}, i) => {
			const cell = document.querySelectorAll(".board-cell")[(to.row - 1) * size + to.col - 1];
			const mark = cell.querySelector('.board-marks [data-small="' + to.digit + '"]').getBoundingClientRect();
			const line = document.querySelectorAll(".link-line")[i];
			const end = line.getPointAtLength(line.getTotalLength()).matrixTransform(line.getScreenCTM());
			return Math.hypot(end.x - mark.x - mark.width / 2, end.y - mark.y - mark.height / 2) / cell.offsetWidth;
		})))(%s)`, data)),
			0.03,
			step.Text,
		)
	}
	require.Positive(t, drawn, code)
}
