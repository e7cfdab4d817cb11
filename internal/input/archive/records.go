package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/puzzles/format"
)

// maxRecordDepth is how far down other programs' JSON is taken apart.
const maxRecordDepth = 6

// record is what the objects around a value say of the puzzles in it, in JSON that another program wrote.
type record struct {
	source                        string
	date, number, slot, hint      string
	title, author, statedSolution string
	// beside are the other fields of those objects, and the keys that lead here.
	beside []format.Field
}

// addRecords makes a row of each puzzle at or under a value.
func (l *Loaded) addRecords(value gjson.Result, outer record, depth int) error {
	switch {
	case depth < maxRecordDepth && value.IsObject():
		return l.addObject(value, outer, depth)
	case depth < maxRecordDepth && isListOfObjects(value):
		for i, item := range value.Array() {
			inner := outer
			inner.source = fmt.Sprintf("%s, entry %d", outer.source, i+1)
			if err := l.addRecords(item, inner, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return l.addRecord(value, outer)
}

// isListOfObjects is false for a grid whose cells are objects.
func isListOfObjects(value gjson.Result) bool {
	first := value.Get("0")
	return value.IsArray() && first.IsObject() && (!holdsPuzzle("", value) || holdsPuzzle("", first))
}

func holdsPuzzle(key string, value gjson.Result) bool {
	return format.Field{Name: key, Value: value.Raw}.HoldsPuzzle()
}

// addObject takes an object that is one puzzle with its details, or has several under keys such as slots or dates.
func (l *Loaded) addObject(object gjson.Result, outer record, depth int) error {
	var keys []string
	var values []gjson.Result
	for key, value := range object.ForEach {
		keys, values = append(keys, key.Str), append(values, value)
	}
	columns := Schema.Match(keys, l.opts.Columns)
	inner := outer.with(columns, values)
	var parts []int
	var others []format.Field
	for i, key := range keys {
		solution, hasSolution := columns["solution"]
		switch {
		case hasSolution && i == solution:
		case isDate(key) || holdsPuzzle(key, values[i]):
			parts = append(parts, i)
		default:
			others = append(others, format.Field{Name: key, Value: values[i].Raw})
		}
	}
	isNested := func(i int) bool { return isDate(keys[i]) || values[i].IsObject() || isListOfObjects(values[i]) }
	_, namesPuzzle := columns["puzzle"]
	if !slices.ContainsFunc(parts, isNested) && (len(parts) <= 1 || namesPuzzle) {
		if len(parts) == 1 && !namesPuzzle {
			inner.hint = cmp.Or(inner.hint, keys[parts[0]])
		}
		return l.addRecord(object, inner) // package format reads its rules, and inspects its other fields
	}
	inner.beside = append(others, inner.beside...)
	if len(parts) > 1 {
		inner.statedSolution = ""
	}
	for _, i := range parts {
		if err := l.addRecords(values[i], inner.under(keys[i]), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func isDate(key string) bool { return key != "" && dates.Find(key) == key }

// with adds what an object's own fields say.
func (r record) with(columns map[string]int, values []gjson.Result) record {
	for field, into := range map[string]*string{
		"date": &r.date, "number": &r.number, "slot": &r.slot, "level": &r.hint,
		"title": &r.title, "author": &r.author, "solution": &r.statedSolution,
	} {
		if i, found := columns[field]; found && (values[i].Type != gjson.JSON || field == "solution") {
			*into = cmp.Or(strings.TrimSpace(values[i].String()), *into)
		}
	}
	return r
}

// under adds what a key says of the puzzles under it.
func (r record) under(key string) record {
	r.source += fmt.Sprintf(", %.40q", key)
	switch {
	case isDate(key):
		r.date = key
	case len(Schema.Match([]string{strings.TrimSuffix(key, "s")}, nil)) == 0: // not just "puzzles"
		if r.hint != "" {
			r.beside = append(slices.Clip(r.beside), format.Field{Name: "key", Value: r.hint})
		}
		r.hint = key
	}
	return r
}

func (l *Loaded) addRecord(value gjson.Result, about record) error {
	r := &row{source: about.source, written: about.date, slot: about.slot, hint: about.hint}
	r.number, r.fault = parseNumber(about.number)
	entry, err := readOne(strings.NewReader(value.String()))
	if err == nil {
		err = entry.CheckBeside(about.beside...)
	}
	entry.Title, entry.Author = cmp.Or(entry.Title, about.title), cmp.Or(entry.Author, about.author)
	addSolution(&entry, about.statedSolution)
	return l.addRow(r, entry, withoutLine(err))
}
