package series

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"
)

// SolutionRule says when readers get an answer: one of the constants, or a delay such as "7d".
// It is spoiler control: anyone can solve the givens.
//
// Neither of "next-day" and "3d" is the stricter in every series, so the stricter of the two is "next-day+3d".
// No config can say that, but it can be stored.
type SolutionRule string

// The rules that are no delay.
const (
	SolutionsAlways  SolutionRule = "always"
	SolutionsNextDay SolutionRule = "next-day"
	SolutionsNever   SolutionRule = "never"
)

const maxDelay = 366

// ParseSolutionRule reads a value of the key solutions.
func ParseSolutionRule(text string) (SolutionRule, error) {
	rule := SolutionRule(text)
	if rule.WaitsForNextIssue() && rule.Delay() > 0 {
		return "", badRule(rule)
	}
	return rule, rule.check()
}

func badRule(rule SolutionRule) error {
	return fmt.Errorf("want always, next-day or never, or a delay from 1d to %dd, not %.40q", maxDelay, string(rule))
}

func (r SolutionRule) check() error {
	if r != SolutionsNever && (r != waiting(r.WaitsForNextIssue(), r.Delay()) || r.Delay() > maxDelay) {
		return badRule(r)
	}
	return nil
}

// waiting spells the rule that waits for the next issue, for some days, for both or for neither.
func waiting(nextIssue bool, days int) SolutionRule {
	delay := SolutionRule(fmt.Sprint(days, "d"))
	switch {
	case nextIssue && days > 0:
		return SolutionsNextDay + "+" + delay
	case nextIssue:
		return SolutionsNextDay
	case days > 0:
		return delay
	}
	return SolutionsAlways
}

// WaitsForNextIssue reports whether the answer comes no sooner than the next issue.
func (r SolutionRule) WaitsForNextIssue() bool {
	return strings.HasPrefix(string(r), string(SolutionsNextDay))
}

// Delay returns the days of a rule such as "7d", and 0 for one that has none.
func (r SolutionRule) Delay() int {
	digits, inDays := strings.CutSuffix(strings.TrimPrefix(string(r), string(SolutionsNextDay)+"+"), "d")
	if days, err := strconv.Atoi(digits); inDays && err == nil {
		return days
	}
	return 0
}

// stricter is the twin of the SQL function gridpress.stricter_solutions. A rule that cannot be read counts as never.
func (r SolutionRule) stricter(other SolutionRule) SolutionRule {
	r, other = cmp.Or(r, SolutionsAlways), cmp.Or(other, SolutionsAlways)
	if r == SolutionsNever || other == SolutionsNever || r.check() != nil || other.check() != nil {
		return SolutionsNever
	}
	return waiting(r.WaitsForNextIssue() || other.WaitsForNextIssue(), max(r.Delay(), other.Delay()))
}

// Rule says when readers get a puzzle's answer, and whether they get hints. The zero value gives both at once.
type Rule struct {
	Solutions SolutionRule `json:"solutions,omitempty"`
	// Hints, if nil, come with the solution.
	Hints *bool `json:"hints,omitempty"`
}

// Check refuses a rule that no release could have written.
func (r Rule) Check() error { return cmp.Or(r.Solutions, SolutionsAlways).check() }

// IsOpen reports whether the rule withholds nothing.
func (r Rule) IsOpen() bool {
	return cmp.Or(r.Solutions, SolutionsAlways) == SolutionsAlways && !r.forbidsHints()
}

// Equal reports whether two rules mean the same.
func (r Rule) Equal(other Rule) bool {
	return cmp.Or(r.Solutions, SolutionsAlways) == cmp.Or(other.Solutions, SolutionsAlways) &&
		r.forbidsHints() == other.forbidsHints() && r.hintsAtOnce() == other.hintsAtOnce()
}

func (r Rule) forbidsHints() bool { return r.Hints != nil && !*r.Hints }

func (r Rule) hintsAtOnce() bool { return r.IsOpen() || (r.Hints != nil && *r.Hints) }

// Stricter returns a rule that withholds whatever either does.
func (r Rule) Stricter(other Rule) Rule {
	both := Rule{Solutions: r.Solutions.stricter(other.Solutions)}
	switch {
	case r.forbidsHints() || other.forbidsHints():
		both.Hints = new(false)
	case r.hintsAtOnce() && other.hintsAtOnce() && both.Solutions != SolutionsAlways:
		both.Hints = new(true)
	}
	return both
}

// Spoilers are all that a series withholds: the rules of its slots, and its older issues.
// The zero value withholds nothing.
type Spoilers struct {
	// Solutions is for each slot that does not say otherwise.
	Solutions SolutionRule    `json:"solutions"`
	Slots     map[string]Rule `json:"slots,omitempty"`
	// FreeIssues, if set, is how many of the latest issues are open to all. Older ones are for subscribers.
	FreeIssues *int `json:"free_issues,omitempty"`
}

// Of returns the rule of a slot.
func (s Spoilers) Of(slot string) Rule {
	rule := s.Slots[slot]
	rule.Solutions = cmp.Or(rule.Solutions, s.Solutions, SolutionsAlways)
	return rule
}

// IsOpen reports whether no slot withholds anything.
func (s Spoilers) IsOpen() bool { return s.Equal(Spoilers{FreeIssues: s.FreeIssues}) }

// Equal reports whether every slot has the same rule in both, and the same issues are free.
func (s Spoilers) Equal(other Spoilers) bool {
	for _, slots := range []map[string]Rule{s.Slots, other.Slots} {
		for slot := range slots {
			if !s.Of(slot).Equal(other.Of(slot)) {
				return false
			}
		}
	}
	return s.Of("").Equal(other.Of("")) && reflect.DeepEqual(s.FreeIssues, other.FreeIssues)
}

// Stricter returns rules that withhold, in each slot, whatever either does.
func (s Spoilers) Stricter(other Spoilers) Spoilers {
	both := Spoilers{Solutions: s.Solutions.stricter(other.Solutions), Slots: map[string]Rule{}}
	both.FreeIssues = FewerIssues(s.FreeIssues, other.FreeIssues)
	for _, slots := range []map[string]Rule{s.Slots, other.Slots} {
		for slot := range slots {
			both.Slots[slot] = s.Of(slot).Stricter(other.Of(slot))
		}
	}
	return both
}

// FewerIssues returns the lower of two numbers of free issues, where nil is all of them.
func FewerIssues(a, b *int) *int {
	if a == nil || (b != nil && *b < *a) {
		return b
	}
	return a
}

// WithPastSlots returns the plan's rules, with the earlier rule of each slot that has left the plan.
func (p Plan) WithPastSlots(earlier Spoilers) Spoilers {
	all := Spoilers{Solutions: p.Spoilers.Solutions, Slots: map[string]Rule{}, FreeIssues: p.Spoilers.FreeIssues}
	for slot, rule := range earlier.Slots {
		if !p.HasSlot(slot) {
			all.Slots[slot] = rule
		}
	}
	maps.Copy(all.Slots, p.Spoilers.Slots)
	return all
}

func (s Spoilers) check() error {
	faults := []error{s.Of("").Check()}
	for _, rule := range s.Slots {
		faults = append(faults, rule.Check())
	}
	return errors.Join(faults...)
}
