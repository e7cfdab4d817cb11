package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"unicode"
)

// instantLayout is how instants are shown to people.
const instantLayout = "2006-01-02 15:04:05 MST"

// say tells the user something on stderr, as a log line if logs are JSON.
func (a *app) say(format string, args ...any) { a.tell(slog.LevelInfo, fmt.Sprintf(format, args...)) }

func (a *app) tell(level slog.Level, text string) {
	text = plainLines(text)
	if a.value(a.logFormat) == "json" {
		slog.New(slog.NewJSONHandler(a.Stderr, nil)).Log(context.Background(), level, text)
		return
	}
	fmt.Fprintln(a.Stderr, text)
}

// print writes a result to stdout.
func (a *app) print(text string) error {
	_, err := io.WriteString(a.Stdout, text)
	return err
}

// printJSON writes one line of JSON.
func (a *app) printJSON(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return a.print(escape(string(text), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }) + "\n")
}

// printEach prints a list as JSON Lines, or as text.
func printEach[T any](a *app, items []T, asJSON bool, toJSON func(T) any, toText func(T) string) error {
	for _, item := range items {
		var err error
		if asJSON {
			err = a.printJSON(toJSON(item))
		} else {
			err = a.print(toText(item))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// escape rewrites the characters that could move a terminal's cursor, or reorder what it shows.
func escape(text string, spell func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(spell(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// plain makes a name or a note one harmless line.
func plain(text string) string {
	return escape(text, func(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") })
}

// plainLines is plain for a message of ours, which keeps its line breaks. The driver indents with tabs.
func plainLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\n\t", "\n  "), "\n")
	for i, line := range lines {
		lines[i] = plain(line)
	}
	return strings.Join(lines, "\n")
}
