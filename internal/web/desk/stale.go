package desk

import (
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/export"
)

// staleFile is all that is stale in one export.
type staleFile []export.Stale

// First tells of the export itself.
func (f staleFile) First() export.Stale { return f[0] }

// byFile groups what is stale by the export that it is in.
func byFile(stale []export.Stale) (files []staleFile) {
	for _, s := range stale {
		i := slices.IndexFunc(files, func(f staleFile) bool {
			return f[0].Job == s.Job && f[0].Destination == s.Destination && f[0].Format == s.Format
		})
		if i < 0 {
			files = append(files, staleFile{s})
		} else {
			files[i] = append(files[i], s)
		}
	}
	return files
}

func (v *visit) findStale() ([]export.Stale, error) {
	return export.FindStale(v.ctx, v.store, v.config)
}

// staleFor returns the stale exports for the head of a page that follows a change, or that editors work from.
func (v *visit) staleFor(page string, afterChange bool) []export.Stale {
	listsThemItself := page == "print" || page == "front"
	isWorkedFrom := slices.Contains([]string{"calendar", "week", "day"}, page)
	mayPrint := v.access["GET /print"].check(v.rights) == nil
	if !mayPrint || listsThemItself || (!afterChange && !isWorkedFrom) {
		return nil
	}
	stale, _ := v.findStale() // a change must be confirmed, whatever else fails
	return stale
}

// dismiss leaves alone an export whose puzzle has changed again since the page was shown.
func (v *visit) dismiss() error {
	stale, err := v.findStale()
	if err != nil {
		return err
	}
	seen := strings.Fields(v.field("stale"))
	stale = slices.DeleteFunc(stale, func(s export.Stale) bool { return !slices.Contains(seen, s.Stamp()) })
	return export.Dismiss(v.ctx, v.store, stale)
}
