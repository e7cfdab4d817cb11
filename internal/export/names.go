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
	solutionSuffix = "-solution"
	maxName        = 120
)

// fileStem is the name of a puzzle's file, without its extension.
func (o Options) fileStem(day Day, p PagePuzzle) string {
	return strings.NewReplacer(
		"{series}", day.Series,
		"{day}", strconv.Itoa(day.Number),
		"{date}", day.Date.Format(time.DateOnly),
		"{slot}", p.Slot,
	).Replace(o.Name)
}

// normalizeName drops the format's extension from a pattern, as that is added to each name.
func (o Options) normalizeName() (string, error) {
	pattern := strings.TrimSpace(o.Name)
	if pattern == "" {
		return DefaultName, nil
	}
	extension := o.Format.spec().extension
	if cut := len(pattern) - len(extension); cut > 0 && strings.EqualFold(pattern[cut:], extension) {
		pattern = pattern[:cut]
	}
	fixed := Options{Name: pattern}.fileStem(Day{Series: "s"}, PagePuzzle{Slot: "s"})
	switch {
	case strings.ContainsAny(fixed, "{}"):
		return "", fmt.Errorf("name %.60q: only {series}, {day}, {date} and {slot} can stand in braces", o.Name)
	case strings.ContainsAny(fixed, `/\:*?"<>|`), strings.ContainsFunc(fixed, unicode.IsControl), fixed[0] == '.':
		return "", fmt.Errorf(`name %.60q: want a file's name, with no dot first and none of / \ : * ? " < > |`, o.Name)
	case len(pattern) > maxName:
		return "", fmt.Errorf("name: want up to %d bytes", maxName)
	}
	return pattern, nil
}
