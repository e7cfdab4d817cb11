package api

import (
	"math"
	"net/http"
	"net/url"
	"time"

	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

const mostLimit = 100

func (s *server) listSeries(w http.ResponseWriter, r *http.Request) error {
	launched, err := s.days.Launched()
	if err != nil && len(launched) == 0 {
		return err
	}
	series := []wire.Series{}
	for _, days := range launched {
		series = append(series, wire.Series{Name: days.Name, Title: s.Series[days.Name].Title})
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
	answer := wire.Page{Days: []wire.Day{}, NextBefore: page.NextBefore}
	for _, day := range page.Days {
		answer.Days = append(answer.Days, day.JSON())
	}
	json, err := web.NewJSON(answer)
	if err == nil {
		json.Send(w, r, page.MaxAge)
	}
	return err
}

func parseSelection(query url.Values) (s cache.Selection, err error) {
	s.Limit = cache.DefaultLimit
	below := math.MaxInt32
	for _, end := range []struct {
		key    string
		date   *time.Time
		number func(int)
	}{{"from", &s.From, func(n int) { s.Least = n }}, {"to", &s.To, func(n int) { below, s.Below = n+1, &below }}} {
		text := query.Get(end.key)
		if !query.Has(end.key) {
			continue
		}
		s.Limit = mostLimit
		if date, err := calendar.ParseDate(text); err == nil && date.Time().Year() > 1 {
			*end.date = date.Time()
		} else if number, ok := cache.ParseNumber(text); ok {
			end.number(number)
		} else {
			return s, cache.Mistake("%s is %.40q: want a day's number, or YYYY-MM-DD", end.key, text)
		}
	}
	if s.Least >= below && s.Below != nil || !s.To.IsZero() && s.To.Before(s.From) {
		return s, cache.Mistake("from comes after to: put the earlier day first")
	}
	if query.Has("before") {
		before, ok := cache.ParseNumber(query.Get("before"))
		if !ok {
			return s, cache.Mistake("before is %.40q: want a day's number", query.Get("before"))
		}
		s.Below = new(min(before, below))
	}
	if query.Has("limit") {
		limit, _ := cache.ParseNumber(query.Get("limit"))
		if s.Limit = min(limit, mostLimit); limit < 1 {
			return s, cache.Mistake("limit is %.40q: want 1 to %d", query.Get("limit"), mostLimit)
		}
	}
	return s, nil
}
