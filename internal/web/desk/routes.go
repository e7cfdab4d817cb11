package desk

import (
	"io/fs"
	"net/http"
	"strings"

	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/pipeline"
)

// access says who may use a route.
type access int

const (
	editors access = iota
	anyone
)

type route struct {
	pattern string
	access  access
	handle  handler
}

// routes is every route of the desk. Each that is for editors is also served under /series/{series}, and without
// that it is about the main series.
func routes() []route {
	return []route{
		{"GET /static/{file}", anyone, serveFile(files, "static/")},
		{"GET /board/{file}", anyone, serveFile(board.Files(), "")},
		{"GET /sign-in", anyone, (*visit).signInPage},
		{"POST /sign-in", anyone, (*visit).signIn},
		{"POST /sign-out", anyone, (*visit).signOut},

		{"GET /{$}", editors, (*visit).home},
		{"GET /solve/", editors, (*visit).solve},
		{"GET /weeks/{day}", editors, (*visit).weekPage},
		{"GET /days/{day}", editors, (*visit).dayPage},
		{"GET /days/{day}/{slot}/path", editors, (*visit).solvingPath},
		{"GET /days/{day}/{slot}/reroll", editors, (*visit).candidatesPage},
		{"GET /days/{day}/{slot}/swap", editors, (*visit).swapPage},
		{"GET /effort", editors, (*visit).effortPage},
		{"GET /readers", editors, (*visit).readersPage},
		{"GET /find", editors, (*visit).findPage},
		{"GET /replace", editors, (*visit).replacePage},
		{"GET /print", editors, (*visit).printPage},
		{"GET /packs", editors, (*visit).packsPage},
		{"GET /packs/{pack}", editors, (*visit).packPage},
		{"GET /packs/{pack}/{section}", editors, (*visit).sectionPage},

		{"POST /solve/", editors, (*visit).solve},
		{"POST /remake", editors, action("remade", (*visit).remake)},
		{"POST /names", editors, action("named", (*visit).setHidden)},
		{"POST /dismiss", editors, action("dismissed", (*visit).dismiss)},
		{"POST /approve", editors, setState("approved", (*pipeline.Pipeline).Approve)},
		{"POST /unapprove", editors, setState("unapproved", (*pipeline.Pipeline).Unapprove)},
		{"POST /lock", editors, setState("locked", (*pipeline.Pipeline).Lock)},
		{"POST /unlock", editors, setState("unlocked", (*pipeline.Pipeline).Unlock)},
		{"POST /reroll", editors, (*visit).reroll},
		{"POST /choose", editors, change("changed", (*visit).choose)},
		{"POST /swap", editors, change("swapped", (*visit).swap)},
		{"POST /restore", editors, change("restored", (*visit).restore)},
		{"POST /note", editors, action("noted", (*visit).note)},
		{"POST /backfill", editors, action("filled", (*visit).backfill)},
		{"POST /fill", editors, action("filled", (*visit).fill)},
		{"POST /find", editors, (*visit).find},
		{"POST /replace", editors, (*visit).replace},
		{"POST /print", editors, (*visit).downloadDays},
		{"POST /print/again", editors, (*visit).downloadAgain},
		{"POST /book", editors, (*visit).downloadBook},
		{"POST /book/preview", editors, (*visit).bookPage},
		{"POST /packs/{pack}", editors, (*visit).downloadPack},
		{"POST /first-editor", editors, (*visit).addFirstEditor},
	}
}

func (d *Desk) newMux() http.Handler {
	mux := http.NewServeMux()
	for _, r := range routes() {
		if r.access == anyone {
			mux.Handle(r.pattern, d.serve(r.handle))
			continue
		}
		handle := d.serve(signedIn(r.handle))
		mux.Handle(r.pattern, handle)
		mux.Handle(strings.Replace(r.pattern, "/", "/series/{series}/", 1), handle)
	}
	mux.Handle("/", d.serve(signedIn(func(*visit) error { return notFoundf("the desk has no such page") })))
	return mux
}

func serveFile(from fs.FS, folder string) handler {
	return func(v *visit) error {
		http.ServeFileFS(v.w, v.r, from, folder+v.r.PathValue("file"))
		return nil
	}
}
