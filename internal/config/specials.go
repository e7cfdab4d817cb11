package config

import (
	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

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
		r.specials, r.Plan.Specials = append(r.specials, written), append(r.Plan.Specials, s)
		return err
	})(node)
}
