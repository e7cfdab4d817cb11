//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

//go:noescape
func singlesAVX2(b *Board, hidden bool)

//go:noescape
func intersectionsAVX2(b *Board) bool

//go:noescape
func nakedPairScreenAVX2(b *Board, pairs *Set) bool

//go:noescape
func nakedTripleScreenAVX2(b *Board, pairs, triples *Set) bool

//go:noescape
func hiddenPairScreenAVX2(b *Board, rich *Set) bool

func (b *Board) singles(hidden bool) {
	if cpu.X86.HasAVX2 {
		singlesAVX2(b, hidden)
	} else {
		b.singlesPortable(hidden)
	}
}

func (b *Board) intersections() bool {
	if cpu.X86.HasAVX2 {
		return intersectionsAVX2(b)
	}
	return b.intersectionsPortable()
}

// canScreen is false for clues that may have no solution, since a screen is blind
// to a subset with too many members.
func (b *Board) canScreen() bool { return b.solvable && cpu.X86.HasAVX2 }

func (b *Board) mayHaveNakedPair(pairs Set) bool {
	return !b.canScreen() || nakedPairScreenAVX2(b, &pairs)
}

func (b *Board) mayHaveNakedTriple(pairs, triples Set) bool {
	return !b.canScreen() || nakedTripleScreenAVX2(b, &pairs, &triples)
}

func (b *Board) mayHaveHiddenPair(rich Set) bool {
	return !b.canScreen() || hiddenPairScreenAVX2(b, &rich)
}
