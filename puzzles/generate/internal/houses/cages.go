package houses

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// cage is a killer's. No sum is kept, as the true digits of any cells give theirs.
type cage struct {
	members set
	// filling is the last that was found for its open cells.
	filling
}

// addends are the candidates of some open cells in reading order, and what their true digits add up to.
type addends struct {
	options [maxSize]uint16
	sum     uint16
}

// filling is the candidates that a cage's cells keep, and the digits that it cannot do without.
type filling struct {
	allowed [maxSize]uint16
	needed  uint16
}

// sumArea is some houses that the rule of 45 adds up together.
type sumArea struct {
	houses  int
	members set
}

// sumAreas has those of each shape, with the fewest houses first.
var sumAreas = sync.OnceValue(func() map[int][]sumArea {
	return map[int][]sumArea{6: sumAreasOf(puzzles.Shape6), 9: sumAreasOf(puzzles.Shape9)}
})

func sumAreasOf(shape puzzles.Shape) (areas []sumArea) {
	for houses, cells := range logic.SumAreas(shape) {
		areas = append(areas, sumArea{houses, setOf(cells)})
	}
	return areas
}

// UseCages lays cages over the standard houses, in place of any before. They must cover the grid.
func (b *Board) UseCages(cages []bitboard.Set) {
	if b.fillings == nil {
		b.fillings = map[addends]filling{}
	}
	b.cages, b.groups, b.areasSeen = b.cages[:0], b.groups[:0], 0
	for _, members := range cages {
		b.cages = append(b.cages, cage{members: members})
		for cell := range members.All {
			peers := members
			for _, house := range b.housesOf[cell] {
				peers = peers.Or(house)
			}
			b.peers[cell] = peers.Without(bitboard.Cell(cell))
		}
	}
}

func (b *Board) addendsOf(cells set) (a addends) {
	i := 0
	for cell := range cells.All {
		a.options[i] = bitboard.Holders(&b.wrong, cell) | 1<<b.digits[cell]
		a.sum += uint16(b.digits[cell])
		i++
	}
	return a
}

// narrow strikes from some cells the candidates that they had, and have no more.
func (b *Board) narrow(cells set, had, has *[maxSize]uint16) {
	i := 0
	for cell := range cells.All {
		for lost := had[i] &^ has[i]; lost != 0; lost &= lost - 1 {
			b.strike(uint8(bits.TrailingZeros16(lost)), bitboard.Cell(cell))
		}
		i++
	}
}

func (b *Board) cageCombinations() {
	for i := range b.cages {
		c := &b.cages[i]
		open := c.members.And(b.open)
		if open.Empty() || !c.members.Meets(b.changed) {
			continue
		}
		if a := b.addendsOf(open); a.options != c.allowed {
			c.filling = b.fillingOf(a, open.Count())
			b.narrow(open, &a.options, &c.allowed)
		}
	}
}

// fillingOf remembers its answers for as long as the grid stays, since one layout has most cages of the one before.
func (b *Board) fillingOf(a addends, n int) filling {
	f, known := b.fillings[a]
	if !known {
		f.allowed, f.needed = logic.FillCage(a.options, n, int(a.sum))
		b.fillings[a] = f
	}
	return f
}

// cageDigits runs only once cageCombinations has nothing left to do, so each cage's needed digits are up to date.
func (b *Board) cageDigits() {
	for _, c := range b.cages {
		open := c.members.And(b.open)
		if !open.Meets(b.changed) {
			continue
		}
		for needed := c.needed; needed != 0; needed &= needed - 1 {
			digit, seeAll := bits.TrailingZeros16(needed), b.everyCell
			for place := range b.wrong[digit].Or(b.own[digit]).And(open).All {
				seeAll = seeAll.And(b.peers[place])
			}
			b.strike(uint8(digit), seeAll)
		}
	}
}

// ruleOf45 narrows the innies or outies that have so many open cells, of up to so many houses.
func ruleOf45(fewest, most, houses int) func(*Board) {
	return func(b *Board) {
		b.listGroups(houses)
		for _, group := range b.groups {
			if group.houses > houses {
				return
			}
			open := group.members.And(b.open)
			if n := open.Count(); n >= fewest && n <= most && group.members.Meets(b.changed) {
				a := b.addendsOf(open)
				allowed := logic.FillSum(a.options, b.seenAmong(open), n, int(a.sum))
				b.narrow(open, &a.options, &allowed)
			}
		}
	}
}

// seenAmong returns, for each of some cells, which of the others it sees, as bits of their order.
func (b *Board) seenAmong(cells set) (sees [maxSize]uint16) {
	i := 0
	for cell := range cells.All {
		j := 0
		for other := range cells.All {
			if b.peers[cell].Meets(bitboard.Cell(other)) {
				sees[i] |= 1 << j
			}
			j++
		}
		i++
	}
	return sees
}

// listGroups goes on listing innies and outies, as far as those of so many houses. Many layouts need few of them.
func (b *Board) listGroups(houses int) {
	areas := sumAreas()[b.size]
	for ; b.areasSeen < len(areas) && areas[b.areasSeen].houses <= houses; b.areasSeen++ {
		area := areas[b.areasSeen]
		var crossing set
		for i := range b.cages {
			if members := b.cages[i].members; members.Meets(area.members) && !members.Without(area.members).Empty() {
				crossing = crossing.Or(members)
			}
		}
		if innies := crossing.And(area.members); innies != area.members {
			b.addGroup(sumArea{area.houses, innies})
		}
		b.addGroup(sumArea{area.houses, crossing.Without(area.members)})
	}
}

func (b *Board) addGroup(group sumArea) {
	isSame := func(known sumArea) bool { return known.members == group.members }
	if n := group.members.Count(); n > 0 && n <= logic.LargestSumGroup && !slices.ContainsFunc(b.groups, isSame) {
		b.groups = append(b.groups, group)
	}
}
