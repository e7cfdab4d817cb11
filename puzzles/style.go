package puzzles

// Style is a way in which a solve runs. The default is any.
type Style string

// BreakIn has the hard idea first: every step above singles comes before the fourth digit, and then the grid falls.
const BreakIn Style = "break-in"

// ParseStyle returns the style of that name.
func ParseStyle(name string) (Style, error) { return parseName("style", name, []Style{BreakIn}) }

// withStyle is the last step of Normalize.
func (r Recipe) withStyle() (Recipe, error) {
	r.Tidy = r.Tidy && r.Shape == Shape9 && r.Variant == "" && r.Symmetry == Rotate180 && r.Style == ""
	if r.Style == "" {
		return r, nil
	}
	switch _, err := ParseStyle(string(r.Style)); {
	case err != nil:
		return Recipe{}, refuse("style", "%v", err)
	case r.Level == Gentle || r.Level == Easy:
		return Recipe{}, refuse("style",
			"%s puzzles have no step above singles to break in by: ask for medium or above",
			r.Level)
	case r.Variant.kind().arithmetic:
		return Recipe{}, refuse("style", "a %s takes steps above singles to its end: leave out the style", r.Variant)
	}
	return r, nil
}
