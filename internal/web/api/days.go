package api

import (
	"net/http"
	"net/url"
	"time"

	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

const maxLimit = 100

func (s *server) listSeries(w http.ResponseWriter, r *http.Request) error {
	launched, err := s.days.Launched()
	if err != nil && len(launched) == 0 {
		return err
	}
	series := []wire.SeriesName{}
	for _, days := range launched {
		site := s.Series[days.Name]
		series = append(series, wire.SeriesName{Name: days.Name, Title: site.Title, HasPlayer: site.Pages != nil})
	}
	json, err := web.NewJSON(map[string]any{"series": series})
	if err == nil {
		json.Send(w, r, cache.MaxAge) // whatever launch is due, as its time is a secret
	}
	return err
}

func day(from source, w http.ResponseWriter, r *http.Request) error {
	found, err := from.Find(r.PathValue("day"), r.URL.Query().Get("tz"))
	if err != nil {
		return err
	}
	if from.plain {
		found.Document = found.PlainDocument
	}
	json, err := found.Document()
	if err == nil {
		json.Send(w, r, found.MaxAge)
	}
	return err
}

func list(from source, w http.ResponseWriter, r *http.Request) error {
	selection, err := parseSelection(r.URL.Query())
	if err != nil {
		return err
	}
	selection.Plain = from.plain
	page, err := from.Page(selection)
	if err != nil {
		return err
	}
	answer := wire.Page[any]{Days: []any{}, NextBefore: page.NextBefore}
	for _, day := range page.Days {
		answer.Days = append(answer.Days, day.Listed())
	}
	json, err := web.NewJSON(answer)
	if err == nil {
		json.Send(w, r, page.MaxAge)
	}
	return err
}

// parseSelection reads the parameters from, to, before and limit.
func parseSelection(query url.Values) (cache.Selection, error) {
	s := cache.Selection{Limit: cache.DefaultLimit}
	if query.Has("from") {
		from, err := parseEnd(query, "from")
		if err != nil {
			return s, err
		}
		s.From, s.Least, s.Limit = from.date, from.number, maxLimit
	}
	if query.Has("to") {
		to, err := parseEnd(query, "to")
		if err != nil {
			return s, err
		}
		s.To, s.Limit = to.date, maxLimit
		if to.date.IsZero() {
			s.Below = new(to.number + 1)
		}
	}
	numbersRunBack := s.Below != nil && s.Least >= *s.Below
	datesRunBack := !s.To.IsZero() && s.To.Before(s.From)
	if numbersRunBack || datesRunBack {
		return s, cache.Mistake("from comes after to: put the earlier day first")
	}

	if query.Has("before") {
		before, ok := cache.ParseNumber(query.Get("before"))
		if !ok {
			return s, cache.Mistake("before is %.40q: want a day's number", query.Get("before"))
		}
		if s.Below == nil || before < *s.Below {
			s.Below = &before
		}
	}
	if query.Has("limit") {
		limit, _ := cache.ParseNumber(query.Get("limit"))
		if limit < 1 {
			return s, cache.Mistake("limit is %.40q: want 1 to %d", query.Get("limit"), maxLimit)
		}
		s.Limit = min(limit, maxLimit)
	}
	return s, nil
}

// rangeEnd is a date or, if that is zero, a day's number.
type rangeEnd struct {
	date   time.Time
	number int
}

func parseEnd(query url.Values, key string) (rangeEnd, error) {
	text := query.Get(key)
	if date, err := calendar.ParseDate(text); err == nil && date.Time().Year() > 1 {
		return rangeEnd{date: date.Time()}, nil
	}
	if number, ok := cache.ParseNumber(text); ok {
		return rangeEnd{number: number}, nil
	}
	return rangeEnd{}, cache.Mistake("%s is %.40q: want a day's number, or YYYY-MM-DD", key, text)
}
