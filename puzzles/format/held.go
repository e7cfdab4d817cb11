package format

import (
	"cmp"

	"github.com/gridpress/gridpress/puzzles"
)

// In text, a puzzle's map, cages or solution may stand on the lines below it. So the latest puzzle is held back
// until the next one begins.

// candidate is a puzzle, or the fault of one, with what has been found beside it so far.
type candidate struct {
	Entry
	err      error
	suspects suspects

	lastLine int  // 0 if there is no puzzle
	inList   bool // it directly follows another puzzle
	hasMap   bool
	credit   link // stands above it, and is taken for its source unless a list follows
	isSent   bool
}

func (c *candidate) sendTo(out *output) {
	if c.err != nil {
		out.fail(c.err)
	} else {
		out.put(c.Entry, c.suspects)
	}
	c.isSent = true
}

func (c *candidate) isWaiting() bool { return c.lastLine > 0 && !c.isSent }

// preamble is what could be rules of the next puzzle.
type preamble struct {
	// names are from headings. They hold for each puzzle until the next heading.
	names        suspects
	namesAreUsed bool
	underPuzzle  bool // the names directly follow a puzzle

	data    suspects
	labels  []string
	mapLine int
}

// put takes a grid that has been read: the next puzzle, or the map or the solution of an earlier one.
func (t *textReader) put(next candidate) {
	if labels := mapIn(next.Grid); labels != nil {
		t.addMap(labels, next.Line, next.lastLine)
		return
	}
	if labels := mapIn(next.Solution); labels != nil {
		next.Solution = puzzles.Grid{}
		next.addMap(labels, next.Line)
	}
	heading := t.heading
	t.heading = Entry{}
	t.inList = heading.Name == "" && len(t.rows) == 0
	t.inDatedList = t.inList && next.Date != ""
	if t.takeSolution(next) {
		return
	}
	isNew, fault := t.recent.add(next.Entry)
	if !isNew {
		return
	}
	next.err = cmp.Or(next.err, fault)
	next.Author, next.Date = heading.Author, cmp.Or(next.Date, heading.Date)
	t.hold(next)
}

// takeSolution gives a full grid to the held puzzle if it agrees with that, and reports whether it did.
func (t *textReader) takeSolution(next candidate) bool {
	held := &t.held
	if !isFull(next.Grid) || !held.isWaiting() || held.err != nil || held.Solution.Shape() != 0 {
		return false
	}
	isBareVariant := held.Grid.RulesText() != "" && held.Grid.Clues() == 0 && held.Grid.Shape() == next.Grid.Shape()
	if !isBareVariant && !isSolutionOf(held.Grid, next.Grid) {
		return false
	}
	held.Solution, held.err = next.Grid.WithRules(held.Grid.Rules())
	held.lastLine = next.lastLine
	held.suspects.add(next.suspects...)
	t.giveNamesToHeld()
	t.recent.skippedDigits = 0
	return true
}

func (t *textReader) hold(next candidate) {
	t.settleSums(next.lastLine, &next)
	t.settleLink(&next)
	next.inList = t.held.lastLine > 0 && next.Line <= t.held.lastLine+1
	if next.inList && t.held.credit.line > 0 {
		t.out.fail(t.held.credit.unread())
	}
	t.release()
	next.suspects.add(t.above.data...)
	next.suspects.add(t.above.names...)
	if t.above.labels != nil {
		next.addMap(t.above.labels, t.above.mapLine)
	}
	t.above = preamble{names: t.above.names, namesAreUsed: true}
	t.held = next
	t.recent.replaceLast(next.Grid)
}

// refuse reports a line in the place of a puzzle.
func (t *textReader) refuse(line int, format string, args ...any) {
	t.put(candidate{Entry: Entry{Line: line}, lastLine: t.line, err: badPuzzle(line, format, args...)})
}

// release passes on the held puzzle.
func (t *textReader) release() {
	if t.held.isWaiting() {
		t.held.sendTo(t.out)
	}
}

// answerTypedLine releases a puzzle whose line is the last that has come so far.
func (t *textReader) answerTypedLine() {
	if t.held.lastLine == t.line {
		t.release()
	}
}

// addMap gives a map to the puzzle above it or, if that has one, to the next.
func (t *textReader) addMap(labels []string, line, lastLine int) {
	switch {
	case t.held.isWaiting() && !t.held.hasMap:
		t.giveNamesToHeld()
		t.held.addMap(labels, line)
		t.held.lastLine = lastLine
		t.recent.replaceLast(t.held.Grid)
		t.heading = Entry{}
	case t.above.labels != nil, t.held.lastLine > 0 && !t.held.hasMap:
		t.release()
		t.out.fail(orphan(suspect{line: line, what: "a map of regions or cages"}))
	default:
		t.above.labels, t.above.mapLine = labels, line
	}
}

// addRuleData gives a line of sums or cells to the puzzle above it or, if there is none, to the next.
func (t *textReader) addRuleData(what string) {
	found := suspect{line: t.line, what: what}
	if !t.held.isWaiting() {
		t.above.data.add(found)
		return
	}
	t.giveNamesToHeld()
	t.held.suspects.add(found)
	t.held.lastLine = t.line
}

// inspectHeading notes the variants that a heading or a comment names.
func (t *textReader) inspectHeading(text string) {
	if t.above.namesAreUsed {
		t.above.names, t.above.namesAreUsed = nil, false
	}
	if len(t.above.names) == 0 {
		t.above.underPuzzle = t.held.lastLine > t.lastBlank
	}
	t.above.names.inspectHeading(text, t.line)
}

// giveNamesToHeld takes the names since the held puzzle as said of that, and not of the next.
func (t *textReader) giveNamesToHeld() {
	if t.held.isWaiting() && !t.above.namesAreUsed {
		t.held.suspects.add(t.above.names...)
		t.above.names = nil
	}
}

// endParagraph notes a blank line. Names between a puzzle and a blank line are said of that puzzle.
func (t *textReader) endParagraph() {
	if t.above.underPuzzle && len(t.rows) == 0 {
		t.giveNamesToHeld()
	}
	t.lastBlank = t.line
	t.markBreak()
}

// markBreak notes a line that sets a link apart from the puzzles beyond it.
func (t *textReader) markBreak() {
	t.lastBreak = t.line
	if len(t.rows) == 0 {
		t.link.isApart = true
	}
}

// startDocument ends the text before a link or an object that has puzzles in it, and returns what was said of them.
func (t *textReader) startDocument(about Entry) scope {
	t.endRows()
	t.settleSums(t.line, nil)
	t.link.isApart = true
	t.settleLink(nil)
	t.release()
	outer := scope{suspects: t.above.data, about: Entry{
		Name: cmp.Or(about.Name, t.heading.Name), Author: t.heading.Author, Date: cmp.Or(about.Date, t.heading.Date),
	}}
	if t.above.labels != nil {
		outer.suspects.add(suspect{line: t.above.mapLine, what: "a map of regions or cages"})
	}
	t.heading, t.above = Entry{}, preamble{}
	t.held = candidate{lastLine: t.line, inList: true, isSent: true}
	return outer
}

// finish passes on all that is waiting at the end of the text.
func (t *textReader) finish() {
	t.endRows()
	t.giveNamesToHeld()
	t.settleSums(t.line, nil)
	t.settleLink(nil)
	t.release()
	if t.above.labels != nil {
		t.out.fail(orphan(suspect{line: t.above.mapLine, what: "a map of regions or cages"}))
	} else if len(t.above.data) > 0 {
		t.out.fail(orphan(t.above.data[0]))
	}
}

func orphan(found suspect) error {
	return badPuzzle(found.line, "%s, with no puzzle to go with it: give both together, in a file", found.what)
}
