package store

import (
	"cmp"
	"encoding/json"

	"github.com/gridpress/gridpress/puzzles"
)

// Rules are a variant's, as puzzles.Grid.RulesText gives them. Those of a standard puzzle are empty, and null in JSON.
type Rules string

// MarshalJSON writes the rules as the object that they are.
func (r Rules) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(r, "null")), nil }

// UnmarshalJSON undoes the spacing and the order of keys that Postgres gives an object. It keeps as they are
// rules that cannot be read, so that the verifier can say why.
func (r *Rules) UnmarshalJSON(text []byte) error {
	var rules puzzles.Rules
	if json.Unmarshal(text, &rules) == nil {
		text, _ = json.Marshal(rules) // no field can fail
	}
	*r = Rules(text)
	if *r == "{}" {
		*r = ""
	}
	return nil
}
