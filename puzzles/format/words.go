package format

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gridpress/gridpress/internal/base/dates"
)

func isLetter(r rune) bool       { return unicode.IsLetter(r) }
func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lookalikes are the characters that stand for a plain one.
var lookalikes = []struct {
	plain  rune
	others string
}{{'.', "·•∙⋅・□"}, {'|', "│┃║┆┇┊┋╎╏¦"}, {'-', "‐‑–—−"}, {'"', "“”„‘’"}}

// plain undoes what keyboards, word processors and drawing characters do to a line.
func plain(line string) string {
	if all(line, func(r rune) bool { return ' ' <= r && r <= '~' || r == '\t' }) {
		return line
	}
	return strings.Map(func(r rune) rune {
		for _, lookalike := range lookalikes {
			if strings.ContainsRune(lookalike.others, r) {
				return lookalike.plain
			}
		}
		switch {
		case r == '\x1a', unicode.Is(unicode.Cf, r): // DOS end of file; marks of no width
			return -1
		case unicode.IsSpace(r) && r != '\t':
			return ' '
		case '─' <= r && r <= '╿': // the other box characters
			return '+'
		}
		return r
	}, strings.ReplaceAll(width.Fold.String(line), "…", "..."))
}

// clean makes text one line that cannot steer a terminal.
func clean(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

func shorten(text string, limit int) string {
	for i := range text {
		if limit == 0 {
			return text[:i] + "…"
		}
		limit--
	}
	return text
}

// quote gives a short piece of the input for an error.
func quote(text string) string { return fmt.Sprintf("%q", shorten(text, 20)) }

// name makes an Entry.Name of loose text.
func name(text string) string { return shorten(strings.Trim(clean(text), ` #,;:|"'=/`), 80) }

// isoDate spells a date as Entry.Date has it.
func isoDate(written string, order dates.Order) string {
	if written == "" {
		return ""
	}
	if date, err := dates.Parse(written, order); err == nil {
		return date.Format(time.DateOnly)
	}
	return shorten(clean(written), 80)
}
