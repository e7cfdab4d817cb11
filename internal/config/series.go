package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// All lists the series of the config, main first.
func (c Config) All() []series.Settings { return append([]series.Settings{c.Main}, c.Others...) }

// seriesReader is a series being read.
type seriesReader struct {
	series.Settings
	slots, specials []entry
	printLanguage   *yaml.Node
	// dir is where the paths in the file start from.
	dir string
}

func (r *seriesReader) keys() keys {
	cal := &r.Plan.Calendar
	return keys{
		"title":          scalar(&r.Title, parseLabel),
		"first_day":      optional(&cal.FirstDay, parseFirstDay),
		"first_number":   optional(&cal.FirstNumber, parseInt(0, calendar.MaxNumber/10)),
		"timezone":       optional(&cal.Timezone, parseZone),
		"release_offset": optional(&cal.ReleaseOffset, calendar.ParseOffset),
		"review":         optional(&cal.ReviewRequired, parseEither("optional", "required")),
		"publishes":      decodePublishes(&cal.Weekdays),
		"days_off":       decodeDaysOff(&cal.DaysOff),
		"days_ahead":     scalar(&r.Plan.DaysAhead, parseInt(0, series.MaxDaysAhead)),
		"api":            r.apiKeys().decode,
		"player":         r.decodePlayer,
		"print":          r.decodePrint,
		"ladder":         scalar(&r.Plan.Ladder, puzzles.ParseLadder),
		"slots":          r.decodeSlots,
		"candidates":     scalar(&r.Plan.Candidates, parseInt(1, series.MaxPool)),
		"ramp":           scalar(&r.Plan.WeeklyRamp, parseEither("none", "weekly")),
		"subscribers":    r.subscriberKeys().decode,
		"specials":       r.decodeSpecials,
	}
}

func (r *seriesReader) finish() (series.Settings, error) {
	if r.Title != "" && !r.API.OwnTitle {
		r.API.Title = r.Title
	} else if r.Name == series.Main && !r.API.OwnTitle && !strings.HasPrefix(r.Player.FirstLanguage()+"-", "en-") {
		// The default title is in English.
		r.API.Title = cmp.Or(r.Player.Name, r.Player.FirstCatalogue().Say("print.masthead"))
	}
	if err := r.CheckPrintLanguage(); err != nil && r.printLanguage != nil {
		return r.Settings, at(r.printLanguage, err)
	}
	err := r.finishSlots()
	return r.Settings, err
}

func (r *reader) readOther(name string, node *yaml.Node) (series.Settings, error) {
	switch {
	case name == series.Main:
		return series.Settings{}, errors.New("the top level is the series main: put its keys there")
	case series.CheckName(name) != nil:
		return series.Settings{}, series.CheckName(name)
	case slices.ContainsFunc(r.Others, func(other series.Settings) bool { return other.Name == name }):
		return series.Settings{}, fmt.Errorf("there is already a series %s", name)
	}
	other := seriesReader{Settings: series.Inherit(r.Main, name), dir: r.top.dir}
	if node.ShortTag() != "!!null" {
		if err := other.keys().decode(node); err != nil {
			return series.Settings{}, err
		}
	}
	return other.finish()
}

// Bring adds a series that an export has and no file does, or puts it in place of main. What is stored with a series
// of that name still wins.
func (c *Config) Bring(exported series.Settings) {
	exported.Print.Fonts = nil // a path on another machine
	exported.Origin = series.FromExport
	if exported.Name == series.Main {
		c.Main = exported
	} else {
		c.Others = append(c.Others, exported)
	}
}
