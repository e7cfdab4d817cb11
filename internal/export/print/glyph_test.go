package print

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"
)

func TestQuadraticsFollowACubic(t *testing.T) {
	const k = 0.5523 // a quarter of a circle
	from := node{x: 1}
	nodes := append([]node{from}, quadratics(from, node{x: 1, y: k}, node{x: k, y: 1}, node{y: 1}, 2)...)
	require.Len(t, nodes, 9)
	for i := 0; i+2 < len(nodes); i += 2 {
		for _, along := range []float64{0.25, 0.5, 1} {
			at := between(between(nodes[i], nodes[i+1], along), between(nodes[i+1], nodes[i+2], along), along)
			assert.InDelta(t, 1, math.Hypot(at.x, at.y), 0.001)
		}
	}
}

func TestEmboldenWidensInkWhicheverWayItTurns(t *testing.T) {
	for _, reversed := range []bool{false, true} {
		outer, hole := []node{
			{},
			{x: 4},
			{x: 4, y: 4},
			{y: 4},
			{},
		}, []node{
			{x: 1, y: 1},
			{x: 1, y: 3},
			{x: 3, y: 3},
			{x: 3, y: 1},
		}
		if reversed {
			slices.Reverse(outer)
			slices.Reverse(hole)
		}
		g := &glyph{contours: [][]node{outer, hole}}
		g.embolden(0.5)
		assert.Equal(t, rect{-0.5, -0.5, 5, 5}, g.bounds())
		assert.Equal(t, rect{1.5, 1.5, 1, 1}, (&glyph{contours: g.contours[1:]}).bounds())
	}
}

func FuzzFont(f *testing.F) {
	f.Add(len(goregular.TTF), 0, byte(0))
	f.Add(len(goregular.TTF)/2, 0, byte(0))
	f.Add(len(goregular.TTF), 20_000, byte(0xff))
	f.Add(3, 0, byte('w'))
	builtIn, err := loadFonts()
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, length, at int, value byte) {
		file := bytes.Clone(goregular.TTF[:1+uint(length-1)%uint(len(goregular.TTF))])
		file[uint(at)%uint(len(file))] = value
		font, err := readFont(bytes.NewReader(file), "")
		if err != nil {
			require.ErrorContains(t, err, "want a whole .ttf")
			return
		}
		var pdf bytes.Buffer
		_, err = WritePDF(
			t.Context(),
			&pdf,
			Booklet{Days: []Day{sampleDay(1, "9")}, House: House{own: builtIn.with([]fontFile{font}, nil)}},
		)
		require.Equal(t, err == nil, bytes.HasSuffix(pdf.Bytes(), []byte("%%EOF\n")))
	})
}
