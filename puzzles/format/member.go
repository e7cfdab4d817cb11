package format

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/internal/base/text"
)

// maxDepth is how far down a document is searched for puzzles.
const maxDepth = 8

// member is a JSON value with its key and its place. It points into its document, so walking one copies nothing.
// The items of a list have the list's key.
type member struct {
	gjson.Result
	name  string // the key as written
	key   string // the key in lower case
	line  int
	depth int
}

// document wraps valid JSON that begins on a line.
func document(text string, line int) member {
	trimmed := strings.TrimLeft(text, " \t\r\n")
	return member{Result: gjson.Parse(trimmed), line: line + strings.Count(text[:len(text)-len(trimmed)], "\n")}
}

// newMember makes a member of a key and a value that were written as plain text.
func newMember(name, value string, line int) member {
	return member{name: name, key: strings.ToLower(name), line: line}.withValue(strings.TrimSpace(value))
}

// withValue replaces the value with a text, which is taken as JSON if it is that.
func (m member) withValue(text string) member {
	m.Result = gjson.Result{Type: gjson.String, Str: text, Raw: text}
	switch {
	case slices.Contains([]string{"true", "yes"}, strings.ToLower(text)):
		m.Result = gjson.Parse("true")
	case len(text) > maxPartCells && all(text, isDigit): // cells, and no number
	case len(text) <= maxLine && gjson.Valid(text):
		m.Result = gjson.Parse(text)
	}
	m.depth++
	return m
}

func (m member) isScalar() bool { return m.Type != gjson.JSON }

// IsObject and IsArray hide gjson's, which go by the raw text of a string too.
func (m member) IsObject() bool { return !m.isScalar() && m.Result.IsObject() }
func (m member) IsArray() bool  { return !m.isScalar() && m.Result.IsArray() }

// members yields what an object or a list holds, in order.
func (m member) members() iter.Seq[member] {
	return func(yield func(member) bool) {
		if m.isScalar() {
			return
		}
		next, counted := m, 0
		next.depth++
		m.ForEach(func(key, value gjson.Result) bool {
			if m.IsObject() {
				next.name = decoded(shorten(key.Str, 100))
				next.key = strings.ToLower(next.name)
			}
			start := value.Index - m.Index
			next.Result = value
			next.line += strings.Count(m.Raw[counted:start], "\n")
			counted = start
			return yield(next)
		})
	}
}

func (m member) hasMember(match func(member) bool) bool {
	for inner := range m.members() {
		if match(inner) {
			return true
		}
	}
	return false
}

// field returns the field with a key, or a null.
func (m member) field(key string) member {
	if m.IsObject() {
		for field := range m.members() {
			if field.key == key {
				return field
			}
		}
	}
	return member{}
}

// items returns those of a list that has no more than limit.
func (m member) items(limit int) (items []member, ok bool) {
	if !m.IsArray() {
		return nil, false
	}
	for item := range m.members() {
		if len(items) == limit {
			return nil, false
		}
		items = append(items, item)
	}
	return items, true
}

// text gives a string, a number or a boolean as text, of bounded length. It is "" for anything else.
func (m member) text() string {
	switch {
	case m.Type == gjson.String:
		return decoded(shorten(m.Str, maxLine))
	case m.Type == gjson.Number && !all(m.Raw, isDigit):
		return strconv.FormatFloat(m.Num, 'g', -1, 64)
	case m.Type == gjson.Null || !m.isScalar():
		return ""
	default:
		return shorten(m.Raw, maxLine)
	}
}

// decoded makes UTF-8 of one string. A whole document in Windows-1252 could grow to three times its size.
func decoded(raw string) string { return text.String([]byte(raw)) }

var switchedOff = []string{"", "0", "false", "no", "none", "null", "off", "n/a", "-", "[]", "{}"}

// isSet reports whether a value is switched on, or holds anything.
func (m member) isSet() bool {
	if m.isScalar() {
		return !slices.Contains(switchedOff, strings.ToLower(m.text()))
	}
	return m.hasMember(func(member) bool { return true })
}

// labels lists a value's scalars or characters, flat or in rows. It returns nil if they are more than a grid's cells.
func (m member) labels() (labels []string) {
	if m.Type == gjson.String && len(m.Str) <= 4*81 {
		if words := strings.FieldsFunc(m.Str, isSeparator); isGridSize(len(words)) {
			return words
		}
		return chars(strings.FieldsFunc(m.Str, isSeparator)...)
	}
	items, _ := m.items(81)
	for _, item := range items {
		row, isRow := item.items(9)
		switch {
		case isRow && len(row) == len(items) && !slices.ContainsFunc(row, member.IsArray):
			for _, cell := range row {
				labels = append(labels, cell.Raw)
			}
		case item.Type == gjson.String && isRowWidth(len(items)) && len(item.Str) == len(items):
			labels = append(labels, chars(item.Str)...)
		case item.isScalar():
			labels = append(labels, item.Raw)
		default:
			return nil
		}
	}
	return labels
}

func isSeparator(r rune) bool { return strings.ContainsRune(" \t\r\n,;|/", r) }

// message is text that SudokuPad keeps in a cage, for want of a field.
var message = regexp.MustCompile(`(?is)^\s*(title|author|rules|solution|source|msg\w*)\s*:\s*(.*)`)

func (m member) isMessage() bool { return m.IsObject() && message.MatchString(m.field("value").text()) }
