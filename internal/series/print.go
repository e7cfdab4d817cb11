package series

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// Print is a series' house style. Only an export opens the font, so a machine that lacks it can still fill and serve.
type Print struct {
	Masthead string `json:"masthead,omitempty"`
	Fonts    Fonts  `json:"font,omitempty"`
	Language string `json:"language,omitempty"`
	// Line is the finest rule in points, and Tint the per cent of black in shaded cells. 0 is the default.
	Line float64 `json:"line,omitempty"`
	Tint float64 `json:"tint,omitempty"`
	// Prizes are by slot.
	Prizes map[string]Prize `json:"prizes,omitempty"`
}

// The limits of Print.Line and Print.Tint.
const (
	MinLine = 0.1
	MaxLine = 2.0
	MinTint = 5.0
	MaxTint = 50.0
)

// Fonts are absolute paths, tried in order. An empty one stands for the built-in font.
type Fonts []string

// UnmarshalJSON also reads one path alone, as settings were once stored.
func (f *Fonts) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte(`"`)) {
		return json.Unmarshal(text, (*[]string)(f))
	}
	*f = Fonts{""}
	return json.Unmarshal(text, &(*f)[0])
}

func (p Print) check() error {
	if p.Line < 0 || p.Line > MaxLine || p.Tint < 0 || p.Tint > MaxTint {
		return fmt.Errorf("print: want a line of up to %g points, and a tint of up to %g per cent", MaxLine, MaxTint)
	}
	return nil
}

// Prize is what a slot prints for readers who send an answer in.
type Prize struct {
	// A slot lists its Cells, or gives a Count of them to choose. A puzzle has the Cells either way.
	Cells        []puzzles.Cell `json:"cells,omitempty"`
	Count        int            `json:"count,omitempty"`
	Instructions string         `json:"instructions,omitempty"`
}

// Check refuses a cell that a grid of some shape does not have.
func (p Prize) Check(shape puzzles.Shape) error {
	size := cmp.Or(shape, puzzles.Shape9).Size()
	for _, cell := range p.Cells {
		if min(cell.Row, cell.Col) < 1 || max(cell.Row, cell.Col) > size {
			return fmt.Errorf("entry_cells: a %d×%[1]d grid has no cell %v", size, cell)
		}
	}
	return nil
}

// IsZero reports whether there is no prize.
func (p Prize) IsZero() bool { return p.Equal(Prize{}) }

// Equal reports whether two prizes are the same.
func (p Prize) Equal(other Prize) bool {
	return slices.Equal(p.Cells, other.Cells) && p.Count == other.Count && p.Instructions == other.Instructions
}
