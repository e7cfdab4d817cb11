package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// lineError is a mistake in a config file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

// at gives an error the line of a node, unless it already has one from deeper in the file.
func at(node *yaml.Node, err error) error {
	if _, placed := errors.AsType[*lineError](err); placed || err == nil {
		return err
	}
	return &lineError{line: node.Line, err: err}
}

// decoder reads one value into the place that it was made for.
type decoder func(*yaml.Node) error

// keys maps each key that a mapping may have to its decoder.
type keys map[string]decoder

// decode reads a mapping; as a method value it is the decoder of a nested section.
func (k keys) decode(node *yaml.Node) error {
	_, err := k.decodeNodes(node)
	return err
}

// decodeNodes also returns each key's value, so that a later check can name its line.
func (k keys) decodeNodes(node *yaml.Node) (map[string]*yaml.Node, error) {
	node = resolve(node)
	if node.Kind != yaml.MappingNode {
		return nil, at(node, fmt.Errorf("want key: value pairs, with keys among %s", k.names()))
	}
	seen := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], resolve(pair[1])
		decode, known := k[key.Value]
		if !known {
			return nil, at(key, fmt.Errorf("unknown key %.40q: want one of %s", key.Value, k.names()))
		}
		if earlier := seen[key.Value]; earlier != nil {
			return nil, at(key, fmt.Errorf("%s is already set on line %d", key.Value, earlier.Line))
		}
		if value.ShortTag() == "!!null" {
			return nil, at(key, fmt.Errorf("%s has no value: give one, or leave the key out", key.Value))
		}
		seen[key.Value] = value
		err := decode(value)
		if _, placed := errors.AsType[*lineError](err); placed {
			return nil, err
		} else if err != nil {
			return nil, at(value, fmt.Errorf("%s: %w", key.Value, err))
		}
	}
	return seen, nil
}

func (k keys) names() string { return strings.Join(slices.Sorted(maps.Keys(k)), ", ") }

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// scalar decodes a single value by its text, whatever type YAML would give it.
func scalar[T any](into *T, parse func(string) (T, error)) decoder {
	return func(node *yaml.Node) (err error) {
		if node.Kind != yaml.ScalarNode {
			return errors.New("want a single value, not a list or a mapping")
		}
		*into, err = parse(node.Value)
		return err
	}
}

// optional is scalar for a key whose absence means something.
func optional[T any](into **T, parse func(string) (T, error)) decoder {
	return func(node *yaml.Node) error {
		*into = new(T)
		return scalar(*into, parse)(node)
	}
}

// list decodes each item of a sequence.
func list(item decoder) decoder {
	return func(node *yaml.Node) error {
		if node.Kind != yaml.SequenceNode {
			return errors.New("want a list")
		}
		for _, child := range node.Content {
			if err := item(resolve(child)); err != nil {
				return at(child, err)
			}
		}
		return nil
	}
}

func parseText[T ~string](text string) (T, error) { return T(text), nil }

func parseInt(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		number, err := strconv.Atoi(text)
		if err != nil || number < least || number > most {
			return 0, fmt.Errorf("want a whole number from %d to %d, not %.40q", least, most, text)
		}
		return number, nil
	}
}

func parseBool(text string) (bool, error) { return parseEither("false", "true")(strings.ToLower(text)) }

func parseEither(no, yes string) func(string) (bool, error) {
	return func(text string) (bool, error) {
		if text != no && text != yes {
			return false, fmt.Errorf("want %s or %s, not %.40q", no, yes, text)
		}
		return text == yes, nil
	}
}

// scalars decodes a list of single values, in place of any that were there.
func scalars[T any](into *[]T, parse func(string) (T, error)) decoder {
	return func(node *yaml.Node) error {
		*into = []T{}
		return list(func(item *yaml.Node) error {
			*into = append(*into, *new(T))
			return scalar(&(*into)[len(*into)-1], parse)(item)
		})(node)
	}
}
