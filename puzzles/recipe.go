package puzzles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// latestVersion is the generator's newest, and the default. Any change that gives
// a recipe another puzzle needs a new version, with the old ones kept working.
const latestVersion = 1

// Method is the way in which the generator arrives at a puzzle's clues.
type Method string

// The methods. Dig is the default.
const (
	Dig   Method = "dig"   // take clues out of a full grid
	Build Method = "build" // add clues to an empty grid
)

// ParseMethod returns the method of that name.
func ParseMethod(name string) (Method, error) {
	return parseName("method", name, []Method{Dig, Build})
}

// Recipe is everything that shapes a generated puzzle: the same recipe gives the
// same puzzle on every machine and in every release. A zero field means its
// default; only Level has none.
type Recipe struct {
	Version int    `json:"version"`
	Seed    uint64 `json:"seed,string"`
	Shape   Shape  `json:"size"`
	Ladder  Ladder `json:"ladder"`
	Level   Level  `json:"level"`
	// Variant is the kind, whose layout the seed draws. Normalize leaves it empty for a standard puzzle.
	Variant Variant `json:"variant,omitempty"`
	// Style says how the solve runs.
	Style Style `json:"style,omitempty"`
	// Tidy reorders the finished puzzle's rows and columns, so that its clues form shapes. Normalize
	// drops it unless the puzzle is a standard 9×9 with half-turn symmetry, and no pattern or style.
	Tidy bool `json:"tidy,omitempty"`

	Symmetry Symmetry `json:"symmetry"`
	// RelaxSymmetry lets single clues go where a symmetric puzzle misses the request.
	RelaxSymmetry bool   `json:"relax_symmetry,omitempty"`
	Method        Method `json:"method"`
	// MinClues is the floor. The default is the level's; 1 is no floor.
	MinClues int `json:"min_clues,omitempty"`
	// MaxClues is the ceiling, if any.
	MaxClues int `json:"max_clues,omitempty"`
	// Pattern fixes where the clues go. It overrides the five fields above.
	Pattern Pattern `json:"pattern,omitempty"`
	// Require names a technique without which the level cannot finish the puzzle. Where
	// an advanced level has others that do its work, the solver's path must use it.
	Require Technique `json:"require,omitempty"`
	// MinRating and MaxRating bound the rating of a standard 9×9; see package rating.
	MinRating float64 `json:"min_rating,omitempty"`
	MaxRating float64 `json:"max_rating,omitempty"`
}

// RecipeError says why a recipe cannot work.
type RecipeError struct {
	Field  string // as in the recipe's JSON, such as "min_clues"
	Reason string
}

func (e *RecipeError) Error() string { return e.Reason }

func refuse(field, format string, args ...any) error {
	return &RecipeError{Field: field, Reason: fmt.Sprintf(format, args...)}
}

// Normalize fills in the defaults. Its error is a *RecipeError.
func (r Recipe) Normalize() (Recipe, error) {
	steps := []func() error{
		r.normalizeNames, r.normalizePattern, r.normalizeVariant, r.normalizeClues,
		r.checkSymmetry, r.checkRequire, r.checkRating,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return Recipe{}, err
		}
	}
	return r.withStyle()
}

func (r *Recipe) normalizeNames() (err error) {
	r.Version = cmp.Or(r.Version, latestVersion)
	if r.Version < 1 || r.Version > latestVersion {
		return refuse("version", "generator version %d is unknown: upgrade gridpress", r.Version)
	}
	r.Ladder, err = ParseLadder(string(cmp.Or(r.Ladder, Classic)))
	if err != nil {
		return refuse("ladder", "%v", err)
	}
	r.Level, err = r.Ladder.ParseLevel(string(r.Level))
	if err != nil {
		return refuse("level", "%v", err)
	}
	r.Symmetry, err = ParseSymmetry(string(cmp.Or(r.Symmetry, Rotate180)))
	if err != nil {
		return refuse("symmetry", "%v", err)
	}
	r.Method, err = ParseMethod(string(cmp.Or(r.Method, Dig)))
	if err != nil {
		return refuse("method", "%v", err)
	}
	if r.Shape != 0 {
		_, err = ShapeOf(r.Shape.Size())
		if err != nil {
			return refuse("size", "%v", err)
		}
	}
	return nil
}

func (r *Recipe) normalizePattern() (err error) {
	if r.Pattern == "" {
		r.Shape = cmp.Or(r.Shape, Shape9)
		return nil
	}
	r.Pattern, err = ParsePattern(string(r.Pattern))
	if err != nil {
		return refuse("pattern", "%v", err)
	}
	r.Shape = cmp.Or(r.Shape, r.Pattern.Shape())
	if r.Shape != r.Pattern.Shape() {
		return refuse("pattern", "the pattern is %v, but the size is %v", r.Pattern.Shape(), r.Shape)
	}
	r.Symmetry, r.RelaxSymmetry, r.Method = NoSymmetry, false, Dig
	r.MinClues = r.Pattern.Clues()
	r.MaxClues = r.Pattern.Clues()
	return nil
}

func (r *Recipe) normalizeClues() error {
	cells, fewest := r.Shape.Cells(), r.fewestClues()
	switch {
	case r.MinClues >= cells && r.Pattern != "":
		return refuse("pattern", "the pattern leaves no cell to fill")
	case r.MinClues < 0 || r.MinClues >= cells:
		return refuse("min_clues", "min_clues is %d: want 1 to %d for a %v", r.MinClues, cells-1, r.Shape)
	case r.MaxClues != 0 && r.MaxClues < fewest:
		return refuse("max_clues", "max_clues is %d, and no %v with fewer than %d clues has one solution: raise it",
			r.MaxClues, r.Shape, fewest)
	case r.MaxClues > cells:
		return refuse("max_clues", "max_clues is %d, but a %v has %d cells", r.MaxClues, r.Shape, cells)
	case r.MaxClues != 0 && r.MaxClues < r.MinClues:
		return refuse("max_clues", "max_clues %d is below min_clues %d", r.MaxClues, r.MinClues)
	}
	if r.MinClues == 0 {
		r.MinClues = r.floor()
		if r.MaxClues != 0 {
			// A default floor gives way to a ceiling, with room for one symmetric group.
			r.MinClues = max(0, min(r.MinClues, r.MaxClues-r.Symmetry.largestGroup()+1))
		}
	}
	return nil
}

// checkSymmetry refuses a range of clues that lies between two counts that the symmetry allows.
func (r *Recipe) checkSymmetry() error {
	least, most := max(r.MinClues, r.fewestClues()), min(cmp.Or(r.MaxClues, maxCells), r.Shape.Cells()-1)
	for clues := least; clues <= most; clues++ {
		if r.RelaxSymmetry || r.Symmetry.allows(r.Shape, clues) {
			return nil
		}
	}
	count := strconv.Itoa(least)
	if most > least {
		count += " to " + strconv.Itoa(most)
	}
	field := "min_clues"
	if r.MaxClues != 0 {
		field = "max_clues"
	}
	return refuse(field,
		"no %v puzzle with %s symmetry has %s clues: widen the range of min_clues and max_clues, or use symmetry none",
		r.Shape, r.Symmetry, count)
}

func (r *Recipe) checkRequire() error {
	if r.Require == "" {
		return nil
	}
	if _, err := ParseTechnique(string(r.Require)); err != nil {
		return refuse("require", "%v", err)
	}
	level := r.Ladder.LevelOf(r.Require)
	switch {
	case r.Require == LastFreeCell:
		return refuse("require", "no puzzle needs %s, which is a %s too: require that", LastFreeCell, NakedSingle)
	case level == Beyond && Tiers.LevelOf(r.Require) == Beyond:
		return refuse("require", "the %s ladder has no %s: use the %s ladder", r.Ladder, r.Require, Extended)
	case level == Beyond:
		return refuse("require", "the %s ladder has no %s: use the %s ladder", r.Ladder, r.Require, Tiers)
	case !slices.Contains(r.Ladder.TechniquesFor(r.Variant, Beyond), r.Require):
		return refuse("require", "%s does not apply to %s puzzles: ask for its variant",
			r.Require, r.Variant.kind().name)
	case !slices.Contains(r.Ladder.TechniquesFor(r.Variant, r.Level), r.Require):
		return refuse("require", "%s puzzles never need %s: ask for level %s", r.Level, r.Require, level)
	}
	return nil
}
