package print

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/vector"

	"github.com/gridpress/gridpress/puzzles"
)

// Picture is an unsolved grid for a screen. It has white paper, so that it can be read on a dark page.
type Picture struct {
	Title  string
	Givens puzzles.Grid
	// Width is in pixels.
	Width int
}

// WritePNG writes the picture in greys.
func (p Picture) WritePNG(w io.Writer) error {
	d, err := p.draw()
	if err != nil {
		return err
	}
	return writeScreenPNG(w, d, p.Width, p.Width)
}

// WriteSVG writes the picture with its digits as outlines.
func (p Picture) WriteSVG(w io.Writer) error {
	d, err := p.draw()
	if err != nil {
		return err
	}
	const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[1]d" viewBox="0 0 %[2]g %[2]g" role="img">
<title>%[3]s</title>
<rect width="%[2]g" height="%[2]g" fill="#fff"/>
%[4]s</svg>
`
	_, err = fmt.Fprintf(w, document, p.Width, d.width, html.EscapeString(p.Title), svgPaths(d, "class"))
	return err
}

func (p Picture) draw() (*drawing, error) {
	const side, margin = 100.0, 2.0
	fonts, err := loadFonts()
	if err != nil {
		return nil, err
	}
	d := &drawing{press: newsprint, fonts: fonts, width: side, height: side}
	d.grid(margin, margin, side-2*margin, p.Givens, p.Givens, nil)
	return d, nil
}

// writeScreenPNG smooths edges. Sixteen greys are enough for that, and keep the file small.
func writeScreenPNG(w io.Writer, d *drawing, width, height int) error {
	const greyStep = 0xff / 15
	scale, bounds := float64(width)/d.width, image.Rect(0, 0, width, height)
	greys := bytes.Repeat([]byte{0xff}, width*height)
	raster, coverage := vector.NewRasterizer(width, height), image.NewAlpha(bounds)
	paint := func(grey uint8) {
		raster.DrawOp = draw.Src
		raster.Draw(coverage, bounds, image.Opaque, image.Point{})
		raster.Reset(width, height)
		for i, alpha := range coverage.Pix {
			if alpha > 0 {
				greys[i] = uint8((int(greys[i])*int(0xff-alpha) + int(grey)*int(alpha)) / 0xff)
			}
		}
	}
	bars := shape{tone: 1}
	for _, bar := range d.bars {
		bars.polygons = append(bars.polygons, bar.corners())
	}
	for _, s := range append(d.shapes, bars) {
		s.trace(raster, scale)
		paint(s.grey())
	}
	for _, t := range d.texts {
		t.trace(raster, scale)
	}
	paint(0)

	img := &image.Paletted{Pix: greys, Stride: width, Rect: bounds}
	for grey := 0; grey <= 0xff; grey += greyStep {
		img.Palette = append(img.Palette, color.Gray{Y: uint8(grey)})
	}
	for i, grey := range greys {
		img.Pix[i] = uint8((int(grey) + greyStep/2) / greyStep)
	}
	return png.Encode(w, img)
}
