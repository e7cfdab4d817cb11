package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// decodeLevel reads one level, or a mapping from weekdays to levels.
func decodeLevel(slot *series.Slot) decoder {
	return func(node *yaml.Node) (err error) {
		if node.Kind != yaml.MappingNode {
			return scalar(&slot.Recipe.Level, parseText)(node)
		}
		slot.Levels, err = byWeekdays(node, "levels", parseText[puzzles.Level])
		return err
	}
}

// decodeMinutes reads one target, or a mapping from weekdays to targets.
func decodeMinutes(slot *series.Slot) decoder {
	return func(node *yaml.Node) (err error) {
		if node.Kind != yaml.MappingNode {
			node = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Value: "mon-sun", Line: node.Line}, node}}
		}
		slot.Minutes, err = byWeekdays(node, "targets", parseMinutes)
		return err
	}
}

func parseMinutes(text string) (float64, error) {
	if minutes, err := strconv.ParseFloat(text, 64); err == nil && minutes > 0 && minutes <= 1000 {
		return minutes, nil
	}
	return 0, fmt.Errorf("want a number of minutes, such as 12 or 7.5, not %.40q", text)
}

func byWeekdays[T any](node *yaml.Node, things string, parse func(string) (T, error)) (map[time.Weekday]T, error) {
	values := map[time.Weekday]T{}
	for pair := range slices.Chunk(node.Content, 2) {
		var value T
		weekdays, err := parseWeekdays(pair[0].Value)
		err = errors.Join(err, scalar(&value, parse)(resolve(pair[1])))
		for _, weekday := range weekdays {
			if _, twice := values[weekday]; twice {
				err = fmt.Errorf("%v has two %s", weekday, things)
			}
			values[weekday] = value
		}
		if err != nil {
			return nil, at(pair[0], err)
		}
	}
	return values, nil
}

// decodeWeekdays reads a weekday, a range of them, or a list of either.
func decodeWeekdays(into *[]time.Weekday) decoder {
	item := func(node *yaml.Node) error {
		var weekdays []time.Weekday
		err := scalar(&weekdays, parseWeekdays)(node)
		*into = append(*into, weekdays...)
		return err
	}
	return func(node *yaml.Node) error {
		switch {
		case node.Kind != yaml.SequenceNode:
			return item(node)
		case len(node.Content) == 0:
			return errors.New("the list is empty: leave the key out for every day")
		default:
			return list(item)(node)
		}
	}
}

// parseWeekdays reads "sat", "Saturday" or "mon-fri".
func parseWeekdays(text string) ([]time.Weekday, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	from, to := weekdayNamed(first), weekdayNamed(last)
	if from < 0 || to < 0 {
		return nil, fmt.Errorf("want a weekday such as sat, or a range such as mon-fri, not %.40q", text)
	}
	weekdays := []time.Weekday{from}
	for from != to {
		from = (from + 1) % 7
		weekdays = append(weekdays, from)
	}
	return weekdays, nil
}

func weekdayNamed(name string) time.Weekday {
	for weekday := range time.Weekday(7) {
		if strings.EqualFold(name, weekday.String()) || strings.EqualFold(name, weekday.String()[:3]) {
			return weekday
		}
	}
	return -1
}
