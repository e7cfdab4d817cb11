package results

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"
)

const mostMembers, mostCircles, longestName = 50, 10, 40

var errNoCircle = Refusal{ErrNotFound, "no-circle", "you are in no such circle, or its link has been replaced"}

// Circle is some friends, as one of them sees it. A name that an editor has hidden is empty.
type Circle struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Invite string `json:"invite"`
	// Members are in the order of joining. The first is its maker, or has taken over from them.
	Members []Member `json:"members"`
}

// Member is a player in one circle. Their id means nothing outside it.
type Member struct {
	ID    int64        `json:"id"`
	Name  string       `json:"name"`
	You   bool         `json:"you"`
	Times []MemberTime `json:"times"`
}

// MemberTime is one finish.
type MemberTime struct {
	Day  int    `json:"day"`
	Slot string `json:"slot"`
	Result
}

// cleanName makes one line of a name, with nothing in it that could reorder the text around it.
func cleanName(name string) (string, error) {
	name = strings.Join(strings.FieldsFunc(norm.NFC.String(name), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if !strings.ContainsFunc(name, unicode.IsGraphic) || utf8.RuneCountInString(name) > longestName {
		return "", invalid("name", "a name has 1 to %d characters", longestName)
	}
	return name, nil
}

// NewCircle makes a circle with the player as its first member, and returns its id.
func (s *Store) NewCircle(ctx context.Context, player Player, circleName, name string) (id string, err error) {
	if circleName, err = cleanName(circleName); err != nil {
		return "", err
	}
	return s.join(
		ctx,
		player,
		name,
		`INSERT INTO gridpress.circles (name, invite) VALUES ($1, $2) RETURNING id`,
		circleName,
		rand.Text(),
	)
}

// Join adds the player to the circle of an invitation, or gives them another name there, and returns its id.
func (s *Store) Join(ctx context.Context, player Player, invite, name string) (id string, err error) {
	return s.join(
		ctx,
		player,
		name,
		`SELECT id FROM gridpress.circles WHERE convert_to(invite, 'UTF8') = $1 FOR UPDATE`,
		[]byte(invite),
	)
}

func (s *Store) join(ctx context.Context, player Player, name, circle string, args ...any) (id string, err error) {
	if name, err = cleanName(name); err != nil {
		return "", err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(
			ctx,
			`UPDATE gridpress.players SET seen = current_date WHERE id = $1`,
			player,
		); err != nil {
			return err // it also makes one player's joins take turns
		}
		if err := tx.QueryRow(ctx, circle, args...).Scan(&id); errors.Is(err, pgx.ErrNoRows) {
			return errNoCircle
		} else if err != nil {
			return err
		}
		added, err := tx.Exec(ctx, `
			INSERT INTO gridpress.members (circle, player, name) SELECT $1, $2, $3
			WHERE (SELECT count(*) FROM gridpress.members WHERE circle = $1 AND player <> $2) < $4
				AND (SELECT count(*) FROM gridpress.members WHERE circle <> $1 AND player = $2) < $5
			ON CONFLICT (circle, player) DO UPDATE SET name = $3`, id, player, name, mostMembers, mostCircles)
		if err == nil && added.RowsAffected() == 0 {
			return invalid("full", "a circle has %d members at most, and a player %d circles", mostMembers, mostCircles)
		}
		return err
	})
	return id, err
}

// Circles lists a player's circles, with their members' finishes of some puzzles.
func (s *Store) Circles(ctx context.Context, player Player, puzzles []Puzzle) ([]Circle, error) {
	const shown = `CASE WHEN lower(?.name) IN (SELECT name FROM gridpress.hidden_names) THEN '' ELSE ?.name END`
	return collect[Circle](ctx, s, `
		SELECT c.id::text, `+strings.ReplaceAll(shown, "?", "c")+`, c.invite, (
			SELECT jsonb_agg(jsonb_build_object('id', m.id, 'name', `+strings.ReplaceAll(shown, "?", "m")+`, 'you', m.player = $1, 'times', (
				SELECT coalesce(jsonb_agg(jsonb_build_object('day', day_number, 'slot', slot, 'seconds', seconds, 'standing', standing) ORDER BY day_number, slot), '[]')
				FROM jsonb_to_recordset($2::jsonb) p ("Series" text, "Day" integer, "Slot" text, "Revision" integer)
				JOIN gridpress.results r ON (r.player, series, day_number, slot, revision) = (m.player, "Series", "Day", "Slot", "Revision")
				WHERE standing <> 'begun')) ORDER BY m.id)
			FROM gridpress.members m WHERE m.circle = c.id)
		FROM gridpress.members me JOIN gridpress.circles c ON c.id = me.circle WHERE me.player = $1 ORDER BY me.id`, player, append([]Puzzle{}, puzzles...))
}

// Circle is Circles for one. To anyone but a member, it does not exist.
func (s *Store) Circle(ctx context.Context, player Player, id string, puzzles []Puzzle) (Circle, error) {
	circles, err := s.Circles(ctx, player, puzzles)
	if i := slices.IndexFunc(circles, func(c Circle) bool { return c.ID == id }); i >= 0 {
		return circles[i], nil
	} else if err == nil {
		err = errNoCircle
	}
	return Circle{}, err
}

// Remove takes a member out of a circle, or with the id 0 the player. Only its maker may remove another,
// which also replaces the invitation, so that they cannot come back by it.
func (s *Store) Remove(ctx context.Context, player Player, id string, member int64) error {
	circle, err := s.Circle(ctx, player, id, nil)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(circle.Members, func(m Member) bool { return m.ID == member || member == 0 && m.You })
	if i < 0 {
		return Refusal{ErrNotFound, "no-circle", "the circle has no such member"}
	} else if !circle.Members[i].You && !circle.Members[0].You {
		return invalid("not-maker", "only the circle's maker can remove someone else")
	}
	_, err = s.pool.Exec(ctx, `
		WITH replaced AS (UPDATE gridpress.circles SET invite = $3 WHERE id = $1 AND NOT $4)
		DELETE FROM gridpress.members WHERE id = $2`, circle.ID, circle.Members[i].ID, rand.Text(), circle.Members[i].You)
	return err
}

// Name is one that a member or a circle has, or that is hidden.
type Name struct {
	Name   string `json:"name"`
	Uses   int    `json:"uses"`
	Hidden bool   `json:"hidden"`
}

// Names lists for editors up to 200 names that hold some text: hidden ones, then the newest. It tells nothing of who has them.
func (s *Store) Names(ctx context.Context, holding string) ([]Name, error) {
	return collect[Name](ctx, s, `
		SELECT min(name COLLATE "C"), count(newest), bool_or(newest IS NULL) FROM (
			SELECT name, id AS newest FROM gridpress.members
			UNION ALL SELECT name, (SELECT min(id) FROM gridpress.members WHERE circle = c.id) FROM gridpress.circles c
			UNION ALL SELECT name, NULL FROM gridpress.hidden_names) n
		WHERE strpos(lower(name), lower($1)) > 0 GROUP BY lower(name) ORDER BY 3 DESC, max(newest) DESC LIMIT 200`, strings.ToValidUTF8(strings.ReplaceAll(holding, "\x00", ""), ""))
}

// SetHidden hides a name in every circle, in any letter case, or shows it again.
func (s *Store) SetHidden(ctx context.Context, editor, name string, hidden bool) error {
	name, err := cleanName(name)
	if err == nil && hidden {
		_, err = s.pool.Exec(
			ctx,
			`INSERT INTO gridpress.hidden_names VALUES (lower($1), $2) ON CONFLICT DO NOTHING`,
			name,
			editor,
		)
	} else if err == nil {
		_, err = s.pool.Exec(ctx, `DELETE FROM gridpress.hidden_names WHERE name = lower($1)`, name)
	}
	return err
}
