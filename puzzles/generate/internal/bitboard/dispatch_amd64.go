//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

//go:noescape
func singlesAVX2(b *Board, hidden bool)

//go:noescape
func intersectionsAVX2(b *Board) bool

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
