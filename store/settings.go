package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/series"
)

// SeriesRecord is what the database holds of a series, besides its calendar and its days.
type SeriesRecord struct {
	Name string
	// Settings are as series.Settings.Encode wrote them, or nil if none were ever saved.
	Settings json.RawMessage
	// Spoilers are the rules that its new puzzles get.
	Spoilers series.Spoilers
}

// AllSeries lists the stored series by name.
func (s *Store) AllSeries(ctx context.Context) ([]SeriesRecord, error) {
	fields := func(r *SeriesRecord) []any { return []any{&r.Name, (*[]byte)(&r.Settings), &r.Spoilers} }
	return pg.Collect(ctx, s.conn, fields,
		`SELECT series, settings, coalesce(spoilers, '{}') FROM gridpress.calendar ORDER BY series COLLATE "C"`)
}

// SaveSettings stores a series' settings, if it has a day, and writes each rule that has changed to its slot's
// puzzles. Any other puzzle keeps its own rule, or takes its slot's if that is stricter. It then sets the prizes.
func (s *Store) SaveSettings(ctx context.Context, settings series.Settings) error {
	encoded, err := settings.Encode()
	if err != nil {
		return err
	}
	if err := s.saveSettings(ctx, settings, encoded); err != nil {
		return err
	}
	return s.SetPrizes(ctx, settings.Print.Prizes)
}

func (s *Store) saveSettings(ctx context.Context, settings series.Settings, encoded json.RawMessage) error {
	return s.Edit(ctx, func(ctx context.Context, tx *Tx) error {
		_, err := tx.conn.Exec(ctx, `
			UPDATE gridpress.calendar SET settings = $2 WHERE series = $1 AND settings IS DISTINCT FROM $2`,
			s.series, encoded)
		if err != nil || settings.Retired {
			return err
		}
		was, err := tx.spoilers(ctx)
		if err != nil {
			return err
		}
		is := settings.Plan.WithPastSlots(was)
		return tx.setSpoilers(ctx, is, func(slot string, own series.Rule) series.Rule {
			if settings.Plan.HasSlot(slot) && !is.Of(slot).Equal(was.Of(slot)) {
				return is.Of(slot)
			}
			return own.Stricter(is.Of(slot))
		})
	})
}

// TightenSpoilers makes the series, and each of its stored puzzles, withhold whatever its config file does.
// It loosens nothing.
func (s *Store) TightenSpoilers(ctx context.Context, configured series.Settings) error {
	// Most calls change nothing. Those take no lock, so they neither wait for a writer nor fail on a standby.
	was, err := s.spoilers(ctx)
	if err != nil || tightened(was, configured).Equal(was) {
		return err
	}
	return s.Edit(ctx, func(ctx context.Context, tx *Tx) error { return tx.tightenSpoilers(ctx, configured) })
}

func tightened(was series.Spoilers, configured series.Settings) series.Spoilers {
	configured.Plan.Spoilers = configured.ConfiguredSpoilers()
	return was.Stricter(configured.Plan.WithPastSlots(was))
}

// tightenSpoilers needs the writers' lock.
func (l link) tightenSpoilers(ctx context.Context, configured series.Settings) error {
	was, err := l.spoilers(ctx)
	if err != nil {
		return err
	}
	is := tightened(was, configured)
	return l.setSpoilers(ctx, is, func(slot string, own series.Rule) series.Rule { return own.Stricter(is.Of(slot)) })
}

// Spoilers returns the rules that the series' new puzzles get.
func (s *Store) Spoilers(ctx context.Context) (series.Spoilers, error) { return s.spoilers(ctx) }

func (l link) spoilers(ctx context.Context) (series.Spoilers, error) {
	return pg.Value[series.Spoilers](ctx, l.conn,
		`SELECT coalesce((SELECT spoilers FROM gridpress.calendar WHERE series = $1), '{}')`, l.series)
}

// setSpoilers stores the series' rules, and gives each stored puzzle the rule that ruleFor returns for it.
func (l link) setSpoilers(
	ctx context.Context,
	spoilers series.Spoilers,
	ruleFor func(slot string, own series.Rule) series.Rule,
) error {
	groups, err := pg.Collect(ctx, l.conn, func(p *Puzzle) []any { return []any{&p.Slot, &p.Solutions, &p.Hints} },
		`SELECT DISTINCT slot, solutions, hints FROM gridpress.puzzles WHERE series = $1`, l.series)
	if err != nil {
		return err
	}
	changed := 0
	for _, group := range groups {
		rule := ruleFor(group.Slot, group.Rule)
		if rule.Equal(group.Rule) {
			continue
		}
		changed++
		if _, err := l.conn.Exec(ctx, `
			UPDATE gridpress.puzzles SET solutions = $5, hints = $6
			WHERE (series, slot, solutions) = ($1, $2, $3) AND hints IS NOT DISTINCT FROM $4`,
			l.series, group.Slot, group.Solutions, group.Hints, rule.Solutions, rule.Hints); err != nil {
			return fmt.Errorf("store the rule of slot %s: %w", group.Slot, err)
		}
	}
	_, err = l.conn.Exec(ctx, `
		UPDATE gridpress.calendar SET spoilers = $2, spoilers_revision = spoilers_revision + $3
		WHERE series = $1 AND (spoilers IS DISTINCT FROM $2 OR $3 > 0)`, l.series, spoilers, changed)
	return err
}
