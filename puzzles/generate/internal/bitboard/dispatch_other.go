//go:build !amd64 || purego

package bitboard

func (b *Board) singles(hidden bool) { b.singlesPortable(hidden) }

func (b *Board) intersections() bool { return b.intersectionsPortable() }

func (b *Board) mayHaveNakedPair(Set) bool { return true }

func (b *Board) mayHaveNakedTriple(_, _ Set) bool { return true }

func (b *Board) mayHaveHiddenPair(Set) bool { return true }
