package export

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// DefaultName is the pattern for the files of a folder.
const DefaultName = "{day}-{slot}"

const (
	defaultPackName = "{pack}-{section}-{number}"
	solutionSuffix  = "-solution"
	maxName         = 120
)

// fileStem is the name of a puzzle's file, without its extension.
func (o Options) fileStem(day Day, p PagePuzzle) string {
	if day.Pack != "" {
		number := strconv.Itoa(day.Number)
		return strings.NewReplacer("{pack}", day.Pack, "{section}", p.Slot, "{number}", number).Replace(o.Name)
	}
	return strings.NewReplacer("{series}", day.Series, "{day}", strconv.Itoa(day.Number),
		"{date}", day.Date.Format(time.DateOnly), "{slot}", p.Slot).Replace(o.Name)
}

// normalizeName drops the format's extension from a pattern, as that is added to each name.
func (o Options) normalizeName() (string, error) {
	pattern := strings.TrimSpace(o.Name)
	usual, fields := DefaultName, "{series}, {day}, {date} and {slot}"
	if o.Pack != "" {
		usual, fields = defaultPackName, "{pack}, {section} and {number}"
	}
	if pattern == "" {
		return usual, nil
	}
	extension := o.Format.spec().extension
	if cut := len(pattern) - len(extension); cut > 0 && strings.EqualFold(pattern[cut:], extension) {
		pattern = pattern[:cut]
	}
	fixed := Options{Name: pattern}.fileStem(Day{Series: "s", Pack: o.Pack}, PagePuzzle{Slot: "s"})
	switch {
	case strings.ContainsAny(fixed, "{}"):
		return "", fmt.Errorf("name %.60q: only %s can stand in braces", o.Name, fields)
	case strings.ContainsAny(fixed, `/\:*?"<>|`), strings.ContainsFunc(fixed, unicode.IsControl), fixed[0] == '.':
		return "", fmt.Errorf(`name %.60q: want a file's name, with no dot first and none of / \ : * ? " < > |`, o.Name)
	case len(pattern) > maxName:
		return "", fmt.Errorf("name: want up to %d bytes", maxName)
	}
	return pattern, nil
}
