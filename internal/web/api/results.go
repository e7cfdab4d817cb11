package api

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// done is the answer of a call that has nothing to tell.
type done struct{}

func (s *server) addResults(mux *web.Mux) {
	const puzzle = "/api/v1/series/{series}/days/{day}/{slot}"
	// A school or an office is one address, so the limits begin wide.
	usual, making := newLimit(1000, 50*time.Millisecond), newLimit(300, 10*time.Second)
	saving := newLimit(1000, 100*time.Millisecond) // apart, so that saves never use up a finish's turn
	for pattern, routes := range map[string]methods{
		"/api/v1/players":               {http.MethodPost: s.calling(making, call.newPlayer)},
		"/api/v1/players/me":            {http.MethodDelete: s.calling(usual, asPlayer(call.erase))},
		"/api/v1/players/me/results":    {http.MethodGet: s.calling(usual, asPlayer(call.finished))},
		"/api/v1/players/me/merge":      {http.MethodPost: s.calling(making, asPlayer(call.merge))},
		"/api/v1/series/{series}/saves": {http.MethodPost: s.calling(saving, asPlayer(call.exchangeSaves))},

		puzzle + "/game":     {http.MethodGet: s.calling(usual, asPlayer(call.game))},
		puzzle + "/standing": {http.MethodGet: s.calling(usual, asPlayer(call.standing))},
		puzzle + "/start":    {http.MethodPost: s.calling(usual, asPlayer(call.start))},
		puzzle + "/finish":   {http.MethodPost: s.calling(usual, asPlayer(call.finish))},
		puzzle + "/times":    {http.MethodGet: s.calling(usual, call.times)},

		"/api/v1/circles":                           {http.MethodGet: s.calling(usual, asPlayer(call.circles)), http.MethodPost: s.calling(making, asPlayer(call.newCircle))},
		"/api/v1/circles/invitation":                {http.MethodPost: s.calling(usual, call.invitation)},
		"/api/v1/circles/join":                      {http.MethodPost: s.calling(making, asPlayer(call.join))},
		"/api/v1/circles/{circle}/members/{member}": {http.MethodDelete: s.calling(usual, asPlayer(call.removeMember))},
	} {
		mux.Handle(pattern, s.handleMethods(routes))
	}
}

func (c call) finished() (any, error) {
	finished, err := c.Results.Finished(c.ctx, c.player)
	return map[string]any{"results": finished}, err
}

func (c call) exchangeSaves() (any, error) {
	var body struct {
		Since int64          `json:"since"`
		Saves []results.Save `json:"saves"`
	}
	from, err := c.source(c.w, c.r)
	err = cmp.Or(err, c.readUpTo(maxSavesBytes, &body))
	if err != nil {
		return nil, err
	}
	if err := c.checkNotErased(body.Since); err != nil {
		return nil, err
	}
	return c.Results.Exchange(c.ctx, c.player, from.Name, body.Since, body.Saves)
}

// day finds the one in the path, with the puzzle of its slot alone. It is read from the cache, which has no unreleased day
// to tell of. A player who began the puzzle while they could may go on with it.
func (c call) day() (public.Day, error) {
	from, err := c.source(c.w, c.r)
	if err != nil {
		return public.Day{}, err
	}
	slot := c.r.PathValue("slot")
	day, err := from.FindBegun(c.r.PathValue("day"), slot, func(p public.Puzzle) (bool, error) {
		return c.Results.HasBegun(c.ctx, c.player, results.KeyOf(p.Puzzle))
	})
	day = day.Only(func(p public.Puzzle) bool { return p.Slot == slot })
	if err == nil && len(day.Puzzles()) == 0 {
		err = results.Refusal{Kind: results.ErrNotFound, Reason: "missing", Detail: "the day has no such slot"}
	}
	return day, err
}

func (c call) puzzle() (public.Puzzle, error) {
	day, err := c.day()
	if err != nil {
		return public.Puzzle{}, err
	}
	return day.Puzzles()[0], nil
}

func (c call) game() (any, error) {
	day, err := c.day()
	return day.JSON(), err
}

func (c call) start() (any, error) {
	puzzle, err := c.puzzle()
	if err != nil {
		return nil, err
	}
	return done{}, c.Results.Start(c.ctx, c.player, results.KeyOf(puzzle.Puzzle))
}

// standing sets a result among those like it.
type standing struct {
	results.Result
	// FasterThan is a percentage, or nil for an unranked time.
	FasterThan *int              `json:"faster_than"`
	Solvers    int               `json:"solvers"`
	Histogram  results.Histogram `json:"histogram"`
}

func (c call) finish() (any, error) {
	var claim results.Finish
	puzzle, err := c.puzzle()
	err = cmp.Or(err, c.read(&claim))
	if err != nil {
		return nil, err
	}
	result, err := c.Results.Finish(c.ctx, c.player, puzzle, claim)
	if err != nil {
		return nil, err
	}
	return c.standingOf(result, results.KeyOf(puzzle.Puzzle))
}

func (c call) standing() (any, error) {
	puzzle, err := c.puzzle()
	if err != nil {
		return nil, err
	}
	result, err := c.Results.Result(c.ctx, c.player, results.KeyOf(puzzle.Puzzle))
	if err != nil {
		return nil, err
	}
	return c.standingOf(result, results.KeyOf(puzzle.Puzzle))
}

func (c call) standingOf(result results.Result, puzzle results.PuzzleKey) (standing, error) {
	tally, err := c.Results.Tally(c.ctx, puzzle)
	times := tally.Ranked
	if result.Standing == results.Aided {
		times = tally.Aided
	}
	answer := standing{Result: result, Solvers: times.Count(), Histogram: times.Histogram()}
	if result.Standing != results.Unranked {
		answer.FasterThan = new(times.Slower(result.Seconds))
	}
	return answer, err
}

func (c call) times() (any, error) {
	puzzle, err := c.puzzle()
	if err != nil {
		return nil, err
	}
	tally, err := c.Results.Tally(c.ctx, results.KeyOf(puzzle.Puzzle))
	return tally.Figures(), err
}

func (c call) circles() (any, error) {
	week, err := c.week()
	if err != nil {
		return nil, err
	}
	circles, err := c.Results.Circles(c.ctx, c.player, week)
	return map[string]any{"circles": circles}, err
}

// week lists the puzzles from Monday up to the day that the query names, or none if it names no day.
func (c call) week() (week []results.PuzzleKey, err error) {
	query := c.r.URL.Query()
	if !query.Has("day") {
		return nil, nil
	}
	days, err := c.days.Series(cmp.Or(query.Get("series"), store.Main))
	if err != nil {
		return nil, err
	}
	found, err := days.For(c.w, c.r).Find(query.Get("day"), "")
	if err != nil {
		return nil, err
	}
	date := calendar.DateOf(found.Stored().Date)
	page, err := days.Page(cache.Selection{Bounds: store.Bounds{From: date.Monday().Time(), To: date.Time()}, Limit: 7})
	for _, day := range page.Days {
		for _, p := range day.Puzzles() {
			week = append(week, results.KeyOf(p.Puzzle))
		}
	}
	return week, err
}

// joining is the body that makes a circle or joins one.
type joining struct{ Name, Invite, Member string }

// invitation takes its secret in a body, which no log holds.
func (c call) invitation() (any, error) {
	var body joining
	if err := c.read(&body); err != nil {
		return nil, err
	}
	name, err := c.Results.Invitation(c.ctx, body.Invite)
	return map[string]string{"name": name}, err
}

func (c call) newCircle() (any, error) {
	return c.enter(func(body joining) (string, error) {
		return c.Results.NewCircle(c.ctx, c.player, body.Name, body.Member)
	})
}

func (c call) join() (any, error) {
	return c.enter(
		func(body joining) (string, error) { return c.Results.Join(c.ctx, c.player, body.Invite, body.Member) },
	)
}

func (c call) enter(how func(joining) (string, error)) (any, error) {
	var body joining
	if err := c.read(&body); err != nil {
		return nil, err
	}
	id, err := how(body)
	if err != nil {
		return nil, err
	}
	return c.Results.Circle(c.ctx, c.player, id, nil)
}

func (c call) removeMember() (any, error) {
	member, err := strconv.ParseUint(c.r.PathValue("member"), 10, 63)
	if c.r.PathValue("member") != "me" && (err != nil || member == 0) {
		return nil, cache.Mistake("a member is named by their id, or as me")
	}
	return done{}, c.Results.Remove(c.ctx, c.player, c.r.PathValue("circle"), int64(member))
}
