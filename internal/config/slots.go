package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/config/patterns"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

const (
	maxLabel      = 200
	maxDotsInPath = 12
)

// entry is where an item of a list, and each of its keys, is written.
type entry struct {
	node   *yaml.Node
	values map[string]*yaml.Node
}

// at gives an error the line of one of the entry's keys, or of the entry if it lacks that key.
func (e entry) at(key string, err error) error { return at(cmp.Or(e.values[key], e.node), err) }

// decodeEntry reads an item of a list, which must have the needed keys.
func decodeEntry(kind string, node *yaml.Node, k keys, needed ...string) (entry, error) {
	values, err := k.decodeNodes(node)
	for _, key := range needed {
		if err == nil && values[key] == nil {
			err = fmt.Errorf("the %s has no %s", kind, key)
		}
	}
	return entry{node, values}, err
}

func (r *seriesReader) slotKeys(s *series.Slot, rule *series.Rule, prize *series.Prize) keys {
	all := keys{
		"level":        decodeLevel(s),
		"minutes":      decodeMinutes(s),
		"weekdays":     decodeWeekdays(&s.Weekdays),
		"solutions":    scalar(&rule.Solutions, series.ParseSolutionRule),
		"hints":        optional(&rule.Hints, parseBool),
		"entry_cells":  decodeEntryCells(prize),
		"instructions": scalar(&prize.Instructions, parseInstructions),
	}
	maps.Copy(all, r.recipeKeys(s))
	return all
}

// recipeKeys are those that a day's slot and a pack's section have alike.
func (r *seriesReader) recipeKeys(s *series.Slot) keys {
	return keys{
		"name":           scalar(&s.Name, parseText),
		"label":          scalar(&s.Label, parseLabel),
		"size":           scalar(&s.Recipe.Shape, parseSize),
		"variant":        scalar(&s.Recipe.Variant, puzzles.ParseVariant),
		"ladder":         scalar(&s.Recipe.Ladder, puzzles.ParseLadder),
		"style":          scalar(&s.Recipe.Style, puzzles.ParseStyle),
		"symmetry":       scalar(&s.Recipe.Symmetry, puzzles.ParseSymmetry),
		"relax_symmetry": scalar(&s.Recipe.RelaxSymmetry, parseBool),
		"method":         scalar(&s.Recipe.Method, puzzles.ParseMethod),
		"min_clues":      scalar(&s.Recipe.MinClues, parseFloor),
		"max_clues":      scalar(&s.Recipe.MaxClues, parseInt(1, puzzles.Shape9.Cells())),
		"pattern":        oneOrInTurn(&s.Recipe.Pattern, &s.Patterns, r.parsePattern),
		"require":        oneOrInTurn(&s.Recipe.Require, &s.Requires, puzzles.ParseTechnique),
		"min_rating":     scalar(&s.Recipe.MinRating, parseRating),
		"max_rating":     scalar(&s.Recipe.MaxRating, parseRating),
		"candidates":     scalar(&s.Candidates, parseInt(1, series.MaxPool)),
	}
}

// oneOrInTurn reads a value, or a list of them to take in turn.
func oneOrInTurn[T any](one *T, turns *[]T, parse func(string) (T, error)) decoder {
	const maxTurns = 60
	return func(node *yaml.Node) error {
		if node.Kind != yaml.SequenceNode {
			return scalar(one, parse)(node)
		} else if len(node.Content) == 0 || len(node.Content) > maxTurns {
			return fmt.Errorf("want one, or a list of 1 to %d", maxTurns)
		}
		return scalars(turns, parse)(node)
	}
}

func (r *seriesReader) decodeSlots(node *yaml.Node) error {
	r.slots, r.Plan.Slots = nil, nil
	err := list(func(item *yaml.Node) error {
		var slot series.Slot
		var rule series.Rule
		var prize series.Prize
		written, err := decodeEntry("slot", item, r.slotKeys(&slot, &rule, &prize), "name", "level")
		if err == nil {
			err = written.at("entry_cells", addPrize(&r.Print, slot.Name, slot.Recipe.Shape, prize))
		}
		if rule != (series.Rule{}) {
			if r.Plan.Spoilers.Slots == nil {
				r.Plan.Spoilers.Slots = map[string]series.Rule{}
			}
			r.Plan.Spoilers.Slots[slot.Name] = rule
		}
		r.slots, r.Plan.Slots = append(r.slots, written), append(r.Plan.Slots, slot)
		return err
	})(node)
	if err == nil && len(r.slots) == 0 {
		return errors.New("a day needs at least one: leave the key out for the default slots")
	}
	return err
}

// finishSlots checks the slots and specials, and finds the line of what it refuses.
func (r *seriesReader) finishSlots() error {
	for i := range r.Plan.Slots {
		recipe := &r.Plan.Slots[i].Recipe
		recipe.Ladder = cmp.Or(recipe.Ladder, r.Plan.Ladder)
	}
	_, err := series.NewLineup(r.Plan)
	fault, found := errors.AsType[*series.PlanError](err)
	if !found {
		return err
	}
	key := "name"
	if refusal, ok := errors.AsType[*puzzles.RecipeError](err); ok {
		key = refusal.Field
	}
	switch {
	case fault.Special > 0:
		return r.specials[fault.Special-1].at(key, err)
	case len(r.slots) == 0:
		return err
	case fault.Slot > 0:
		return r.slots[fault.Slot-1].at(key, err)
	default:
		return r.slots[0].at("weekdays", err)
	}
}

// parsePattern takes a drawing, or the name of a file or a built-in pattern.
func (r *seriesReader) parsePattern(text string) (puzzles.Pattern, error) {
	if strings.Contains(strings.TrimSpace(text), "\n") || strings.Count(text, ".") > maxDotsInPath {
		return puzzles.ParsePattern(text)
	}
	return patterns.Load(r.dir, text)
}

func parseSize(text string) (puzzles.Shape, error) {
	size, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("want 9, 6 or 4, not %.40q", text)
	}
	return puzzles.ShapeOf(size)
}

// parseFloor reads 0 as no floor, which a recipe writes as 1: to a recipe, 0 is the level's default.
func parseFloor(text string) (int, error) {
	floor, err := parseInt(0, puzzles.Shape9.Cells())(text)
	return max(1, floor), err
}

func parseRating(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("want a rating such as 7.1, not %.40q", text)
	}
	return value, nil
}

func parseLabel(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxLabel || strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("want one line of up to %d characters", maxLabel)
	}
	return text, nil
}
