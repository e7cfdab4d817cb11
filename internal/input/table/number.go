package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

var issueNumber = regexp.MustCompile(
	`(?i)^(?:issue)?\s*(?:n[or°º]\.?|№|#)?\s*(\d+|[1-9]\d?\d?(?:[,. '’]\d{3})+)(?:[.,]00?)?$`)

// ParseIssueNumber reads a cell such as 6212, "6,212" or "No. 6212".
func ParseIssueNumber(cell string) (int, error) {
	if match := issueNumber.FindStringSubmatch(strings.Join(strings.Fields(cell), " ")); match != nil {
		digits := strings.Join(strings.FieldsFunc(match[1], func(r rune) bool { return !unicode.IsDigit(r) }), "")
		if number, err := strconv.Atoi(digits); err == nil && number <= calendar.MaxNumber {
			return number, nil
		}
	}
	return 0, fmt.Errorf("%.40q is not an issue's number: want one such as 6212", cell)
}
