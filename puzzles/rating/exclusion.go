package rating

import "slices"

// exclusion finds n cells of which some candidate is in no filling that leaves a digit to each cell that sees them all.
// Of three cells, one must be among the small peers of the others.
func exclusion(n int, cost price) func(*board) price {
	return func(b *board) price {
		open, small := b.holding(2, size), b.holding(2, n)
		for x := range open.all() {
			for y := range open.all() {
				common := small.and(grid.peers[x]).and(grid.peers[y])
				if x >= y || common.count() < 2 {
					continue
				}
				if n == 2 && b.exclude([]int{x, y}, common) || n == 3 && b.excludeWithThird(x, y, small, common) {
					return cost
				}
			}
		}
		return 0
	}
}

func (b *board) excludeWithThird(x, y int, small, common area) bool {
	for z := range small.and(grid.peers[x].or(grid.peers[y])).all() {
		shared := common.and(grid.peers[z])
		if z != x && z != y && shared.count() >= 2 && b.exclude([]int{x, y, z}, shared) {
			return true
		}
	}
	return false
}

func (b *board) exclude(group []int, witnesses area) (removed bool) {
	var needs []set
	for cell := range witnesses.all() {
		needs = append(needs, b.digits[cell])
	}
	var filling, possible [3]set
	var fill func(i int, used set)
	fill = func(i int, used set) {
		if i == len(group) {
			if !slices.ContainsFunc(needs, func(need set) bool { return need.within(used) }) {
				possible = [3]set{possible[0] | filling[0], possible[1] | filling[1], possible[2] | filling[2]}
			}
			return
		}
		options := b.digits[group[i]]
		for j, earlier := range group[:i] {
			if grid.peers[earlier].has(group[i]) {
				options &^= filling[j]
			}
		}
		for digit := range options.all() {
			filling[i] = only(digit)
			fill(i+1, used|only(digit))
		}
	}
	fill(0, 0)
	for i, cell := range group {
		removed = b.remove(area{}.with(cell), b.digits[cell]&^possible[i]) || removed
	}
	return removed
}
