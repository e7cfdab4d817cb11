package desk

import (
	"cmp"
	"errors"
	"io"
	"net/http"

	"github.com/gridpress/gridpress/internal/find"
	"github.com/gridpress/gridpress/internal/input/intake"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// maxCopies bounds one search, as each copy is compared with every stored puzzle.
const maxCopies = 20

type findView struct {
	refusal
	Text    string
	Matches []matchView
}

type matchView struct {
	find.Match
	// Root begins the paths of its series, and Title names that if there are several.
	Root, Title   string
	Drawn, Stored *gridView
}

func (v *visit) findPage() error { return v.render(http.StatusOK, "find", "Find a puzzle", findView{}) }

func (v *visit) find() error {
	page := findView{refusal: refusal{status: http.StatusOK}, Text: v.r.Form.Get("text")}
	copies, problem := readSource(v,
		func(input io.Reader) ([]pipeline.Submission, error) { return intake.Copies(input, maxCopies) })
	for _, copied := range copies {
		match, err := find.Nearest(v.ctx, v.store, copied, v.mayFind)
		if errors.Is(err, store.ErrNotFound) {
			problem = errors.Join(problem, err)
			continue
		} else if err != nil {
			return err
		}
		var slips []int
		for _, d := range match.Slips() {
			slips = append(slips, (d.Row-1)*match.Copy.Shape().Size()+d.Col-1)
		}
		view := matchView{
			Match:  match,
			Drawn:  newGrid(match.Copy.String(), cmp.Or(copied.Rules, match.Rules), slips...),
			Stored: newGrid(match.Givens, match.Rules, slips...),
		}
		for _, s := range v.seriesDesks {
			if s.config.Name == match.Series && s.root != "" {
				view.Root, view.Title = s.root, s.config.Heading()
			}
		}
		page.Matches = append(page.Matches, view)
	}
	if problem != nil {
		page.refusal = explain(problem)
	}
	return v.render(page.status, "find", "Find a puzzle", page)
}

// Summary says in a sentence how the copy differs.
func (m matchView) Summary() string { return intake.Summary(m.Match) }
