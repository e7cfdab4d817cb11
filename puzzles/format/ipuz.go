package format

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/internal/base/dates"
)

var (
	htmlTag   = regexp.MustCompile(`(?i)</?(b|i|s|u|em|strong|big|small|sub|sup)\s*/?>`)
	lineBreak = regexp.MustCompile(`(?i)<br\s*/?>`)
	// ipuzKeys are those of the specification that are read, or that bear on no rule whatever their value.
	ipuzKeys = []string{
		"kind", "boxes", "cageborder", "showoperators", "displaycharset", "styles", "block", "url", "origin",
		"publication", "volatile",
	}
)

// head holds the fields of an object that say what its grids are. Most are those of ipuz, which other JSON shares.
type head struct {
	title, author, date, charset, empty, boxes string
	// kinds are the links that name an ipuz's kinds, and "" for other JSON.
	kinds                 string
	hasGivens, hasVariant bool
}

func (m member) readHead() (h head) {
	for field := range m.members() {
		switch field.key {
		case "title":
			h.title = field.text()
		case "author":
			h.author = field.text()
		case "date":
			h.date = field.text()
		case "charset":
			h.charset = field.text()
		case "empty":
			h.empty = field.text()
		case "boxes":
			h.boxes = strings.ToLower(field.text())
		case "kind":
			h.kinds = kindsIn(field)
		case "givens":
			h.hasGivens = field.Type == gjson.String
		case "variant", "box_rows":
			h.hasVariant = true
		}
	}
	return h
}

func kindsIn(field member) string {
	kinds := []string{field.text()}
	items, _ := field.items(16)
	for _, item := range items {
		kinds = append(kinds, item.text())
	}
	if joined := strings.TrimSpace(strings.Join(kinds, " ")); strings.Contains(joined, "/") {
		return joined
	}
	return ""
}

func (h head) isIPUZ() bool { return h.kinds != "" }

// isOwn reports whether the object is a puzzle as gridpress writes it.
func (h head) isOwn() bool { return h.hasGivens && h.hasVariant }

// onlyPuzzleKey returns the key of the puzzle in a format that has only one, and otherwise "".
func (h head) onlyPuzzleKey() string {
	switch {
	case h.hasGivens:
		return "givens"
	case h.isIPUZ():
		return "puzzle"
	default:
		return ""
	}
}

// describe adds what the head says to what the objects around it said.
func (h head) describe(outer Entry, line int) Entry {
	title, author, order := h.title, h.author, dates.Unknown
	if h.isIPUZ() { // ipuz has its texts in HTML, and the month first
		title, author = fromHTML(title), fromHTML(author)
		if _, err := dates.Parse(h.date, dates.MonthFirst); err == nil {
			order = dates.MonthFirst
		}
	}
	return Entry{
		Line:   line,
		Name:   outer.Name,
		Title:  cmp.Or(clean(title), outer.Title),
		Author: cmp.Or(clean(author), outer.Author),
		Date:   cmp.Or(isoDate(h.date, order), outer.Date),
	}
}

func fromHTML(text string) string {
	return html.UnescapeString(htmlTag.ReplaceAllString(lineBreak.ReplaceAllString(text, " "), ""))
}
