package cache

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/store"
)

// DefaultLimit is the length of a page that asks for none, and of the feed.
const DefaultLimit = 20

// Selection says which days a page is of. Limit is at least 1.
type Selection struct {
	store.Bounds
	Limit int
	// Plain leaves out all but standard 9×9 and 6×6 puzzles.
	Plain bool
}

// reachesPast reports whether the day after one could belong to the selection.
func (s Selection) reachesPast(day store.Day) bool {
	byNumber := s.Below == nil || day.Number+1 < *s.Below
	byDate := s.To.IsZero() || day.Date.Before(s.To)
	return byNumber && byDate
}

// Page is a run of released days, newest first.
type Page struct {
	Days []public.Day
	// NextBefore is the number that the next page is below, or nil on the last.
	NextBefore *int
	MaxAge     time.Duration
	// UID and UIDSince are those of store.Outlook.
	UID      string
	UIDSince time.Time
}

// Page returns the latest released days of a selection. Of a closed issue it gives only the names: see For.
func (d *Days) Page(s Selection) (Page, error) { return View{Days: d}.Page(s) }

// lookUpPage is Page with every issue open.
func (d *Days) lookUpPage(s Selection) (Page, error) {
	isFirst := s.Bounds == store.Bounds{}
	key, _ := json.Marshal(s.Bounds) // numbers and dates always encode
	page, at, err := ask(d, question[Page]{
		key: fmt.Sprint("page ", string(key), s.Limit), forget: !isFirst || s.Limit > DefaultLimit,
		load: func(ctx context.Context, at clock) (Page, error) {
			days, err := d.reader.Within(ctx, s.Bounds, s.Limit+1)
			page := Page{UID: at.UID, UIDSince: at.UIDSince}
			if len(days) > s.Limit {
				days = days[:s.Limit]
				page.NextBefore = &days[s.Limit-1].Number
			}
			for i, day := range days {
				found, err := d.remember(day, at)
				if err != nil {
					return Page{}, err
				}
				page.Days = append(page.Days, found.Day)
				if i == 0 && isFirst {
					d.answers.Add(d.prefix+"latest", answer{found, at})
				}
			}
			return page, err
		},
	})
	var grows time.Time
	if len(page.Days) == 0 {
		grows = at.Now
	} else if newest := page.Days[0].Stored(); s.reachesPast(newest) {
		grows = newest.NextReleaseAt
	}
	page.MaxAge = at.maxAge(grows, page.Days...)
	if s.Plain {
		page.Days = slices.Clone(page.Days)
		for i, day := range page.Days {
			page.Days[i] = day.Only(isPlain)
		}
	}
	return page, err
}
