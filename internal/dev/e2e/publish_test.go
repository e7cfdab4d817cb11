//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridpress/gridpress/internal/dev/dbclock"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store/storetest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const siteConfig = quick + `days_ahead: 1
player: {offer: [en, ko]}
slots:
  - {name: mini, size: 6, level: gentle}
  - {name: cages, variant: killer, size: 6, level: easy}
  - {name: prize, size: 6, level: gentle, solutions: next-day}
series:
  kids: {title: For Kids, slots: [{name: four, size: 4, level: gentle}]}
  secret: {title: Not Yet, first_day: 2999-01-01, slots: [{name: four, size: 4, level: gentle}]}
`

// onFreshMachine is the same config with an empty database.
func (s *site) onFreshMachine() *site {
	fresh := *s
	fresh.url = storetest.NewDatabase(s.t)
	return &fresh
}

// modified maps the path of each file in a folder to when it was written.
func modified(t testing.TB, dir string) map[string]time.Time {
	times := map[string]time.Time{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		times[name] = info.ModTime()
		return err
	}))
	return times
}

// changedBy lists the files that a command writes or removes.
func changedBy(t *testing.T, dir string, command func()) (names []string) {
	before := modified(t, dir)
	command()
	after := modified(t, dir)
	either := maps.Clone(before)
	maps.Copy(either, after)
	for name := range either {
		if !before[name].Equal(after[name]) {
			names = append(names, name)
		}
	}
	return names
}

func fileIn(t testing.TB, dir, name string) string {
	content, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(content)
}

func dayIn(t testing.TB, dir, name string) (day wire.Day) {
	require.NoError(t, json.Unmarshal([]byte(fileIn(t, dir, "data/"+name+".json")), &day))
	return day
}

// turnBack makes a site as it would be if it had been published so many days earlier.
func turnBack(t *testing.T, dir string, days int) {
	earlier := func(text string) string {
		return regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllStringFunc(text, func(date string) string {
			day, err := time.Parse(time.DateOnly, date)
			require.NoError(t, err)
			return day.AddDate(0, 0, -days).Format(time.DateOnly)
		})
	}
	for _, name := range slices.Sorted(maps.Keys(modified(t, dir))) {
		if strings.Contains(name, "data/") || path.Base(name) == "published.json" {
			content := earlier(fileIn(t, dir, name))
			require.NoError(t, os.Remove(filepath.Join(dir, name)))
			require.NoError(t, os.WriteFile(filepath.Join(dir, earlier(name)), []byte(content), 0o600))
		}
	}
}

// assertWholeSite follows each reference from the front page, the index and the latest day.
func assertWholeSite(t *testing.T, dir string) {
	t.Helper()
	var index layout.Index
	require.NoError(t, json.Unmarshal([]byte(fileIn(t, dir, "data/index.json")), &index))
	days, pages := []wire.Day{dayIn(t, dir, "today")}, []string{"index.html", "archive/index.html", "offline"}
	for _, entry := range index.Days {
		days = append(days, dayIn(t, dir, strconv.Itoa(entry.Number)))
	}
	for _, day := range days {
		for _, p := range day.Puzzles {
			folder := fmt.Sprintf("days/%d/%s/", day.Number, p.Slot)
			pages = append(pages, folder+"index.html")
			if *p.Hints {
				assert.FileExists(t, filepath.Join(dir, folder, fmt.Sprintf("walkthrough-%d-en.json.gz", p.Revision)))
			}
		}
	}
	for _, page := range pages {
		for _, name := range regexp.MustCompile(`assets/\w+/[\w/.-]+|days/[\w/-]+\.png`).FindAllString(fileIn(t, dir, page), -1) {
			require.FileExists(t, filepath.Join(dir, name), page)
		}
	}
}

func TestASecondRunChangesOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 2, siteConfig), t.TempDir()
	publish := func() { s.ok("publish", dir, "--base-url", "https://example.org/sudoku/") }
	require.NoError(t, os.WriteFile(filepath.Join(dir, "CNAME"), []byte("example.org"), 0o600))
	publish()
	assertWholeSite(t, dir)
	assert.NoDirExists(t, filepath.Join(dir, "series/secret"))
	assert.NotContains(t, fileIn(t, dir, "series.json")+fileIn(t, dir, "sitemap.xml"), "secret")
	assert.Contains(t, fileIn(t, dir, "sitemap.xml"), "<loc>https://example.org/sudoku/series/kids/days/1/</loc>")
	assert.Contains(t, fileIn(t, dir, "feed.atom"), "https://example.org/sudoku/days/3/cages/card-1.png")
	assert.Empty(t, changedBy(t, dir, publish))

	s.ok("reroll", "2", "cages", "--correct", "misprint")
	changed := changedBy(t, dir, publish)
	assert.Subset(t, changed,
		[]string{"data/2.json", "days/2/cages/card-1.png", "days/2/cages/card-2.png", "feed.atom"})
	for _, name := range changed {
		assert.Regexp(t, `^(days/2/cages/|data/(2\.json|\d{4}-|series\.jsonl)|feed\.atom|published\.json)`, name)
	}
	assert.NoFileExists(t, filepath.Join(dir, "days/2/cages/walkthrough-1-en.json.gz"))

	s = s.onFreshMachine()
	assert.Empty(t, changedBy(t, dir, publish), "an empty database changes nothing, not even the feed")

	s.configure(
		strings.NewReplacer("next-day", "never", "player: {", "player: {accent: '#a3261f', ").Replace(siteConfig),
	)
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "days/3")))
	publish()
	assertWholeSite(t, dir)
	assert.Empty(t, dayIn(t, dir, "1").Puzzles[2].Solution)
	assert.NoFileExists(t, filepath.Join(dir, "days/1/prize/walkthrough-1-en.json.gz"))
	versions, err := os.ReadDir(filepath.Join(dir, "assets"))
	require.NoError(t, err)
	assert.Len(t, versions, 1)
	assert.FileExists(t, filepath.Join(dir, "CNAME"))
}

func TestAFreshMachineGoesOnFromTheFolderAlone(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 1, siteConfig), t.TempDir()
	s.ok("publish", dir)
	turnBack(t, dir, 3)
	before := dayIn(t, dir, "2")
	require.Empty(t, before.Puzzles[2].Solution)

	fresh := s.onFreshMachine().withoutConfig()
	fresh.ok("publish", dir)
	assertWholeSite(t, dir)
	assert.Equal(t, 5, dayIn(t, dir, "today").Number)
	assert.Len(t, dayIn(t, dir, "3").Puzzles, 3, "a missed day, by the settings in the folder")
	assert.Equal(t, 4, dayIn(t, filepath.Join(dir, "series/kids"), "today").Number)
	for i, puzzle := range dayIn(t, dir, "2").Puzzles {
		assert.Equal(t, before.Puzzles[i].Givens, puzzle.Givens)
		assert.NotEmpty(t, puzzle.Solution)
	}
	assert.Empty(t, dayIn(t, dir, "5").Puzzles[2].Solution)
	fresh.ok("audit")
}

func TestAMissedDayDoesNotComeWithItsAnswer(t *testing.T) {
	t.Parallel()
	const config = quick + "days_ahead: 4\nslots: [{name: prize, size: 4, level: gentle, solutions: next-day}]\n"
	answered := func(t *testing.T, s *site, dir string) (numbers []int) {
		s.ok("publish", dir)
		for number := 1; number <= dayIn(t, dir, "today").Number; number++ {
			if dayIn(t, dir, strconv.Itoa(number)).Puzzles[0].Solution != "" {
				numbers = append(numbers, number)
			}
		}
		return numbers
	}

	t.Run("with the database kept", func(t *testing.T) {
		s, dir := newSite(t, 0, config), t.TempDir()
		clock := dbclock.New(t, s.url, time.Now())
		s.ok("publish", dir)
		launched := dayIn(t, dir, "1").ReleaseAt
		clock.Set(launched.AddDate(0, 0, 3).Add(time.Hour))
		assert.Equal(t, []int{1}, answered(t, s, dir))
		require.NoError(t, os.Remove(filepath.Join(dir, "published.json"))) // as if that run had been killed
		assert.Equal(t, []int{1}, answered(t, s, dir))
		clock.Set(launched.AddDate(0, 0, 4).Add(time.Minute))
		assert.Equal(t, []int{1, 2, 3, 4}, answered(t, s, dir))
	})
	t.Run("at the launch", func(t *testing.T) {
		s, dir := newSite(t, -1, config+"series: {kids: {slots: [{name: prize, size: 4, level: gentle, "+
			"solutions: next-day}], first_day: "+time.Now().UTC().AddDate(0, 0, 2).Format(time.DateOnly)+"}}\n"), t.TempDir()
		clock, kids := dbclock.New(t, s.url, time.Now()), filepath.Join(dir, "series", "kids")
		s.ok("publish", dir)
		clock.Set(time.Now().AddDate(0, 0, 4))
		assert.Empty(t, answered(t, s, dir))
		require.Greater(t, dayIn(t, kids, "today").Number, 1)
		assert.Empty(t, dayIn(t, kids, "1").Puzzles[0].Solution)
		clock.Set(time.Now().AddDate(0, 0, 5))
		assert.Equal(t, []int{1, 2, 3, 4}, answered(t, s, dir))
	})
	t.Run("with an empty one", func(t *testing.T) {
		s, dir := newSite(t, 0, config), t.TempDir()
		s.ok("publish", dir)
		turnBack(t, dir, 3)
		for range 2 {
			assert.Equal(t, []int{1}, answered(t, s.onFreshMachine().withoutConfig(), dir))
		}
		turnBack(t, dir, 1)
		assert.Equal(t, []int{1, 2, 3, 4}, answered(t, s.onFreshMachine().withoutConfig(), dir))
	})
}

func TestAnAnswerIsAddedWhenItComesDue(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 25,
		quick+"days_ahead: 0\nslots: [{name: prize, size: 6, level: gentle, solutions: 24d}]\n"), t.TempDir()
	clock := dbclock.New(t, s.url, time.Now())
	s.ok("publish", dir)
	late := dayIn(t, dir, "3").Puzzles[0] // too old for the feed, so nothing else makes a run read it
	require.Empty(t, late.Solution)
	clock.Set(late.SolutionAt)
	s.ok("publish", dir)
	assert.NotEmpty(t, dayIn(t, dir, "3").Puzzles[0].Solution)
	assertWholeSite(t, dir)
}

func TestAKilledRunLeavesAWholeSite(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 0, twoSlots+"days_ahead: 0\n"), t.TempDir()
	s.ok("publish", dir)
	s.series = ""
	// Each run is killed as soon as a file of it is in place: an asset, a page, a day, the index.
	for i, sign := range []string{"assets", "days", "data", "data/index.json"} {
		turnBack(t, dir, 2)
		s.configure(twoSlots + fmt.Sprintf("days_ahead: 0\nplayer: {accent: '#a3261%d'}\n", i))
		stamp := func() time.Time {
			info, err := os.Stat(filepath.Join(dir, sign))
			require.NoError(t, err)
			return info.ModTime()
		}
		before, run := stamp(), s.onFreshMachine().start("publish", dir)
		for deadline := time.Now().Add(patience); stamp().Equal(before); time.Sleep(50 * time.Microsecond) {
			require.True(t, time.Now().Before(deadline), run.stderr.String())
		}
		run.signal(syscall.SIGKILL)
		assertWholeSite(t, dir)

		seen := dayIn(t, dir, "today")
		s.onFreshMachine().ok("publish", dir)
		assertWholeSite(t, dir)
		assert.Equal(t, seen.Puzzles, dayIn(t, dir, strconv.Itoa(seen.Number)).Puzzles)
		assert.Equal(t, 3+2*i, dayIn(t, dir, "today").Number)
	}
}

func TestPublishLosesNothing(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 1, twoSlots+"days_ahead: 1\n"), t.TempDir()
	s.ok("publish", dir)
	refused := func(s *site, folder, cause string, args ...string) {
		t.Helper()
		assert.Empty(t, changedBy(t, folder, func() {
			run := s.start(args...)
			assert.NotZero(t, run.wait())
			assert.Contains(t, run.stderr.String(), cause)
		}))
	}
	other := s.onFreshMachine()
	other.ok("fill")
	refused(other, dir, "the database does not", "export", "2", "--format", "site", "--out", dir)
	other.ok("backfill")
	refused(other, dir, "another puzzle", "publish", dir)
	refused(s, dir, "anybody can read", "export", "1..3", "--format", "site", "--unreleased", "--out", dir)
	refused(s, dir, "by its slot's rule", "export", "1", "--format", "site", "--solutions", "all", "--out", dir)

	own := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(own, "index.html"), []byte("my blog"), 0o600))
	refused(s, own, "did not write", "publish", own)

	require.NoError(t, os.Remove(filepath.Join(dir, "data/1.json")))
	refused(s.onFreshMachine(), dir, "put the file back", "publish", dir)

	s.ok("export", "1..3", "--format", "json", "--unreleased", "--out", filepath.Join(dir, "data"))
	assert.Contains(t, s.ok("publish", dir), "Taken out: day 3.")
	assert.NotContains(t, exportedText(t, dir, exportWay{}, "", nil), `"3-big"`)
}

func TestAJSONFolderLosesWalkthroughsThatAreNowWithheld(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 1, twoSlots+"days_ahead: 0\n"), t.TempDir()
	data := filepath.Join(dir, "data")
	s.ok("backfill", "1..2")
	s.ok("export", "1..2", "--format", "json", "--walkthroughs", "--lang", "ko", "--out", data)
	assert.Regexp(t, `\p{Hangul}`, dayIn(t, dir, "1").Puzzles[0].Walkthrough[0].Steps[0].Sentence)
	s.onFreshMachine().ok("import", data)

	s.configure(strings.Replace(twoSlots, "level: easy", "level: easy, hints: false", 1))
	s.ok("export", "2", "--format", "json", "--out", data)
	assert.Empty(t, dayIn(t, dir, "1").Puzzles[0].Walkthrough)
	assert.NotEmpty(t, dayIn(t, dir, "1").Puzzles[1].Walkthrough)
}

// BenchmarkPublish times a night that makes one day and adds it to a site: with the database kept, and with an empty one.
func BenchmarkPublish(b *testing.B) {
	for _, years := range []int{1, 10} {
		b.Run(fmt.Sprint(years, "y"), func(b *testing.B) {
			days := 365 * years
			s, yesterday := newSite(b, days, twoSlots+"days_ahead: 0\n"), b.TempDir()
			s.ok("backfill")
			began := time.Now()
			first := s.start("export", fmt.Sprint("1..", days), "--format", "site", "--no-record", "--out", yesterday)
			firstMB := first.watchPeakMB()
			first.ok()
			firstTook := time.Since(began)
			night := func(s *site) (seconds, peakMB float64) {
				dir := filepath.Join(b.TempDir(), "site")
				launch(b, exec.Command("cp", "-al", yesterday, dir)).ok()
				syscall.Sync()
				began, run := time.Now(), s.start("publish", dir)
				peakMB = run.watchPeakMB()
				seconds = time.Since(began).Seconds()
				require.Contains(b, run.ok(), fmt.Sprintf("New or changed: day %d.", days+1))
				return seconds, peakMB
			}
			var nights []float64
			var nightMB float64
			for b.Loop() {
				seconds, peakMB := night(s)
				nights, nightMB = append(nights, seconds), max(nightMB, peakMB)
				forget := `SET session_replication_role = replica; DELETE FROM gridpress.puzzles WHERE day_number > %[1]d;
					DELETE FROM gridpress.days WHERE number > %[1]d`
				launch(b, exec.Command("psql", s.url, "-c", fmt.Sprintf(forget, days))).ok()
			}
			freshSeconds, freshMB := night(s.onFreshMachine())
			slices.Sort(nights)
			for unit, value := range map[string]float64{
				"s/first": firstTook.Seconds(), "MB/first": firstMB, "s/night": nights[len(nights)/2], "MB/night": nightMB,
				"s/fresh": freshSeconds, "MB/fresh": freshMB,
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}
