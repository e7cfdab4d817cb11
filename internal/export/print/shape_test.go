package print

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// notoHouse has Debian's fonts-noto-core for Arabic and Devanagari, after the built-in font.
func notoHouse(t testing.TB) (house House) {
	t.Helper()
	const folder = "/usr/share/fonts/truetype/noto/"
	if _, err := os.Stat(folder + "NotoSansArabic-Regular.ttf"); err != nil {
		t.Skip("fonts-noto-core is not installed")
	}
	require.NoError(
		t,
		house.LoadFonts("", folder+"NotoSansArabic-Regular.ttf", folder+"NotoSansDevanagari-Regular.ttf"),
	)
	return house
}

// leftToRight is the characters of a line in the order in which they stand on paper.
func leftToRight(f *face, line string) string {
	var shown strings.Builder
	for _, c := range f.shape(line).clusters {
		shown.WriteString(c.text)
	}
	return shown.String()
}

func reversed(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

func TestNamesRunInTheirOwnDirection(t *testing.T) {
	fonts, err := loadFonts()
	require.NoError(t, err)
	const title, first, last = "חידה", "דוד", "לוי"
	_, _, credit := words{english()}.credit(PagePuzzle{Title: title + " 12", Author: first + " " + last + "!"})
	want := "“12 " + reversed(title) + "” by !" + reversed(last) + " " + reversed(first)
	assert.Equal(t, want, leftToRight(fonts.sans, credit))

	want = "To " + reversed(last) + " 12 " + reversed(first) + " now"
	assert.Equal(t, want, leftToRight(fonts.sans, "To "+first+" 12 "+last+" now"))
}

func TestLettersJoinAndReorder(t *testing.T) {
	sans := notoHouse(t).own.sans
	glyphsOf := func(line string) (glyphs []*glyph) {
		require.Empty(t, sans.shape(line).missing)
		for _, c := range sans.shape(line).clusters {
			for _, g := range c.glyphs {
				glyphs = append(glyphs, g.glyph)
			}
		}
		return glyphs
	}
	alone, joined := glyphsOf("ع")[0], glyphsOf("ععع")
	require.Len(t, joined, 3)
	assert.NotContains(t, joined, alone, "each has the form of its place in the word")
	assert.NotSame(t, joined[0], joined[2])

	syllable := glyphsOf("कि")
	require.Len(t, syllable, 2)
	assert.Same(t, glyphsOf("क")[0], syllable[1], "the vowel is drawn before its consonant")
}

func TestACharacterThatNoFontHasStopsTheDocument(t *testing.T) {
	day := sampleDay(4, "9")
	day.Puzzles[0].Author = "محمد 山"
	_, err := Proofread(t.Context(), Booklet{Days: []Day{day}, House: notoHouse(t)})
	require.ErrorContains(t, err, "day 4, slot slot: the author has 山 (U+5C71, Han), which no font of the house has")

	for what, front := range map[string]FrontMatter{
		"the title": {Title: "🧩"}, "the subtitle": {Subtitle: "🧩"}, "the author": {Author: "🧩"},
		"the imprint": {Imprint: "a\n🧩"}, "the foreword": {Foreword: "a\n🧩"},
	} {
		_, err := Proofread(t.Context(), Book{FrontMatter: front, Days: []Day{sampleDay(1, "9")}, PerPage: 1})
		require.ErrorContains(t, err, what+" has 🧩 (U+1F9E9)")
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"", "by \u2068שלום", "कि\u200dक्ष", "\u0301a\u00a0b", "\u2069a - 1, ع 2", "\xff\u200f"} {
		f.Add(seed)
	}
	s := style{notoHouse(f).own.sans, 3}
	f.Fuzz(func(t *testing.T, text string) {
		line := oneLine(text)
		fitted, shown := s.fit(line, 30, 0)
		require.LessOrEqual(t, fitted.measure(shown), 30.001)
		visible := strings.NewReplacer(" ", "", leftToRightMark, "", rightToLeftMark, "").Replace
		require.Equal(t, visible(line), visible(strings.Join(s.wrap(line, 30), "")))
		_, lines := breakTitle(s, line, 30, 30)
		require.Equal(t, visible(line), visible(strings.Join(lines, "")))
	})
}
