package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

var subKind = regexp.MustCompile(`ipuz\.org/sudoku/([^#\s\]]+?)(?:sudoku)?(?:[#\s\]]|$)`)

// ipuzKinds are the names that ipuz has for our variants, before "sudoku".
var ipuzKinds = map[puzzles.Variant]string{
	puzzles.VariantStandard: "sudoku", puzzles.VariantDiagonal: "diagonal", puzzles.VariantWindoku: "hyper",
	puzzles.VariantJigsaw: "jigsaw", puzzles.VariantKiller: "killer",
}

// ipuzGroup is a zone or a cage.
type ipuzGroup struct {
	Cells    [][]int // column, row
	Rect     []int   // left, top, right, bottom
	Value    any
	Operator string
}

// variants returns those that an ipuz's kinds name.
func (h head) variants() (named []puzzles.Variant, err error) {
	kind := strings.ToLower(h.kinds)
	if kind != "" && !strings.Contains(kind, "ipuz.org/sudoku") {
		name := kind[strings.LastIndex(kind, "/")+1:]
		return nil, fmt.Errorf("an ipuz of the kind %s, not a Sudoku", quote(name))
	}
	for _, match := range subKind.FindAllStringSubmatch(kind, -1) {
		i := slices.IndexFunc(puzzles.Variants(), func(v puzzles.Variant) bool { return ipuzKinds[v] == match[1] })
		if i < 0 {
			return nil, fmt.Errorf("the ipuz is of the kind %s, which gridpress lacks", quote(match[1]))
		}
		named = append(named, puzzles.Variants()[i])
	}
	return named, nil
}

func parseIPUZGroups(field member) (groups []ipuzGroup, err error) {
	if field.isSet() && json.Unmarshal([]byte(field.Raw), &groups) != nil {
		err = fmt.Errorf(`the ipuz's %s are not laid out as a list such as [{"cells": [[1, 1], [2, 1]]}]`, field.key)
	}
	return groups, err
}

// addIPUZRules adds what the kinds, zones and cages say.
func (h head) addIPUZRules(rules puzzles.Rules, layout ipuzLayout) (puzzles.Rules, error) {
	named, err := h.variants()
	if err != nil {
		return rules, err
	}
	shape := layout.shape
	inCharset := func(r rune) bool { return strings.ContainsRune(h.charset, r) }
	if h.charset != "" && !all("123456789"[:shape.Size()], inCharset) {
		return rules, fmt.Errorf("the ipuz is played with %s: only the digits from 1 are supported", quote(h.charset))
	}
	layout.jigsaw = slices.Contains(named, puzzles.VariantJigsaw)
	if slices.Contains(named, puzzles.VariantKiller) && len(layout.cages) == 0 {
		return rules, errors.New("the ipuz is said to be a killer, but has no cages")
	}
	rules.Diagonals = rules.Diagonals || slices.Contains(named, puzzles.VariantDiagonal)
	rules.Windows = rules.Windows || slices.Contains(named, puzzles.VariantWindoku)
	// Programs count cells from 1 or from 0. From 0, they stop short of the size.
	read, err := layout.addTo(rules, 1)
	if err != nil && !layout.has(shape.Size()) {
		if fromZero, zeroErr := layout.addTo(rules, 0); zeroErr == nil || layout.has(0) {
			return fromZero, zeroErr
		}
	}
	return read, err
}

// ipuzLayout is the zones and cages of an ipuz, with what says how to take them.
type ipuzLayout struct {
	shape        puzzles.Shape
	zones, cages []ipuzGroup
	boxes        string // "true", "false" or ""
	jigsaw       bool
}

func (l ipuzLayout) has(coordinate int) bool {
	return slices.ContainsFunc(slices.Concat(l.zones, l.cages), func(g ipuzGroup) bool {
		return slices.Contains(g.Rect, coordinate) || slices.Contains(slices.Concat(g.Cells...), coordinate)
	})
}

func (l ipuzLayout) addTo(rules puzzles.Rules, origin int) (puzzles.Rules, error) {
	for i, group := range l.cages {
		cells, err := group.cells(l.shape, origin)
		if err != nil {
			return rules, fmt.Errorf("cage %d %w", i+1, err)
		}
		if operator := cmp.Or(group.Operator, "+"); operator != "+" && len(cells) > 1 {
			return rules, unsupported(fmt.Sprintf("a cage with the operator %s, at %v", quote(operator), cells[0]))
		}
		cage, err := cageOf(cells, group.Value)
		if err != nil {
			return rules, err
		}
		rules.Cages = append(rules.Cages, cage)
	}
	return l.addZones(rules, origin)
}

func (l ipuzLayout) addZones(rules puzzles.Rules, origin int) (puzzles.Rules, error) {
	var zones [][]puzzles.Cell
	for i, group := range l.zones {
		cells, err := group.cells(l.shape, origin)
		if err != nil {
			return rules, fmt.Errorf("zone %d %w", i+1, err)
		}
		if group.Value != nil {
			return rules, unsupported(fmt.Sprintf("a zone with a value, at %v", cells[0]))
		}
		zones = append(zones, cells)
	}
	zones = takeExtraHouses(&rules, l.shape, zones)
	replacesBoxes := l.boxes == "false" || l.jigsaw
	switch {
	case len(zones) == 0 && replacesBoxes:
		return rules, errors.New("the ipuz has no boxes, and no zones in their place: Latin squares are not supported")
	case len(zones) == 0:
		return rules, nil
	case len(zones) != l.shape.Size() && !replacesBoxes:
		return rules, unsupported(fmt.Sprintf("an extra region (zone) at %v", zones[0][0]))
	}
	regions, err := regionsOf(l.shape, zones)
	if err != nil {
		return rules, err
	}
	if l.boxes == "true" && !l.jigsaw && !isUsualBoxes(chars(regions)) {
		return rules, unsupported(`odd regions (zones) as well as "boxes": true`)
	}
	rules.Regions = regions
	return rules, nil
}

func (g ipuzGroup) cells(shape puzzles.Shape, origin int) (cells []puzzles.Cell, _ error) {
	places := g.Cells
	if len(places) == 0 {
		places = slices.Collect(slices.Chunk(g.Rect, 2))
	}
	for _, at := range places {
		if len(at) != 2 || min(at[0], at[1]) < origin || max(at[0], at[1]) >= shape.Size()+origin {
			return nil, fmt.Errorf("has the cell %s, which is off a %v grid: want [column, row], from %d to %d",
				shorten(strings.ReplaceAll(fmt.Sprint(at), " ", ", "), 20), shape, origin, shape.Size()+origin-1)
		}
		cells = append(cells, puzzles.Cell{Row: at[1] + 1 - origin, Col: at[0] + 1 - origin})
	}
	if len(g.Cells) == 0 && len(cells) == 2 {
		cells = rectangle(cells[0], cells[1])
	}
	if len(cells) == 0 {
		return nil, errors.New("has no cells")
	}
	return cells, nil
}

// regionsOf spells zones as Rules.Regions has them.
func regionsOf(shape puzzles.Shape, zones [][]puzzles.Cell) (string, error) {
	if len(zones) > shape.Size() {
		return "", fmt.Errorf("the ipuz has %d regions (zones), want %d: the last begins at %v",
			len(zones), shape.Size(), zones[len(zones)-1][0])
	}
	regions := make([]byte, shape.Cells())
	for i, cells := range zones {
		for _, c := range cells {
			if regions[shape.Index(c)] != 0 {
				return "", fmt.Errorf("%v is in two regions (zones), %c and %d", c, regions[shape.Index(c)], i+1)
			}
			regions[shape.Index(c)] = '1' + byte(i)
		}
	}
	if cell := slices.Index(regions, 0); cell >= 0 {
		return "", fmt.Errorf("%s is in no region (zone)", shape.CellName(cell))
	}
	return string(regions), nil
}
