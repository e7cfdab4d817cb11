// Package registry joins the series of a config to those that the database holds.
package registry

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/store"
)

// List returns every series, main first: the configured ones, and then any that only the database has.
// With no config file, what is stored wins for the configured ones too.
func List(ctx context.Context, db *store.Store, configured []series.Settings) ([]series.Settings, error) {
	records, err := db.AllSeries(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the series: %w", err)
	}
	top, list := configured[0], slices.Clone(configured)
	hasFile := top.Origin == series.FromFile
	for _, record := range records {
		i := slices.IndexFunc(list, func(s series.Settings) bool { return s.Name == record.Name })
		if i >= 0 && hasFile {
			list[i].Plan.Spoilers = list[i].Plan.WithPastSlots(record.Spoilers)
			continue
		}
		base := series.Inherit(top, record.Name)
		if i >= 0 {
			base = list[i]
		}
		stored, err := fromRecord(ctx, db, record, base)
		if err != nil {
			return nil, err
		}
		if i >= 0 {
			list[i] = stored
		} else {
			stored.Retired = stored.Retired || hasFile
			list = append(list, stored)
		}
	}
	return list, nil
}

// fromRecord returns a series as it is stored. base stands in for settings that never were.
func fromRecord(
	ctx context.Context,
	db *store.Store,
	record store.SeriesRecord,
	base series.Settings,
) (s series.Settings, err error) {
	if record.Settings != nil {
		s, err = series.Decode(record.Name, record.Settings)
	} else {
		s, err = likeLatestDays(ctx, db.Series(record.Name), base)
	}
	if !s.Plan.Spoilers.Equal(record.Spoilers) {
		s.Plan.Spoilers = record.Spoilers
	}
	return s, err
}

// Tighten makes the stored puzzles of each series withhold whatever its config file does. It loosens nothing, so it is
// safe with a config that was only meant for a web replica, and before a run that may yet fail.
func Tighten(ctx context.Context, db *store.Store, list []series.Settings) error {
	for _, s := range list {
		if err := db.Series(s.Name).TightenSpoilers(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// Save stores a series' settings, for runs that have no config file, and marks those of the list that have
// left the config. Only what a config file says is saved.
func Save(ctx context.Context, db *store.Store, s series.Settings, list []series.Settings) error {
	if s.Origin != series.FromFile {
		return nil
	}
	for _, other := range list {
		if other.Name != s.Name && !other.Retired {
			continue
		}
		if err := db.Series(other.Name).SaveSettings(ctx, other); err != nil {
			return fmt.Errorf("store the settings: %w", err)
		}
	}
	return nil
}
