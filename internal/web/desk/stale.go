package desk

import (
	"slices"
	"strings"

	"github.com/gridpress/gridpress/store"
)

// staleFor returns the stale exports for the head of a page that follows a change, or that editors work from.
func (v *visit) staleFor(page string, afterChange bool) []store.Stale {
	if v.editor == "" || page == "print" || page == "front" ||
		!afterChange && !slices.Contains([]string{"calendar", "week", "day"}, page) {
		return nil
	}
	stale, _ := v.store.StaleExports(v.ctx) // a change must be confirmed, whatever else fails
	return stale
}

// dismiss leaves alone an export whose puzzle has changed again since the page was shown.
func (v *visit) dismiss() error {
	stale, err := v.store.StaleExports(v.ctx)
	if err != nil {
		return err
	}
	seen := strings.Fields(v.field("stale"))
	return v.store.DismissStale(
		v.ctx,
		slices.DeleteFunc(stale, func(s store.Stale) bool { return !slices.Contains(seen, s.Stamp()) })...)
}
