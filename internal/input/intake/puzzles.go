// Package intake reads what editors bring in, for the commands and the desk alike.
package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// maxFaults is how many damaged puzzles of one input are named.
const maxFaults = 20

// Puzzles reads up to limit puzzles. Its error names each one that is damaged, or stands with a wrong solution.
func Puzzles(ctx context.Context, input io.Reader, limit int) ([]format.Entry, error) {
	return read(input, limit, func(entry format.Entry, err error) (format.Entry, error) {
		if err != nil {
			return entry, err
		}
		return entry, checkSolution(ctx, entry)
	})
}

// checkSolution refuses a puzzle whose only solution is not the one that its file states.
// A puzzle with none or several is left to the verifier, which explains that.
func checkSolution(ctx context.Context, entry format.Entry) error {
	if entry.Solution.Shape() == 0 {
		return nil
	}
	found, err := verify.CountSolutions(ctx, entry.Grid.String(), entry.Grid.RulesText())
	if err == nil && found.Count == 1 {
		var actual puzzles.Grid
		actual, err = puzzles.ParseGrid(found.First)
		if err == nil {
			err = entry.CheckSolution(actual)
		}
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", entry.Line, err)
	}
	return nil
}

func read[T any](input io.Reader, limit int, take func(format.Entry, error) (T, error)) ([]T, error) {
	var items []T
	var faults []error
	for entry, err := range format.Read(input) {
		item, err := take(entry, err)
		switch {
		case len(faults) == maxFaults:
			return items, errors.Join(append(faults, errors.New("the rest was not read"))...)
		case err != nil:
			faults = append(faults, err)
		case len(items) == limit:
			return nil, fmt.Errorf("there are over %d puzzles: split them up", limit)
		default:
			items = append(items, item)
		}
	}
	return items, errors.Join(faults...)
}

// Submissions prepares puzzles for a slot. A title or an author, if given, replaces the file's.
// file, if given, is named in errors.
func Submissions(entries []format.Entry, file, title, author string) []pipeline.Submission {
	submissions := make([]pipeline.Submission, len(entries))
	for i, entry := range entries {
		submissions[i] = pipeline.Submission{
			Givens: entry.Grid.String(), Title: cmp.Or(title, entry.Title), Author: cmp.Or(author, entry.Author),
			Source: strings.TrimSpace(fmt.Sprint(file, " line ", entry.Line)), Date: entry.Date,
			Rules: store.Rules(entry.Grid.RulesText()),
		}
	}
	return submissions
}

// ReadDates settles the dates that have two readings by how: day-first, month-first or "", which leaves them to
// be refused. With ignore, it drops every date.
func ReadDates(submissions []pipeline.Submission, how string) ([]pipeline.Submission, error) {
	order, known := dates.ParseOrder(how)
	if !known && how != "ignore" {
		return nil, fmt.Errorf("the dates cannot be read as %.20q: want day-first, month-first or ignore", how)
	}
	submissions = slices.Clone(submissions)
	for i := range submissions {
		date, err := dates.Parse(submissions[i].Date, order)
		switch {
		case how == "ignore":
			submissions[i].Date = ""
		case err == nil:
			submissions[i].Date = date.Format(time.DateOnly)
		}
	}
	return submissions, nil
}
