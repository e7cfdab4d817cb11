package results

import (
	"context"
	"encoding/json"
	"regexp"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
)

// The limits of a player's saves. Past maxGames or maxOthers in one series, the least recently written go.
const (
	maxSavesPerCall = 100
	maxChanges      = 500
	maxGameBytes    = 8 << 10
	maxOtherBytes   = 512
	maxGames        = 100
	maxOthers       = 30_000
)

var saveKey = regexp.MustCompile(`^(game|solve|streak):[!-~]{1,240}$`)

// Save is a game, a solve or a day of the streak. Its value means nothing to the server: devices do the merging.
type Save struct {
	Key string `json:"key"`
	// Version, in a save that a device sends, is the one that it replaces, or 0 for none.
	Version int64           `json:"version"`
	Value   json.RawMessage `json:"value"`
}

// Exchanged is what a device learns when it sends its saves.
type Exchanged struct {
	// Saved has the new version of each save that was taken.
	Saved map[string]int64 `json:"saved"`
	// Changed has what other devices wrote, and with it the present value of each save that was not taken.
	Changed []Save `json:"changed"`
	// Version is where the next call goes on from. More says that it would find something now.
	Version int64 `json:"version"`
	More    bool  `json:"more"`
}

func checkSaves(saves []Save) error {
	if len(saves) > maxSavesPerCall {
		return invalid("request", "a call takes %d saves at most", maxSavesPerCall)
	}
	seen := map[string]bool{}
	for _, save := range saves {
		parts := saveKey.FindStringSubmatch(save.Key)
		if parts == nil {
			return invalid("request", "%.40q is not a key: want game:, solve: or streak: and up to 240 ASCII marks",
				save.Key)
		}
		maxBytes := maxOtherBytes
		if parts[1] == "game" {
			maxBytes = maxGameBytes
		}
		switch {
		case seen[save.Key]:
			return invalid("request", "%s comes twice", save.Key)
		case len(save.Value) == 0 || save.Value[0] != '{' || !utf8.Valid(save.Value):
			return invalid("request", "the value of %s is not a JSON object in UTF-8", save.Key)
		case len(save.Value) > maxBytes:
			return invalid("request", "the value of %s is over %d bytes", save.Key, maxBytes)
		}
		seen[save.Key] = true
	}
	return nil
}

// dropOldSaves is SQL that keeps the newest $4 of one kind of save. A player with fewer versions has none to drop.
const dropOldSaves = `
	DELETE FROM gridpress.saves WHERE (player, series, is_game) = ($1, $2, $3) AND version <= (
		SELECT version FROM gridpress.saves
		WHERE (player, series, is_game) = ($1, $2, $3)
			AND (SELECT saves_version FROM gridpress.players WHERE id = $1) > $4
		ORDER BY version DESC OFFSET $4 LIMIT 1)`

// Exchange takes each save that replaces the present version, and returns what has changed since a version.
func (s *Store) Exchange(
	ctx context.Context, player Player, series string, since int64, saves []Save,
) (Exchanged, error) {
	if err := checkSaves(saves); err != nil {
		return Exchanged{}, err
	}
	if err := s.exchanges.Acquire(ctx, 1); err != nil {
		return Exchanged{}, err
	}
	defer s.exchanges.Release(1)

	answer := Exchanged{Saved: map[string]int64{}, Changed: []Save{}, Version: since}
	batch := new(pgx.Batch) // which is one transaction
	keys := queueWrites(batch, player, series, saves, answer.Saved)
	const columns = `SELECT key, version, value FROM gridpress.saves WHERE (player, series) = ($1, $2)`
	var sent, later []Save
	if len(keys) > 0 {
		batch.Queue(columns+` AND key = ANY($3) AND version <= $4`, player, series, keys, since).Query(readSaves(&sent))
	}
	batch.Queue(columns+` AND is_game IN (true, false) AND version > $3 ORDER BY version LIMIT $4`,
		player, series, since, maxChanges).Query(readSaves(&later))
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return Exchanged{}, err
	}
	for _, save := range append(sent, later...) {
		answer.Version = max(answer.Version, save.Version)
		if _, isOwn := answer.Saved[save.Key]; !isOwn {
			answer.Changed = append(answer.Changed, save)
		}
	}
	answer.More = len(later) == maxChanges
	return answer, nil
}

// queueWrites returns the keys of the saves. Once the batch has run, saved has the versions of those that were taken.
func queueWrites(batch *pgx.Batch, player Player, series string, saves []Save, saved map[string]int64) (keys []string) {
	if len(saves) == 0 {
		return nil
	}
	var values []string
	var replaced []int64
	for _, save := range saves {
		keys = append(keys, save.Key)
		values = append(values, string(save.Value))
		replaced = append(replaced, save.Version)
	}
	// This locks the player's row, so that their devices take turns.
	batch.Queue(`UPDATE gridpress.players SET seen = current_date, saves_version = saves_version + $2 WHERE id = $1`,
		player, len(saves))
	const write = `
		INSERT INTO gridpress.saves (player, series, key, version, value)
		SELECT p.id, $2, sent.key, p.saves_version - cardinality($3::text[]) + sent.place, sent.value
		FROM gridpress.players p, unnest($3::text[], $4::text[], $5::bigint[])
			WITH ORDINALITY sent (key, value, replaced, place)
		WHERE p.id = $1 AND NOT EXISTS (
			SELECT FROM gridpress.saves s
			WHERE (s.player, s.series, s.key) = ($1, $2, sent.key) AND s.version <> sent.replaced)
		ON CONFLICT (player, series, key) DO UPDATE SET version = excluded.version, value = excluded.value
		RETURNING key, version`
	batch.Queue(write, player, series, keys, values, replaced).Query(func(rows pgx.Rows) error {
		var key string
		var version int64
		_, err := pgx.ForEachRow(rows, []any{&key, &version}, func() error {
			saved[key] = version
			return nil
		})
		return err
	})
	queueDropping(batch, player, series)
	return keys
}

func queueDropping(batch *pgx.Batch, player Player, series string) {
	batch.Queue(dropOldSaves, player, series, true, maxGames)
	batch.Queue(dropOldSaves, player, series, false, maxOthers)
}

func readSaves(into *[]Save) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (save Save, err error) {
			err = row.Scan(&save.Key, &save.Version, (*[]byte)(&save.Value))
			return save, err
		})
		return err
	}
}
