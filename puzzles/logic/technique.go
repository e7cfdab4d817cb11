package logic

import "github.com/gridpress/gridpress/puzzles"

// visit receives a step, which is valid only during the call, and says whether to look for more.
type visit func(*Step) bool

// finder offers every instance of a technique that places or eliminates something,
// in reading order. It returns false if yield did.
type finder func(b *board, yield visit) bool

// technique is all that this package knows of one.
type technique struct {
	name  puzzles.Technique
	title string
	find  finder
	// reason words the pattern. Step.Text puts the title before it, and any eliminations after.
	reason func(Step) string
}

// table has every technique. To add one, write its finder and its reason in a file, and a row here.
// Its name and its level are in puzzles/technique.go.
var table = []technique{
	{puzzles.LastFreeCell, "Last free cell", lastFreeCells, lastFreeCellReason},
	{puzzles.NakedSingle, "Naked single", nakedSingles, nakedSingleReason},
	{puzzles.HiddenSingle, "Hidden single", hiddenSingles, hiddenSingleReason},
	{puzzles.Pointing, "Pointing", pointing, intersectionReason},
	{puzzles.Claiming, "Claiming", claiming, intersectionReason},
	{puzzles.NakedPair, "Naked pair", sized(nakedSubsets, 2), nakedSubsetReason},
	{puzzles.NakedTriple, "Naked triple", sized(nakedSubsets, 3), nakedSubsetReason},
	{puzzles.HiddenPair, "Hidden pair", sized(hiddenSubsets, 2), hiddenSubsetReason},
	{puzzles.HiddenTriple, "Hidden triple", sized(hiddenSubsets, 3), hiddenSubsetReason},
	{puzzles.XWing, "X-Wing", sized(fish, 2), fishReason},
	{puzzles.Swordfish, "Swordfish", sized(fish, 3), fishReason},
	{puzzles.XYWing, "XY-Wing", xyWings, xyWingReason},
	{puzzles.XYZWing, "XYZ-Wing", xyzWings, xyzWingReason},
	{puzzles.Trial, "Trial", trials, trialReason},

	{puzzles.NakedQuad, "Naked quad", sized(nakedSubsets, 4), nakedSubsetReason},
	{puzzles.HiddenQuad, "Hidden quad", sized(hiddenSubsets, 4), hiddenSubsetReason},
	{puzzles.Jellyfish, "Jellyfish", sized(fish, 4), fishReason},
	{puzzles.WWing, "W-Wing", wWings, wWingReason},
	{puzzles.Skyscraper, "Skyscraper", skyscrapers, twoPairsReason},
	{puzzles.TwoStringKite, "Two-string kite", kites, twoPairsReason},
	{puzzles.EmptyRectangle, "Empty rectangle", emptyRectangles, emptyRectangleReason},
	{puzzles.FinnedXWing, "Finned X-Wing", sized(finnedFish, 2), finnedFishReason},
	{puzzles.FinnedSwordfish, "Finned Swordfish", sized(finnedFish, 3), finnedFishReason},
	{puzzles.XChain, "X-Chain", xChains, chainReason},
	{puzzles.XYChain, "XY-Chain", xyChains, chainReason},
	{puzzles.AIC, "AIC", alternatingChains, chainReason},
	{puzzles.ALSXZ, "ALS-XZ", alsXZ, alsXZReason},
	{puzzles.ForcingChain, "Forcing chain", forcingChains, trialReason},

	{puzzles.CageCombination, "Cage combination", cageCombinations, cageCombinationReason},
	{puzzles.CageDigit, "Cage digit", cageDigits, cageDigitReason},
	{puzzles.RuleOf45, "Rule of 45", ruleOf45(1, 1, 1), ruleOf45Reason},
	{puzzles.WideRuleOf45, "Wide rule of 45", ruleOf45(1, 1, maxSize), ruleOf45Reason},
	{puzzles.InniesOuties, "Innies and outies", ruleOf45(2, 3, maxSize), ruleOf45Reason},
	{puzzles.LargeInniesOuties, "Large innies and outies", ruleOf45(4, 5, maxSize), ruleOf45Reason},
	{puzzles.LawOfLeftovers, "Law of leftovers", lawOfLeftovers, lawOfLeftoversReason},
	{puzzles.CommonPeer, "Common peer", commonPeers, commonPeerReason},
	{puzzles.HiddenWindow, "Hidden window", hiddenWindows, hiddenWindowReason},
	{puzzles.ThermoBounds, "Thermo bounds", thermoBounds, thermoBoundsReason},
	{puzzles.ArrowSum, "Arrow sum", arrowSums, arrowSumReason},
}

// sized makes a finder of one that takes the size of its pattern.
func sized(find func(b *board, n int, yield visit) bool, n int) finder {
	return func(b *board, yield visit) bool { return find(b, n, yield) }
}

// These are set in init, since the table has trials, which use them.
var (
	byName  = map[puzzles.Technique]*technique{}
	singles []*technique
)

func init() {
	for i := range table {
		byName[table[i].name] = &table[i]
	}
	singles = lookUp(nil, puzzles.LastFreeCell, puzzles.NakedSingle, puzzles.HiddenSingle)
}

// lookUp appends the techniques of some names, and passes over unknown ones.
func lookUp(techniques []*technique, names ...puzzles.Technique) []*technique {
	for _, name := range names {
		if t := byName[name]; t != nil {
			techniques = append(techniques, t)
		}
	}
	return techniques
}

// find runs a technique's finder, whose steps take the technique's name.
func (b *board) find(t *technique, yield visit) bool {
	b.step.Technique = t.name
	return t.find(b, yield)
}

// first returns the index of the first technique that has an instance, or -1.
// That instance is b.step, until the next search.
func (b *board) first(techniques []*technique) int {
	for i, t := range techniques {
		if !b.find(t, func(*Step) bool { return false }) {
			return i
		}
	}
	return -1
}

// next returns the first instance of the first technique that has one, or nil.
// The step is valid until the next search.
func (b *board) next(techniques []*technique) *Step {
	if b.first(techniques) < 0 {
		return nil
	}
	return b.step
}

// offer yields the step in hand if it eliminates anything.
func (b *board) offer(yield visit) bool {
	return len(b.step.Eliminations) == 0 || yield(b.step)
}

// single begins the step of a placement.
func (b *board) single(cell, digit int) *Step {
	s := b.step.begin()
	s.Cells = append(s.Cells, cell)
	s.Digits = append(s.Digits, digit)
	s.Placements = append(s.Placements, Candidate{cell, digit})
	return s
}

// searchRange returns the range of a finder's n cages, groups or lines to search: all, or the one in focus.
func (b *board) searchRange(n int) (from, to int) {
	if b.focus > 0 {
		return b.focus - 1, b.focus
	}
	return 0, n
}

// beginAt begins a step that comes from the i-th cage, group or line.
func (b *board) beginAt(i int) *Step {
	s := b.step.begin()
	s.source = i + 1
	return s
}
