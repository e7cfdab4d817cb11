package desk

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/store"
)

const (
	gridsPerPage = 24
	// maxDrawn is how many puzzles one download may draw, as it is made in memory.
	maxDrawn = 3000
)

type packView struct {
	store.Pack
	refusal
	Curves []curve
	Form   typedForm
}

// curve is a section's efforts, from its first puzzle to its last.
type curve struct {
	store.Section
	Line   string
	Levels []tick
}

type sectionView struct {
	store.Section
	PackTitle string
	Puzzles   []store.PackPuzzle
	// Earlier and Later are the first numbers of the pages beside this one, or 0.
	Earlier, Later int
}

func (v *visit) packsPage() error {
	packs, err := v.store.Packs(v.ctx)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "packs", "Packs", packs)
}

func (v *visit) packPage() error { return v.showPack(refusal{status: http.StatusOK}) }

func (v *visit) showPack(problem refusal) error {
	pack, err := v.store.Pack(v.ctx, v.r.PathValue("pack"))
	if err != nil {
		return err
	}
	page := packView{Pack: pack, refusal: problem, Form: typedForm{v.r.PostForm, pack.Title}}
	top := 2.0 // one scale for all, so that sections can be compared
	for _, section := range pack.Sections {
		top = max(top, 2*math.Ceil(section.LastEffort/2))
	}
	for _, section := range pack.Sections {
		efforts, err := v.store.PackEfforts(v.ctx, section)
		if err != nil {
			return err
		}
		page.Curves = append(page.Curves, newCurve(section, efforts, top))
	}
	return v.render(page.status, "pack", pack.Title, page)
}

func newCurve(section store.Section, efforts []float64, top float64) curve {
	c := curve{Section: section, Levels: effortTicks(top)}
	if len(efforts) == 0 {
		return c
	}
	const points = 100
	for i := range points + 1 {
		x := chartLeft + (chartRight-chartLeft)*float64(i)/points
		c.Line += fmt.Sprintf("%.0f,%g ", x, chartY(efforts[i*(len(efforts)-1)/points], top))
	}
	return c
}

func (v *visit) sectionPage() error {
	pack, err := v.store.Pack(v.ctx, v.r.PathValue("pack"))
	if err != nil {
		return err
	}
	section, ok := pack.Section(v.r.PathValue("section"))
	if !ok {
		return notFoundf("the pack %s has no section %.40q", pack.Name, v.r.PathValue("section"))
	}
	first, err := strconv.Atoi(cmp.Or(v.field("from"), "1"))
	if err != nil || first < 1 || first > max(1, section.Count) {
		return notFoundf("the section has no puzzle %.20q: want 1 to %d", v.field("from"), section.Count)
	}
	page := sectionView{Section: section, PackTitle: pack.Title}
	if first > 1 {
		page.Earlier = max(1, first-gridsPerPage)
	}
	if first+gridsPerPage <= section.Count {
		page.Later = first + gridsPerPage
	}
	for puzzle, err := range v.store.PackPuzzles(v.ctx, section, first, first+gridsPerPage-1) {
		if err != nil {
			return err
		}
		page.Puzzles = append(page.Puzzles, puzzle)
	}
	return v.render(http.StatusOK, "section", section.Label+" · "+pack.Title, page)
}

// downloadPack answers the form for a book, and that for files, which has a format.
func (v *visit) downloadPack() error {
	pack, err := v.store.Pack(v.ctx, v.r.PathValue("pack"))
	if err != nil {
		return err
	}
	form := bookForm
	if v.field("format") != "" {
		form = designerForm
	}
	opts, err := v.exportOptions(form)
	if err == nil {
		err = checkDrawnCount(pack, opts)
	}
	if err == nil {
		// A pack belongs to no series, so it has the style of main.
		main := v.seriesDesks[0]
		err = v.send(export.Job{Source: export.Source{Series: main.config, Store: main.store}, Options: opts})
	}
	if err != nil {
		return v.showPack(explain(err))
	}
	return nil
}

func checkDrawnCount(pack store.Pack, opts export.Options) error {
	count := 0
	for _, section := range pack.Sections {
		if len(opts.Slots) == 0 || slices.Contains(opts.Slots, section.Name) {
			count += section.Count
		}
	}
	if count > maxDrawn && (opts.IsBooklet() || opts.IsBareGrids()) {
		return inputErrorf("that is %d puzzles, and a download draws at most %d: tick fewer sections, "+
			"or use gridpress export --pack", count, maxDrawn)
	}
	return nil
}
