package print

import (
	"io"

	"github.com/gridpress/gridpress/puzzles"
)

// The size in pixels that sites show a shared link's picture at.
const (
	CardWidth  = 1200
	CardHeight = 630
)

// Card is the picture of a shared link: an unsolved grid, and a few lines beside it.
type Card struct {
	Givens              puzzles.Grid
	Name, Number, Level string
	// House gives the fonts.
	House House
}

// WritePNG writes the card in greys, for a screen. A line that the font cannot set is left out.
func (c Card) WritePNG(w io.Writer) error {
	fonts, err := c.House.fonts()
	if err != nil {
		return err
	}
	const scale, left = 5.0, 130.0
	d := &drawing{press: newsprint, fonts: fonts, width: CardWidth / scale, height: CardHeight / scale}
	room := d.width - 8 - left
	d.grid(8, 8, d.height-16, c.Givens, c.Givens, nil)
	d.bar(left, 46, room, 0.8)
	write := func(s style, y float64, words string) {
		if line := oneLine(words); len(s.face.shape(line).missing) == 0 {
			fitted, shown := s.fit(line, room, 0)
			d.write(fitted, left, y, shown)
		}
	}
	write(style{fonts.serifBold, 12}, 40, c.Name)
	write(style{fonts.serifBold, 20}, 70, c.Number)
	write(style{fonts.sans, 12}, 88, c.Level)

	return writeScreenPNG(w, d, CardWidth, CardHeight)
}
