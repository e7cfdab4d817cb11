package print

import (
	"encoding/xml"
	"io"

	"github.com/gridpress/gridpress/puzzles"
)

// Bare is a grid with nothing around it.
type Bare struct {
	House   House
	Title   string
	WidthMM float64
	// Shown is the givens again, or their solution.
	Givens, Shown puzzles.Grid
	Shaded        []int
}

// WriteSVG writes the grid with its digits as outlines.
func (b Bare) WriteSVG(w io.Writer) error {
	return b.render(func(d *drawing) error {
		if _, err := io.WriteString(w, xml.Header); err != nil {
			return err
		}
		return writeSVG(w, d, "Sudoku "+b.Title, "id")
	})
}

// WritePNG writes the grid in greyscale.
func (b Bare) WritePNG(w io.Writer) error {
	return b.render(func(d *drawing) error { return writePNG(w, d) })
}

// WritePDF writes a page of the grid's own size.
func (b Bare) WritePDF(w io.Writer) error {
	return b.render(func(d *drawing) error {
		pdf := newPDF(w)
		if err := pdf.add(d); err != nil {
			return err
		}
		return pdf.finish(b.Title)
	})
}

func (b Bare) render(write func(*drawing) error) error {
	fonts, err := b.House.fonts()
	if err != nil {
		return err
	}
	if missing := fonts.sans.shape("0123456789").missing; len(missing) > 0 {
		return missingCharacters("a grid", missing)
	}
	d := &drawing{press: b.House.press(), fonts: fonts, width: b.WidthMM, height: b.WidthMM}
	d.grid(0, 0, b.WidthMM, b.Givens, b.Shown, b.Shaded)
	return write(d)
}
