package puzzles

// Technique is a way in which people deduce a digit or rule one out.
type Technique string

// The techniques. None assumes that the puzzle has one solution.
const (
	LastFreeCell Technique = "last-free-cell"
	NakedSingle  Technique = "naked-single"
	HiddenSingle Technique = "hidden-single"
	Pointing     Technique = "pointing"
	Claiming     Technique = "claiming"
	NakedPair    Technique = "naked-pair"
	HiddenPair   Technique = "hidden-pair"
	NakedTriple  Technique = "naked-triple"
	HiddenTriple Technique = "hidden-triple"
	XWing        Technique = "x-wing"
	Swordfish    Technique = "swordfish"
	XYWing       Technique = "xy-wing"
	XYZWing      Technique = "xyz-wing"
	Trial        Technique = "trial"
)

// AllTechniques lists every technique, cheapest first.
func AllTechniques() []Technique {
	return []Technique{
		LastFreeCell, NakedSingle, HiddenSingle, Pointing, Claiming, NakedPair, HiddenPair,
		NakedTriple, HiddenTriple, XWing, Swordfish, XYWing, XYZWing, Trial,
	}
}

// ParseTechnique returns the technique of that name.
func ParseTechnique(name string) (Technique, error) {
	return parseName("technique", name, AllTechniques())
}
