package player

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store"
)

// The folders of a static site. The player owns all but the first, which is a JSON export.
const (
	DataFolder    = "data"
	DaysFolder    = "days"
	AssetsFolder  = "assets"
	LessonsFolder = "lessons"
)

// File is a file of a static site. Its name is a path with slashes.
type File = files.File

// Batch is days that reached the site together, as its job had missed a night. It is zero for a day that came alone.
type Batch struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Static is the player as files, for a host that only serves them. A page is the index.html of a folder.
// static/data.js knows the same paths.
type Static struct{ site *site }

// NewStatic returns the files' maker. A series that is alone stands at the top of its site, as main always does.
// Options.BaseURL is that of the series' own folder. Options.Days is not used.
func NewStatic(opts Options, alone bool) Static {
	if alone {
		return Static{newSite(opts, aloneInFiles)}
	}
	return Static{newSite(opts, inFiles)}
}

// Version changes whenever any file would come out differently from the same days.
func (s Static) Version() string {
	return shortHash(s.site.version(), s.PuzzleVersion(), s.site.BaseURL, s.site.Ladder, fmt.Sprint(lessonCodes))
}

// PuzzleVersion is Version for PuzzleFiles, which are slow to make, and outlast most changes of the scripts.
func (s Static) PuzzleVersion() string {
	const edition = 1 // raise it with a change to how cards, boards or walkthroughs are made
	words := map[string]string{}
	for tag, catalogue := range s.site.catalogues {
		for key, text := range catalogue.Text {
			topic, _, _ := strings.Cut(key, ".")
			if slices.Contains([]string{"kind", "level", "list", "name", "step", "technique"}, topic) {
				words[tag+" "+key] = text
			}
		}
	}
	return shortHash(edition, s.site.frame.shell.Heading(), words, s.site.first.Tag, s.site.first.Text["day.number"],
		s.site.Fonts)
}

// Assets are what pages load. They depend on no day.
func (s Static) Assets() (list []File) {
	for name, body := range s.site.assets.files {
		list = append(list, files.FromBytes(s.site.frame.shell.Assets+name, body))
	}
	if !s.site.hasPage("learn") {
		return list
	}
	for tag, language := range s.site.catalogues {
		write := func(w io.Writer) error { return json.NewEncoder(w).Encode(s.site.lessons(language)) }
		list = append(list, File{Name: path.Join(LessonsFolder, tag+".json"), Write: write})
	}
	return list
}

// Sections are the pages that are of no day, as paths from the front page.
func (s Static) Sections() []string {
	return slices.DeleteFunc(AllSections(),
		func(path string) bool { return !s.site.hasPage(strings.TrimSuffix(path, "/")) })
}

// AllSections includes those that the publisher has turned off.
func AllSections() []string { return []string{"archive/", "learn/", "record/"} }

// NotFoundFile is the page that most hosts give for any other address. It needs Options.BaseURL, as it may stand at any
// depth.
const NotFoundFile = "404.html"

// FrontFiles are the sections, what installs the site, and last the front page. The latest day may be the zero Day.
func (s Static) FrontFiles(latest public.Day, batch Batch) (list []File) {
	for _, section := range s.Sections() {
		list = append(list, s.page(section, s.site.shellOf(strings.TrimSuffix(section, "/"))))
	}
	anyPage := s.site.shellOf("") // which reads its own address
	anyPage.Root = "./"
	list = append(list, s.render("offline", anyPage))
	if base, err := url.Parse(s.site.BaseURL); s.site.BaseURL != "" && err == nil && anyPage.Top == "" {
		anyPage.Root = base.EscapedPath() + "/"
		list = append(list, s.render(NotFoundFile, anyPage))
	}
	for name, body := range s.site.installFiles() {
		list = append(list, files.FromBytes(name, body))
	}
	front := s.site.shellOf("day")
	front.Batch = batch
	if puzzles := latest.Puzzles(); len(puzzles) > 0 && !s.site.Settings.LocalToday {
		front.Shared = s.preview(puzzles[0])
	}
	return append(list, s.page("", front))
}

// DayPath is that of a day's page.
func DayPath(number int) string { return fmt.Sprintf("%s/%d/", DaysFolder, number) }

// CardPath is that of the picture of a puzzle's shared link.
func CardPath(number int, slot string, revision int) string {
	return fmt.Sprintf("%s%s/card-%d.png", DayPath(number), slot, revision)
}

// DayPages are the page of a day, and one for each of its puzzles.
func (s Static) DayPages(day public.Day, batch Batch) (list []File) {
	number := day.Stored().Number
	for i, p := range day.Puzzles() {
		page := s.site.shellOf("day")
		page.Day, page.Shared, page.Batch = strconv.Itoa(number), s.preview(p), batch
		if i == 0 {
			list = append(list, s.page(DayPath(number), page))
		}
		page.Slot = p.Slot
		list = append(list, s.page(DayPath(number)+p.Slot+"/", page))
	}
	return list
}

// PuzzleFiles are a puzzle's card, the picture of its rules and, if it has hints, its walkthroughs. Their names hold its
// revision. A walkthrough is packed, as that is a tenth of the size, and free hosts limit a site's.
func (s Static) PuzzleFiles(ctx context.Context, p public.Puzzle) ([]File, error) {
	givens, err := p.Grid()
	if err != nil {
		return nil, fmt.Errorf("%v: %w", store.Place{Day: p.Day, Slot: p.Slot}, err)
	}
	folder, card := DayPath(p.Day)+p.Slot, s.site.cardOf(p.Puzzle, givens, s.site.first)
	list := []File{{Name: CardPath(p.Day, p.Slot, p.Revision), Write: card.WritePNG}}
	if p.Rules != "" {
		write := func(w io.Writer) error { return json.NewEncoder(w).Encode(board.NewPicture(givens)) }
		list = append(list, File{Name: fmt.Sprintf("%s/board-%d.json", folder, p.Revision), Write: write})
	}
	if !p.HasHints {
		return list, nil
	}
	find := sync.OnceValues(func() (func(i18n.Catalogue) wire.Walkthrough, error) { return p.Walkthroughs(ctx) })
	for tag, language := range s.site.catalogues {
		write := func(w io.Writer) error {
			wordIn, err := find()
			if err != nil {
				return err
			}
			packed := gzip.NewWriter(w)
			return errors.Join(json.NewEncoder(packed).Encode(wordIn(language)), packed.Close())
		}
		list = append(list,
			File{Name: fmt.Sprintf("%s/walkthrough-%d-%s.json.gz", folder, p.Revision, tag), Write: write})
	}
	return list, nil
}

// URL makes a path whole, if the site's address is known.
func (s Static) URL(path string) string {
	if s.site.BaseURL == "" {
		return path
	}
	return s.site.BaseURL + "/" + path
}

func (s Static) preview(p public.Puzzle) *linkPreview {
	return s.site.previewWith(s.URL(CardPath(p.Day, p.Slot, p.Revision)), p.Puzzle, s.site.first)
}

// page puts a shell in a folder, whose path is empty or ends in a slash.
func (s Static) page(folder string, page shell) File {
	page.Root, page.Here = "./"+strings.Repeat("../", strings.Count(folder, "/")), folder
	return s.render(folder+"index.html", page)
}

func (s Static) render(name string, page shell) File {
	return File{Name: name, Write: func(w io.Writer) error { return s.site.frame.layout.Execute(w, page) }}
}
