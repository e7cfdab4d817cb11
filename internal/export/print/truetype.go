package print

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

func units(ems float64) int { return int(math.Round(ems * unitsPerEm)) }

// put16 appends 16-bit numbers, signed or not.
func put16(to []byte, values ...int) []byte {
	for _, value := range values {
		to = binary.BigEndian.AppendUint16(to, uint16(value))
	}
	return to
}

// box returns left, bottom, right and top in a font's units, whose y grows upwards.
func (r rect) box() []int {
	return []int{units(r.x), -units(r.bottom()), units(r.right()), -units(r.y)}
}

// trueType makes a font of just these glyphs, in this order, with the tables that a PDF needs.
// It also returns the box that holds them all.
func trueType(glyphs []*glyph) (file []byte, box []int) {
	var glyf, loca, hmtx []byte
	var maxNodes, maxContours, widest int
	box = make([]int, 4)
	for _, g := range glyphs {
		own := g.bounds().box()
		box = []int{min(box[0], own[0]), min(box[1], own[1]), max(box[2], own[2]), max(box[3], own[3])}
		maxNodes = max(maxNodes, len(slices.Concat(g.contours...)))
		maxContours = max(maxContours, len(g.contours))
		widest = max(widest, units(g.advance))
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		hmtx = put16(hmtx, units(g.advance), own[0])
		glyf = padded(append(glyf, g.record()...))
	}
	loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	return joinTables(map[string][]byte{
		"glyf": glyf,
		"hmtx": hmtx,
		"loca": loca,
		"head": headTable(box),
		"hhea": hheaTable(box, widest, len(glyphs)),
		"maxp": maxpTable(len(glyphs), maxNodes, maxContours),
	}), box
}

func headTable(box []int) []byte {
	table := put16(nil, 1, 0, 1, 0)            // the versions of the table and of the font
	table = put16(table, 0, 0, 0x5f0f, 0x3cf5) // the checksum, to be filled in, and the magic number
	table = put16(table, 3, unitsPerEm)        // flags: the baseline and the left edge are at 0
	table = append(table, make([]byte, 16)...) // the dates of creation and change
	table = put16(table, box...)
	return put16(table, 0, 8, 2, 1, 0) // style, smallest size, direction, long offsets, format of glyphs
}

func hheaTable(box []int, widest, glyphs int) []byte {
	left, bottom, right, top := box[0], box[1], box[2], box[3]
	table := put16(nil, 1, 0)                    // version
	table = put16(table, top, bottom, 0)         // ascent, descent, gap between lines
	table = put16(table, widest, left, 0, right) // the extremes of advance, side bearings and extent
	table = put16(table, 1, 0, 0)                // an upright caret
	return put16(table, 0, 0, 0, 0, 0, glyphs)   // reserved, and the number of widths
}

func maxpTable(glyphs, maxNodes, maxContours int) []byte {
	table := put16(nil, 1, 0, glyphs, maxNodes, maxContours) // after the version
	return put16(table, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)     // no composites and no hints, in the usual two zones
}

// record is a glyph's entry in the table glyf: a simple glyph, with no hints.
func (g *glyph) record() []byte {
	if len(g.contours) == 0 {
		return nil
	}
	var ends, onCurve, xs, ys []byte
	var last node
	for _, contour := range g.contours {
		for _, n := range contour {
			flag := byte(1)
			if n.control {
				flag = 0
			}
			onCurve = append(onCurve, flag)
			xs = put16(xs, units(n.x)-units(last.x))
			ys = put16(ys, units(last.y)-units(n.y))
			last = n
		}
		ends = put16(ends, len(onCurve)-1)
	}
	return slices.Concat(put16(nil, len(g.contours)), put16(nil, g.bounds().box()...), ends, put16(nil, 0), onCurve,
		xs, ys)
}

func joinTables(tables map[string][]byte) []byte {
	file := put16(nil, 1, 0, len(tables), 64, 2, 16*len(tables)-64) // the hints for a binary search suit 4 to 7 tables
	start := len(file) + 16*len(tables)
	var body []byte
	var headAt int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table := padded(tables[tag])
		file = append(file, tag...)
		if tag == "head" {
			headAt = start + len(body)
		}
		for _, field := range []uint32{checksum(table), uint32(start + len(body)), uint32(len(tables[tag]))} {
			file = binary.BigEndian.AppendUint32(file, field)
		}
		body = append(body, table...)
	}
	file = append(file, body...)
	binary.BigEndian.PutUint32(file[headAt+8:], 0xb1b0afba-checksum(file))
	return file
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func checksum(data []byte) (sum uint32) {
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}
