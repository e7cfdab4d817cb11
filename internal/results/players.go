package results

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"github.com/jackc/pgx/v5"
)

// Player is a reader, of whom nothing is known but a token, or the subject of a publisher's.
type Player int64

func hash(token string) []byte { return new(sha256.Sum256([]byte(token)))[:] }

// NewPlayer returns a token. Only its hash is kept.
func (s *Store) NewPlayer(ctx context.Context) (string, error) {
	token := rand.Text()
	_, err := s.pool.Exec(ctx, `INSERT INTO gridpress.players (token_hash) VALUES ($1)`, hash(token))
	return token, err
}

// Player returns whose token it is, or ErrNoPlayer.
func (s *Store) Player(ctx context.Context, token string) (Player, error) {
	var player Player
	err := s.pool.QueryRow(ctx, `SELECT id FROM gridpress.players WHERE token_hash = $1`, hash(token)).Scan(&player)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, ErrNoPlayer
	}
	return player, err
}

// SignedPlayer returns the player of a subject, who is made at their first call. Only the subject's hash is kept.
func (s *Store) SignedPlayer(ctx context.Context, subject string) (Player, error) {
	var player Player
	err := s.pool.QueryRow(ctx, `SELECT id FROM gridpress.players WHERE subject_hash = $1`, hash(subject)).Scan(&player)
	if errors.Is(err, pgx.ErrNoRows) {
		err = s.pool.QueryRow(ctx, `
			INSERT INTO gridpress.players (subject_hash, first_version, saves_version)
			SELECT $1, milliseconds, milliseconds FROM floor(1000 * extract(epoch FROM clock_timestamp())) milliseconds
			ON CONFLICT (subject_hash) DO UPDATE SET seen = current_date RETURNING id`, hash(subject)).Scan(&player)
	}
	return player, err
}

// WasErasedSince reports whether a version of saves is that of an earlier player with the same subject.
func (s *Store) WasErasedSince(ctx context.Context, player Player, version int64) (erased bool, err error) {
	const query = `SELECT EXISTS (SELECT FROM gridpress.players WHERE id = $1 AND first_version > $2)`
	if version > 0 {
		err = s.pool.QueryRow(ctx, query, player, version).Scan(&erased)
	}
	return erased, err
}

// EraseSubject is Erase for a publisher's reader. It reports whether there was one.
func (s *Store) EraseSubject(ctx context.Context, subject string) (found bool, err error) {
	const query = `SELECT EXISTS (SELECT FROM gridpress.players WHERE subject_hash = $1)`
	if err := s.pool.QueryRow(ctx, query, hash(subject)).Scan(&found); err != nil || !found {
		return false, err
	}
	return true, s.erase(ctx, `subject_hash = $1`, hash(subject))
}

// Erase removes a player with their times and saves, and takes them out of every figure and circle.
func (s *Store) Erase(ctx context.Context, player Player) error {
	return s.erase(ctx, `id = $1`, player)
}

// Expire erases some of the players who have not been seen for KeptFor days. Call it regularly.
func (s *Store) Expire(ctx context.Context) error {
	const expired = `id IN (SELECT id FROM gridpress.players WHERE seen < current_date - $1::integer LIMIT 5000)`
	return s.erase(ctx, expired, KeptFor)
}

// erase also deletes the tallies that it empties, as their buckets would still show the erased times.
func (s *Store) erase(ctx context.Context, condition string, arg any) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var series []string
		var days []int
		remove := `
			WITH gone AS (DELETE FROM gridpress.players WHERE ` + condition + ` RETURNING id)
			SELECT array_agg(series), array_agg(day_number)
			FROM (SELECT DISTINCT series, day_number FROM gridpress.results JOIN gone ON player = gone.id) played`
		if err := tx.QueryRow(ctx, remove, arg).Scan(&series, &days); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM gridpress.tallies WHERE players = 0
			AND (series, day_number) IN (SELECT * FROM unnest($1::text[], $2::integer[]))`, series, days)
		return err
	})
}

// Merge gives one player's results, saves and circles to another, and removes the first. Where both have finished a
// puzzle or saved a game, that of the player who stays is kept.
func (s *Store) Merge(ctx context.Context, from, into Player) error {
	if from == into {
		return nil
	}
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		const lock = `SELECT FROM gridpress.players WHERE id IN ($1, $2) ORDER BY id FOR UPDATE`
		locked, err := tx.Exec(ctx, lock, from, into)
		if err != nil || locked.RowsAffected() < 2 { // one has just gone
			return err
		}
		var circles int
		var series []string
		const count = `SELECT
			(SELECT count(DISTINCT circle) FROM gridpress.members WHERE player IN ($1, $2)),
			ARRAY(SELECT DISTINCT series FROM gridpress.saves WHERE player = $1)`
		if err := tx.QueryRow(ctx, count, from, into).Scan(&circles, &series); err != nil {
			return err
		}
		if circles > maxCircles {
			return invalid("full", "the two players are in %d circles, and one may be in %d", circles, maxCircles)
		}
		batch := new(pgx.Batch)
		for _, statement := range mergeStatements {
			batch.Queue(statement, from, into)
		}
		for _, name := range series {
			queueDropping(batch, into, name)
		}
		batch.Queue(`DELETE FROM gridpress.players WHERE id = $1`, from)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// mergeStatements move what player $1 has and player $2 lacks.
var mergeStatements = []string{
	`DELETE FROM gridpress.results stays USING gridpress.results goes
	WHERE goes.player = $1 AND stays.player = $2 AND stays.standing = 'begun' AND goes.standing <> 'begun'
		AND (goes.series, goes.day_number, goes.slot, goes.revision)
			= (stays.series, stays.day_number, stays.slot, stays.revision)`,
	`UPDATE gridpress.results SET player = $2 WHERE player = $1 AND (series, day_number, slot, revision) NOT IN (
		SELECT series, day_number, slot, revision FROM gridpress.results WHERE player = $2)`,
	// Of two places in one circle the earlier stays, so that a maker remains one.
	`DELETE FROM gridpress.members later USING gridpress.members earlier
	WHERE later.player IN ($1, $2) AND earlier.player IN ($1, $2)
		AND later.circle = earlier.circle AND later.id > earlier.id`,
	`UPDATE gridpress.members SET player = $2 WHERE player = $1`,
	// The saves get versions after all that the other player's devices have seen.
	`UPDATE gridpress.saves
	SET player = $2, version = version + (SELECT saves_version FROM gridpress.players WHERE id = $2)
	WHERE player = $1 AND (series, key) NOT IN (SELECT series, key FROM gridpress.saves WHERE player = $2)`,
	`UPDATE gridpress.players
	SET seen = current_date, saves_version = saves_version + (SELECT saves_version FROM gridpress.players WHERE id = $1)
	WHERE id = $2`,
}
