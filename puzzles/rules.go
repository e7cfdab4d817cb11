package puzzles

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Rules are what a variant adds to a standard puzzle, or changes. They may be mixed.
// The zero value is the standard rules.
type Rules struct {
	// Diagonals makes houses of both long diagonals.
	Diagonals bool `json:"diagonals,omitempty"`
	// Windows makes houses of the four 3×3 squares that begin at r2c2, r2c6, r6c2 and r6c6.
	Windows bool `json:"windows,omitempty"`
	// Regions has a digit from 1 for each cell, and replaces the boxes.
	Regions string `json:"regions,omitempty"`
	Cages   []Cage `json:"cages,omitempty"`
	// Thermos are lines along which digits rise, each from its bulb.
	Thermos [][]Cell `json:"thermos,omitempty"`
	Arrows  []Arrow  `json:"arrows,omitempty"`
}

// UnmarshalJSON refuses a key that it does not know, as dropping a rule changes the puzzle.
func (r *Rules) UnmarshalJSON(text []byte) error {
	type fields Rules
	var read fields
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&read)
	if err == nil {
		*r = Rules(read)
		return nil
	}
	if key, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		var known []string
		for _, k := range ruleKinds {
			known = append(known, k.key)
		}
		return ruleError("unsupported", Cell{}, nil,
			fmt.Errorf("the rules have %.40s, which gridpress lacks: it knows %s", key, listNames(known, "and")))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %.40s", strings.TrimSuffix("rules."+wrong.Field, "."), wrong.Value)
	}
	return err
}

// ParsePuzzle is ParseGrid under rules in JSON, as RulesText gives them. Empty rules are the standard ones.
func ParsePuzzle(cells, rules string) (Grid, error) {
	g, err := ParseGrid(cells)
	if err != nil || rules == "" {
		return g, err
	}
	var r Rules
	if err := json.Unmarshal([]byte(rules), &r); err != nil {
		return Grid{}, err
	}
	return g.WithRules(r)
}

// WithRules returns the grid's digits under other rules, or says where those are unsound.
func (g Grid) WithRules(r Rules) (Grid, error) {
	if err := r.check(g.Shape()); err != nil {
		return Grid{}, err
	}
	g.rules = internRules(r.canonical(g.Shape(), inPlace))
	return g, nil
}

// Rules returns a copy of the grid's rules, in their canonical order.
func (g Grid) Rules() Rules {
	if g.rules == nil {
		return Rules{}
	}
	return g.rules.value.moved(g.Shape(), inPlace)
}

// RulesText returns the rules as canonical JSON, or "" for a standard puzzle.
// Rules that differ only in the order of their lists have the same text.
func (g Grid) RulesText() string {
	if g.rules == nil {
		return ""
	}
	return g.rules.text
}

// Variant names the grid's kind, or its mix of kinds.
func (g Grid) Variant() Variant {
	if g.rules == nil {
		return VariantStandard
	}
	return g.rules.variant
}

// kinds lists those that the rules have. The standard rules have none.
func (r Rules) kinds() []*kind {
	var found []*kind
	for _, k := range ruleKinds {
		if k.in(r) {
			found = append(found, k)
		}
	}
	return found
}

// check finds rules that are wrong in themselves. Whether they have a solution is the counter's question.
func (r Rules) check(shape Shape) error {
	if shape == 0 {
		return errors.New("rules need a grid")
	}
	for _, k := range r.kinds() {
		if shape == Shape4 {
			return ruleError("small", Cell{}, nil,
				errors.New("a 4×4 takes the standard rules only: want a 9×9 or a 6×6"))
		}
		if k.check == nil {
			continue
		}
		if err := k.check(r, shape); err != nil {
			return err
		}
	}
	return nil
}

func inPlace(c Cell) Cell { return c }

// moved returns a copy of the rules, with every cell at its image.
func (r Rules) moved(shape Shape, image func(Cell) Cell) Rules {
	var to Rules
	for _, k := range r.kinds() {
		k.copy(&to, r, shape, image)
	}
	return to
}

// canonical is moved, in the one form that all ways of writing the same rules share.
func (r Rules) canonical(shape Shape, image func(Cell) Cell) Rules {
	r = r.moved(shape, image)
	for _, k := range r.kinds() {
		if k.sort != nil {
			k.sort(&r, shape)
		}
	}
	return r
}

// text gives the rules as JSON, or "" for the standard ones.
func (r Rules) text() string {
	text, _ := json.Marshal(r) // no field can fail
	if string(text) == "{}" {
		return ""
	}
	return string(text)
}

// variant names the kinds that the rules have.
func (r Rules) variant() Variant {
	var names []string
	for _, k := range r.kinds() {
		names = append(names, string(k.name))
	}
	return Variant(strings.Join(names, "+"))
}
