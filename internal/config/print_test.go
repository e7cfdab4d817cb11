package config_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
)

func TestASeriesTakesTheHouseStyleButNoPrize(t *testing.T) {
	c, err := config.Parse([]byte(`print: {masthead: The Grid, font: /fonts/house.ttf, language: ko}
slots: [{name: prize, level: easy, entry_cells: [R1C1, r9c9], instructions: Send them in.}]
series:
  heir:
  plain: {print: {font: "", language: en}}`))
	require.NoError(t, err)
	assert.Len(t, c.Main.Print.Prizes["prize"].Cells, 2)
	assert.Equal(
		t,
		series.Print{Masthead: "The Grid", Fonts: series.Fonts{"/fonts/house.ttf"}, Language: "ko"},
		c.Others[0].Print,
	)
	assert.Equal(t, series.Print{Masthead: "The Grid", Language: "en"}, c.Others[1].Print)

	settings, err := c.Main.Encode()
	require.NoError(t, err)
	kept, err := series.Decode(c.Main.Name, settings)
	require.NoError(t, err)
	assert.Equal(t, c.Main.Print, kept.Print)

	for text, want := range map[string]string{
		"\nprint: {language: it}": "line 2: language: want one of de, en, es, fr, ja, ko",
		"slots: [{name: a, level: easy, entry_cells: [r7c1], size: 6}]": "line 1: entry_cells: a 6×6 grid has no cell r7c1",
		"slots: [{name: a, level: easy, entry_cells: r1c1}]":            "or a list of cells",
	} {
		_, err := config.Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestPrintTakesFontsALineAndATint(t *testing.T) {
	c, err := config.Parse([]byte(`print: {font: ["", /a.ttf], line: 0.5pt, tint: 20%}`))
	require.NoError(t, err)
	assert.Equal(t, series.Print{Fonts: series.Fonts{"", "/a.ttf"}, Line: 0.5, Tint: 20}, c.Main.Print)
	for text, want := range map[string]string{"tint: 0.2": "5 to 50 per cent", "line: .nan": "0.1 to 2 points"} {
		_, err := config.Parse([]byte("print: {" + text + "}"))
		assert.ErrorContains(t, err, want)
	}

	encoded, err := c.Main.Encode()
	require.NoError(t, err)
	stored, err := series.Decode(series.Main, bytes.Replace(encoded, []byte(`["","/a.ttf"]`), []byte(`"/a.ttf"`), 1))
	require.NoError(t, err)
	assert.Equal(t, series.Fonts{"/a.ttf"}, stored.Print.Fonts, "as an earlier release stored it")
}
