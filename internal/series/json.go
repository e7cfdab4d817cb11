package series

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// storedSettings is what the database and an export hold of a series. Its JSON is a stored format, with that of
// every type in it: add to it, and rename nothing.
type storedSettings struct {
	Title       string             `json:"title"`
	Retired     bool               `json:"retired,omitempty"`
	Publishes   *calendar.Weekdays `json:"publishes,omitempty"`
	DaysAhead   int                `json:"days_ahead"`
	Ladder      puzzles.Ladder     `json:"ladder"`
	Slots       []Slot             `json:"slots"`
	Candidates  int                `json:"candidates"`
	WeeklyRamp  bool               `json:"weekly_ramp"`
	Specials    []Special          `json:"specials"`
	API         storedAPI          `json:"api"`
	Player      Player             `json:"player"`
	Print       Print              `json:"print,omitzero"`
	Subscribers Subscribers        `json:"subscribers,omitzero"`
}

type storedAPI struct {
	Spoilers
	API
}

// Encode returns the settings as JSON, without the calendar, which is stored by itself, and without the logo.
func (s Settings) Encode() (json.RawMessage, error) {
	return json.Marshal(storedSettings{
		Title:       s.Title,
		Retired:     s.Retired,
		Publishes:   s.Plan.Calendar.Weekdays,
		DaysAhead:   s.Plan.DaysAhead,
		Ladder:      s.Plan.Ladder,
		Slots:       s.Plan.Slots,
		Candidates:  s.Plan.Candidates,
		WeeklyRamp:  s.Plan.WeeklyRamp,
		Specials:    s.Plan.Specials,
		API:         storedAPI{s.Plan.Spoilers, s.API},
		Player:      s.Player,
		Print:       s.Print,
		Subscribers: s.Subscribers,
	})
}

// Decode returns the series that Encode wrote, once it has checked it.
func Decode(name string, encoded json.RawMessage) (Settings, error) {
	var stored storedSettings
	err := json.Unmarshal(encoded, &stored)
	s := Settings{
		Name:        name,
		Title:       stored.Title,
		API:         stored.API.API,
		Player:      stored.Player,
		Print:       stored.Print,
		Subscribers: stored.Subscribers,
		Origin:      FromDatabase,
		Retired:     stored.Retired,
		Plan: Plan{
			Calendar:   Calendar{Weekdays: stored.Publishes},
			DaysAhead:  stored.DaysAhead,
			Ladder:     stored.Ladder,
			Slots:      stored.Slots,
			Candidates: stored.Candidates,
			WeeklyRamp: stored.WeeklyRamp,
			Specials:   stored.Specials,
			Spoilers:   stored.API.Spoilers,
		},
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return Settings{}, fmt.Errorf("the stored settings of the series %s cannot be used: %w", name, err)
	}
	return s, nil
}

// check holds settings that came as JSON to what the config's own reader lets through.
func (s Settings) check() error {
	_, planErr := NewLineup(s.Plan)
	_, urlErr := ParseBaseURL(s.API.BaseURL)
	return errors.Join(CheckName(s.Name), planErr, urlErr, s.Player.check(), s.Print.check(), s.Subscribers.check(),
		s.CheckPrintLanguage())
}
