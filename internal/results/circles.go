package results

import (
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"
)

const maxMembers, maxCircles, maxNameLength = 50, 10, 40

var errNoCircle = Refusal{ErrNotFound, "no-circle", "you are in no such circle, or its link has been replaced"}

var inviteText = regexp.MustCompile(`^\w+$`)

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

// isVisible reports whether a character leaves ink by itself. Hangul's fillers are letters, and leave none.
func isVisible(r rune) bool {
	const blankBraille, blankNote = '\u2800', '\U0001d159'
	if unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) || r == blankBraille || r == blankNote {
		return false
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
}

// shown is a stored name as members get it. An earlier release took blank ones, which show as hidden.
func shown(name string) string {
	if !strings.ContainsFunc(name, isVisible) {
		return ""
	}
	return name
}

// cleanName makes one line of a name, with nothing in it that could reorder the text around it.
func cleanName(name string) (string, error) {
	name = strings.Join(strings.FieldsFunc(norm.NFC.String(name), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if !strings.ContainsFunc(name, isVisible) || utf8.RuneCountInString(name) > maxNameLength {
		return "", invalid("name", "a name has 1 to %d characters, and cannot be blank", maxNameLength)
	}
	return name, nil
}

// NewCircle makes a circle with the player as its first member, and returns its id.
func (s *Store) NewCircle(ctx context.Context, player Player, circleName, name string) (id string, err error) {
	circleName, err = cleanName(circleName)
	if err != nil {
		return "", err
	}
	const create = `INSERT INTO gridpress.circles (name, invite) VALUES ($1, $2) RETURNING id`
	return s.join(ctx, player, name, create, circleName, rand.Text())
}

// Join adds the player to the circle of an invitation, or gives them another name there, and returns its id.
func (s *Store) Join(ctx context.Context, player Player, invite, name string) (id string, err error) {
	const find = `SELECT id FROM gridpress.circles WHERE invite = $1 FOR UPDATE`
	if !inviteText.MatchString(invite) {
		return "", errNoCircle
	}
	return s.join(ctx, player, name, find, invite)
}

// join adds the player to the circle whose id a statement returns.
func (s *Store) join(ctx context.Context, player Player, name, circleSQL string, args ...any) (id string, err error) {
	name, err = cleanName(name)
	if err != nil {
		return "", err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		// This also locks the player's row, so that their joins take turns.
		_, err := tx.Exec(ctx, `UPDATE gridpress.players SET seen = current_date WHERE id = $1`, player)
		if err != nil {
			return err
		}
		err = tx.QueryRow(ctx, circleSQL, args...).Scan(&id)
		if errors.Is(err, pgx.ErrNoRows) {
			return errNoCircle
		}
		if err != nil {
			return err
		}
		added, err := tx.Exec(ctx, `
			INSERT INTO gridpress.members (circle, player, name) SELECT $1, $2, $3
			WHERE (SELECT count(*) FROM gridpress.members WHERE circle = $1 AND player <> $2) < $4
				AND (SELECT count(*) FROM gridpress.members WHERE circle <> $1 AND player = $2) < $5
			ON CONFLICT (circle, player) DO UPDATE SET name = $3`, id, player, name, maxMembers, maxCircles)
		if err == nil && added.RowsAffected() == 0 {
			return invalid("full", "a circle has %d members at most, and a player %d circles", maxMembers, maxCircles)
		}
		return err
	})
	return id, err
}

// shownName is SQL for a column of names, with "" for one that is hidden.
func shownName(column string) string {
	return `CASE WHEN lower(` + column + `) IN (SELECT name FROM gridpress.hidden_names)
		THEN '' ELSE ` + column + ` END`
}

// Circles lists a player's circles, with their members' finishes of some puzzles.
func (s *Store) Circles(ctx context.Context, player Player, puzzles []PuzzleKey) ([]Circle, error) {
	const times = `
		SELECT coalesce(jsonb_agg(
			jsonb_build_object('day', day_number, 'slot', slot, 'seconds', seconds, 'hints', hints, 'standing', standing)
			ORDER BY day_number, slot), '[]')
		FROM jsonb_to_recordset($2::jsonb) p ("Series" text, "Day" integer, "Slot" text, "Revision" integer)
		JOIN gridpress.results r
			ON (r.player, series, day_number, slot, revision) = (m.player, "Series", "Day", "Slot", "Revision")
		WHERE standing <> 'begun'`
	members := `
		SELECT jsonb_agg(jsonb_build_object(
			'id', m.id, 'name', ` + shownName("m.name") + `, 'you', m.player = $1, 'times', (` + times + `)
		) ORDER BY m.id)
		FROM gridpress.members m WHERE m.circle = c.id`
	circles := `
		SELECT c.id::text, ` + shownName("c.name") + `, c.invite, (` + members + `)
		FROM gridpress.members me JOIN gridpress.circles c ON c.id = me.circle
		WHERE me.player = $1 ORDER BY me.id`
	if puzzles == nil {
		puzzles = []PuzzleKey{} // a JSON list, and not null
	}
	found, err := collect[Circle](ctx, s, circles, player, puzzles)
	for i, circle := range found {
		found[i].Name = shown(circle.Name)
		for j, member := range circle.Members {
			circle.Members[j].Name = shown(member.Name)
		}
	}
	return found, err
}

// Invitation returns the name of the circle to which one leads.
func (s *Store) Invitation(ctx context.Context, invite string) (name string, err error) {
	find := `SELECT ` + shownName("c.name") + ` FROM gridpress.circles c WHERE invite = $1`
	if !inviteText.MatchString(invite) {
		return "", errNoCircle
	}
	err = s.pool.QueryRow(ctx, find, invite).Scan(&name)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", errNoCircle
	}
	return shown(name), err
}

// Circle is Circles for one. To anyone but a member, it does not exist.
func (s *Store) Circle(ctx context.Context, player Player, id string, puzzles []PuzzleKey) (Circle, error) {
	circles, err := s.Circles(ctx, player, puzzles)
	if err != nil {
		return Circle{}, err
	}
	i := slices.IndexFunc(circles, func(c Circle) bool { return c.ID == id })
	if i < 0 {
		return Circle{}, errNoCircle
	}
	return circles[i], nil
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
	}
	leaver, maker := circle.Members[i], circle.Members[0]
	if !leaver.You && !maker.You {
		return invalid("not-maker", "only the circle's maker can remove someone else")
	}
	_, err = s.pool.Exec(ctx, `
		WITH replaced AS (UPDATE gridpress.circles SET invite = $3 WHERE id = $1 AND NOT $4)
		DELETE FROM gridpress.members WHERE id = $2`, circle.ID, leaver.ID, rand.Text(), leaver.You)
	return err
}

// Name is one that a member or a circle has, or that is hidden.
type Name struct {
	Name   string `json:"name"`
	Uses   int    `json:"uses"`
	Hidden bool   `json:"hidden"`
}

// Names lists for editors up to 200 names that hold some text: hidden ones, then the newest.
// It tells nothing of who has them.
func (s *Store) Names(ctx context.Context, holding string) ([]Name, error) {
	holding = strings.ToValidUTF8(strings.ReplaceAll(holding, "\x00", ""), "")
	return collect[Name](ctx, s, `
		SELECT min(name COLLATE "C"), count(newest), bool_or(newest IS NULL) FROM (
			SELECT name, id AS newest FROM gridpress.members
			UNION ALL SELECT name, (SELECT min(id) FROM gridpress.members WHERE circle = c.id) FROM gridpress.circles c
			UNION ALL SELECT name, NULL FROM gridpress.hidden_names) n
		WHERE strpos(lower(name), lower($1)) > 0
		GROUP BY lower(name) ORDER BY 3 DESC, max(newest) DESC LIMIT 200`, holding)
}

// SetHidden hides a name in every circle, in any letter case, or shows it again.
func (s *Store) SetHidden(ctx context.Context, editor, name string, hidden bool) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	if hidden {
		const hide = `INSERT INTO gridpress.hidden_names VALUES (lower($1), $2) ON CONFLICT DO NOTHING`
		_, err = s.pool.Exec(ctx, hide, name, editor)
	} else {
		_, err = s.pool.Exec(ctx, `DELETE FROM gridpress.hidden_names WHERE name = lower($1)`, name)
	}
	return err
}
