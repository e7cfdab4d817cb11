package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

func (r *seriesReader) decodePrint(node *yaml.Node) error {
	written, err := keys{
		"masthead": scalar(&r.Print.Masthead, parseLabel),
		"font":     scalar(&r.Print.Font, r.parseFont),
		"language": scalar(&r.Print.Language, parseText[string]),
	}.decodeNodes(node)
	r.printLanguage = written["language"]
	return err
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
	size := cmp.Or(shape, puzzles.Shape9).Size()
	for _, cell := range prize.Cells {
		if min(cell.Row, cell.Col) < 1 || max(cell.Row, cell.Col) > size {
			return fmt.Errorf("entry_cells: a %d×%[1]d grid has no cell %v", size, cell)
		}
	}
	if len(prize.Cells)+prize.Count+len(prize.Instructions) > 0 {
		if p.Prizes == nil {
			p.Prizes = map[string]series.Prize{}
		}
		p.Prizes[slot] = prize
	}
	return nil
}
