package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/configs"
	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
)

func TestDefaultsLeaveTheCalendarToTheDatabase(t *testing.T) {
	for _, text := range []string{"", "# nothing\n", "---\n", configs.Default()} {
		c, err := config.Parse([]byte(text))
		require.NoError(t, err)
		assert.Zero(t, c.Main.Plan.Calendar)
		assert.Equal(t, 14, c.Main.Plan.DaysAhead)
		assert.Equal(t, puzzles.Classic, c.Main.Plan.Ladder)
		assert.Equal(t, "0 2 * * *", c.Schedule.Text)
		assert.True(t, c.PrivateDatabase)
	}
}

func TestTheCommentedDefaultsAreTrue(t *testing.T) {
	_, body, _ := strings.Cut(configs.Default(), "\n\n")
	c, err := config.Parse([]byte(strings.ReplaceAll(body, "\n# ", "\n")))
	require.NoError(t, err)
	assert.Equal(t, series.DefaultSlots(puzzles.Classic), c.Main.Plan.Slots)
	assert.Equal(t, "UTC", *c.Main.Plan.Calendar.Timezone)
	assert.Equal(t, 1, *c.Main.Plan.Calendar.FirstNumber)
	assert.Zero(t, *c.Main.Plan.Calendar.ReleaseOffset)
	assert.False(t, *c.Main.Plan.Calendar.ReviewRequired)
}

func TestAFileSetsOnlyWhatItChanges(t *testing.T) {
	c, err := config.Parse([]byte("\ufeff" + `slots:
  - name: fiend
    label: "Très dur"
    level: evil
    symmetry: mirror
    relax_symmetry: true
    min_clues: 0
    max_clues: 30
ladder: tiers
first_day: 2027-03-01
release_offset: -2h
review: required
`))
	require.NoError(t, err)
	assert.Equal(t, []pipeline.Slot{{Name: "fiend", Label: "Très dur", Recipe: puzzles.Recipe{
		Ladder:        puzzles.Tiers,
		Level:         puzzles.Evil,
		Symmetry:      puzzles.Mirror,
		RelaxSymmetry: true,
		MinClues:      1,
		MaxClues:      30,
	}}}, c.Main.Plan.Slots)
	assert.Equal(t, "2027-03-01", c.Main.Plan.Calendar.FirstDay.String())
	assert.Equal(t, -2*time.Hour, *c.Main.Plan.Calendar.ReleaseOffset)
	assert.True(t, *c.Main.Plan.Calendar.ReviewRequired)
	assert.Nil(t, c.Main.Plan.Calendar.Timezone)
	assert.Equal(t, 14, c.Main.Plan.DaysAhead)
}

func TestASlotSaysHowItShouldFeel(t *testing.T) {
	c, err := config.Parse([]byte(`slots:
  - {name: a, level: expert, minutes: {fri: 12, sat-sun: 17.5}, require: [x-wing, swordfish], symmetry: both-mirrors}
  - {name: b, level: medium, minutes: 9, style: break-in, pattern: [heart, tree]}`))
	require.NoError(t, err)
	a, b := c.Main.Plan.Slots[0], c.Main.Plan.Slots[1]
	assert.Equal(t, map[time.Weekday]float64{time.Friday: 12, time.Saturday: 17.5, time.Sunday: 17.5}, a.Minutes)
	assert.Equal(t, []puzzles.Technique{puzzles.XWing, puzzles.Swordfish}, a.Requires)
	assert.Equal(t, puzzles.BothMirrors, a.Recipe.Symmetry)
	assert.Len(t, b.Minutes, 7)
	assert.Len(t, b.Patterns, 2)
	assert.Equal(t, puzzles.BreakIn, b.Recipe.Style)
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	const slot = "slots:\n  - {name: a, size: 9, level: easy}\n"
	for text, want := range map[string]string{
		"days_ahed: 3":                          `line 2: unknown key "days_ahed"`,
		"days_ahead: 3661":                      "line 2: days_ahead: want a whole number from 0 to 3660",
		"days_ahead: -1":                        "line 2: days_ahead",
		"days_ahead: 1.5":                       "line 2: days_ahead",
		"days_ahead: [1]":                       "line 2: days_ahead: want a single value",
		"days_ahead:":                           "line 2: days_ahead has no value",
		"days_ahead: 1\ndays_ahead: 2":          "line 3: days_ahead is already set on line 2",
		"days_ahead: 1\n---\nreview: optional":  "line 4: a second YAML document",
		"timezone: Mars/Olympus":                `line 2: timezone: unknown time zone "Mars/Olympus"`,
		"timezone: Local":                       "line 2: timezone",
		"first_day: 2027-02-30":                 "line 2: first_day",
		"first_day: 0227-02-03":                 "line 2: first_day",
		"release_offset: 6":                     "line 2: release_offset",
		"review: yes":                           "line 2: review: want optional or required",
		"private_database: maybe":               "line 2: private_database",
		"ladder: steep":                         "line 2: ladder",
		"schedule: TZ=UTC":                      "line 2: schedule",
		"schedule: 0 0 30 2 *":                  "never fires",
		"schedule: ', * * * *'":                 "never fires",
		"schedule: '@every 0s'":                 "line 2: schedule",
		"schedule: ''":                          "line 2: schedule",
		"slots: []":                             "line 2: slots",
		"slots: hard":                           "line 2: slots: want a list",
		"- a":                                   "line 2: want key: value pairs",
		"ladder: classic\n\tslots: x":           "line",
		slot + "  - hard":                       "line 4: want key: value pairs",
		slot + "  - {name: A, level: hard}":     `line 4: duplicate slot name "A"`,
		slot + "  - {name: ../b, level: hard}":  `line 4: "../b" cannot name a slot`,
		slot + "  - {name: b}":                  "line 4: the slot has no level",
		slot + "  - {name: b, size: 8}":         "line 4: size",
		slot + "  - name: b\n    level: evil":   "line 5: slot b",
		slot + "  - name: b\n    colour: green": `line 5: unknown key "colour"`,
		slot + "  - name: b\n    level: easy\n    max_clues: 12":        "line 6: slot b: max_clues",
		slot + "  - name: b\n    level: easy\n    minutes: 0":           "line 6: want a number of minutes",
		slot + "  - name: b\n    level: easy\n    minutes: {sat: soon}": "line 6: want a number of minutes",
		slot + "  - name: b\n    level: easy\n    style: break-in": "line 6: slot b: easy puzzles " +
			"have no step above singles",
		slot + "  - name: b\n    level: hard\n    require: [naked-triple, x-wing]": "line 6: slot b: hard puzzles never need x-wing",
	} {
		_, err := config.Parse([]byte("# my paper\n" + text + "\n"))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestBadYAMLIsNamedWithItsLineAndTheWayOut(t *testing.T) {
	for text, want := range map[string]string{
		"schedule: @daily":                            `^line 1: .*in quotes`,
		"review: optional\nschedule: */5 * * * *\n":   `^line 2: .*in quotes`,
		"slots:\n\t- {name: a, level: easy}\n":        `^line 2: .*indent with spaces`,
		"\napi:\n  title: Caf\xe9\nladder: tiers\n\n": `^line 3: this is not UTF-8`,
		"\n\ntimezone: *zone\nladder: tiers\n":        `^line 3: .*unknown anchor`,
		"```yaml\nladder: tiers\n```\n":               `^line 1: this is not YAML`,
	} {
		_, err := config.Parse([]byte(text))
		require.Error(t, err, text)
		assert.Regexp(t, want, err.Error())
	}
}

func TestSundayMayBeSeven(t *testing.T) {
	thursday := time.Date(2027, 1, 7, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string][]int{"0 2 * * 7": {10, 17}, "0 2 * * 6-7": {9, 10, 16}, "0 2 * * 3-7/2,1": {8, 10, 11, 13}} {
		schedule, err := config.ParseSchedule(text)
		require.NoError(t, err)
		at := thursday
		for _, day := range want {
			at = schedule.Next(at)
			assert.Equal(t, day, at.Day(), text)
		}
	}
}

func TestLoadNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "paper.yaml")
	_, err := config.Load(path)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.NoError(t, os.WriteFile(path, []byte("nope: 1\n"), 0o600))
	_, err = config.Load(path)
	assert.ErrorContains(t, err, path+": line 1: unknown key")
}

// What the config accepts, the pipeline accepts, so no mistake is reported without its line.
func FuzzParse(f *testing.F) {
	f.Add(configs.Default())
	f.Add("slots: &s [*s]")
	f.Add("schedule: '*/0 * * * 7/7'")
	f.Add("slots: [{name: a, level: beginner, size: 6, label: \"\\0\"}]")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := config.Parse([]byte(text)); err == nil {
			_, err = pipeline.New(nil, c.Main.Plan, pipeline.Options{})
			require.NoError(t, err)
		}
	})
}

func TestEveryTopLevelKeyIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/config.md")
	require.NoError(t, err)
	_, err = config.Parse([]byte("no_such_key: 1"))
	require.Error(t, err)
	_, names, found := strings.Cut(err.Error(), "want one of ")
	require.True(t, found, err)
	for name := range strings.SplitSeq(names, ", ") {
		isListed := strings.Contains(string(manual), "`"+name+"`") || strings.Contains(string(manual), "`"+name+".")
		assert.True(t, isListed, "docs/config.md lacks %s", name)
	}
}
