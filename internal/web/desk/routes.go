package desk

import (
	"io/fs"
	"net/http"
	"strings"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/pipeline"
)

// access says who may use a route.
type access struct {
	// least is the lowest role that may, or "" if the route needs no sign-in.
	least staff.Role
	// ofAllSeries keeps out those who have only some series.
	ofAllSeries bool
}

type route struct {
	pattern string
	access  access
	handle  handler
}

// routes is every route of the desk, and the one place that says who may use it: pages hide the buttons that it would
// refuse. Each that needs a sign-in is also served under /series/{series}, and without that it is about the main series.
// Any form that gives a reason for a correction needs a chief as well; see checkCorrection.
func routes() []route {
	var (
		anyone      = access{}
		setters     = access{least: staff.RoleSetter}
		viewers     = access{least: staff.RoleViewer}
		editors     = access{least: staff.RoleEditor}
		chiefs      = access{least: staff.RoleChief}
		packViewers = access{least: staff.RoleViewer, ofAllSeries: true}
		packEditors = access{least: staff.RoleEditor, ofAllSeries: true}
		// A name that is hidden is hidden in every series.
		nameChiefs = access{least: staff.RoleChief, ofAllSeries: true}
	)
	return []route{
		{"GET /static/{file}", anyone, serveFile(files, "static/")},
		{"GET /board/{file}", anyone, serveFile(board.Files(), "")},
		{"GET /sign-in", anyone, (*visit).signInPage},
		{"POST /sign-in", anyone, (*visit).signIn},
		{"GET /sign-in/company", anyone, (*visit).goToProvider},
		{"GET /sign-in/callback", anyone, (*visit).returnFromProvider},
		{"POST /sign-out", anyone, (*visit).signOut},

		// These show a setter only their own puzzles; see hideFromSetter.
		{"GET /{$}", setters, (*visit).home},
		{"GET /weeks/{day}", setters, (*visit).weekPage},
		{"GET /days/{day}", setters, (*visit).dayPage},
		{"GET /days/{day}/{slot}/path", setters, (*visit).solvingPath},
		{"GET /replace", setters, (*visit).replacePage},
		{"POST /replace", setters, (*visit).replace},

		{"GET /solve/", viewers, (*visit).solve},
		{"POST /solve/", viewers, (*visit).solve},
		{"GET /effort", viewers, (*visit).effortPage},
		{"GET /readers", viewers, (*visit).readersPage},
		{"GET /find", viewers, (*visit).findPage},
		{"POST /find", viewers, (*visit).find},
		{"POST /note", viewers, action("noted", (*visit).note)},
		{"GET /packs", packViewers, (*visit).packsPage},
		{"GET /packs/{pack}", packViewers, (*visit).packPage},
		{"GET /packs/{pack}/{section}", packViewers, (*visit).sectionPage},

		{"POST /approve", editors, setState("approved", (*pipeline.Pipeline).Approve)},
		{"POST /unapprove", editors, setState("unapproved", (*pipeline.Pipeline).Unapprove)},
		{"POST /lock", editors, setState("locked", (*pipeline.Pipeline).Lock)},
		{"GET /days/{day}/{slot}/reroll", editors, (*visit).candidatesPage},
		{"POST /reroll", editors, (*visit).reroll},
		{"POST /choose", editors, change("changed", (*visit).choose)},
		{"GET /days/{day}/{slot}/swap", editors, (*visit).swapPage},
		{"POST /swap", editors, change("swapped", (*visit).swap)},
		{"POST /restore", editors, change("restored", (*visit).restore)},
		{"POST /remake", editors, action("remade", (*visit).remake)},
		{"POST /backfill", editors, action("filled", (*visit).backfill)},
		{"POST /fill", editors, action("filled", (*visit).fill)},
		{"GET /print", editors, (*visit).printPage},
		{"POST /print", editors, (*visit).downloadDays},
		{"POST /print/again", editors, (*visit).downloadAgain},
		{"POST /book", editors, (*visit).downloadBook},
		{"POST /book/preview", editors, (*visit).bookPage},
		{"POST /packs/{pack}", packEditors, (*visit).downloadPack},

		{"POST /unlock", chiefs, setState("unlocked", (*pipeline.Pipeline).Unlock)},
		{"POST /dismiss", chiefs, action("dismissed", (*visit).dismiss)},
		{"POST /names", nameChiefs, action("named", (*visit).setHidden)},
		{"POST /first-editor", chiefs, (*visit).addFirstEditor},
	}
}

func (d *Desk) newMux() http.Handler {
	mux := http.NewServeMux()
	d.access = map[string]access{}
	for _, r := range routes() {
		d.access[r.pattern] = r.access
		if r.access.least == "" {
			mux.Handle(r.pattern, d.serve(r.handle))
			continue
		}
		handle := d.serve(signedIn(r.access, r.handle))
		mux.Handle(r.pattern, handle)
		mux.Handle(strings.Replace(r.pattern, "/", "/series/{series}/", 1), handle)
	}
	noPage := func(*visit) error { return notFoundf("the desk has no such page") }
	mux.Handle("/", d.serve(signedIn(access{least: staff.RoleSetter}, noPage)))
	return mux
}

func serveFile(from fs.FS, folder string) handler {
	return func(v *visit) error {
		http.ServeFileFS(v.w, v.r, from, folder+v.r.PathValue("file"))
		return nil
	}
}
