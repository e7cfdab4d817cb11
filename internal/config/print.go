package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

func (r *seriesReader) decodePrint(node *yaml.Node) error {
	written, err := keys{
		"masthead": scalar(&r.Print.Masthead, parseLabel),
		"font":     r.decodeFonts,
		"line":     scalar(&r.Print.Line, parseMeasure(series.MinLine, series.MaxLine, "pt", "points")),
		"tint":     scalar(&r.Print.Tint, parseMeasure(series.MinTint, series.MaxTint, "%", "per cent of black")),
		"language": scalar(&r.Print.Language, parseText[string]),
	}.decodeNodes(node)
	r.printLanguage = written["language"]
	return err
}

// decodeFonts reads one path, or a list of them.
func (r *seriesReader) decodeFonts(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return scalars((*[]string)(&r.Print.Fonts), r.parseFont)(node)
	}
	var path string
	err := scalar(&path, r.parseFont)(node)
	r.Print.Fonts = nil
	if path != "" {
		r.Print.Fonts = series.Fonts{path}
	}
	return err
}

// parseMeasure reads a number that may have its unit after it.
func parseMeasure(least, most float64, unit, unitName string) func(string) (float64, error) {
	return func(text string) (float64, error) {
		number, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, unit)), 64)
		if err == nil && number >= least && number <= most {
			return number, nil
		}
		return 0, fmt.Errorf("want %g to %g %s, not %.40q", least, most, unitName, text)
	}
}

// parseInstructions keeps line breaks, as an address has them.
func parseInstructions(text string) (string, error) {
	const maxInstructions = 1500
	text = strings.TrimSpace(text)
	isControl := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
	if utf8.RuneCountInString(text) > maxInstructions || strings.ContainsFunc(text, isControl) {
		return "", fmt.Errorf("want lines of plain text, of up to %d characters in all", maxInstructions)
	}
	return text, nil
}

// parseFont takes "" for the built-in font, by which a series does without the top level's.
func (r *seriesReader) parseFont(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	return filepath.Abs(r.beside(path))
}

// decodeEntryCells reads a list of cells, or a count of them.
func decodeEntryCells(prize *series.Prize) decoder {
	parseCell := func(text string) (cell puzzles.Cell, err error) {
		err = cell.UnmarshalText([]byte(text))
		return cell, err
	}
	return func(node *yaml.Node) error {
		if node.Kind == yaml.SequenceNode {
			return scalars(&prize.Cells, parseCell)(node)
		}
		if scalar(&prize.Count, parseInt(1, puzzles.Shape9.Size()))(node) != nil {
			return errors.New("want a count from 1 to 9, or a list of cells such as [r1c1, r5c5]")
		}
		return nil
	}
}

// addPrize keeps a slot's prize, if it has one.
func addPrize(p *series.Print, slot string, shape puzzles.Shape, prize series.Prize) error {
	if err := prize.Check(shape); err != nil {
		return err
	}
	if !prize.IsZero() {
		if p.Prizes == nil {
			p.Prizes = map[string]series.Prize{}
		}
		p.Prizes[slot] = prize
	}
	return nil
}
