package export

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// The most characters in a line of the title page, in the imprint and in the foreword.
const maxTitle, maxImprint, maxForeword = 200, 3000, 50_000

// normalizeFrontMatter checks a book's own words.
func normalizeFrontMatter(f FrontMatter) (FrontMatter, error) {
	for _, field := range []struct {
		name, text string
		limit      int
	}{
		{"title", f.Title, maxTitle},
		{"subtitle", f.Subtitle, maxTitle},
		{"author", f.Author, maxTitle},
		{"imprint", f.Imprint, maxImprint},
		{"foreword", f.Foreword, maxForeword},
	} {
		if !utf8.ValidString(field.text) || strings.ContainsAny(field.text, "\x00\ufffd") {
			return f, fmt.Errorf("%s: want plain text in UTF-8", field.name)
		}
		if utf8.RuneCountInString(field.text) > field.limit {
			return f, fmt.Errorf("%s: want up to %d characters", field.name, field.limit)
		}
	}
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	f.Imprint, f.Foreword = lineEnds.Replace(f.Imprint), lineEnds.Replace(f.Foreword)
	f.ISBN = isbnLabel.ReplaceAllString(strings.TrimSpace(f.ISBN), "")
	if f.ISBN != "" && !isISBN(f.ISBN) {
		return f, fmt.Errorf(
			"isbn %.30q: want 13 or 10 digits, the last of which checks the others; look for a typo",
			f.ISBN,
		)
	}
	return f, nil
}

var (
	isbnLabel      = regexp.MustCompile(`^(?i)ISBN(-1[03])?:?\s*`)
	isbnSeparators = regexp.MustCompile(`[\p{Pd}\p{Zs}]`)
	isbnDigits     = regexp.MustCompile(`^(\d{13}|\d{9}[\dXx])$`)
)

func isISBN(text string) bool {
	digits := isbnSeparators.ReplaceAllString(text, "")
	if !isbnDigits.MatchString(digits) {
		return false
	}
	sum10, sum13 := 0, 0
	for i, r := range digits {
		value := min(int(r-'0'), 10) // X counts as 10
		sum10 += value * (10 - i)
		sum13 += value * (1 + 2*(i%2))
	}
	if len(digits) == 10 {
		return sum10%11 == 0
	}
	return sum13%10 == 0
}
