package print

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// pixelsPerMM is 600 dpi, at which edges need no smoothing.
const pixelsPerMM = 600 / 25.4

func pixels(mm float64) int { return int(math.Round(mm * pixelsPerMM)) }

// writePNG writes greyscale, which a press keeps on the black plate. Only tints are grey, and edges are hard, since a
// press would turn smoothed ones into halftone dots.
func writePNG(w io.Writer, d *drawing) error {
	img := image.NewGray(image.Rect(0, 0, pixels(d.width), pixels(d.height)))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, s := range d.shapes {
		raster := vector.NewRasterizer(img.Rect.Dx(), img.Rect.Dy())
		s.trace(raster, pixelsPerMM)
		ink(img, raster, image.Point{}, s.grey())
	}
	for _, bar := range d.bars {
		inkBar(img, bar)
	}
	for _, t := range d.texts {
		inkText(img, t)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	const afterHeader = 8 + 25 // the signature and IHDR
	_, err := w.Write(slices.Insert(file.Bytes(), afterHeader, resolutionChunk()...))
	return err
}

// inkBar rounds a bar's weight apart from its place, so that like rules come out alike.
func inkBar(img *image.Gray, bar rect) {
	width, height := pixels(bar.width), pixels(bar.height)
	left, top := min(pixels(bar.x), img.Rect.Dx()-width), min(pixels(bar.y), img.Rect.Dy()-height)
	if pixels(bar.right()) >= img.Rect.Dx() {
		left = img.Rect.Dx() - width
	}
	if pixels(bar.bottom()) >= img.Rect.Dy() {
		top = img.Rect.Dy() - height
	}
	for y := top; y < top+height; y++ {
		clear(img.Pix[img.PixOffset(left, y):][:width])
	}
}

func inkText(img *image.Gray, t text) {
	spare := t.size / 4
	box := image.Rect(pixels(t.x-spare), pixels(t.y-t.size), pixels(t.x+t.measure(t.line)+spare), pixels(t.y+spare))
	box = box.Intersect(img.Rect)
	t.x -= float64(box.Min.X) / pixelsPerMM
	t.y -= float64(box.Min.Y) / pixelsPerMM
	raster := vector.NewRasterizer(box.Dx(), box.Dy())
	t.trace(raster, pixelsPerMM)
	ink(img, raster, box.Min, 0)
}

// ink gives a grey to each pixel that a path covers at least half of.
func ink(img *image.Gray, raster *vector.Rasterizer, at image.Point, grey uint8) {
	coverage := image.NewAlpha(raster.Bounds())
	raster.Draw(coverage, coverage.Rect, image.Opaque, image.Point{})
	for i, alpha := range coverage.Pix {
		if alpha >= 0x80 {
			img.Pix[img.PixOffset(at.X+i%coverage.Stride, at.Y+i/coverage.Stride)] = grey
		}
	}
}

// resolutionChunk is the pHYs chunk, by which layout programs place the picture at its size in mm.
func resolutionChunk() []byte {
	const name, inMetres = "pHYs", 1
	perMetre := uint32(pixels(1000))
	body := []byte(name)
	body = binary.BigEndian.AppendUint32(body, perMetre) // across
	body = binary.BigEndian.AppendUint32(body, perMetre) // down
	body = append(body, inMetres)

	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(name)))
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}
