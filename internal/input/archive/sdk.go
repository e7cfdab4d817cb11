package archive

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
)

func isSDK(name string) bool { return strings.EqualFold(filepath.Ext(name), ".sdk") }

// readSDKFolder takes the sdk files of a folder, and of those within it.
func (l *Loaded) readSDKFolder(dir string) error {
	others, firstOther := 0, ""
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case isSDK(name):
			return l.readSDK(dir, name)
		default:
			others++
			firstOther = cmp.Or(firstOther, name)
		}
		return nil
	})
	if others > 0 && len(l.rows) > 0 {
		l.note("passed over %s not named .sdk, such as %s", text.Plural(others, "file"), firstOther)
	}
	return err
}

// readSDK dates a file by its name, by its folders or, failing both, by what it says itself.
func (l *Loaded) readSDK(dir, name string) error {
	return readFile(filepath.Join(dir, name), func(file io.Reader) error {
		entry, err := readOne(&meter{in: file, used: &l.used})
		stem := strings.TrimSuffix(name, path.Ext(name))
		named := cmp.Or(dateIn(path.Base(stem)), dateIn(stem))
		if named != "" && entry.Date != "" && !mayAgree(named, entry.Date) {
			l.note("%s says inside that it is of %.40s; the date in its name is taken", name, entry.Date)
		}
		r := &row{source: name, number: noNumber, written: cmp.Or(named, entry.Date), hint: stem, hintIsPath: true}
		return l.addRow(r, entry, err)
	})
}

var word = regexp.MustCompile(`\d+|\pL+`)

// dateIn returns the longest run of a name's words that is spelt like a date, or "".
func dateIn(name string) (found string) {
	const maxWords = 6 // as in 2027年1月4日
	const minLength = len("4/1/27")
	name = strings.ReplaceAll(name, "_", "-")
	words := word.FindAllStringIndex(name, -1)
	for i, first := range words {
		for _, last := range words[i:min(len(words), i+maxWords)] {
			run := name[first[0]:last[1]]
			if len(run) < minLength || len(run) <= len(found) || !strings.ContainsFunc(run, unicode.IsDigit) {
				continue
			}
			if _, err := dates.Parse(run, dates.Unknown); err == nil || errors.Is(err, dates.ErrAmbiguous) {
				found = run
			}
		}
	}
	return found
}

func mayAgree(a, b string) bool {
	readings := func(spelt string) []time.Time {
		dayFirst, _ := dates.Parse(spelt, dates.DayFirst)
		monthFirst, _ := dates.Parse(spelt, dates.MonthFirst)
		return slices.DeleteFunc([]time.Time{dayFirst, monthFirst}, time.Time.IsZero)
	}
	others := readings(b)
	return slices.ContainsFunc(
		readings(a),
		func(date time.Time) bool { return slices.ContainsFunc(others, date.Equal) },
	)
}
