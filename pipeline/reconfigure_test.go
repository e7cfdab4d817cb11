package pipeline_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
)

func (p *paper) reconfigure(releaseNow bool) (pipeline.Reconfigured, error) {
	return p.open().Reconfigure(p.t.Context(), pipeline.ReconfigureOptions{ReleaseNow: releaseNow})
}

func TestADisagreeingCalendarIsRefusedAndAKeyLeftOutIsKept(t *testing.T) {
	p, _ := filledPaper(t, false)
	p.Calendar, p.DaysAhead = series.Calendar{Timezone: new("Asia/Seoul")}, 5
	_, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
	require.ErrorIs(t, err, pipeline.ErrCalendarDiffers)
	assert.ErrorContains(t, err, "timezone is Asia/Seoul in the config and UTC in the database")
	assert.NotErrorIs(t, err, pipeline.ErrRenumber)

	p.Calendar = series.Calendar{FirstNumber: new(7)}
	_, err = p.reconfigure(true)
	require.ErrorContains(t, err, "never change")

	p.Calendar = series.Calendar{}
	assert.Equal(t, []int{15}, p.fill().Made)
	assert.Equal(t, p.day(14).ReleaseAt.AddDate(0, 0, 1), p.day(15).ReleaseAt)
}

func TestReconfigureMovesUnreleasedDaysOnly(t *testing.T) {
	p, _ := filledPaper(t, false)
	before := p.days()
	*p.Calendar.ReleaseOffset += time.Hour
	result, err := p.reconfigure(false)
	require.NoError(t, err)
	assert.Equal(t, []int{11, 12, 13, 14}, result.Applied)
	for i, day := range p.days() {
		assert.Equal(t, before[i].ReleaseAt.Add(time.Duration(min(i, 1))*time.Hour), day.ReleaseAt)
		assert.Equal(t, before[i].NextReleaseAt.Add(time.Hour), day.NextReleaseAt)
	}

	*p.Calendar.ReleaseOffset -= 15 * time.Hour
	_, err = p.reconfigure(false)
	require.ErrorIs(t, err, pipeline.ErrWouldRelease)
	assert.ErrorContains(t, err, "day 11")
	assert.False(t, p.day(11).Released)
	result, err = p.reconfigure(true)
	require.NoError(t, err)
	assert.Equal(t, []int{11}, result.Released)
	assert.True(t, p.day(11).Released)
	assert.Empty(t, p.fill().Made)
}

func TestReconfigureReview(t *testing.T) {
	p, opened := filledPaper(t, false)
	_, err := opened.Approve(t.Context(), span(12, 12), byEditor())
	require.NoError(t, err)
	p.exec("UPDATE gridpress.days SET release_at = now(), visible_from = now() + '59s' WHERE number = 11")
	p.Calendar.ReviewRequired = new(true)
	result, err := p.reconfigure(false)
	require.NoError(t, err)
	assert.Equal(t, []int{11}, result.Kept)
	p.backfill()
	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 14}, status.Unapproved)

	p.Calendar.ReviewRequired = new(false)
	_, err = p.reconfigure(false)
	require.ErrorContains(t, err, "release days 1..9 at once")
}
