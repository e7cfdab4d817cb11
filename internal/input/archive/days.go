package archive

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

// dayJSON is what an import takes from a day's JSON. All else is worked out again.
type dayJSON struct {
	Series        string       `json:"series"`
	Number        *int         `json:"number"`
	Date          string       `json:"date"`
	ReleaseAt     time.Time    `json:"release_at"`
	NextReleaseAt time.Time    `json:"next_release_at"`
	OutAt         time.Time    `json:"went_out_at"`
	Released      bool         `json:"released"`
	Status        string       `json:"status"`
	Locked        bool         `json:"locked"`
	Puzzles       []puzzleJSON `json:"puzzles"`
}

type puzzleJSON struct {
	Slot       string          `json:"slot"`
	Label      string          `json:"label"`
	Title      string          `json:"title"`
	Author     string          `json:"author"`
	Givens     string          `json:"givens"`
	Solution   string          `json:"solution"`
	Variant    puzzles.Variant `json:"variant"`
	Rules      store.Rules     `json:"rules"`
	Ladder     puzzles.Ladder  `json:"ladder"`
	Level      puzzles.Level   `json:"level"`
	Revision   int             `json:"revision"`
	Spoilers   *series.Rule    `json:"spoilers"`
	Hints      *bool           `json:"hints"`
	SolutionAt time.Time       `json:"solution_at"`

	EntryCells   []puzzles.Cell `json:"entry_cells"`
	Instructions string         `json:"instructions"`
}

// savedDay is what stays in memory of a day in gridpress's own JSON.
type savedDay struct {
	series                     string
	number                     int
	date                       calendar.Date
	releaseAt, outAt           time.Time
	released, approved, locked bool
	puzzles                    int
	// json is the day. making is its line in an export's record, if it has one.
	json, making extent
}

func (l *Loaded) addDay(raw []byte) error {
	var day dayJSON
	if err := layout.Unmarshal(raw, &day); err != nil {
		return err
	}
	if day.Number == nil {
		return errors.New("it has no number")
	}
	date, err := calendar.ParseDate(day.Date)
	if err != nil {
		return err
	}
	at, err := l.spool.put(raw)
	if err != nil {
		return err
	}
	l.days = append(l.days, &savedDay{
		series: day.Series, number: *day.Number, date: date,
		releaseAt: day.ReleaseAt.UTC(), outAt: day.OutAt.UTC(),
		released: day.Released, approved: day.Status == "approved", locked: day.Locked,
		puzzles: len(day.Puzzles), json: at,
	})
	l.used.puzzles += max(1, len(day.Puzzles))
	l.used.labels += len(day.Series)
	return l.used.check()
}

func (l *Loaded) archived(day *savedDay) importer.ArchivedDay {
	content, making := day.json, day.making
	return importer.ArchivedDay{
		Number: day.number, Date: day.date, ReleaseAt: day.releaseAt, OutAt: day.outAt,
		Released: day.released, Approved: day.approved, Locked: day.locked,
		Size: content.size + making.size,
		Load: func() (importer.Contents, error) { return l.loadDay(content, making) },
	}
}

func (l *Loaded) loadDay(dayAt, makingAt extent) (importer.Contents, error) {
	var day dayJSON
	var making layout.Making
	raw, err := l.unspool(dayAt, &day)
	if err == nil && makingAt.size > 0 {
		_, err = l.unspool(makingAt, &making)
	}
	if err != nil {
		return importer.Contents{}, err
	}
	whole := gjson.ParseBytes(raw)
	aroundPuzzles, objects := foreignFields(whole, dayKeys), whole.Get("puzzles").Array()
	contents := importer.Contents{Slots: making.Slots}
	for i, p := range day.Puzzles {
		beside := aroundPuzzles
		if i < len(objects) {
			beside = append(foreignFields(objects[i], puzzleKeys), beside...)
		}
		if err := p.checkRules(beside); err != nil {
			return contents, err
		}
		contents.Puzzles = append(contents.Puzzles, importer.ArchivedPuzzle{
			Slot: p.Slot, Label: p.Label, Title: p.Title, Author: p.Author,
			Givens: p.Givens, Rules: p.Rules, Solution: p.Solution,
			Ladder: p.Ladder, Level: p.Level, Revision: p.Revision,
			Rule: l.ruleOf(day, p), Recipe: making.Recipes[p.Slot],
			Prize: series.Prize{Cells: p.EntryCells, Count: len(p.EntryCells), Instructions: p.Instructions},
		})
	}
	return contents, nil
}

// unspool decodes JSON from the spool, and returns it too.
func (l *Loaded) unspool(at extent, into any) ([]byte, error) {
	raw, err := l.spool.get(at)
	if err != nil {
		return nil, err
	}
	return raw, layout.Unmarshal(raw, into)
}

// checkRules refuses a puzzle that may have a rule which it does not state.
func (p puzzleJSON) checkRules(beside []format.Field) error {
	if p.Rules == "" && p.Variant != "" && p.Variant != puzzles.VariantStandard {
		return fmt.Errorf("slot %.40q is a %.40q, but has no rules", p.Slot, p.Variant)
	}
	if len(beside) == 0 {
		return nil
	}
	text := p.Givens
	if p.Rules != "" {
		text = fmt.Sprintf(`{"givens": %q, "rules": %s}`, p.Givens, p.Rules)
	}
	entry, err := readOne(strings.NewReader(text))
	if err == nil {
		err = entry.CheckBeside(beside...)
	}
	if err != nil {
		return fmt.Errorf("slot %.40q: %s", p.Slot, reason(err))
	}
	return nil
}

// The keys that gridpress itself writes.
var dayKeys, puzzleKeys = jsonKeys[wire.EditorDay](), jsonKeys[wire.DayPuzzle]()

func jsonKeys[T any]() map[string]bool {
	keys := map[string]bool{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys[key] = true
		}
	}
	return keys
}

func foreignFields(object gjson.Result, own map[string]bool) (fields []format.Field) {
	for key, value := range object.ForEach {
		if !own[strings.ToLower(key.Str)] {
			fields = append(fields, format.Field{Name: key.Str, Value: value.Raw})
		}
	}
	return fields
}

// ruleOf returns what a puzzle withholds. JSON from before puzzles carried their rules has it in the series'
// settings or, failing those, shows it by what it leaves out.
func (l *Loaded) ruleOf(d dayJSON, p puzzleJSON) series.Rule {
	switch {
	case p.Spoilers != nil:
		return *p.Spoilers
	case l.spoilers != nil:
		return l.spoilers.Of(p.Slot)
	case p.Hints == nil: // a staff copy, which shows everything
		return series.Rule{}
	}
	var rule series.Rule
	switch {
	case p.Solution != "": // nothing is withheld
	case p.SolutionAt.IsZero():
		rule.Solutions = series.SolutionsNever
	case p.SolutionAt.Equal(d.NextReleaseAt):
		rule.Solutions = series.SolutionsNextDay
	default:
		delay := max(1, p.SolutionAt.Sub(d.ReleaseAt).Hours()/24)
		rule.Solutions = series.SolutionRule(fmt.Sprintf("%.0fd", delay))
	}
	if hasSolution := p.Solution != ""; *p.Hints != hasSolution { // by default, hints go with the solution
		rule.Hints = p.Hints
	}
	return rule
}
