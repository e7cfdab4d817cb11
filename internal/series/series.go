// Package series holds the settings of one series as a value: its checks, what it inherits from the top level,
// and the JSON in which it is stored. It knows neither YAML nor the database.
package series

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Main is the name of the series that the top level of a config describes.
const Main = "main"

// Settings are all that is set for one series.
type Settings struct {
	Name, Title string
	Plan        Plan
	API         API
	Player      Player
	Print       Print
	Subscribers Subscribers
	Origin      Origin
	// Retired means that the series is stored, and has left the config. It is served, and no longer filled.
	Retired bool
}

// API is how the series appears at the public address.
type API struct {
	// Title names the feed. OwnTitle means that the config set it, so that it does not follow the series' title.
	Title    string `json:"Title"`
	OwnTitle bool   `json:"-"`
	// BaseURL, without a last slash, is where readers reach the public address.
	BaseURL string `json:"BaseURL"`
}

// Origin is where a series' settings are from.
type Origin string

// The origins. A series that no config file gives goes on as it was last run or, failing that, as its latest
// days were made.
const (
	FromFile     Origin = ""
	FromDefaults Origin = "the defaults"
	FromDatabase Origin = "the settings that are stored with it"
	FromExport   Origin = "the settings in the export"
	FromDays     Origin = "the slots of its latest days"
)

// ErrUnknown means that neither the config nor the database has a series of some name.
var ErrUnknown = errors.New("there is no such series")

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// CheckName refuses a name that is unsafe in a URL or a file name.
func CheckName(name string) error {
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%.40q cannot name a series: want up to 40 of a-z, 0-9, - and _; its title may be any text",
			name)
	}
	return nil
}

// Named returns the series of that name, or an ErrUnknown.
func Named(list []Settings, name string) (Settings, error) {
	var names []string
	for _, s := range list {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Settings{}, fmt.Errorf("%w as %.40q: want %s", ErrUnknown, name, strings.Join(names, ", "))
}

// Inherit returns a new series with what it takes from the top level, and nothing of its own.
func Inherit(top Settings, name string) Settings {
	s := Settings{
		Name:        name,
		Origin:      top.Origin,
		API:         API{Title: name, BaseURL: top.API.BaseURL},
		Player:      top.Player,
		Print:       top.Print,
		Subscribers: top.Subscribers,
		Plan: Plan{
			Calendar: Calendar{
				Timezone:       top.Plan.Calendar.Timezone,
				ReleaseOffset:  top.Plan.Calendar.ReleaseOffset,
				ReviewRequired: top.Plan.Calendar.ReviewRequired,
			},
			DaysAhead:  top.Plan.DaysAhead,
			Ladder:     top.Plan.Ladder,
			Candidates: top.Plan.Candidates,
			Spoilers:   Spoilers{Solutions: top.Plan.Spoilers.Solutions, FreeIssues: top.Plan.Spoilers.FreeIssues},
		},
	}
	if top.API.OwnTitle {
		s.API.Title = top.API.Title
	}
	s.Print.Prizes = nil
	return s
}

// Heading is the series' name for people.
func (s Settings) Heading() string {
	if s.Name == Main {
		return cmp.Or(s.Title, s.API.Title)
	}
	return cmp.Or(s.Title, s.Name)
}

// Note says what an operator should know of where the settings are from, or returns "".
func (s Settings) Note() string {
	switch {
	case s.Retired:
		return fmt.Sprintf("The series %s has left the config. Its days are kept and served, and no more are made.",
			s.Name)
	case s.Origin != FromFile && s.Origin != FromDefaults:
		return fmt.Sprintf("No config file is given, so the series %s goes by %s.", s.Name, s.Origin)
	}
	return ""
}

// ConfiguredSpoilers returns the rules that a process must obey besides those stored with each puzzle. Only a config
// file has any: rules that came from the database are read from it afresh with each day.
func (s Settings) ConfiguredSpoilers() Spoilers {
	if s.Origin != FromFile || s.Retired {
		return Spoilers{}
	}
	return s.Plan.Spoilers
}
