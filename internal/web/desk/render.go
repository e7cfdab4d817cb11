package desk

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/rating"
	"github.com/gridpress/gridpress/store"
)

// parsePages returns each template by its name. Files that begin with "base" are shared by all.
func parsePages(root string) (map[string]*template.Template, error) {
	names, err := fs.Glob(files, "templates/*.html")
	if err != nil {
		return nil, err
	}
	funcs := template.FuncMap{
		"root":    func() string { return root },
		"grid":    newGrid,
		"rating":  rating.Text,
		"plural":  text.Plural,
		"capital": capital,
		"option":  option,
		"days":    func(numbers []int) string { return strings.ReplaceAll(calendar.NameDays(numbers), "..", " to ") },
		"effort":  store.Puzzle.EffortText,
		"minutes": func(effort float64) string { return fmt.Sprintf("%.1f min", effort) },
		"clock":   func(minutes float64) string { return results.Clock(60 * minutes) },
		"iso":     func(t time.Time) string { return t.Format(time.DateOnly) },
		"short":   func(t time.Time) string { return t.Format("Mon 2 Jan") },
		"long":    func(t time.Time) string { return t.Format("Monday 2 January 2006") },
		"instant": func(t time.Time) string { return t.Format("2 Jan 2006, 15:04 MST") },
		"add":     func(a, b int) int { return a + b },
	}
	maps.Copy(funcs, new(visit).rightsFuncs()) // each visit puts in its own
	pages := map[string]*template.Template{}
	for _, file := range names {
		name := strings.TrimSuffix(path.Base(file), ".html")
		if strings.HasPrefix(name, "base") {
			continue
		}
		pages[name], err = template.New("base.html").Funcs(funcs).ParseFS(files, "templates/base*.html", file)
		if err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// frame is what surrounds every page.
type frame struct {
	Name, Title, Within, Editor string
	Done                        []string
	// Series is empty where there is only one.
	Series []seriesLink
	Guest  bool
	Stale  []export.Stale
	Page   any
}

type seriesLink struct {
	Title, Root string
	Current     bool
}

func (v *visit) render(status int, name, title string, page any) error {
	f := frame{Name: name, Title: title, Editor: v.editor, Guest: v.guest, Page: page}
	f.Done = v.takeConfirmations()
	f.Stale = v.staleFor(name, len(f.Done) > 0)
	if len(v.seriesDesks) > 1 && v.editor != "" {
		for _, s := range v.ownSeries() {
			current := s == v.seriesDesk && name != "front"
			f.Series = append(f.Series, seriesLink{s.config.Heading(), s.root, current})
			if current {
				f.Within = s.config.Heading()
			}
		}
	}
	pages, err := v.pages()
	if err != nil {
		return err
	}
	own, err := pages[name].Clone()
	if err != nil {
		return err
	}
	var body bytes.Buffer
	if err := own.Funcs(v.rightsFuncs()).Execute(&body, f); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = body.WriteTo(v.w) // a browser that has left needs no answer
	return nil
}

// option is an entry of a select, which is selected if it has the value that is chosen.
func option(chosen, value, label string) template.HTML {
	selected := ""
	if chosen == value {
		selected = " selected"
	}
	escape := template.HTMLEscapeString
	return template.HTML(fmt.Sprintf(`<option value="%s"%s>%s</option>`, escape(value), selected, escape(label)))
}

func capital(value any) string {
	text := fmt.Sprint(value)
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
