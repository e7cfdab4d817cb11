package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/find"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles/format"
)

// Copies reads the cells of up to limit readers' copies, which may have a few too few or too many.
func Copies(input io.Reader, limit int) ([]pipeline.Submission, error) {
	return read(input, limit, func(entry format.Entry, err error) (pipeline.Submission, error) {
		if damaged, ok := errors.AsType[*format.PuzzleError](err); ok && damaged.Cells != "" {
			return pipeline.Submission{Givens: damaged.Cells}, nil
		}
		return Submissions([]format.Entry{entry}, "", "", "")[0], err
	})
}

// Summary says how a copy differs from the puzzle, with its slips apart from what the reader has rightly filled in.
func Summary(m find.Match) string {
	var parts []string
	if m.Dropped != 0 {
		fault := "lacks " + text.Plural(m.Dropped, "cell")
		if m.Dropped < 0 {
			fault = "has " + text.Plural(-m.Dropped, "cell") + " too many"
		}
		near := m.Copy.Shape().CellName(min(m.DroppedAt, len(m.Givens)-1))
		parts = append(parts, fmt.Sprintf("%s near %s, so that the rest was shifted", fault, near))
	}
	slips := len(m.Slips())
	if slips > 0 {
		parts = append(parts, "differs in "+text.Plural(slips, "cell"))
	}
	if len(m.Added) > 0 && !m.Doubtful() {
		parts = append(parts, "has "+strings.Join(m.Added, " and ")+", which the puzzle does not")
	}
	if len(m.Lacking) > 0 && !m.Doubtful() {
		parts = append(parts, "lacks "+strings.Join(m.Lacking, " and "))
	}
	if right := len(m.Differences) - slips; right > 0 {
		parts = append(parts, fmt.Sprintf("has %s rightly filled in", text.Plural(right, "cell")))
	}
	if m.Doubtful() && len(m.Added) > 0 {
		parts = append(parts, "has other rules")
	}
	return "the copy " + cmp.Or(strings.Join(parts, ", and "), "is exact")
}
