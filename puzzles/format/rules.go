package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/puzzles"
)

// looseSum is a cage's sum in quotes, or with a fraction of zero.
var looseSum = regexp.MustCompile(`("sum"\s*:\s*)(?:"\s*(\d+)(?:\.0*)?\s*"|(\d+)\.0+\b)`)

func unsupported(rule string) error {
	return &puzzles.RuleError{Cause: "unsupported", Err: fmt.Errorf("the puzzle has %s, which gridpress lacks", rule)}
}

func isStandard(rules puzzles.Rules) bool { return reflect.ValueOf(rules).IsZero() }

// statesRules reports whether readRules reads a field.
func (o *object) statesRules(field member) bool {
	switch field.key {
	case "rules":
		isStructured := func(item member) bool { return item.Type != gjson.String }
		return field.IsObject() || field.hasMember(isStructured) || strings.HasPrefix(field.text(), "{")
	case "zones", "cages":
		return o.isIPUZ()
	default:
		return regionsKey.MatchString(field.key) && regionsOfMap(field.labels()) != ""
	}
}

// readRules reads the rules that an object gives its grids: as gridpress's JSON, as a map of regions, or as ipuz.
func (o *object) readRules(shape puzzles.Shape) (puzzles.Rules, error) {
	var rules puzzles.Rules
	var regions string
	layout := ipuzLayout{shape: shape, boxes: o.boxes}
	for field := range o.members() {
		var err error
		switch {
		case !o.statesRules(field):
		case len(field.Raw) > maxPuzzleJSON:
			err = tooLargeForPuzzle(quote(field.name))
		case field.key == "rules":
			text := cmp.Or(field.text(), field.Raw) // a database's dump may hold the object as a string
			err = json.Unmarshal([]byte(looseSum.ReplaceAllString(text, "$1$2$3")), &rules)
		case field.key == "zones":
			layout.zones, err = parseIPUZGroups(field)
		case field.key == "cages":
			layout.cages, err = parseIPUZGroups(field)
		default:
			regions = regionsOfMap(field.labels())
		}
		if err != nil {
			return rules, err
		}
	}
	if regions != "" && rules.Regions != "" {
		return rules, errors.New(`the puzzle has regions both under "rules" and beside them: give them once`)
	}
	rules.Regions = cmp.Or(rules.Regions, regions)
	return o.addIPUZRules(rules, layout)
}

func tooLargeForPuzzle(what string) error {
	return fmt.Errorf("%s is over %d KiB, which is too much for a puzzle", what, maxPuzzleJSON>>10)
}

// withRules puts an entry's grids under rules.
func (e Entry) withRules(rules puzzles.Rules) (Entry, error) {
	var err error
	e.Grid, err = e.Grid.WithRules(rules)
	if err == nil && e.Solution.Shape() != 0 {
		e.Solution, err = e.Solution.WithRules(rules)
	}
	return e, err
}

// scalar gives an unmarshalled string, number or boolean as text.
func scalar(value any) string {
	switch value.(type) {
	case string, bool, float64:
		return fmt.Sprint(value)
	default:
		return ""
	}
}

// cageOf takes a sum as programs write it: 14, 14.0 or "14".
func cageOf(cells []puzzles.Cell, value any) (puzzles.Cage, error) {
	text := strings.TrimSpace(scalar(value))
	whole, fraction, _ := strings.Cut(text, ".")
	sum, err := strconv.Atoi(whole)
	switch {
	case len(cells) == 0:
		return puzzles.Cage{}, errors.New("a cage has no cells")
	case text == "":
		return puzzles.Cage{}, unsupported(fmt.Sprintf("a cage with no sum, at %v", cells[0]))
	case err != nil || strings.Trim(fraction, "0") != "":
		return puzzles.Cage{}, fmt.Errorf("the cage at %v has the sum %s: want a whole number", cells[0], quote(text))
	default:
		return puzzles.Cage{Sum: sum, Cells: cells}, nil
	}
}

// rectangle lists the cells from one corner to the other.
func rectangle(from, to puzzles.Cell) (cells []puzzles.Cell) {
	for row := from.Row; row <= to.Row; row++ {
		for col := from.Col; col <= to.Col; col++ {
			cells = append(cells, puzzles.Cell{Row: row, Col: col})
		}
	}
	return cells
}

// windows and diagonals are those rules as other formats have them: as lists of cells.
func windows() (houses [][]puzzles.Cell) {
	for i := range 4 {
		row, col := 2+i/2*4, 2+i%2*4
		first, last := puzzles.Cell{Row: row, Col: col}, puzzles.Cell{Row: row + 2, Col: col + 2}
		houses = append(houses, rectangle(first, last))
	}
	return houses
}

func diagonals(shape puzzles.Shape) [][]puzzles.Cell {
	houses := make([][]puzzles.Cell, 2)
	for row := 1; row <= shape.Size(); row++ {
		houses[0] = append(houses[0], puzzles.Cell{Row: row, Col: row})
		houses[1] = append(houses[1], puzzles.Cell{Row: row, Col: shape.Size() + 1 - row})
	}
	return houses
}

// takeExtraHouses sets the rules that some houses spell out in full, and returns the other houses.
func takeExtraHouses(rules *puzzles.Rules, shape puzzles.Shape, houses [][]puzzles.Cell) [][]puzzles.Cell {
	houses, hasDiagonals := removeHouses(houses, diagonals(shape))
	houses, hasWindows := removeHouses(houses, windows())
	rules.Diagonals = rules.Diagonals || hasDiagonals
	rules.Windows = rules.Windows || hasWindows
	return houses
}

// removeHouses removes the wanted houses if all of them are there.
func removeHouses(houses, wanted [][]puzzles.Cell) (rest [][]puzzles.Cell, found bool) {
	rest = slices.Clone(houses)
	for _, cells := range wanted {
		before := len(rest)
		rest = slices.DeleteFunc(rest, func(house []puzzles.Cell) bool {
			isMissing := func(c puzzles.Cell) bool { return !slices.Contains(house, c) }
			return len(house) == len(cells) && !slices.ContainsFunc(cells, isMissing)
		})
		if len(rest) == before {
			return houses, false
		}
	}
	return rest, true
}
