package print

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// embedded is the part of a face that a PDF uses. A glyph's code is its place in order of first use, from 1.
type embedded struct {
	face  *face
	used  []usedGlyph
	codes map[usedGlyph]int
}

// usedGlyph is a glyph with the characters that it stands for.
type usedGlyph struct {
	*glyph
	text string
}

// embed returns the index of a face among the file's fonts.
func (f *pdfFile) embed(face *face) int {
	if i := slices.IndexFunc(f.fonts, func(e *embedded) bool { return e.face == face }); i >= 0 {
		return i
	}
	f.fonts = append(f.fonts, &embedded{face: face, codes: map[usedGlyph]int{}})
	return len(f.fonts) - 1
}

func (e *embedded) code(g *glyph, text string) int {
	used := usedGlyph{g, text}
	if e.codes[used] == 0 {
		e.used = append(e.used, used)
		e.codes[used] = len(e.used)
	}
	return e.codes[used]
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9-]`)

// write returns the number of the font's object.
func (e *embedded) write(f *pdfFile) int {
	glyphs := []*glyph{{}}
	var widths strings.Builder
	for _, used := range e.used {
		glyphs = append(glyphs, used.glyph)
		fmt.Fprintf(&widths, "%.2f\n", 1000*used.advance)
	}
	program, box := trueType(glyphs)
	for i := range box {
		box[i] = box[i] * 1000 / unitsPerEm
	}
	// A page designer's program tells subsets of one font apart by six capitals.
	tag := sha256.Sum256(program)
	for i := range tag {
		tag[i] = 'A' + tag[i]%26
	}
	name := fmt.Sprintf("%s+%.100s", tag[:6], notInName.ReplaceAllString(e.face.name(), ""))
	descriptor := f.object(
		"<</Type /FontDescriptor /FontName /%s /Flags 4 /FontBBox %v /ItalicAngle 0 /Ascent %d /Descent %d "+
			"/CapHeight 700 /StemV 80 /FontFile2 %d 0 R>>",
		name,
		box,
		box[3],
		box[1],
		f.stream(fmt.Sprint(" /Length1 ", len(program)), program),
	)
	font := f.object(
		"<</Type /Font /Subtype /CIDFontType2 /BaseFont /%s /FontDescriptor %d 0 R /CIDToGIDMap /Identity "+
			"/CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>> /W [1 [%s]]>>",
		name,
		descriptor,
		&widths,
	)
	return f.object(
		"<</Type /Font /Subtype /Type0 /BaseFont /%s /Encoding /Identity-H "+
			"/DescendantFonts [%d 0 R] /ToUnicode %d 0 R>>",
		name,
		font,
		f.stream("", e.toUnicode()),
	)
}

// toUnicode lets a reader search and copy the text.
func (e *embedded) toUnicode() []byte {
	const maxInBlock = 100
	cmap := []byte(`/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
`)
	for block := range slices.Chunk(e.used, maxInBlock) {
		cmap = fmt.Appendf(cmap, "%d beginbfchar\n", len(block))
		for _, used := range block {
			cmap = fmt.Appendf(cmap, "<%04x> <%x>\n", e.codes[used], utf16BE(used.text))
		}
		cmap = append(cmap, "endbfchar\n"...)
	}
	return append(cmap, "endcmap CMapName currentdict /CMap defineresource pop end end\n"...)
}
