package config

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
)

const maxLabel = 200

// slotEntry is a slot as written, with the lines of it and its keys.
type slotEntry struct {
	pipeline.Slot
	node   *yaml.Node
	values map[string]*yaml.Node
}

func (s *slotEntry) keys() keys {
	cells := puzzles.Shape9.Cells()
	return keys{
		"name":           scalar(&s.Name, parseText),
		"label":          scalar(&s.Label, parseLabel),
		"size":           scalar(&s.Recipe.Shape, parseSize),
		"level":          scalar(&s.Recipe.Level, parseText),
		"symmetry":       scalar(&s.Recipe.Symmetry, puzzles.ParseSymmetry),
		"relax_symmetry": scalar(&s.Recipe.RelaxSymmetry, parseBool),
		"method":         scalar(&s.Recipe.Method, puzzles.ParseMethod),
		"min_clues":      scalar(&s.Recipe.MinClues, parseFloor),
		"max_clues":      scalar(&s.Recipe.MaxClues, parseInt(1, cells)),
	}
}

// at gives an error the line of one of the slot's keys, or of the slot if it lacks that key.
func (s *slotEntry) at(key string, err error) error { return at(cmp.Or(s.values[key], s.node), err) }

func (r *reader) decodeSlots(node *yaml.Node) error {
	r.slots = nil
	err := list(func(item *yaml.Node) (err error) {
		slot := slotEntry{node: item}
		slot.values, err = slot.keys().decodeNodes(item)
		r.slots = append(r.slots, slot)
		return err
	})(node)
	if err == nil && len(r.slots) == 0 {
		return errors.New("a day needs at least one: leave the key out for the default slots")
	}
	return err
}

func (r *reader) finishSlots() error {
	var names []string
	for _, slot := range r.slots {
		for _, key := range []string{"name", "level"} {
			if slot.values[key] == nil {
				return slot.at(key, fmt.Errorf("the slot has no %s", key))
			}
		}
		if err := pipeline.CheckSlotName(slot.Name, names); err != nil {
			return slot.at("name", err)
		}
		slot.Recipe.Ladder = r.Pipeline.Ladder
		if _, err := slot.Recipe.Normalize(); err != nil {
			key := ""
			if refusal, ok := errors.AsType[*puzzles.RecipeError](err); ok {
				key = refusal.Field
			}
			return slot.at(key, fmt.Errorf("slot %s: %w", slot.Name, err))
		}
		names = append(names, slot.Name)
		r.Pipeline.Slots = append(r.Pipeline.Slots, slot.Slot)
	}
	return nil
}

func parseSize(text string) (puzzles.Shape, error) {
	size, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("want 9 or 6, not %.40q", text)
	}
	return puzzles.ShapeOf(size)
}

// parseFloor reads 0 as no floor, which a recipe writes as 1: to a recipe, 0 is the level's default.
func parseFloor(text string) (int, error) {
	floor, err := parseInt(0, puzzles.Shape9.Cells())(text)
	return max(1, floor), err
}

func parseLabel(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxLabel || strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("want one line of up to %d characters", maxLabel)
	}
	return text, nil
}
