package player_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAWeeklyPrizeHasItsOwnPlayer(t *testing.T) {
	noon := time.Now().UTC().Add(time.Duration(12-time.Now().UTC().Hour()) * time.Hour)
	r := newReader(t, fmt.Sprintf(`slots: [{name: prize, size: 6, level: gentle}]
series: {weekly: {title: The Prize, publishes: %s, first_number: 2, slots: [{name: prize, size: 6, level: easy, solutions: 7d, hints: false}]}}`,
		noon.Format("Mon")))
	nextWeek := noon.AddDate(0, 0, 7).Format("January 2")
	r.visit("/series/weekly/")
	assert.Equal(t, "Solution on "+nextWeek, r.Text(".byline span"))
	r.Click("#hint")
	assert.Contains(t, r.Text("#message"), "not published")
	r.solveByKeys(r.puzzle(2, "prize"))
	assert.Contains(t, r.Text("#next-issue"), nextWeek)
	assert.Regexp(t, `(?s)The Prize No\. 2.*/sudoku/series/weekly/days/2/prize`, r.Text("#share-line"))
	r.inspect("series")
	r.follow(`nav a[href="archive"]`)
	assert.Equal(t, 1, r.Count(".archive li"))

	r.visit("/")
	assert.Zero(t, r.Count("#result"), "the same id in another series is another game")
}
