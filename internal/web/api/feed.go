package api

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/feed"
	"github.com/gridpress/gridpress/internal/wire"
)

// sendFeed never builds a link from the request's Host, which a client could plant in a shared cache.
func sendFeed(from source, w http.ResponseWriter, r *http.Request) error {
	page, err := from.Page(cache.Selection{Limit: cache.DefaultLimit})
	if err != nil {
		return err
	}
	atom := feed.Feed{
		ID:       "urn:uuid:" + page.UID,
		Title:    from.FeedTitle,
		Language: from.FeedLanguage,
		Self:     from.BaseURL + from.path() + "/feed.atom",
	}
	switch {
	case from.BaseURL != "":
		atom.ID = from.BaseURL + from.path()
	case page.UID == "" || !page.UIDSince.IsZero(): // an id that was given out stays
		atom.ID = "urn:gridpress:feed"
	}
	for _, day := range page.Days {
		entry := from.entry(day)
		if day.Stored().ReleaseAt.After(page.UIDSince) {
			entry.UID = page.UID
		}
		atom.Entries = append(atom.Entries, entry)
	}
	body, err := atom.Encode()
	if err == nil {
		web.NewDocument(feed.ContentType, body).Send(w, r, page.MaxAge)
	}
	return err
}

// path is what the series' routes have after /api/v1, and before the rest.
func (s source) path() string {
	if s.plain {
		return ""
	}
	return "/series/" + s.Name
}

func (s source) entry(day public.Day) feed.Entry {
	number := day.Stored().Number
	wholeDay := fmt.Sprintf("%s/api/v1/series/%s/days/%d", s.BaseURL, s.Name, number)
	entry := feed.Entry{
		Day: day.JSON(), Updated: day.Stored().UpdatedAt, JSON: wholeDay,
		// The revision gets a correction past a feed reader's own copy.
		Picture: func(p wire.DayPuzzle) string {
			return fmt.Sprintf("%s/%s/picture.png?revision=%d", wholeDay, url.PathEscape(p.Slot), p.Revision)
		},
	}
	if s.plain { // whose clients may know no rules but the standard ones
		entry.JSON = fmt.Sprintf("%s/api/v1/days/%d", s.BaseURL, number)
	}
	if s.Pages != nil {
		entry.Page = fmt.Sprintf("%s%s/days/%d", s.BaseURL, s.path(), number)
	}
	return entry
}
