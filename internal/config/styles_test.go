package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/puzzles"
)

func TestWeekdaysPatternsAndSpecials(t *testing.T) {
	dir, ring := t.TempDir(), "..xx..\n.x..x.\nx....x\nx....x\n.x..x.\n..xx..\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "ring.txt"), []byte(ring), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "paper.yaml"), []byte(`
ramp: weekly
slots:
  - {name: daily, level: {mon-fri: easy, Saturday: hard, sun: expert}, candidates: 50}
  - {name: mini, level: easy, pattern: ring.txt, weekdays: [fri-mon]}
specials:
  - {date: 02-29, slot: daily, pattern: heart, title: Leap}
  - date: 2027-01-02
    pattern: |
      `+strings.ReplaceAll(ring, "\n", "\n      ")), 0o600))

	c, err := config.Load(filepath.Join(dir, "paper.yaml"))
	require.NoError(t, err)
	s := c.Main.Plan
	assert.True(t, s.WeeklyRamp)
	assert.Equal(t, []int{20, 50}, []int{s.Candidates, s.Slots[0].Candidates})
	assert.Equal(t,
		map[time.Weekday]puzzles.Level{0: "expert", 1: "easy", 2: "easy", 3: "easy", 4: "easy", 5: "easy", 6: "hard"},
		s.Slots[0].Levels)
	assert.Equal(t, []time.Weekday{time.Friday, time.Saturday, time.Sunday, time.Monday}, s.Slots[1].Weekdays)
	assert.Equal(t, puzzles.Pattern(strings.ReplaceAll(ring, "\n", "")), s.Slots[1].Recipe.Pattern)
	assert.Equal(t, s.Slots[1].Recipe.Pattern, s.Specials[1].Pattern)
	assert.Equal(t, puzzles.Shape9, s.Specials[0].Pattern.Shape())
}

func TestMistakesInStylesNameTheirLine(t *testing.T) {
	for text, says := range map[string]string{
		"candidates: 0": "line 1: candidates: want a whole number from 1 to 1000",
		"ramp: daily":   "line 1: ramp: want none or weekly",
		"slots:\n- name: a\n  level: {mon-fri: easy}":                          "line 3: slot a: it has no level for Sunday",
		"slots:\n- name: a\n  level: {mon-sun: easy, tue: hard}":               "line 3: Tuesday has two levels",
		"slots:\n- name: a\n  level: {mon-sat: easy, sun: evil}":               `line 3: slot a: unknown level "evil"`,
		"slots:\n- name: a\n  level: easy\n  weekdays: [mon, funday]":          `line 4: want a weekday such as sat`,
		"slots:\n- name: a\n  level: easy\n  weekdays: mon-sat":                "line 4: no slot runs on Sunday",
		"slots:\n- name: a\n  level: easy\n  require: x-wing":                  "line 4: slot a: easy puzzles never need x-wing",
		"slots:\n- name: a\n  level: easy\n  pattern: nothing":                 `line 4: pattern: pattern "nothing" is neither a file nor built in`,
		"specials:\n- {title: x}":                                              "line 2: the special has no date",
		"specials:\n- {date: 02-30, title: x}":                                 "line 2: a special's date is",
		"specials:\n- {date: 12-25}":                                           "line 2: the special changes nothing",
		"specials:\n- {date: 12-25, slot: evil, title: x}":                     `line 2: 12-25 has no slot "evil"`,
		"specials:\n- date: 12-25\n  slot: mini-easy\n  pattern: tree":         "line 4: slot mini-easy: the pattern is 9×9",
		"specials:\n- date: 12-25\n  require: trial":                           "line 3: no 9×9 slot has the level of trial",
		"specials:\n- {date: 01-01, title: x}\n- {date: 12-25, technique: xy}": `line 3: unknown key "technique"`,
	} {
		_, err := config.Parse([]byte(text))
		assert.ErrorContains(t, err, says, text)
	}
}
