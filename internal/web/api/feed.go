package api

import (
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
)

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Link    atomLink    `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID        string     `xml:"id"`
	Title     string     `xml:"title"`
	Published time.Time  `xml:"published"`
	Updated   time.Time  `xml:"updated"`
	Links     []atomLink `xml:"link"`
	Content   atomText   `xml:"content"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
	Href string `xml:"href,attr"`
}

type atomText struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

// feed never builds a link from the request's Host, which a client could plant in a shared cache.
func feed(from source, w http.ResponseWriter, r *http.Request) error {
	page, err := from.Page(cache.Selection{Limit: cache.DefaultLimit, Plain: from.plain})
	if err != nil {
		return err
	}
	id := "urn:uuid:" + page.UID
	switch {
	case from.BaseURL != "":
		id = from.BaseURL + from.path()
	case page.UID == "" || !page.UIDSince.IsZero(): // an id that was given out stays
		id = "urn:gridpress:feed"
	}
	feed := atomFeed{
		ID: id, Title: from.FeedTitle, Author: from.FeedTitle, Updated: time.Unix(0, 0).UTC(),
		Link: atomLink{Rel: "self", Type: "application/atom+xml", Href: from.BaseURL + from.path() + "/feed.atom"},
	}
	for _, day := range page.Days {
		entry := from.entry(day.JSON())
		entry.Updated = day.Stored().UpdatedAt
		if day.Stored().ReleaseAt.After(page.UIDSince) {
			entry.ID += ":" + page.UID
		}
		feed.Entries = append(feed.Entries, entry)
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	body, err := xml.Marshal(feed)
	if err == nil {
		web.NewDocument(
			"application/atom+xml; charset=utf-8",
			append([]byte(xml.Header), body...),
		).Send(w, r, page.MaxAge)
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

// entry draws a day's grids, and never its answers.
func (s source) entry(day wire.Day) atomEntry {
	var content strings.Builder
	for _, puzzle := range day.Puzzles {
		heading := puzzle.Label
		if puzzle.Title != "" {
			heading += ": " + puzzle.Title
		}
		if puzzle.Author != "" {
			heading += ", by " + puzzle.Author
		}
		fmt.Fprintf(&content, "<h3>%s</h3><pre>", html.EscapeString(heading))
		content.WriteString(html.EscapeString(drawn(puzzle.Puzzle)) + "</pre>")
		if puzzle.Variant != puzzles.VariantStandard {
			fmt.Fprintf(&content, "<p>%s</p>", puzzle.Variant.Sentence())
		}
	}
	var links []atomLink
	if s.Pages != nil { // first, as many feed readers follow the first link whatever its type
		links = append(
			links,
			atomLink{
				Rel:  "alternate",
				Type: "text/html",
				Href: fmt.Sprintf("%s%s/days/%d", s.BaseURL, s.path(), day.Number),
			},
		)
	}
	return atomEntry{
		ID:        fmt.Sprintf("urn:gridpress:day:%d:%s", day.Number, day.Date),
		Title:     fmt.Sprintf("%s No. %d, %s", s.FeedTitle, day.Number, day.Date),
		Published: day.ReleaseAt,
		Links: append(
			links,
			atomLink{
				Rel:  "alternate",
				Type: "application/json",
				Href: fmt.Sprintf("%s/api/v1%s/days/%d", s.BaseURL, s.path(), day.Number),
			},
		),
		Content: atomText{Type: "html", Text: content.String()},
	}
}

func drawn(puzzle wire.Puzzle) string {
	grid, _ := puzzles.ParseGrid(puzzle.Givens) // a damaged row has no shape, and so no rules
	if ruled, err := grid.WithRules(puzzle.Rules); err == nil && ruled.RulesText() != "" {
		return strings.Join(picture.Text(ruled), "\n")
	}
	var rows strings.Builder
	for row := range slices.Chunk(strings.Split(puzzle.Givens, ""), puzzle.Size) {
		rows.WriteString(strings.Join(row, " ") + "\n")
	}
	return rows.String()
}
