package config

import (
	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// decodeSpecials also keeps where each special is written, so that a later check against the slots can name its line.
func (r *seriesReader) decodeSpecials(node *yaml.Node) error {
	return list(func(item *yaml.Node) error {
		var s series.Special
		written, err := decodeEntry("special", item, keys{
			"date":    scalar(&s.Date, parseText),
			"slot":    scalar(&s.Slot, parseText),
			"pattern": scalar(&s.Pattern, r.parsePattern),
			"require": scalar(&s.Require, puzzles.ParseTechnique),
			"title":   scalar(&s.Title, parseLabel),
		}, "date")
		r.Plan.Specials = append(r.Plan.Specials, s)
		r.specials = append(r.specials, written)
		return err
	})(node)
}
