package times

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/table"
)

var (
	yesWords = strings.Fields("1 true t yes y x ja wahr oui vrai si sí ✓")
	noWords  = strings.Fields("0 false f no n nein falsch non faux null na n/a - \\n")

	solvedWords   = strings.Fields("solved completed complete finished success won win done correct")
	unsolvedWords = strings.Fields(`unsolved abandoned unfinished incomplete gaveup givenup quit failed fail lost dnf
		started begun inprogress playing paused timeout expired`)

	wordBreaks = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// isSolved is true for any row of a table that does not say.
func isSolved(rows *table.Reader, cells []string) (bool, error) {
	if rows.Has("abandoned") {
		abandoned, err := readFlag(rows, cells, "abandoned")
		if abandoned || err != nil {
			return false, err
		}
	}
	if !rows.Has("solved") {
		return true, nil
	}
	word := wordBreaks.Replace(strings.ToLower(rows.Cell(cells, "solved")))
	switch {
	case slices.Contains(solvedWords, word):
		return true, nil
	case slices.Contains(unsolvedWords, word):
		return false, nil
	}
	return readFlag(rows, cells, "solved")
}

// readFlag takes a date for a yes, as under "finished_at", and an empty cell for a no.
func readFlag(rows *table.Reader, cells []string, field string) (bool, error) {
	cell := rows.Cell(cells, field)
	word := strings.ToLower(cell)
	if number, err := parseNumber(cell); err == nil {
		word = fmt.Sprint(number)
	}
	switch {
	case cell == "" || slices.Contains(noWords, word):
		return false, nil
	case slices.Contains(yesWords, word) || dates.Find(cell) != "":
		return true, nil
	}
	return false, fmt.Errorf("%.40q under %.40q does not say whether it was solved: want 1 or 0, "+
		"or another name for the column", cell, rows.Name(field))
}

// units are the columns that a time may be spread over, the largest first.
var units = []struct {
	field   string
	seconds float64
}{{"hours", 3600}, {"minutes", 60}, {"seconds", 1}, {"milliseconds", 0.001}}

// readSeconds adds up the parts of a time, as in 12 minutes and 45 seconds. A column that is no part of the one
// before it must give the whole time again, as in 12.75 minutes and 765 seconds.
func readSeconds(rows *table.Reader, cells []string) (float64, error) {
	var total, lastUnit float64
	for _, unit := range units {
		cell := rows.Cell(cells, unit.field)
		if cell == "" {
			continue
		}
		seconds, err := parseTime(cell, rows.Name(unit.field), unit.seconds)
		if err != nil {
			return 0, fmt.Errorf("%.40q is not a plain number of %s, such as 1234 or 95.5, nor a time such as 0:12:45",
				cell, unit.field)
		}
		switch {
		case lastUnit == 0:
			total = seconds
		case seconds >= 0 && seconds < lastUnit && math.Mod(total, lastUnit) == 0:
			total += seconds
		case math.Abs(total-seconds) < lastUnit:
			total = seconds
		default:
			return 0, fmt.Errorf("%.40q under %.40q is neither a part of the time beside it nor the same time",
				cell, rows.Name(unit.field))
		}
		lastUnit = unit.seconds
	}
	if lastUnit == 0 {
		return 0, errors.New("it has no time")
	}
	return total, nil
}

var (
	plainNumber = regexp.MustCompile(`^-?\d+(\.\d+|,\d\d?)?([eE]\+?\d\d?)?$`)
	stopwatch   = regexp.MustCompile(`^(?:(\d\d?):)?(\d{1,3}):([0-5]\d(?:\.\d+)?)$`)
)

// parseNumber refuses 1,234, which can be read in two ways.
func parseNumber(cell string) (float64, error) {
	if !plainNumber.MatchString(cell) {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// parseTime returns the seconds of a number in a unit, or of a stopwatch's reading. It refuses 5:30 unless the header
// says mm:ss, and 5:30:00, which is what a spreadsheet makes of it.
func parseTime(cell, header string, unit float64) (float64, error) {
	parts := stopwatch.FindStringSubmatch(cell)
	if parts == nil {
		number, err := parseNumber(cell)
		return number * unit, err
	}
	hours, _ := strconv.ParseFloat(parts[1], 64) // digits, or none for 0
	minutes, _ := strconv.ParseFloat(parts[2], 64)
	seconds, _ := strconv.ParseFloat(parts[3], 64)
	if parts[1] == "" && !strings.Contains(strings.ToLower(header), "m:ss") || hours > 0 && seconds == 0 {
		return 0, strconv.ErrSyntax
	}
	return 3600*hours + 60*minutes + seconds, nil
}
