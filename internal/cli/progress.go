package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// patience is how long work may take before it gets a progress bar.
const patience = 500 * time.Millisecond

// progress shows how far a long job has come: as a bar on a terminal, elsewhere as a line now and then.
type progress struct {
	*app
	what       string
	onTerminal bool
	lastShown  time.Time
	bar        *progressbar.ProgressBar
}

func (a *app) newProgress(what string) *progress {
	file, isFile := a.Stderr.(*os.File)
	return &progress{app: a, what: what, onTerminal: isFile && term.IsTerminal(int(file.Fd())), lastShown: time.Now()}
}

func (p *progress) update(done, total int) {
	const linePeriod = 5 * time.Second
	waited := time.Since(p.lastShown)
	switch {
	case p.bar != nil:
		_ = p.bar.Set(done) // a bar that cannot be drawn must not fail the job
	case p.onTerminal && waited > patience:
		p.bar = progressbar.NewOptions(
			total,
			progressbar.OptionSetWriter(p.Stderr),
			progressbar.OptionSetDescription(p.what),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
		_ = p.bar.Set(done)
	case !p.onTerminal && waited > linePeriod:
		p.say("%s: %d of %d", p.what, done, total)
		p.lastShown = time.Now()
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
