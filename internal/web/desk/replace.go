package desk

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/gridpress/gridpress/internal/input/intake"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

// replaceView is the form that takes a paste or an upload.
type replaceView struct {
	refusal
	Form  url.Values
	From  calendar.Date
	Slots []store.Slot
}

// proofView shows what a replacement would do, before it is done.
type proofView struct {
	replaceView
	// Puzzles is the submissions as JSON, so that a file need not be uploaded twice.
	// A paste is read again, as it may have been mended.
	Puzzles string
	// Proved names the puzzles, the day and the slot, so that a confirmation of anything else gets another proof.
	Proved string
	Days   dayList
	Rows   []proofRow
	// Unmade are the days that the change would also make. Leap counts the issues that would lie unmade before them.
	Unmade []int
	Leap   int
}

type proofRow struct {
	Day        dayView
	Submission pipeline.Submission
	// Old is nil if the day or its slot is absent, New unless all the puzzles pass.
	Old, New *slotView
}

func (v *visit) replaceForm() (replaceView, error) {
	from, err := v.number(v.field("from"), max(v.today+1, v.calendar.FirstNumber))
	if err != nil {
		return replaceView{}, err
	}
	// A slot may run on some weekdays only, and the chosen day may not be made yet.
	chosen, chosenErr := v.readDays(calendar.Span{From: from, To: from + 6})
	now := max(v.today, v.calendar.FirstNumber)
	current, currentErr := v.readDays(calendar.Span{From: now, To: now + 6})
	form := replaceView{
		refusal: refusal{status: http.StatusOK},
		Form:    v.r.Form,
		From:    v.calendar.Date(from),
		Slots:   append(chosen, current...).slots(),
	}
	for _, slot := range v.config.Plan.Slots {
		if !slices.ContainsFunc(form.Slots, func(known store.Slot) bool { return known.Name == slot.Name }) {
			form.Slots = append(form.Slots, store.Slot{Name: slot.Name, Label: cmp.Or(slot.Label, capital(slot.Name))})
		}
	}
	return form, cmp.Or(chosenErr, currentErr)
}

func (v *visit) replacePage() error {
	form, err := v.replaceForm()
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "replace", "Bring in puzzles", form)
}

// submissions reads the puzzles, with their own credits, from a proof's form or else from the paste or upload.
func (v *visit) submissions() (submissions []pipeline.Submission, err error) {
	if carried := v.field("puzzles"); carried != "" && v.field("text") == "" {
		if json.Unmarshal([]byte(carried), &submissions) != nil || len(submissions) == 0 || len(submissions) > maxDays {
			return nil, inputErrorf("the form has lost its puzzles: bring them in again")
		}
		return submissions, nil
	}
	entries, err := readSource(v,
		func(input io.Reader) ([]format.Entry, error) { return intake.Puzzles(v.ctx, input, maxDays) })
	return intake.Submissions(entries, "", "", ""), err
}

// replace shows a proof and, once that is confirmed, makes the change.
func (v *visit) replace() error {
	form, err := v.replaceForm()
	if err != nil {
		return err
	}
	submissions, err := v.submissions()
	if err != nil {
		form.refusal = explain(err)
		return v.render(form.status, "replace", "Bring in puzzles", form)
	}
	page := proofView{replaceView: form}
	carried, _ := json.Marshal(submissions) // strings always encode
	page.Puzzles = string(carried)
	title, author := v.field("title"), v.field("author")
	proved := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", carried, title, author))
	page.Proved = fmt.Sprintf("%v %s %s %.8x", form.From, v.field("slot"), v.field("dates"), proved)
	for i, own := range submissions {
		submissions[i].Title, submissions[i].Author = cmp.Or(title, own.Title), cmp.Or(author, own.Author)
	}
	submissions, err = intake.ReadDates(submissions, v.field("dates"))
	if err != nil {
		return inputError{err}
	}
	if err := v.checkInSeries(v.calendar.Number(form.From)); err != nil {
		return v.showProof(page, nil, submissions, err)
	}
	span := v.onward(form.From)
	var problem error
	if v.field("step") == "confirm" && v.field("proved") == page.Proved {
		var days []store.Day
		days, problem = v.pipeline.Replace(v.ctx, span, v.field("slot"), submissions, v.edit())
		if problem == nil {
			next := fmt.Sprint(v.root, "/?from=", days[0].Number)
			if len(days) == 1 {
				next = fmt.Sprint(v.root, "/days/", days[0].Number)
			}
			return v.redirect(next, v.consequences(days, "changed")...)
		}
	}
	numbers, err := v.pipeline.Place(v.ctx, span, v.field("slot"), submissions)
	return v.showProof(page, numbers, submissions, cmp.Or(problem, err))
}

// onward is every day from a date on.
func (v *visit) onward(from calendar.Date) calendar.Span {
	return calendar.Span{From: v.calendar.Number(from), To: calendar.MaxNumber}
}

// showProof tries the replacement and rolls it back, unless there is already a problem to show.
// numbers are the days that the submissions go to, or nil if they have none.
func (v *visit) showProof(page proofView, numbers []int, submissions []pipeline.Submission, problem error) error {
	slot := v.field("slot")
	for i, submission := range submissions {
		row := proofRow{Submission: submission}
		if numbers != nil {
			days, err := v.readDays(calendar.Span{From: numbers[i], To: numbers[i]})
			if err != nil {
				return err
			}
			row.Day, page.Days = days[0], append(page.Days, days[0])
			if old, ok := row.Day.slotView(slot); ok {
				row.Old = &old
			} else if !row.Day.Stored {
				page.Unmade = append(page.Unmade, row.Day.Number)
			}
		}
		page.Rows = append(page.Rows, row)
	}
	slices.SortStableFunc(page.Rows, func(a, b proofRow) int { return a.Day.Number - b.Day.Number })
	slices.Sort(page.Unmade)
	if len(page.Unmade) > 0 && len(page.Unmade) == len(numbers) {
		page.Leap = max(0, page.Unmade[0]-v.calendar.Horizon(v.opts.Now(), v.config.Plan.DaysAhead)-1)
	}
	edit := v.edit()
	if problem == nil {
		edit.Seen, edit.SeenReview, edit.DryRun = nil, nil, true // the proof is where the editor sees these days
		var tried []store.Day
		tried, problem = v.pipeline.Replace(v.ctx, v.onward(page.From), slot, submissions, edit)
		for i, day := range tried {
			puzzle, _ := day.Puzzle(slot)
			page.Rows[i].New = &slotView{Puzzle: puzzle}
			if page.Rows[i].Old != nil {
				page.Rows[i].New.effortCheck = page.Rows[i].Old.against(puzzle.Effort)
			}
		}
	}
	if problem != nil {
		page.refusal = v.explain(problem)
	}
	// A field that was once needed stays on the form.
	page.Reason = page.Reason || v.mayCorrect() && slices.ContainsFunc(page.Days, dayView.Sealed)
	page.AnyLevel, page.AllowRepeat = page.AnyLevel || edit.AnyLevel, page.AllowRepeat || edit.AllowRepeat
	page.Dates = page.Dates || v.field("dates") != ""
	return v.render(page.status, "proof", "Check the puzzles", page)
}
