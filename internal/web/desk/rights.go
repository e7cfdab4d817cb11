package desk

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// forbidden is a request that the editor's rights do not cover, worded for them.
type forbidden struct{ error }

func forbiddenf(format string, args ...any) error { return forbidden{fmt.Errorf(format, args...)} }

// check says why someone may not use a route.
func (a access) check(rights staff.Rights) error {
	switch {
	case !rights.Role.AtLeast(a.least):
		return forbiddenf("that needs the role %s, and yours is %s", a.least, rights.Role)
	case a.ofAllSeries && !rights.HasAll():
		return forbiddenf("that is only for those who have every series")
	}
	return nil
}

// ownSeries returns the series that the editor has, in order.
func (v *visit) ownSeries() []*seriesDesk {
	isOthers := func(s *seriesDesk) bool { return !v.rights.HasSeries(s.config.Name) }
	return slices.DeleteFunc(slices.Clone(v.seriesDesks), isOthers)
}

// enterSeries moves the visit to the series in its path, if the editor has it.
func (v *visit) enterSeries() error {
	own := v.ownSeries()
	if len(own) == 0 {
		return forbiddenf("this desk has none of your series, which are %s", strings.Join(v.rights.Only, ", "))
	}
	v.seriesDesk = own[0] // for the links of the front page, and of a refusal
	if v.wantsFrontPage() {
		return nil
	}
	name := cmp.Or(v.r.PathValue("series"), v.seriesDesks[0].config.Name)
	if !v.rights.HasSeries(name) {
		return forbiddenf("you have only the series %s", strings.Join(v.rights.Only, ", "))
	}
	i := slices.IndexFunc(own, func(s *seriesDesk) bool { return s.config.Name == name })
	if i < 0 {
		return notFoundf("there is no series %.40q", name)
	}
	v.seriesDesk = own[i]
	return nil
}

func (v *visit) isSetter() bool   { return !v.rights.Role.AtLeast(staff.RoleViewer) }
func (v *visit) mayCorrect() bool { return v.rights.Role.AtLeast(staff.RoleChief) }

// mayOverrule reports whether the editor may accept a repeat, or another level than a slot's.
func (v *visit) mayOverrule() bool { return v.rights.Role.AtLeast(staff.RoleEditor) }

// checkCorrection looks at the fields by which any form that changes puzzles can do more than usual.
func (v *visit) checkCorrection() error {
	switch edit := v.edit(); {
	case edit.Correct != "" && !v.mayCorrect():
		return forbiddenf("only a chief can make a correction")
	case (edit.AnyLevel || edit.AllowRepeat) && !v.mayOverrule():
		return forbiddenf("only an editor can accept a repeat or another level")
	}
	return nil
}

// hideFromSetter leaves of a day only the puzzles that the setter brought in. Pages show puzzles by their SlotViews.
func (v *visit) hideFromSetter(day *dayView) {
	day.SlotViews = slices.DeleteFunc(day.SlotViews, func(c slotView) bool { return c.BroughtBy != v.editor })
	day.Notes = nil
}

// mayFind reports whether a stored puzzle is in one of the editor's series, or in a pack that they may see.
func (v *visit) mayFind(p store.Printing) bool {
	if p.InPack.Pack != "" {
		return v.rights.HasAll()
	}
	return v.rights.HasSeries(p.Series)
}

// explain words a refusal for this editor. It offers only the overrides that their role has, and names no puzzle that
// they may not see.
func (v *visit) explain(err error) refusal {
	r := explain(err)
	if refused, ok := errors.AsType[*store.RepeatError](err); ok {
		r.Problems = v.describeRepeats(refused.Repeats)
	}
	switch {
	case r.Reason && !v.mayCorrect():
		r.Reason, r.status = false, http.StatusForbidden
		r.Advice = "Readers or the printer may already have it, so only a chief can change it, by a correction."
	case errors.Is(err, pipeline.ErrNotForSetter):
		r.status = http.StatusForbidden
	case r.CanRetry() && !v.mayOverrule():
		r.AnyLevel, r.AllowRepeat, r.Advice = false, false, "Only an editor can overrule this."
	}
	return r
}

func (v *visit) describeRepeats(repeats []store.Repeat) (problems []string) {
	for _, repeat := range repeats {
		twin := store.Printing{InPack: repeat.TwinInPack, Series: cmp.Or(repeat.TwinSeries, v.config.Name)}
		problem := repeat.Problem()
		if v.isSetter() || !v.mayFind(twin) {
			problem = "the puzzle repeats one that is already stored"
		}
		problems = append(problems, sentences(fmt.Sprintf("%v: %s", repeat.Place, problem))...)
	}
	return problems
}

// rightsFuncs let a template ask what its reader may do. may takes a route's pattern, and fails for an unknown one.
func (v *visit) rightsFuncs() template.FuncMap {
	return template.FuncMap{
		"may": func(pattern string) (bool, error) {
			needed, ok := v.access[pattern]
			if !ok {
				return false, fmt.Errorf("there is no route %q", pattern)
			}
			return needed.check(v.rights) == nil, nil
		},
		"mayChange": func(day dayView) bool {
			return (!day.Sealed() || v.mayCorrect()) && (!day.Approved || !v.isSetter())
		},
		"isSetter": v.isSetter,
	}
}
