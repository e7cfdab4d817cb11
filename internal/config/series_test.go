package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
)

func TestASeriesTakesFromTheTopLevelOnlyWhatTheyShare(t *testing.T) {
	c, err := config.Parse([]byte(`series:
  sunday: {title: The Prize, publishes: [sun], days_ahead: 40, slots: [{name: prize, level: hard, solutions: 7d, hints: false}]}
  plain:
title: The Daily
timezone: Asia/Seoul
first_number: 500
days_off: [12-25]
days_ahead: 3
ramp: weekly
slots: [{name: one, level: easy, solutions: never}]
`))
	require.NoError(t, err)
	sunday, plain := c.Others[0], c.Others[1]
	assert.Equal(t, "Asia/Seoul", *sunday.Plan.Calendar.Timezone)
	assert.Equal(t, []int{40, 3}, []int{sunday.Plan.DaysAhead, plain.Plan.DaysAhead})
	assert.EqualValues(t, "7d", sunday.Plan.Spoilers.Of("prize").Solutions)
	assert.Equal(t, []string{"The Daily", "The Prize", "plain"},
		[]string{c.Main.API.Title, sunday.API.Title, plain.API.Title})
	assert.Nil(t, plain.Plan.Calendar.FirstNumber)
	assert.Nil(t, plain.Plan.Calendar.DaysOff)
	assert.False(t, plain.Plan.WeeklyRamp)
	assert.Empty(t, plain.Plan.Slots)
	assert.Equal(t, c.Main.Plan.Spoilers.Solutions, plain.Plan.Spoilers.Of("one").Solutions)
}

func TestMistakesInASeriesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"series:\n  main: {}":                                      "the top level is the series main",
		"series:\n  Sunday Paper: {}":                              "cannot name a series",
		"series:\n  a: {schedule: '@daily'}":                       "schedule",
		"series:\n  a: {publishes: []}":                            "publishes",
		"\ndays_off: [02-30]":                                      "02-30",
		"\nseries: [a, b]":                                         "want a name for each",
		"\nslots: [{name: a, level: easy, solutions: in a while}]": "in a while",
	} {
		_, err := config.Parse([]byte(text))
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "line 2")
	}
}

func TestStoredSettingsGiveTheSameSeries(t *testing.T) {
	c, err := config.Load("../../configs/newspaper.yaml")
	require.NoError(t, err)
	for _, one := range c.All() {
		settings, err := one.Encode()
		require.NoError(t, err)
		again, err := series.Decode(one.Name, settings)
		require.NoError(t, err)
		assert.Equal(t, one.Plan.Slots, again.Plan.Slots)
		assert.Equal(t, one.Plan.Spoilers.Slots, again.Plan.Spoilers.Slots)
		assert.Equal(t, one.Player, again.Player)
		assert.Equal(t, one.Heading(), again.Heading())
	}
}
