package puzzles

import "slices"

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

// The techniques that only the extended ladder has.
const (
	NakedQuad       Technique = "naked-quad"
	HiddenQuad      Technique = "hidden-quad"
	Jellyfish       Technique = "jellyfish"
	WWing           Technique = "w-wing"
	Skyscraper      Technique = "skyscraper"
	TwoStringKite   Technique = "two-string-kite"
	EmptyRectangle  Technique = "empty-rectangle"
	FinnedXWing     Technique = "finned-x-wing"
	FinnedSwordfish Technique = "finned-swordfish"
	XChain          Technique = "x-chain"
	XYChain         Technique = "xy-chain"
	AIC             Technique = "aic"
	ALSXZ           Technique = "als-xz"
	ForcingChain    Technique = "forcing-chain"
)

// The techniques that apply only under a variant's rule.
const (
	CageCombination   Technique = "cage-combination"
	RuleOf45          Technique = "rule-of-45"
	WideRuleOf45      Technique = "wide-rule-of-45"
	CageDigit         Technique = "cage-digit"
	InniesOuties      Technique = "innies-outies"
	LargeInniesOuties Technique = "large-innies-outies"
	LawOfLeftovers    Technique = "law-of-leftovers"
	CommonPeer        Technique = "common-peer"
	HiddenWindow      Technique = "hidden-window"
	ThermoBounds      Technique = "thermo-bounds"
	ArrowSum          Technique = "arrow-sum"
)

var classicBands = []band{
	{Gentle, 40, 18, []Technique{LastFreeCell, NakedSingle}},
	{Easy, 34, 12, []Technique{HiddenSingle}},
	{Medium, 28, 0, []Technique{Pointing, Claiming, NakedPair}},
	{Hard, 24, 0, []Technique{HiddenPair, NakedTriple}},
	{Expert, 22, 0, []Technique{XWing, Swordfish, XYWing}},
}

// Stored grades, recipes and codes depend on these tables: add a ladder, never change one.
var ladders = []ladderTable{
	{Classic, "", classicBands},
	{Tiers, "T", []band{
		{Easy, 36, 12, []Technique{LastFreeCell, HiddenSingle, NakedSingle}},
		{Medium, 29, 0, []Technique{Pointing, Claiming}},
		{Hard, 22, 0, []Technique{NakedPair, HiddenPair, NakedTriple, HiddenTriple}},
		{Expert, 22, 0, []Technique{XWing, Swordfish, XYWing, XYZWing}},
		{Evil, 22, 0, []Technique{Trial}},
	}},
	{Extended, "P", slices.Concat(classicBands, []band{
		{Master, 22, 0, []Technique{
			HiddenTriple, NakedQuad, HiddenQuad, Jellyfish, XYZWing, WWing,
			Skyscraper, TwoStringKite, EmptyRectangle, FinnedXWing, FinnedSwordfish,
		}},
		{Diabolical, 22, 0, []Technique{XChain, XYChain, AIC, ALSXZ}},
		{Extreme, 22, 0, []Technique{ForcingChain}},
	})},
}

// variantTechniques gives each its rule, and the level that adds it on every ladder.
// Stored grades depend on this table, as on the ladders'.
var variantTechniques = []struct {
	name  Technique
	rule  Variant
	level Level
}{
	{CageCombination, VariantKiller, Gentle},
	{ThermoBounds, VariantThermo, Gentle},
	{ArrowSum, VariantArrow, Gentle},
	{RuleOf45, VariantKiller, Easy},
	{WideRuleOf45, VariantKiller, Medium},
	{CageDigit, VariantKiller, Medium},
	{InniesOuties, VariantKiller, Hard},
	{LawOfLeftovers, VariantJigsaw, Hard},
	{CommonPeer, VariantJigsaw, Hard},
	{HiddenWindow, VariantWindoku, Hard},
	{LargeInniesOuties, VariantKiller, Expert},
}

// ParseTechnique returns the technique of that name.
func ParseTechnique(name string) (Technique, error) {
	known := Extended.Techniques(Beyond) // most are here, and an error lists them in this order
	for _, ladder := range ladderNames() {
		for _, t := range ladder.Techniques(Beyond) {
			if !slices.Contains(known, t) {
				known = append(known, t)
			}
		}
	}
	for _, t := range variantTechniques {
		known = append(known, t.name)
	}
	return parseName("technique", name, known)
}
