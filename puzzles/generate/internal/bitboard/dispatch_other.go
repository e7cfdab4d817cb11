//go:build !amd64 || purego

package bitboard

func (b *Board) singles(hidden bool) { b.singlesPortable(hidden) }

func (b *Board) intersections() bool { return b.intersectionsPortable() }
