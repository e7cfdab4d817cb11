package puzzles

import (
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sampleRules has rules of each kind for a 9×9, in canonical form.
var sampleRules = map[Variant]string{
	VariantDiagonal: `{"diagonals":true}`,
	VariantWindoku:  `{"windows":true}`,
	VariantJigsaw:   `{"regions":"111111111222222222333333333444444444555555555666666666777777777888888888999999999"}`,
	VariantKiller:   `{"cages":[{"sum":3,"cells":["r1c1","r1c2"]}]}`,
	VariantThermo:   `{"thermos":[["r1c1","r1c2"]]}`,
	VariantArrow:    `{"arrows":[{"circle":"r1c1","cells":["r1c2","r1c3"]}]}`,
}

func emptyUnder(t *testing.T, rules string) Grid {
	g, err := ParsePuzzle(strings.Repeat(".", 81), rules)
	require.NoError(t, err)
	return g
}

func TestEveryKindHasAllItsParts(t *testing.T) {
	require.Len(t, ruleKinds, reflect.TypeFor[Rules]().NumField(), "each field of Rules needs a kind")
	prefixes := map[string]bool{"": true}
	for _, k := range ruleKinds {
		t.Run(string(k.name), func(t *testing.T) {
			for part, value := range map[string]any{
				"key": k.key, "sentence": k.sentence, "in": k.in, "copy": k.copy, "shapes": k.shapes, "floor": k.floor,
			} {
				require.NotZero(t, value, part)
			}
			assert.False(t, prefixes[k.codePrefix], "it needs a code prefix of its own")
			prefixes[k.codePrefix] = true

			require.Contains(t, sampleRules[k.name], `"`+k.key+`"`, "it needs a line in sampleRules")
			g := emptyUnder(t, sampleRules[k.name])
			assert.Equal(t, k.name, g.Variant())
			assert.Equal(t, sampleRules[k.name], g.Rules().text())
		})
	}
}

func TestGridsAreEqualExactlyWhenTheirRulesAre(t *testing.T) {
	for kind, rules := range sampleRules {
		g := emptyUnder(t, rules)
		runtime.GC()
		for otherKind, other := range sampleRules {
			assert.Equal(t, kind == otherKind, g == emptyUnder(t, other), "%s and %s", kind, otherKind)
		}
	}
}

func TestAGridsRulesCannotBeChangedFromOutside(t *testing.T) {
	given := Rules{Cages: []Cage{{Sum: 9, Cells: []Cell{{9, 8}, {9, 9}}}}}
	g, err := NewGrid(Shape9).WithRules(given)
	require.NoError(t, err)
	given.Cages[0].Cells[0].Row = 1
	g.Rules().Cages[0].Cells[1].Row = 1
	assert.Equal(t, []Cell{{9, 8}, {9, 9}}, g.Rules().Cages[0].Cells)
}

func TestRulesThatNoGridHoldsAreForgotten(t *testing.T) {
	text := emptyUnder(t, `{"thermos":[["r7c7","r8c8","r9c9"]]}`).RulesText()
	assert.Eventually(t, func() bool {
		runtime.GC()
		interned.Lock()
		defer interned.Unlock()
		_, kept := interned.byText[text]
		return !kept
	}, time.Minute, time.Millisecond)
}
