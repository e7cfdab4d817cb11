package logic

import "github.com/gridpress/gridpress/puzzles"

// visit receives a step, which is valid only during the call, and says whether to look for more.
type visit func(*Step) bool

// finder offers every instance of a technique that places or eliminates something,
// in reading order. It returns false if yield did.
type finder func(b *board, yield visit) bool

// technique is all that this package knows of one.
type technique struct {
	name puzzles.Technique
	find finder
	// reason words the pattern, from the catalogue. Step.Sentence adds any eliminations.
	reason func(wording) string
	// look picks, of a step's houses, those in which a player should begin to look.
	look func([]House) []House
}

// table has every technique. To add one, write its finder and its reason in a file, and a row here.
// Its name and its level are in puzzles/technique.go, and its words in each catalogue.
var table = []technique{
	{puzzles.LastFreeCell, lastFreeCells, lastFreeCellReason, firstHouse},
	{puzzles.NakedSingle, nakedSingles, nakedSingleReason, firstHouse},
	{puzzles.HiddenSingle, hiddenSingles, hiddenSingleReason, firstHouse},
	{puzzles.Pointing, pointing, intersectionReason, firstHouse},
	{puzzles.Claiming, claiming, intersectionReason, firstHouse},
	{puzzles.NakedPair, sized(nakedSubsets, 2), nakedSubsetReason, firstHouse},
	{puzzles.NakedTriple, sized(nakedSubsets, 3), nakedSubsetReason, firstHouse},
	{puzzles.HiddenPair, sized(hiddenSubsets, 2), hiddenSubsetReason, firstHouse},
	{puzzles.HiddenTriple, sized(hiddenSubsets, 3), hiddenSubsetReason, firstHouse},
	{puzzles.XWing, sized(fish, 2), fishReason, baseHouses},
	{puzzles.Swordfish, sized(fish, 3), fishReason, baseHouses},
	{puzzles.XYWing, xyWings, wingReason, firstHouse},
	{puzzles.XYZWing, xyzWings, wingReason, firstHouse},
	{puzzles.Trial, trials, trialReason, firstHouse},

	{puzzles.NakedQuad, sized(nakedSubsets, 4), nakedSubsetReason, firstHouse},
	{puzzles.HiddenQuad, sized(hiddenSubsets, 4), hiddenSubsetReason, firstHouse},
	{puzzles.Jellyfish, sized(fish, 4), fishReason, baseHouses},
	{puzzles.WWing, wWings, wWingReason, firstHouse},
	{puzzles.Skyscraper, skyscrapers, twoPairsReason, firstTwoHouses},
	{puzzles.TwoStringKite, kites, twoPairsReason, firstTwoHouses},
	{puzzles.EmptyRectangle, emptyRectangles, emptyRectangleReason, firstTwoHouses},
	{puzzles.FinnedXWing, sized(finnedFish, 2), finnedFishReason, baseHouses},
	{puzzles.FinnedSwordfish, sized(finnedFish, 3), finnedFishReason, baseHouses},
	{puzzles.XChain, xChains, chainReason, firstHouse},
	{puzzles.XYChain, xyChains, chainReason, firstHouse},
	{puzzles.AIC, alternatingChains, chainReason, firstHouse},
	{puzzles.ALSXZ, alsXZ, alsXZReason, firstTwoHouses},
	{puzzles.ForcingChain, forcingChains, trialReason, firstHouse},

	{puzzles.CageCombination, cageCombinations, cageCombinationReason, allHouses},
	{puzzles.CageDigit, cageDigits, cageDigitReason, allHouses},
	{puzzles.RuleOf45, ruleOf45(1, 1, 1), ruleOf45Reason, allHouses},
	{puzzles.WideRuleOf45, ruleOf45(1, 1, maxSize), ruleOf45Reason, allHouses},
	{puzzles.InniesOuties, ruleOf45(2, 3, maxSize), ruleOf45Reason, allHouses},
	{puzzles.LargeInniesOuties, ruleOf45(4, 5, maxSize), ruleOf45Reason, allHouses},
	{puzzles.LawOfLeftovers, lawOfLeftovers, lawOfLeftoversReason, baseHouses},
	{puzzles.CommonPeer, commonPeers, commonPeerReason, firstHouse},
	{puzzles.HiddenWindow, hiddenWindows, hiddenWindowReason, firstHouse},
	{puzzles.ThermoBounds, thermoBounds, thermoBoundsReason, firstHouse},
	{puzzles.ArrowSum, arrowSums, arrowSumReason, firstHouse},
}

func firstHouse(houses []House) []House     { return houses[:min(1, len(houses))] }
func firstTwoHouses(houses []House) []House { return houses[:2] }
func allHouses(houses []House) []House      { return houses }

// baseHouses is for a pattern that lists some houses, and then as many that cross them.
func baseHouses(houses []House) []House { return houses[:len(houses)/2] }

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
