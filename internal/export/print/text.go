package print

import (
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

// leading is the distance between baselines, as a multiple of the size of the type.
const leading = 1.3

// style is a face at a size.
type style struct {
	face *face
	size float64
}

// text is a line whose baseline starts at x, y.
type text struct {
	style
	x, y float64
	line string
}

func (s style) measure(line string) float64 { return s.face.shape(line).width * s.size }

// height is that of so many lines.
func (s style) height(lines int) float64 { return leading * s.size * float64(lines) }

// fit shrinks a line to fit a width, by up to a quarter and not below minSize. Beyond that it cuts the line.
func (s style) fit(line string, width, minSize float64) (fitted style, shown string) {
	natural := s.measure(line)
	if natural <= width+1e-9 {
		return s, line
	}
	smallest := min(s.size, max(0.75*s.size, minSize))
	if needed := s.size * width / natural; needed >= smallest {
		return style{s.face, needed}, line
	}
	s.size = smallest
	kept := ""
	for _, next := range graphemes(line) {
		if s.measure(kept+next+"…") > width {
			break
		}
		kept += next
	}
	return s, strings.TrimSpace(kept) + "…"
}

// wrap breaks a paragraph into lines at its spaces, and within a word only if that is wider than a line.
func (s style) wrap(paragraph string, width float64) (lines []string) {
	for _, word := range splitAtSpaces(paragraph) {
		joint := " "
		for _, part := range s.breakWord(word, width) {
			if last := len(lines) - 1; last >= 0 && s.measure(lines[last]+joint+part) <= width {
				lines[last] += joint + part
			} else {
				lines = append(lines, part)
			}
			joint = ""
		}
	}
	// A line keeps its paragraph's direction, whatever word it happens to begin with.
	mark := leftToRightMark
	if isRightToLeft(paragraph) {
		mark = rightToLeftMark
	}
	for i, line := range lines {
		if isRightToLeft(line) != isRightToLeft(paragraph) {
			lines[i] = mark + line
		}
	}
	return lines
}

// wrapLines wraps text whose own line breaks are kept. A blank line stays blank.
func (s style) wrapLines(text string, width float64) (lines []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		wrapped := s.wrap(oneLine(line), width)
		if len(wrapped) == 0 {
			wrapped = []string{""}
		}
		lines = append(lines, wrapped...)
	}
	return lines
}

// breakWord splits a word that is too wide where Unicode allows, as after a hyphen or between Chinese characters,
// and failing that anywhere.
func (s style) breakWord(word string, width float64) (parts []string) {
	if s.measure(word) <= width {
		return []string{word}
	}
	for _, part := range breakableParts(word) {
		if s.measure(part) <= width {
			parts = append(parts, part)
		} else {
			parts = append(parts, graphemes(part)...)
		}
	}
	return parts
}

func breakableParts(word string) (parts []string) {
	var s segmenter.Segmenter
	s.Init([]rune(word))
	for it := s.LineIterator(); it.Next(); {
		parts = append(parts, string(it.Line().Text))
	}
	return parts
}

// graphemes splits text into what readers see as single characters.
func graphemes(text string) (parts []string) {
	var s segmenter.Segmenter
	s.Init([]rune(text))
	for it := s.GraphemeIterator(); it.Next(); {
		parts = append(parts, string(it.Grapheme().Text))
	}
	return parts
}

func (d *drawing) write(s style, x, y float64, line string) {
	if line != "" {
		d.texts = append(d.texts, text{s, x, y, line})
	}
}

func (d *drawing) writeRight(s style, right, y float64, line string) {
	d.write(s, right-s.measure(line), y, line)
}

func (d *drawing) writeCentred(s style, middle, y float64, line string) {
	d.write(s, middle-s.measure(line)/2, y, line)
}

// writeLines sets lines from the baseline at, each against the side where its reading begins.
// It returns the next baseline.
func (d *drawing) writeLines(s style, at rect, lines []string) float64 {
	for _, line := range lines {
		if isRightToLeft(line) {
			d.writeRight(s, at.right(), at.y, line)
		} else {
			d.write(s, at.x, at.y, line)
		}
		at.y += s.height(1)
	}
	return at.y
}
