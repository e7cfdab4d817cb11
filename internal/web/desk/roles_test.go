package desk_test

import (
	"errors"
	"html"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/internal/web/desk"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// leastRoles is the contract's table, by route. To add a route, say here who may use it.
var leastRoles = map[staff.Role][]string{
	"": {
		"GET /static/{file}", "GET /board/{file}", "GET /sign-in", "POST /sign-in", "GET /sign-in/company",
		"GET /sign-in/callback", "POST /sign-out",
	},
	staff.RoleSetter: {
		"GET /{$}",
		"GET /weeks/{day}",
		"GET /days/{day}",
		"GET /days/{day}/{slot}/path",
		"GET /replace",
		"POST /replace",
	},
	staff.RoleViewer: {
		"GET /solve/", "POST /solve/", "GET /effort", "GET /readers", "GET /find", "POST /find", "POST /note",
		"GET /packs", "GET /packs/{pack}", "GET /packs/{pack}/{section}",
	},
	staff.RoleEditor: {
		"POST /approve",
		"POST /unapprove",
		"POST /lock",
		"GET /days/{day}/{slot}/reroll",
		"POST /reroll",
		"POST /choose",
		"GET /days/{day}/{slot}/swap",
		"POST /swap",
		"POST /restore",
		"POST /remake",
		"POST /backfill",
		"POST /fill",
		"GET /print",
		"POST /print",
		"POST /print/again",
		"POST /book",
		"POST /book/preview",
		"POST /packs/{pack}",
	},
	staff.RoleChief: {"POST /unlock", "POST /dismiss", "POST /names", "POST /first-editor"},
}

func (f *fixture) as(name string, role staff.Role, only ...string) client {
	c := f.editor(name)
	_, err := staff.In(f.opts.Store).Set(f.Context(), name, staff.Change{Role: role, Only: only})
	require.NoError(f, err)
	return c
}

// try sends a route's request with an empty form.
func (c client) try(root, pattern string) reply {
	method, path, _ := strings.Cut(pattern, " ")
	path = strings.NewReplacer("{$}", "", "{day}", "5", "{slot}", "medium", "{pack}", "starter", "{section}",
		"easy").Replace(
		path,
	)
	return c.send(c.request(method, root+path))
}

func TestEveryRouteHoldsToItsRoleAndSeries(t *testing.T) {
	t.Parallel()
	require.ElementsMatch(t, desk.Patterns(), slices.Concat(slices.Collect(maps.Values(leastRoles))...))
	f := newFixture(t)
	other := f.opts.Series[0]
	other.Name = "other"
	f.opts.Series = append(f.opts.Series, other)
	f.desk, f.url = f.serve()
	elsewhere := f.as("Elsewhere", staff.RoleChief, "other")

	for _, role := range staff.Roles() {
		someone := f.as(string(role), role)
		for _, least := range staff.Roles() {
			for _, pattern := range leastRoles[least] {
				refused := someone.try("/series/main", pattern).status == http.StatusForbidden
				assert.Equal(t, !role.AtLeast(least), refused, "%s as %s", pattern, role)
			}
		}
		for _, pattern := range leastRoles[role] {
			assert.Equal(t, http.StatusUnauthorized, f.stranger().try("", pattern).status, pattern)
			assert.Equal(t, http.StatusForbidden, elsewhere.try("/series/main", pattern).status, pattern)
			if pattern != "GET /{$}" {
				assert.Equal(t, http.StatusForbidden, elsewhere.try("", pattern).status, pattern)
			}
		}
	}

	assert.NotContains(t, elsewhere.get("/").body, "/series/main")
	assert.Equal(t, http.StatusForbidden, elsewhere.get("/series/other/packs").status)
	assert.Equal(t, http.StatusForbidden, elsewhere.post("/series/other/names", "name", "Bo", "hide", "on").status)
	secret := f.puzzle(5, "medium").Givens
	assert.NotContains(t, elsewhere.post("/series/other/find", "text", secret).body, "No. 5")
	repeat := elsewhere.post("/series/other/replace", "text", secret, "slot", "medium").body
	assert.Contains(t, repeat, "repeats one that is already stored")
	assert.NotContains(t, repeat, "series main")
}

var linkOrForm = regexp.MustCompile(`<a [^>]*href="(/[^"#]*)|<form [^>]*method="post" action="([^"]*)"`)

func TestNoPageOffersWhatItsReaderMayNotDo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.makePack()
	by := pipeline.Edit{Editor: "Ann"}
	_, approveErr := f.pipeline.Approve(t.Context(), calendar.Span{From: 6, To: 7}, by)
	_, lockErr := f.pipeline.Lock(t.Context(), calendar.Span{From: 6, To: 6}, by)
	_, rerollErr := f.pipeline.Reroll(t.Context(), calendar.Span{From: 5, To: 5}, "medium", by)
	require.NoError(t, errors.Join(approveErr, lockErr, rerollErr))

	for _, role := range []staff.Role{staff.RoleSetter, staff.RoleViewer, staff.RoleEditor} {
		someone, tried := f.as(string(role), role), map[string]bool{"/sign-out": true}
		for _, page := range []string{"/", "/weeks/5", "/days/5", "/days/6", "/days/7", "/readers", "/print", "/packs/starter"} {
			for _, found := range linkOrForm.FindAllStringSubmatch(someone.get(page).body, -1) {
				method, target := http.MethodGet, html.UnescapeString(found[1])
				if target == "" {
					method, target = http.MethodPost, found[2]
				}
				if !tried[target] {
					tried[target] = true
					status := someone.send(someone.request(method, target)).status
					assert.NotEqual(t, http.StatusForbidden, status, "%s offers %s to a %s", page, target, role)
				}
			}
		}
	}
	assert.NotContains(t, f.as("Ed", staff.RoleEditor).get("/days/6").body, "/reroll", "it would be a correction")
}

// bringIn sends a puzzle to the slot medium, and confirms its proof.
func (c client) bringIn(day, givens string, more ...string) reply {
	fields := append([]string{"text", givens, "slot", "medium", "from", day}, more...)
	proof := c.post("/replace", fields...)
	if proof.status != http.StatusOK {
		return proof
	}
	return c.post("/replace", slices.Concat(fields, proof.hidden(), []string{"step", "confirm"})...)
}

func TestASetterSeesAndReplacesOnlyTheirOwn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sam, kim := f.as("Sam", staff.RoleSetter), f.as("Kim", staff.RoleSetter)
	first, second, third := made(t, puzzles.Medium, 1), made(t, puzzles.Medium, 2), made(t, puzzles.Medium, 3)
	gridsIn := func(r reply) int { return strings.Count(r.body, `<svg class="grid`) }
	require.NoError(t, f.pipeline.Note(t.Context(), 5, "the prize is easy", pipeline.Edit{Editor: "Ann"}))

	assert.Equal(t, 1, gridsIn(sam.post("/replace", "text", first, "slot", "medium", "from", "5")), "the proof")
	require.Equal(t, http.StatusOK, sam.bringIn("5", first).status)
	assert.Equal(t, first, f.puzzle(5, "medium").Givens)
	for _, page := range []string{"/days/5", "/weeks/5"} {
		assert.Equal(t, 1, gridsIn(sam.get(page)), page)
		assert.Zero(t, gridsIn(kim.get(page)), page)
		assert.NotContains(t, sam.get(page).body, "the prize is easy")
	}
	assert.Equal(t, http.StatusOK, sam.get("/days/5/medium/path").status)
	assert.Equal(t, http.StatusNotFound, sam.get("/days/5/mini/path").status)
	assert.Equal(t, http.StatusNotFound, kim.get("/days/5/medium/path").status)

	refused := kim.bringIn("5", second)
	assert.Equal(t, http.StatusForbidden, refused.status)
	assert.Equal(t, 1, gridsIn(refused))
	repeat := kim.bringIn("6", first).body
	assert.Contains(t, repeat, "repeats one that is already stored")
	assert.NotContains(t, repeat, "repeats day 5")
	assert.Equal(t, http.StatusForbidden, kim.bringIn("6", first, "allow-repeat", "on").status)
	require.Equal(t, http.StatusOK, sam.bringIn("5", second).status, "their own")

	// The puzzle stays theirs when an editor moves it.
	by := pipeline.Edit{Editor: "Ann"}
	_, swapErr := f.pipeline.Swap(t.Context(), 5, 6, "medium", by)
	_, approveErr := f.pipeline.Approve(t.Context(), calendar.Span{From: 6, To: 6}, by)
	_, lockErr := f.pipeline.Lock(t.Context(), calendar.Span{From: 7, To: 7}, by)
	require.NoError(t, errors.Join(swapErr, approveErr, lockErr))
	assert.Zero(t, gridsIn(sam.get("/days/5")))
	assert.Equal(t, 1, gridsIn(sam.get("/days/6")))
	for _, day := range []string{"6", "7", "3"} {
		assert.Equal(t, http.StatusForbidden, sam.bringIn(day, third).status, day)
	}

	// Only a chief corrects, and a changed role holds from the next request.
	for role, want := range map[staff.Role]int{staff.RoleEditor: http.StatusForbidden, staff.RoleChief: http.StatusOK} {
		_, err := staff.In(f.opts.Store).Set(t.Context(), "Sam", staff.Change{Role: role})
		require.NoError(t, err)
		assert.Equal(t, want, sam.bringIn("7", third, "reason", "a slip").status, role)
	}
}

func TestASetterCannotPutAPuzzleStraightOut(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	clock := f.opts.Now
	f.opts.Now = func() time.Time { return clock().AddDate(0, 0, -1) } // so that today is a day that is due, and not made
	f.desk, f.url = f.serve()
	refused := f.as("Sam", staff.RoleSetter).bringIn("2", made(t, puzzles.Medium, 1))
	assert.Equal(t, http.StatusForbidden, refused.status)
	_, err := f.pipeline.Day(t.Context(), 2)
	assert.ErrorIs(t, err, store.ErrNotFound)
}
