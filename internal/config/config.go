// Package config reads the config file, strictly: every mistake is named with its line.
//
// To add a key, give Config a field and reader.keys a line, or series.Settings and seriesReader.keys, and put its
// default in configs/default.yaml. A section is a nested keys{...}.decode. A check that needs several keys
// goes in reader.finish.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/configs"
	"github.com/gridpress/gridpress/internal/series"
)

const maxFileSize = 1 << 20

// Config is the defaults, with what the user's file changes.
type Config struct {
	// Main is the top level. Others follow it, in the file's order.
	Main   series.Settings
	Others []series.Settings
	// Packs are in the file's order.
	Packs []series.Pack
	// PrivateDatabase allows a private Postgres where no URL is given.
	PrivateDatabase bool
	// MaxConnections, if set, bounds each of the two pools.
	MaxConnections int
	Schedule       Schedule
	Alerts         Alerts
	Desk           Desk
	// Results turns on readers' times and circles, for every series.
	Results bool
	// ReaderSecret, from the environment, checks tokens that the publisher signs with HS256.
	ReaderSecret string
	// TrustedProxies may say who their client is.
	TrustedProxies []netip.Prefix
}

// Load reads the file at path over the defaults. An empty path gives the defaults alone.
func Load(path string) (Config, error) {
	if path == "" {
		config, err := Parse(nil)
		config.Main.Origin = series.FromDefaults
		return config, err
	}
	text, err := readUpTo(path, maxFileSize+1)
	if err != nil {
		return Config{}, fmt.Errorf("read the config: %w", err)
	}
	if len(text) > maxFileSize {
		return Config{}, fmt.Errorf("%s is over 1 MiB: is it a config file?", path)
	}
	config, err := parseIn(filepath.Dir(path), text)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

// readUpTo reads no more than limit bytes of a file, which may be endless.
func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, limit))
	return content, errors.Join(err, file.Close())
}

// Parse reads the text of a config file over the defaults.
func Parse(text []byte) (Config, error) { return parseIn("", text) }

func parseIn(dir string, text []byte) (Config, error) {
	r := reader{top: seriesReader{dir: dir, Settings: series.Settings{Name: series.Main}}}
	if err := r.read([]byte(configs.Default())); err != nil {
		return Config{}, fmt.Errorf("the built-in default.yaml: %w", err)
	}
	r.top.API.OwnTitle = false // the default title gives way to the key title
	if err := r.read(text); err != nil {
		return Config{}, err
	}
	if err := r.finish(); err != nil {
		return Config{}, err
	}
	return r.Config, nil
}

// reader is a Config being read.
type reader struct {
	Config
	top seriesReader
	// others and packs are the values of the keys series and packs, which are read last, as they take from the top level.
	others, packs *yaml.Node
}

func (r *reader) keys() keys {
	all := keys{
		"private_database": scalar(&r.PrivateDatabase, parseBool),
		"max_connections":  scalar(&r.MaxConnections, parseInt(1, 1000)),
		"schedule":         scalar(&r.Schedule, ParseSchedule),
		"alert_url":        scalar(&r.Alerts.URL, series.ParseHTTPURL),
		"alert_format":     scalar(&r.Alerts.Format, parseAlertFormat),
		"heartbeat_url":    scalar(&r.Alerts.HeartbeatURL, series.ParseHTTPURL),
		"alert_below_days": scalar(&r.Alerts.BelowDays, parseInt(0, series.MaxDaysAhead)),
		"trusted_proxies":  scalars(&r.TrustedProxies, parseNetwork),
		"results":          scalar(&r.Results, parseBool),
		"desk":             r.Desk.keys().decode,
		"packs":            func(node *yaml.Node) error { r.packs = node; return nil },
		"series":           func(node *yaml.Node) error { r.others = node; return nil },
	}
	maps.Copy(all, r.top.keys())
	return all
}

// finish makes the checks that need more than one key, as keys may come in any order.
func (r *reader) finish() (err error) {
	r.Main, err = r.top.finish()
	if err == nil && r.packs != nil {
		err = r.readPacks(r.packs)
	}
	if err != nil || r.others == nil {
		return err
	}
	if r.others.Kind != yaml.MappingNode {
		return at(r.others,
			errors.New("series: want a name for each, with its keys below it, as in {sunday: {publishes: [sun]}}"))
	}
	for pair := range slices.Chunk(r.others.Content, 2) {
		other, err := r.readOther(pair[0].Value, resolve(pair[1]))
		if err != nil {
			return at(pair[0], err)
		}
		r.Others = append(r.Others, other)
	}
	return r.checkOneSigner()
}

func (r *reader) read(text []byte) error {
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for read := false; ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explainSyntax(text, err)
		}
		root := document.Content[0]
		if root.ShortTag() == "!!null" {
			continue
		}
		if read {
			return at(root, errors.New("a second YAML document begins: remove the --- above it"))
		}
		read = true
		if err := r.keys().decode(root); err != nil {
			return err
		}
	}
}
