// Package feed writes the Atom feed of a series, for the API and for a static site.
package feed

import (
	"encoding/xml"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
)

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Language string      `xml:"xml:lang,attr,omitempty"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Updated  time.Time   `xml:"updated"`
	Author   string      `xml:"author>name"`
	Link     atomLink    `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Published  time.Time      `xml:"published"`
	Updated    time.Time      `xml:"updated"`
	Links      []atomLink     `xml:"link"`
	Categories []atomCategory `xml:"category"`
	Content    atomText       `xml:"content"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
	Href string `xml:"href,attr"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

type atomText struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

// ContentType is that of an encoded feed.
const ContentType = "application/atom+xml; charset=utf-8"

// Feed is a series' latest days. It shows their grids, and never their answers.
type Feed struct {
	ID, Title string
	// Self is the feed's own address.
	Self    string
	Entries []Entry
	// Language words the entries. The zero value is English.
	Language words.Catalogue
}

// Entry is a day, and where it is found.
type Entry struct {
	Day     wire.Day
	Updated time.Time
	// UID, if set, keeps the entry's id apart from that of another publisher's day.
	UID string
	// Page may be empty.
	Page, JSON string
	Picture    func(wire.DayPuzzle) string
}

// Encode returns the feed as XML.
func (f Feed) Encode() ([]byte, error) {
	if f.Language.Text == nil {
		f.Language = words.English()
	}
	atom := atomFeed{
		ID: f.ID, Title: f.Title, Author: f.Title, Updated: time.Unix(0, 0).UTC(),
		Link: atomLink{Rel: "self", Type: "application/atom+xml", Href: f.Self},
	}
	if f.Language.Tag != "en" { // an English feed stays byte for byte as it was released
		atom.Language = f.Language.Tag
	}
	for _, entry := range f.Entries {
		atom.Entries = append(atom.Entries, entry.atom(f.Title, f.Language))
		if entry.Updated.After(atom.Updated) {
			atom.Updated = entry.Updated
		}
	}
	body, err := xml.Marshal(atom)
	return append([]byte(xml.Header), body...), err
}

func (e Entry) atom(feedTitle string, language words.Catalogue) atomEntry {
	entry := atomEntry{
		ID:        fmt.Sprintf("urn:gridpress:day:%d:%s", e.Day.Number, e.Day.Date),
		Title:     e.title(feedTitle, language),
		Published: e.Day.ReleaseAt,
		Updated:   e.Updated,
		Content:   atomText{Type: "html", Text: e.content(language)},
	}
	if e.Day.Closed {
		entry.Categories = []atomCategory{{Term: "closed"}}
	}
	if e.UID != "" {
		entry.ID += ":" + e.UID
	}
	if e.Page != "" { // first, as many feed readers follow the first link whatever its type
		entry.Links = append(entry.Links, atomLink{Rel: "alternate", Type: "text/html", Href: e.Page})
	}
	entry.Links = append(entry.Links, atomLink{Rel: "alternate", Type: "application/json", Href: e.JSON})
	return entry
}

// title has the date as the language writes it. English has YYYY-MM-DD, which suits both its orders of day and month.
func (e Entry) title(feedTitle string, language words.Catalogue) string {
	written := e.Day.Date
	date, err := time.Parse(time.DateOnly, written)
	if err == nil && language.Tag != "en" && !language.Untranslated["print.date"] {
		written = language.Date("print.date", date)
	}
	issue := language.Commas([]string{language.Say("day.number", "number", e.Day.Number), written})
	return language.Say("share.title", "site", feedTitle, "puzzle", issue)
}

// content has each grid as a picture and, for readers that load none, as text.
func (e Entry) content(language words.Catalogue) string {
	var content strings.Builder
	for _, puzzle := range e.Day.Puzzles {
		heading := language.Label(puzzle.Label)
		if puzzle.Title != "" {
			heading = language.Say("day.titled", "label", heading, "title", puzzle.Title)
		}
		if puzzle.Author != "" {
			heading = language.Commas([]string{heading, language.Say("print.author", "author", puzzle.Author)})
		}
		if e.Day.Closed {
			fmt.Fprintf(&content, "<h3>%s</h3>", html.EscapeString(heading))
			continue
		}
		fmt.Fprintf(&content, `<h3>%[1]s</h3><p><img src="%[2]s" alt="%[1]s"></p><pre>%[3]s</pre>`,
			html.EscapeString(heading), html.EscapeString(e.Picture(puzzle)), html.EscapeString(drawn(puzzle.Puzzle)))
		if puzzle.Variant != puzzles.VariantStandard {
			fmt.Fprintf(&content, "<p>%s</p>", html.EscapeString(rules(puzzle.Variant, language)))
		}
	}
	return content.String()
}

func rules(variant puzzles.Variant, language words.Catalogue) string {
	var sentences []string
	for _, kind := range variant.Kinds() {
		sentences = append(sentences, language.Say("rule."+string(kind)))
	}
	return language.Sentences(sentences...)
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
