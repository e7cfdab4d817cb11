// Package model is the effort model: it plays a puzzle as people do, and prices what it met.
package model

import "math"

// Weights are the model's seven parameters.
type Weights struct {
	// Start is the seconds that any 9×9 takes, for reading it and writing digits in.
	Start float64
	// Search is the seconds per empty cell that it takes to spot a lone hidden single in a box.
	Search float64
	// Line and Naked are how well a hidden single in a line, and a naked single,
	// stand out, where one in a box counts 1.
	Line, Naked float64
	// Patience bounds the search where nothing stands out, as if that much did.
	Patience float64
	// Stuck is the seconds per square root of the work at points with no single.
	// The root is there because pencil marks, once made, serve again.
	Stuck float64
	// Lopsided is the gain for each unit of spread in how often the digits are
	// given. Players follow frequent digits, and are done with them early.
	Lopsided float64
}

// Fitted returns the weights that the program in the folder fit prints.
func Fitted() Weights {
	return Weights{Start: 176, Search: 0.85, Line: 0.724, Naked: 0.0774, Patience: 0.278, Stuck: 17, Lopsided: 0.093}
}

// Seconds prices a play. Each conversion to float64 keeps a product from being
// fused with a sum, which some processors would round differently.
func (w Weights) Seconds(p *Play) float64 {
	search := 0.0
	for _, m := range p.Moments {
		visible := float64(m.InBox) + float64(w.Line*float64(m.InLine)) + float64(w.Naked*float64(m.Naked))
		search += float64(m.Empty) / (visible + w.Patience)
	}
	stuck := float64(w.Stuck * math.Sqrt(float64(p.StuckWork)/playthroughs))
	seconds := w.Start*float64(p.Cells)/81 + w.Search*search/playthroughs + stuck
	return seconds / (1 + float64(w.Lopsided*p.DigitSpread))
}
