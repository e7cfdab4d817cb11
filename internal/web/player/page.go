package player

import (
	"cmp"
	_ "embed"
	"errors"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/store"
)

const missingPage = "missing"

//go:embed page.html
var pageSource string

// shell is what page.html shows. Its JSON is the Site of static/site.js.
type shell struct {
	Page   string `json:"page"`
	Day    string `json:"day"`
	Slot   string `json:"slot"`
	Code   string `json:"code"`
	Givens string `json:"givens"`

	Name   string `json:"name"`
	Series string `json:"series"`
	// Title is the series' own, where the site's name does not say it. Days is the API's route to its days.
	Title string `json:"title"`
	Days  string `json:"days"`
	// Top is the path to the top of the public address.
	Top          string            `json:"root"`
	Results      bool              `json:"results"`
	Assets       string            `json:"assets"`
	Language     string            `json:"language"`
	Fallback     string            `json:"fallback"`
	Languages    map[string]string `json:"languages"`
	Preview      bool              `json:"preview"`
	Files        bool              `json:"files"`
	Batch        Batch             `json:"batch,omitzero"`
	LocalToday   bool              `json:"local_today"`
	Offers       []offer           `json:"offers"`
	Example      string            `json:"example"`
	PagesOff     []string          `json:"pages_off,omitempty"`
	SignsIn      bool              `json:"signs_in,omitempty"`
	ClosesIssues bool              `json:"closes_issues,omitempty"`
	SubscribeURL string            `json:"subscribe_url,omitempty"`
	Links        []series.Link     `json:"links,omitempty"`

	Root      string `json:"-"`
	Here      string `json:"-"`
	Logo      string `json:"-"`
	Copyright string `json:"-"`
	Light     bool   `json:"-"`
	// Policy is set where no header can carry it.
	Policy string `json:"-"`
	// Words are for what must be said without any script.
	Words  i18n.Catalogue `json:"-"`
	Shared *linkPreview   `json:"-"`
}

// Heading is the name of the series or, failing that, of the site.
func (page shell) Heading() string { return cmp.Or(page.Title, page.Name) }

// Modules lists the scripts that a page is sure to import, so that they load side by side.
func (page shell) Modules() []string {
	modules := "site storage frame identity data text dom settings"
	if page.Page == "day" {
		modules += " day links notices play game rules solves controls selection combinations extras finish"
	}
	return strings.Fields(modules)
}

// frame is what all pages of a site share.
type frame struct {
	layout *template.Template
	shell  shell
	policy string
}

func (s *site) newFrame() frame {
	return frame{
		layout: template.Must(template.New("page").Parse(pageSource)),
		shell:  s.newShell(),
		policy: s.contentPolicy(),
	}
}

// shellOf returns the shell of a page. That of a day, which most readers come for, lacks what only others need.
func (s *site) shellOf(name string) shell {
	page := s.frame.shell
	page.Page = name
	if name == "day" {
		page.Offers, page.Example = nil, ""
	}
	return page
}

// page serves the shell, which holds no grid of any day: scripts get those from the API.
func (s *site) page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page, status := s.shellOf(name), http.StatusOK
		page.Root = "./" + strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
		page.Words = s.languageOf(r)
		puzzle, lacking := s.puzzleAt(name, r.PathValue("day"), r.PathValue("slot"))
		if puzzle.Givens != "" && s.mode != previewed {
			page.Shared = s.previewOf(r, puzzle)
		}
		if name == missingPage || lacking {
			page.Page, status = missingPage, http.StatusNotFound
		} else if name != "" {
			page.Here = strings.TrimPrefix(r.URL.EscapedPath(), "/")
			page.Day, page.Slot = r.PathValue("day"), r.PathValue("slot")
			page.Code, page.Givens = r.PathValue("code"), r.PathValue("givens")
		}
		if status == http.StatusOK && s.mode != previewed {
			web.CacheFor(w, time.Minute)
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", s.frame.policy)
		w.WriteHeader(status)
		_ = s.frame.layout.Execute(w, page) // it fails only if the client has gone
	}
}

// puzzleAt returns the puzzle of a day's page, if it can be read, or reports that it is surely not there.
// If the database is lost, the page's script says so.
func (s *site) puzzleAt(page, day, slot string) (_ store.Puzzle, lacking bool) {
	if page != "day" || day == "" && s.Settings.LocalToday {
		return store.Puzzle{}, false
	}
	found, err := s.Days.Find(cmp.Or(day, "today"), "")
	if cache.IsClosed(err) { // the script may have a token, and if not offers the way to subscribe
		return store.Puzzle{}, false
	}
	if err != nil || len(found.Puzzles()) == 0 {
		_, malformed := errors.AsType[web.Problem](err)
		return store.Puzzle{}, day != "" && (malformed || errors.Is(err, store.ErrNotFound))
	}
	puzzle, has := found.Puzzle(cmp.Or(slot, found.Puzzles()[0].Slot))
	return puzzle.Puzzle, !has
}

func (s *site) newShell() shell {
	languages := map[string]string{}
	for tag, catalogue := range s.catalogues {
		languages[tag] = catalogue.Name
	}
	page := shell{
		Name:       cmp.Or(s.Settings.Name, s.Title, s.first.Say("print.masthead")),
		Series:     cmp.Or(s.Series, store.Main),
		Days:       "api/v1/series/" + cmp.Or(s.Series, store.Main) + "/days",
		Copyright:  s.Settings.Copyright,
		Assets:     "assets/" + s.assets.version + "/",
		Language:   s.Settings.Language,
		Languages:  languages,
		Words:      s.first,
		Fallback:   s.first.Tag,
		Results:    s.Results && s.mode != previewed,
		Light:      s.Settings.AlwaysLight,
		LocalToday: s.Settings.LocalToday,
		Preview:    s.mode == previewed,
		Offers:     offers(s.Ladder),
		Example:    beyondExample(s.Ladder),

		PagesOff:     s.Settings.PagesOff,
		SignsIn:      s.SignsIn,
		ClosesIssues: s.ClosesIssues,
		SubscribeURL: s.SubscribeURL,
		Links:        s.Settings.Links,
	}
	if page.Series != store.Main && (s.mode == served || s.mode == inFiles) {
		page.Top = "../../"
	}
	switch s.mode {
	case served:
		page.Days = page.Top + page.Days
	case previewed:
		page.Days = "api/v1/days"
	case inFiles, aloneInFiles:
		page.Files, page.Days, page.Policy = true, DataFolder, basePolicy
	}
	if s.Title != page.Name {
		page.Title = s.Title
	}
	if s.Settings.Logo != nil {
		page.Logo = "logo" + s.Settings.LogoExtension
	}
	return page
}

const basePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'self'"

func (s *site) contentPolicy() string {
	switch ancestors := s.Settings.FrameAncestors; {
	case s.mode == previewed:
		return basePolicy + "; frame-ancestors 'none'"
	case ancestors != nil:
		return strings.Join(append([]string{basePolicy + "; frame-ancestors 'self'"}, ancestors...), " ")
	}
	return basePolicy
}
