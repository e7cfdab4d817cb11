package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// readPacks reads the value of the key packs. It comes last, as a section takes its ladder from the top level.
func (r *reader) readPacks(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return at(node, errors.New("packs: want a name for each, with its title and sections below it"))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := r.readPack(pair[0].Value, pair[1]); err != nil {
			return at(pair[0], err)
		}
	}
	return nil
}

func (r *reader) readPack(name string, node *yaml.Node) error {
	if err := series.CheckPackName(name); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Packs, func(other series.Pack) bool { return other.Name == name }) {
		return fmt.Errorf("there is already a pack %s", name)
	}
	r.Packs = append(r.Packs, series.Pack{Name: name})
	pack := &r.Packs[len(r.Packs)-1]
	err := keys{
		"title":    scalar(&pack.Title, parseLabel),
		"sections": list(func(item *yaml.Node) error { return r.readSection(pack, item) }),
	}.decode(node)
	if err == nil && len(pack.Sections) == 0 {
		return fmt.Errorf("the pack %s has no sections: list some, as in [{name: easy, level: easy, count: 200}]", name)
	}
	return err
}

func (r *reader) readSection(pack *series.Pack, node *yaml.Node) error {
	var section series.Section
	known := r.top.recipeKeys(&section.Slot)
	known["level"] = scalar(&section.Recipe.Level, parseText)
	known["count"] = scalar(&section.Count, parseInt(0, series.MaxSectionCount))
	known["minutes"] = decodeBand(&section)
	written, err := decodeEntry("section", node, known, "name", "level", "count")
	if err != nil {
		return err
	}
	if err := r.checkSectionName(pack, section.Name); err != nil {
		return written.at("name", err)
	}
	section.Recipe.Ladder = cmp.Or(section.Recipe.Ladder, r.Main.Plan.Ladder)
	if _, err := section.Forms(r.Main.Plan); err != nil {
		key := "name"
		if refusal, ok := errors.AsType[*puzzles.RecipeError](err); ok {
			key = refusal.Field
		}
		return written.at(key, fmt.Errorf("section %s: %w", section.Name, err))
	}
	pack.Sections = append(pack.Sections, section)
	return nil
}

// checkSectionName also refuses a name whose ids would be those of another pack's section, as a-b with c and a with b-c.
func (r *reader) checkSectionName(pack *series.Pack, name string) error {
	if err := series.CheckSlotName(name, nil); err != nil {
		return err
	}
	for _, other := range r.Packs {
		for _, section := range other.Sections {
			if strings.EqualFold(pack.Name+"-"+name, other.Name+"-"+section.Name) {
				return fmt.Errorf("its ids would be those of the section %s of %s: give it another name",
					section.Name, other.Name)
			}
		}
	}
	return nil
}

// decodeBand reads the fewest and the most minutes, or one number for those within a tenth of it.
func decodeBand(section *series.Section) decoder {
	return func(node *yaml.Node) error {
		if node.Kind == yaml.ScalarNode {
			minutes, err := parseMinutes(node.Value)
			section.MinMinutes, section.MaxMinutes = 0.9*minutes, 1.1*minutes
			return err
		}
		var band []float64
		if err := scalars(&band, parseMinutes)(node); err != nil {
			return err
		}
		if len(band) != 2 || band[0] >= band[1] {
			return errors.New("want the fewest and then the most, such as [20, 30]")
		}
		section.MinMinutes, section.MaxMinutes = band[0], band[1]
		return nil
	}
}
