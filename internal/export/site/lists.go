package site

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/web/feed"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/internal/wire"
)

const (
	feedFile = "feed.atom"
	// maxURLs is the most that a sitemap may have.
	maxURLs = 50_000
)

func (w *writer) feed() feed.Feed {
	atom := feed.Feed{
		ID: "urn:uuid:" + w.is.UID, Title: w.Settings.API.Title, Self: w.player.URL(feedFile),
		Language: w.Settings.Player.FirstCatalogue(),
	}
	for _, day := range w.latest {
		stored := day.Stored()
		atom.Entries = append(atom.Entries, feed.Entry{
			Day:     day.JSON(),
			Updated: cmp.Or(w.is.Days[stored.Number].Corrected, stored.ReleaseAt),
			UID:     w.is.UID,
			Page:    w.player.URL(player.DayPath(stored.Number)),
			JSON:    w.player.URL(fmt.Sprintf("%s/%d.json", player.DataFolder, stored.Number)),
			Picture: func(p wire.DayPuzzle) string {
				return w.player.URL(player.CardPath(stored.Number, p.Slot, p.Revision))
			},
		})
	}
	return atom
}

// listing is a series as the top of the site tells of it.
type listing struct {
	wire.SeriesName
	launched bool
	// pages are paths from the top, with the days last and newest first.
	pages []string
}

func (w *writer) listing(days []int) listing {
	l := listing{
		SeriesName: wire.SeriesName{Name: w.Settings.Name, Title: w.Settings.Heading(), HasPlayer: true},
		launched:   len(days) > 0,
		pages:      []string{w.prefix},
	}
	for _, section := range w.player.Sections() {
		l.pages = append(l.pages, w.prefix+section)
	}
	for _, number := range slices.Backward(days) {
		l.pages = append(l.pages, w.prefix+player.DayPath(number))
	}
	return l
}

type sitemap struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

// overview returns the files that tell of every series.
func (s Site) overview(all []listing) []files.File {
	var pages sitemap
	names := []wire.SeriesName{}
	for _, one := range all {
		if one.launched {
			names = append(names, one.SeriesName)
		}
		for _, page := range one.pages[:min(len(one.pages), maxURLs/len(all))] {
			pages.URLs = append(pages.URLs, sitemapURL{cmp.Or(s.BaseURL, ".") + "/" + page})
		}
	}
	writeSitemap := func(w io.Writer) error {
		_, err := io.WriteString(w, xml.Header)
		return cmp.Or(err, xml.NewEncoder(w).Encode(pages))
	}
	writeSeries := func(w io.Writer) error { return json.NewEncoder(w).Encode(map[string]any{"series": names}) }
	return []files.File{
		{Name: "series.json", Write: writeSeries},
		{Name: "sitemap.xml", Write: writeSitemap},
		files.FromBytes(".nojekyll", nil), // or GitHub Pages would take minutes to build what is already built
	}
}
