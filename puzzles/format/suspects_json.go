package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// inspect looks for possible rules in a value that stands beside a grid: a JSON field, a table's cell under its
// header, an XML attribute, or a parameter of a link.
func (s *suspects) inspect(m member) {
	if !m.isSet() || m.isMessage() {
		return
	}
	words := wordsOf(m.name)
	isShort := m.isScalar() && m.Type != gjson.True && len(m.Raw) <= maxPartCells
	switch {
	case analysisWords.hasAny(words):
	case m.isUsualBoxes():
	case m.Type == gjson.Number && boxHeightKey.MatchString(m.key):
		s.add(suspect{line: m.line, what: quote(m.name), boxRows: int(m.Int())})
	case m.Type == gjson.Number && boxWidthKey.MatchString(m.key):
		s.add(suspect{line: m.line, what: quote(m.name), boxCols: int(m.Int())})
	case len(variantsInKey(words)) > 0, rulePartWords.hasAny(words) && !isShort:
		s.inspectRuleKey(m)
	case descriptiveWords.hasAny(words):
		s.inspectDescription(m)
	case drawingWords.hasAny(words) && !isShort && m.Type != gjson.String, m.depth > maxDepth:
		s.addMember(m)
	case m.IsObject() && namesKind(words) && m.field("name").isSet():
		s.inspectKind(m.field("name"))
		s.inspectObject(m)
	case m.IsObject():
		s.inspectObject(m)
	case m.IsArray():
		s.inspectList(m)
	case namesKind(words):
		s.inspectKind(m)
	case m.Type == gjson.True, isInequality(m): // any switch could turn on a rule
		s.addMember(m)
	case m.Type == gjson.String:
		s.inspectString(m)
	case m.key == "row" || m.key == "col" || m.key == "column": // a place among other grids
		s.addMember(m)
	}
}

var (
	inequality   = regexp.MustCompile(`^([<>]|\w+ ?[<>] ?\w+)$`)
	boxHeightKey = regexp.MustCompile(`^(box|block|subgrid)[ _-]?(h|height|rows)$`)
	boxWidthKey  = regexp.MustCompile(`^(box|block|subgrid)[ _-]?(w|width|cols|columns)$`)
)

func isInequality(m member) bool { return len(m.Str) < 20 && inequality.MatchString(m.Str) }

func (s *suspects) addMember(m member) { s.add(suspect{line: m.line, what: quote(m.name)}) }

// inspectRuleKey clears only a list that has nothing in it but messages.
func (s *suspects) inspectRuleKey(m member) {
	if !m.IsArray() || m.hasMember(func(item member) bool { return item.isSet() && !item.isMessage() }) {
		s.addMember(m)
	}
}

// inspectDescription trusts a value of any shape, such as a solver's steps, unless it has a map, an
// inequality or a rule by name.
func (s *suspects) inspectDescription(m member) {
	words := wordsOf(m.name)
	switch {
	case !m.isSet() || m.depth > maxDepth || analysisWords.hasAny(words):
	case variantWords.hasAny(words) || m.key == "sum" || isInequality(m) || isMap(m.labels()) && !m.isUsualBoxes():
		s.addMember(m)
	case (namesKind(words) || remarkWords.hasAny(words)) && m.isScalar():
		s.addNames(variantsInText(m.text()), m.line)
	default:
		for inner := range m.members() {
			s.inspectDescription(inner)
		}
	}
}

// inspectObject suspects an object that is keyed by cells, letters or numbers, as a table of cages is.
func (s *suspects) inspectObject(m member) {
	for field := range m.members() {
		isLabel := len(field.key) == 1 || all(field.key, isDigit) || cellName.MatchString(field.key)
		if isLabel && field.isSet() {
			s.addMember(m)
		}
		s.inspect(field)
	}
}

// inspectList suspects what could place things on the grid: lists within lists, records with numbers, the names or
// numbers of cells, a value for each cell, and a number for each row or column.
func (s *suspects) inspectList(m member) {
	if labels := m.labels(); isGridSize(len(labels)) {
		if !isHarmlessPerCell(m, labels) {
			s.addMember(m)
		}
		return
	}
	items, counting := 0, true
	var numbers []float64
	for item := range m.members() {
		items++
		switch {
		case item.Type == gjson.Number || item.Type == gjson.Null:
			if len(numbers) < 81 {
				numbers = append(numbers, item.Num)
			}
			counting = counting && item.Num == float64(items)
		case item.IsArray() && item.isSet(), item.IsObject() && item.hasMember(mayBePlace),
			wholeCellName.MatchString(item.Str) && items > 1:
			s.addMember(m)
			return
		default:
			s.inspect(item)
		}
	}
	if len(numbers) < items || counting {
		return
	}
	if isRowWidth(items) || items == 2*9 {
		s.addMember(m)
	} else if cells := cellList(numbers); cells != nil {
		s.add(suspect{line: m.line, what: quote(m.name), cells: cells})
	}
}

// mayBePlace reports whether a record's field is a number or a list, of which nothing says that it is harmless.
func mayBePlace(field member) bool {
	isData := field.Type == gjson.Number || field.IsArray() && field.isSet() || wholeCellName.MatchString(field.Str)
	return isData && !descriptiveWords.hasAny(wordsOf(field.name))
}

// isHarmlessPerCell reports whether a value for each cell is a position, an order of the cells, or all the same.
func isHarmlessPerCell(m member, labels []string) bool {
	if distinct := len(countLabels(labels)); distinct == 1 || distinct == len(labels) {
		return !listsRegions(labels)
	}
	found, ok := m.grid("")
	return ok && found.err == nil && !found.isPattern()
}

// inspectKind suspects the name of any kind that is not known to be standard. A sentence is inspected as text.
func (s *suspects) inspectKind(m member) {
	text := m.text()
	isSentence := len(strings.Fields(text)) > 5 || len(strings.Fields(text)) > 2 && strings.Contains(m.key, "rule")
	if isSentence || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		s.inspectString(m)
		if strings.Contains(m.key, "rule") {
			s.inspectStatedRules(text, m.line)
		}
		return
	}
	what := fmt.Sprintf("the variant %s under %s", quote(text), quote(m.name))
	if m.Type == gjson.Number && !slices.Contains([]string{"4", "6", "9"}, text) {
		s.add(suspect{line: m.line, what: what})
	}
	for _, word := range wordsOf(text) {
		if !standardWords.has(word) {
			s.add(suspect{line: m.line, what: what, kind: ownVariant(word)})
		}
	}
}

func (s *suspects) inspectString(m member) {
	text := strings.TrimSpace(m.text())
	isTitle := m.key == "title" || m.key == "name" // even if it is "Yes" or "25 12 26"
	if inner := m.withValue(text); !inner.isScalar() || inner.Type == gjson.True && !isTitle {
		s.inspect(inner)
		return
	}
	if list := listInText(text); list != "" && !isTitle {
		s.inspectList(m.withValue(list))
		return
	}
	if labels := m.labels(); isGridSize(len(labels)) && !hexID.MatchString(text) && !strings.Contains(text, " ") {
		if !isHarmlessPerCell(m, labels) && (len(labels) == 81 || isMap(labels) || all(text, isMark)) {
			s.addMember(m)
		}
		return
	}
	var found suspects
	found.inspectText(text, m.line)
	if word := strings.ToLower(text); ambiguousVariantWords.has(word) && word != "skyscraper" { // a technique too
		found.addNames([]string{word}, m.line)
	}
	for _, next := range found {
		next.what += " under " + quote(m.name)
		s.add(next)
	}
}

// isUsualBoxes reports whether a value only spells out the standard boxes, as a map or as lists of cells.
func (m member) isUsualBoxes() bool {
	if len(m.Raw) < 36 || m.IsObject() {
		return false
	}
	if isUsualBoxes(m.labels()) {
		return true
	}
	return m.IsArray() && isUsualBoxes(m.labelsOfGroups())
}

// labelsOfGroups makes a map of lists of [row, column], counted from 0. It returns nil for any other value.
func (m member) labelsOfGroups() []string {
	groups, ok := m.items(9)
	size := len(groups)
	if !ok || !isRowWidth(size) {
		return nil
	}
	labels := make([]string, size*size)
	for i, group := range groups {
		places, ok := group.items(size)
		if !ok || len(places) != size {
			return nil
		}
		for _, place := range places {
			pair, ok := place.items(2)
			if !ok || len(pair) != 2 {
				return nil
			}
			row, col := int(pair[0].Int()), int(pair[1].Int())
			if min(row, col) < 0 || max(row, col) >= size {
				return nil
			}
			labels[row*size+col] = digits[i]
		}
	}
	return labels
}
