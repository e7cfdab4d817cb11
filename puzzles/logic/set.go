package logic

import "math/bits"

// set holds digits, or positions within a house, a bit each.
type set uint16

func only(member int) set { return 1 << (member & 15) }

// between returns the digits from least to most, either of which may be no digit.
func between(least, most int) set {
	least, most = max(least, 1), min(most, maxSize)
	if least > most {
		return 0
	}
	return only(most+1) - only(least)
}

func (s set) has(member int) bool { return s&only(member) != 0 }
func (s set) count() int          { return bits.OnesCount16(uint16(s)) }
func (s set) first() int          { return bits.TrailingZeros16(uint16(s)) }
func (s set) last() int           { return bits.Len16(uint16(s)) - 1 }
func (s set) single() bool        { return s != 0 && s&(s-1) == 0 }

// all yields the members, lowest first.
func (s set) all(yield func(int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(s.first()) {
			return
		}
	}
}

func (s set) appendTo(list []int) []int {
	for member := range s.all {
		list = append(list, member)
	}
	return list
}

// convert turns sets into the plain bits that other packages know, or back.
func convert[To, From ~uint16](from [maxSize]From) (to [maxSize]To) {
	for i, members := range from {
		to[i] = To(members)
	}
	return to
}

// lockedSets finds the n members whose options, two or more each, come to only n
// in all. Those members use up those options. Naked subsets, hidden subsets and
// fish are this one idea, with cells, digits and lines in different roles.
// It returns false if yield did.
func lockedSets(options *[maxSize + 1]set, n int, yield func(members, used set) bool) bool {
	var eligible set
	for member, o := range options {
		if count := o.count(); count >= 2 && count <= n {
			eligible |= only(member)
		}
	}
	return eligible.count() < n || extendLockedSet(options, n, eligible, 0, 0, yield)
}

func extendLockedSet(
	options *[maxSize + 1]set, n int, rest, members, used set, yield func(members, used set) bool,
) bool {
	if members.count() == n {
		return used.count() != n || yield(members, used)
	}
	for rest != 0 {
		member := rest.first()
		rest &^= only(member)
		wider := used | options[member]
		if wider.count() <= n && !extendLockedSet(options, n, rest, members|only(member), wider, yield) {
			return false
		}
	}
	return true
}
