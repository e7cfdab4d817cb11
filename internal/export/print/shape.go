package print

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// Invisible characters that steer the direction of text.
const (
	leftToRightMark, rightToLeftMark = "\u200e", "\u200f"
	// What stands between these two has a direction of its own, and does not disturb the words around it.
	startIsolate, endIsolate = "\u2068", "\u2069"
)

const cachedLines = 1024

// face turns text into placed outlines, taking each character from the first of its fonts that has it.
// It is safe for concurrent use.
type face struct {
	files []fontFile
	lines *lru.Cache[string, *shapedLine]

	mu        sync.Mutex
	faces     []*font.Face // one for each file
	glyphs    map[glyphKey]*glyph
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

type glyphKey struct {
	file int
	id   font.GID
}

// shapedLine is a line of text as it is drawn, from left to right. Its lengths are in ems.
type shapedLine struct {
	clusters []cluster
	width    float64
	// missing are the characters that no font has.
	missing []rune
}

// cluster is the glyphs that together show some characters, such as a letter with its accents, or a ligature.
type cluster struct {
	text   string
	glyphs []placedGlyph
}

type placedGlyph struct {
	*glyph
	x, y float64
}

func newFace(files ...fontFile) *face {
	f := &face{files: files, glyphs: map[glyphKey]*glyph{}}
	f.lines, _ = lru.New[string, *shapedLine](cachedLines) // it fails only for a size under 1
	for _, file := range files {
		f.faces = append(f.faces, font.NewFace(file.Font))
	}
	return f
}

func (f *face) name() string { return f.files[0].name }

func (f *face) shape(line string) *shapedLine {
	if known, ok := f.lines.Get(line); ok {
		return known
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	shaped := &shapedLine{}
	for _, run := range f.runsOf(line) {
		f.addRun(shaped, run)
	}
	f.lines.Add(line, shaped)
	return shaped
}

// runsOf splits a line into runs of one direction, script and font, in order from left to right.
func (f *face) runsOf(line string) []shaping.Input {
	rightToLeft := isRightToLeft(line)
	var parts [][]shaping.Input
	for i, part := range splitAtIsolates(line) {
		if isolated := i%2 == 1; isolated {
			parts = append(parts, f.runsOfPart(part, isRightToLeft(part)))
		} else {
			parts = append(parts, f.runsOfPart(part, rightToLeft))
		}
	}
	if rightToLeft {
		slices.Reverse(parts)
	}
	return slices.Concat(parts...)
}

func (f *face) runsOfPart(part string, rightToLeft bool) []shaping.Input {
	if part == "" {
		return nil
	}
	text := []rune(part)
	input := shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(unitsPerEm), Direction: di.DirectionLTR}
	if rightToLeft {
		input.Direction = di.DirectionRTL
	}
	runs := slices.Clone(f.segmenter.Split(input, &fontChooser{face: f}))
	if rightToLeft {
		slices.Reverse(runs)
		return runs
	}
	// Each stretch that runs right to left is turned round, together with the numbers in it.
	for start := 0; start < len(runs); start++ {
		if runs[start].Direction != di.DirectionRTL {
			continue
		}
		end := start + 1
		for end < len(runs) && (runs[end].Direction == di.DirectionRTL || isNumber(runs[end])) {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	return runs
}

func isNumber(run shaping.Input) bool {
	text := run.Text[run.RunStart:run.RunEnd]
	return unicode.IsDigit(text[0]) && unicode.IsDigit(text[len(text)-1]) &&
		!slices.ContainsFunc(text, unicode.IsLetter)
}

// fontChooser gives each character the first font that has it, but keeps an accent in the font of its letter.
type fontChooser struct {
	*face
	last int
}

func (c *fontChooser) ResolveFace(r rune) *font.Face {
	if !unicode.IsMark(r) || !c.files[c.last].has(r) {
		c.last = max(0, slices.IndexFunc(c.files, func(file fontFile) bool { return file.has(r) }))
	}
	return c.faces[c.last]
}

func (f *face) addRun(line *shapedLine, run shaping.Input) {
	ems := func(length fixed.Int26_6) float64 { return float64(length) / float64(run.Size) }
	file := slices.Index(f.faces, run.Face)
	shaped := f.shaper.ShapeNoExtents(run).Glyphs
	for len(shaped) > 0 {
		first := shaped[0]
		characters := run.Text[first.TextIndex():][:first.RunesCount()]
		characters = slices.DeleteFunc(slices.Clone(characters), harfbuzz.IsDefaultIgnorable)
		c := cluster{text: string(characters)}
		for _, g := range shaped[:first.GlyphsCount()] {
			outline := f.glyph(glyphKey{file, g.GlyphID})
			if g.GlyphID == 0 || outline.damaged {
				line.missing = append(line.missing, f.lacking(characters)...)
			}
			if len(characters) > 0 {
				c.glyphs = append(c.glyphs, placedGlyph{outline, line.width + ems(g.XOffset), -ems(g.YOffset)})
			}
			line.width += ems(g.Advance)
		}
		line.clusters = append(line.clusters, c)
		shaped = shaped[first.GlyphsCount():]
	}
}

// lacking picks the characters to blame for a cluster that could not be drawn.
func (f *face) lacking(characters []rune) []rune {
	blamed := slices.DeleteFunc(slices.Clone(characters), func(r rune) bool {
		return slices.ContainsFunc(f.files, func(file fontFile) bool { return file.has(r) })
	})
	if len(blamed) == 0 {
		return characters
	}
	return blamed
}

func (f *face) glyph(key glyphKey) *glyph {
	if f.glyphs[key] == nil {
		g := loadGlyph(f.faces[key.file], key.id)
		g.embolden(f.files[key.file].embolden)
		f.glyphs[key] = g
	}
	return f.glyphs[key]
}

// splitAtIsolates returns the parts of a line. Those at odd indexes were isolated.
func splitAtIsolates(line string) []string {
	return strings.Split(strings.ReplaceAll(line, endIsolate, startIsolate), startIsolate)
}

// isolate keeps a name that runs right to left from reordering the sentence that it is put in.
func isolate(name string) string {
	return startIsolate + strings.Join(splitAtIsolates(name), "") + endIsolate
}

// isRightToLeft goes by the first letter that is not isolated.
func isRightToLeft(line string) bool {
	for outside := range slices.Chunk(splitAtIsolates(line), 2) {
		for _, r := range outside[0] {
			properties, _ := bidi.LookupRune(r)
			switch properties.Class() {
			case bidi.L:
				return false
			case bidi.R, bidi.AL:
				return true
			}
		}
	}
	return false
}

// oneLine drops control characters, and turns any white space into single spaces. A no-break space stays.
func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		overridesDirection := r >= '\u202a' && r <= '\u202e'
		switch {
		case r == '\u00a0':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || overridesDirection:
			return -1
		}
		return r
	}, norm.NFC.String(text))
	return strings.Join(splitAtSpaces(text), " ")
}

func splitAtSpaces(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' })
}

// nameCharacters names the first few, as in `山 (U+5C71, Han)`.
func nameCharacters(characters []rune) string {
	const maxNamed = 3
	var names []string
	for _, r := range characters {
		name := fmt.Sprintf("%c (%U%s)", r, r, scriptOf(r))
		if len(names) < maxNamed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func scriptOf(r rune) string {
	for name, table := range unicode.Scripts {
		if unicode.Is(table, r) && name != "Common" && name != "Inherited" {
			return ", " + name
		}
	}
	return ""
}
