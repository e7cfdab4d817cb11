package print

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/zlib"
)

// The objects that others refer to before they are written.
const (
	catalogObject = iota + 1
	pagesObject
	resourcesObject
)

// roundUp is added to a size of type or a line's weight, so that rounding never takes it under a printer's limit.
const roundUp = 0.0005

// pdfFile writes each drawing as a page when it comes, and keeps only its place, so that a long book takes no more
// memory than a short one. It uses greys alone, with no transparency. The same pages give the same bytes.
type pdfFile struct {
	out     io.Writer
	written int
	sum     hash.Hash
	err     error
	// offsets has the place of each object, by its number less one.
	offsets   []int
	pages     []int
	bookmarks []bookmark
	fonts     []*embedded

	content pdfContent
	packed  bytes.Buffer
	packer  *zlib.Writer
}

type bookmark struct {
	title string
	page  int
}

func newPDF(w io.Writer) *pdfFile {
	return &pdfFile{out: w, sum: sha256.New(), offsets: make([]int, resourcesObject), packer: zlib.NewWriter(nil)}
}

func (f *pdfFile) printf(format string, args ...any) {
	if f.err == nil {
		n, err := fmt.Fprintf(io.MultiWriter(f.out, f.sum), format, args...)
		f.written, f.err = f.written+n, err
	}
}

func (f *pdfFile) reserve() int {
	f.offsets = append(f.offsets, 0)
	return len(f.offsets)
}

func (f *pdfFile) put(number int, format string, args ...any) {
	if f.written == 0 {
		f.printf("%%PDF-1.4\n%%\xe2\xe3\xcf\xd3\n")
	}
	f.offsets[number-1] = f.written
	f.printf("%d 0 obj\n", number)
	f.printf(format+"\nendobj\n", args...)
}

func (f *pdfFile) object(format string, args ...any) (number int) {
	number = f.reserve()
	f.put(number, format, args...)
	return number
}

func (f *pdfFile) stream(keys string, data []byte) (number int) {
	f.packed.Reset()
	f.packer.Reset(&f.packed)
	_, _ = f.packer.Write(data) // memory does not fail
	_ = f.packer.Close()
	return f.object(
		"<</Filter /FlateDecode /Length %d%s>>\nstream\n%s\nendstream",
		f.packed.Len(),
		keys,
		f.packed.Bytes(),
	)
}

// add writes a page.
func (f *pdfFile) add(d *drawing) error {
	c := &f.content
	c.Reset()
	fmt.Fprintf(c, "%.6f 0 0 %.6f 0 %.3f cm\n", 1/pt, -1/pt, d.height/pt)
	for _, s := range d.shapes {
		c.op("g", 1-s.tone)
		s.trace(c, 1)
		c.op("f")
	}
	c.op("0 g 0 G")
	for _, bar := range d.bars {
		c.stroke(bar)
	}
	var current style
	for _, t := range d.texts {
		index := f.embed(t.face)
		c.op("BT")
		if t.style != current {
			fmt.Fprintf(c, "/F%d %.4f Tf\n", index, t.size+roundUp)
			current = t.style
		}
		c.text(t, f.fonts[index])
		c.op("ET")
	}
	page := f.object("<</Type /Page /Parent %d 0 R /Resources %d 0 R /Contents %d 0 R /MediaBox %[4]s /TrimBox %[4]s>>",
		pagesObject, resourcesObject, f.stream("", c.Bytes()), fmt.Sprintf("[0 0 %.3f %.3f]", d.width/pt, d.height/pt))
	f.pages = append(f.pages, page)
	if d.bookmark != "" {
		f.bookmarks = append(f.bookmarks, bookmark{d.bookmark, page})
	}
	return f.err
}

// finish writes the fonts, and what finds the pages.
func (f *pdfFile) finish(title string) error {
	var fonts, kids strings.Builder
	for i, font := range f.fonts {
		fmt.Fprintf(&fonts, "/F%d %d 0 R ", i, font.write(f))
	}
	for _, page := range f.pages {
		fmt.Fprintf(&kids, "%d 0 R\n", page)
	}
	f.put(resourcesObject, "<</Font <<%s>>>>", &fonts)
	f.put(pagesObject, "<</Type /Pages /Count %d /Kids [%s]>>", len(f.pages), &kids)
	f.put(catalogObject, "<</Type /Catalog /Pages %d 0 R%s>>", pagesObject, f.outline())
	info := f.object("<</Title <feff%x> /Creator (gridpress)>>", utf16BE(title))
	table := f.written
	f.printf("xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<</Size %d /Root %d 0 R /Info %d 0 R /ID [<%[4]x> <%[4]x>]>>\nstartxref\n%d\n%%%%EOF\n",
		len(f.offsets)+1, catalogObject, info, f.sum.Sum(nil)[:16], table)
	return f.err
}

// outline writes the bookmarks, and returns the catalog's key for them.
func (f *pdfFile) outline() string {
	if len(f.bookmarks) == 0 {
		return ""
	}
	root := f.reserve()
	first, last := root+1, root+len(f.bookmarks)
	f.put(root, "<</Type /Outlines /First %d 0 R /Last %d 0 R /Count %d>>", first, last, len(f.bookmarks))
	for i, mark := range f.bookmarks {
		var links string
		if i > 0 {
			links += fmt.Sprintf(" /Prev %d 0 R", first+i-1)
		}
		if first+i < last {
			links += fmt.Sprintf(" /Next %d 0 R", first+i+1)
		}
		f.object(
			"<</Title <feff%x> /Parent %d 0 R /Dest [%d 0 R /Fit]%s>>",
			utf16BE(mark.title),
			root,
			mark.page,
			links,
		)
	}
	return fmt.Sprintf(" /Outlines %d 0 R", root)
}

func utf16BE(text string) (encoded []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = put16(encoded, int(unit))
	}
	return encoded
}

// pdfContent is a pen that writes a page's operators.
type pdfContent struct{ bytes.Buffer }

func (c *pdfContent) op(name string, operands ...float64) {
	line := c.AvailableBuffer()
	for _, operand := range operands {
		line = append(strconv.AppendFloat(line, math.Round(operand*1000)/1000, 'f', -1, 64), ' ')
	}
	c.Write(append(append(line, name...), '\n'))
}

func (c *pdfContent) MoveTo(x, y float32) { c.op("m", float64(x), float64(y)) }
func (c *pdfContent) LineTo(x, y float32) { c.op("l", float64(x), float64(y)) }
func (c *pdfContent) ClosePath()          { c.op("h") }

// stroke draws a bar as a line, which viewers keep at an even weight where they would fatten a thin rectangle.
func (c *pdfContent) stroke(bar rect) {
	weight := min(bar.width, bar.height)
	inX, inY := 0.0, weight/2
	if bar.width < bar.height {
		inX, inY = inY, inX
	}
	c.op("w", weight+roundUp)
	c.op("m", bar.x+inX, bar.y+inY)
	c.op("l S", bar.right()-inX, bar.bottom()-inY)
}

// text places each glyph where shaping put it. Glyphs that follow at their own widths share one string.
func (c *pdfContent) text(t text, font *embedded) {
	var codes []byte
	flush := func() {
		if len(codes) > 0 {
			fmt.Fprintf(c, "<%x> Tj\n", codes)
			codes = codes[:0]
		}
	}
	nextX, nextY := math.Inf(1), 0.0
	for _, cluster := range t.face.shape(t.line).clusters {
		// A reader's search cannot tell the characters from several glyphs, so they are spelt out.
		spelt := len(cluster.glyphs) > 1
		if spelt {
			flush()
			fmt.Fprintf(c, "/Span <</ActualText <feff%x>>> BDC\n", utf16BE(cluster.text))
		}
		for _, g := range cluster.glyphs {
			if math.Abs(g.x-nextX) > 0.002 || g.y != nextY {
				flush()
				c.op("Tm", 1, 0, 0, -1, t.x+g.x*t.size, t.y+g.y*t.size)
				nextX = g.x
			}
			codes = put16(codes, font.code(g.glyph, cluster.text))
			nextX, nextY = nextX+g.advance, g.y
		}
		if spelt {
			flush()
			c.op("EMC")
		}
	}
	flush()
}
