package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ErrNoHeader means that no row looks like the names of columns.
var ErrNoHeader = errors.New("it is not a table with a header")

// Field is something that a column may hold.
type Field struct {
	Name string
	// Aliases are other headers for it, the likeliest first, in lower case and with nothing but unaccented letters.
	Aliases []string
}

// Schema says what to look for in a table, and how much of it to take.
type Schema struct {
	Fields []Field
	// Needed has groups of fields. A header must have one of each group.
	Needed            [][]string
	MaxBytes, MaxRows int
}

// FieldNames lists the fields in order.
func (s Schema) FieldNames() []string {
	names := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		names[i] = field.Name
	}
	return names
}

// Match says which of some names stands for each field. given has the names that the user has chosen, by field.
func (s Schema) Match(names []string, given map[string]string) map[string]int {
	// whole has each name's letters, and short those outside brackets. A name that is taken is blanked in both.
	whole, short := make([]string, len(names)), make([]string, len(names))
	for i, name := range names {
		whole[i], short[i] = letters(name), letters(aside.ReplaceAllString(name, ""))
	}
	columns := map[string]int{}
	take := func(field string, at int) {
		if _, done := columns[field]; !done && at >= 0 {
			columns[field] = at
			whole[at], short[at] = "", ""
		}
	}
	for field, header := range given {
		take(field, slices.IndexFunc(names, func(name string) bool {
			return strings.EqualFold(norm.NFC.String(name), norm.NFC.String(header))
		}))
	}
	// What stands in brackets may be a unit, so whole names are tried first.
	for _, spelt := range [][]string{whole, short} {
		for _, field := range s.Fields {
			if given[field.Name] != "" {
				continue
			}
			take(field.Name, slices.Index(spelt, field.Name))
			for _, alias := range field.Aliases {
				take(field.Name, slices.Index(spelt, alias))
			}
		}
	}
	return columns
}

var (
	aside      = regexp.MustCompile(`\(.*\)|\[.*\]`)
	numberSign = strings.NewReplacer("#", "no", "°", "o")
)

// letters spells a name as aliases are spelt.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(numberSign.Replace(name)))
}

// headerSearch looks at the first rows of a table. It keeps the one that comes nearest to a header, for the error.
type headerSearch struct {
	schema Schema
	given  map[string]string

	nearest        []string
	nearestColumns map[string]int
}

// try returns a reader, as yet without a source, if a row is the header.
func (h *headerSearch) try(cells []string) *Reader {
	columns := h.schema.Match(cells, h.given)
	if len(h.lacking(columns)) == 0 {
		return &Reader{Header: cells, Columns: columns, schema: h.schema}
	}
	isNearer := len(columns) > len(h.nearestColumns) ||
		len(columns) == len(h.nearestColumns) && countNames(cells) > countNames(h.nearest)
	if isNearer && countNames(cells) > 1 {
		h.nearest, h.nearestColumns = cells, columns
	}
	return nil
}

func countNames(cells []string) (count int) {
	for _, cell := range cells {
		if strings.ContainsFunc(cell, unicode.IsLetter) {
			count++
		}
	}
	return count
}

// lacking lists the fields that are needed or were named by the user, and have no column.
func (h *headerSearch) lacking(columns map[string]int) (fields []string) {
	has := func(field string) bool {
		_, found := columns[field]
		return found
	}
	isGiven := func(field string) bool { return h.given[field] != "" }
	for _, field := range h.schema.FieldNames() {
		if isGiven(field) && !has(field) {
			fields = append(fields, field)
		}
	}
	for _, group := range h.schema.Needed {
		if !slices.ContainsFunc(group, has) && !slices.ContainsFunc(group, isGiven) {
			fields = append(fields, group[0])
		}
	}
	return fields
}

// failure says which columns were found, and which are lacking.
func (h *headerSearch) failure() error {
	if h.nearest == nil {
		return ErrNoHeader
	}
	lacking := h.lacking(h.nearestColumns)
	var flags []string
	for _, field := range lacking {
		if header := h.given[field]; header != "" {
			return fmt.Errorf("it has the columns %s, but not %.40q, which --column names as the %s",
				QuoteAll(h.nearest), header, field)
		}
		flags = append(flags, "--column "+field+"=HEADER")
	}
	return fmt.Errorf("it has the columns %s, and lacks %s: say which is meant with %s",
		QuoteAll(h.nearest), strings.Join(lacking, " and "), strings.Join(flags, " "))
}

// Headers that archives and tables of times have in common.
var (
	DateAliases = strings.Fields(`publicationdate issuedate datepublished published printdate puzzledate publishdate
		pubdate releasedate rundate publishedon publishedat datum erscheinungsdatum fecha 日付 掲載日`)
	NumberAliases = strings.Fields(`issuenumber issueno puzzlenumber puzzleno daynumber no nr num issue nummer numero`)
	LevelAliases  = strings.Fields("difficulty difficultylevel grade schwierigkeit schwierigkeitsgrad stufe " +
		"difficulte niveau dificultad nivel livello") //nolint:misspell // French
)
