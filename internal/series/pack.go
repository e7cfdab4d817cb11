package series

import (
	"cmp"
	"fmt"
	"time"
)

// MaxSectionCount is the most puzzles that a section may ask for.
const MaxSectionCount = 100_000

// Pack is puzzles with no date, as the publisher configures them.
type Pack struct {
	Name string
	// Title is for readers. The default is made from the name.
	Title    string
	Sections []Section
}

// Heading returns the title, or its default.
func (p Pack) Heading() string { return cmp.Or(p.Title, LabelFor(p.Name)) }

// Section is a slot with a count. The slot's weekdays and minutes are not used.
type Section struct {
	Slot
	Count int
	// MinMinutes and MaxMinutes, if set, are the publisher's own band.
	MinMinutes, MaxMinutes float64
}

// Forms returns the section's slot with each of the patterns and required techniques that it takes in turn.
// The plan gives the ladder and the candidates where the section names none.
func (s Section) Forms(plan Plan) ([]DaySlot, error) {
	if s.Count < 0 || s.Count > MaxSectionCount {
		return nil, fmt.Errorf("count is %d: want 0 to %d", s.Count, MaxSectionCount)
	}
	return s.everyTurn(time.Sunday, plan)
}

// CheckPackName refuses a name that is unsafe in an id, a URL or a file name.
func CheckPackName(name string) error {
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%.40q cannot name a pack: want up to 40 of a-z, 0-9, - and _; its title may be any text",
			name)
	}
	return nil
}
