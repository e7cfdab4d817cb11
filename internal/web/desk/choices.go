package desk

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const (
	candidatesShown = 4
	swapDaysShown   = 28
)

// choicesView sets a slot's present puzzle beside others that could take its place.
type choicesView struct {
	Day     dayView
	Present slotView
	Choices []choice
	// From is the first date on offer for a swap.
	From calendar.Date
}

type choice struct {
	SlotView slotView
	// Day is where the puzzle now stands, for a swap.
	Day dayView
}

func (v *visit) candidatesPage() error {
	day, present, err := v.pathSlot()
	if err != nil {
		return err
	}
	place, seeds := store.Place{Day: day.Number, Slot: present.Slot}, v.r.Form["seed"]
	if len(seeds) == 0 { // the candidates get an address, so that Back finds the same ones
		candidates, err := v.pipeline.Candidates(v.ctx, place, candidatesShown)
		if err != nil {
			return v.refuse(err)
		}
		for _, puzzle := range candidates {
			seeds = append(seeds, fmt.Sprint(puzzle.Recipe.Seed))
		}
		return v.redirect(v.r.URL.EscapedPath() + "?" + url.Values{"seed": seeds}.Encode())
	}
	page := choicesView{Day: day, Present: present}
	for _, text := range seeds[:min(len(seeds), candidatesShown)] {
		seed, _ := strconv.ParseUint(text, 10, 64) // 0 is refused below
		puzzle, err := v.pipeline.Candidate(v.ctx, place, seed)
		if err != nil {
			return v.refuse(err)
		}
		page.Choices = append(
			page.Choices,
			choice{SlotView: slotView{Puzzle: puzzle, slot: present.slot, effortCheck: present.against(puzzle.Effort)}},
		)
	}
	return v.render(http.StatusOK, "reroll", "Reroll "+present.Label, page)
}

func (v *visit) swapPage() error {
	day, present, err := v.pathSlot()
	if err != nil {
		return err
	}
	from, err := v.number(v.field("from"), max(v.today+1, day.Number-swapDaysShown/2))
	if err != nil {
		return err
	}
	others, err := v.readDays(calendar.Span{From: from, To: from + swapDaysShown - 1})
	if err != nil {
		return err
	}
	page := choicesView{Day: day, Present: present, From: v.calendar.Date(from)}
	for _, other := range others {
		if c, ok := other.slotView(present.Slot); ok && !c.Lost && other.Number != day.Number {
			page.Choices = append(page.Choices, choice{SlotView: c, Day: other})
		}
	}
	return v.render(http.StatusOK, "swap", "Swap "+present.Label, page)
}
