package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	solutionKey = regexp.MustCompile(`^(solution|solved|answer)`)
	// notPuzzleKey names what may be laid out like a grid and is no puzzle.
	notPuzzleKey = regexp.MustCompile(
		`saved|notes|pencil|candidates|mask|fixed|colou?r|history|hash|zones|cage|^rules$|^(uu|unique|_)?id$|^seed$`)
	// ownLabelKeys hold names that an editor chose, in JSON whose rules are stated in full.
	ownLabelKeys = []string{"title", "label", "slot", "series", "file", "problem"}
	// ownPrizeKeys say which cells readers send in, and how. That is no rule of the puzzle.
	ownPrizeKeys = []string{"entry_cells", "instructions"}
)

// scope is what the objects and the text around a value say of the puzzles in it.
type scope struct {
	about    Entry
	suspects suspects
}

// search passes on the puzzles at or under a value, whatever their keys. If there are none, it reports that.
func (m member) search(outer scope, out *output) {
	if m.IsObject() {
		newObject(m, outer).search(out)
		return
	}
	if found, ok := m.puzzle(""); ok {
		outer.about.Line, outer.about.Grid = m.line, found.grid
		outer.suspects.add(found.suspects...)
		if found.err != nil {
			out.fail(onLine(m.line, found.err))
		} else {
			out.put(outer.about, outer.suspects)
		}
		return
	}
	before := out.count
	isRecord := !m.hasMember(member.IsObject) && m.key != "" // such as [date, cells, rating]
	for item := range m.members() {
		if isRecord && !item.holdsPuzzle() && !item.isLostPuzzle() {
			outer.suspects.inspect(item)
		}
	}
	for item := range m.members() {
		if out.closed {
			return
		}
		if item.depth <= maxDepth && (item.IsObject() || m.key == "" || item.holdsPuzzle() || item.isLostPuzzle()) {
			item.search(outer, out)
		}
	}
	if out.count == before {
		out.fail(m.noPuzzle())
	}
}

// isLostPuzzle reports whether a string in a list of puzzles is a link or a code, which stands for one.
func (m member) isLostPuzzle() bool {
	return m.Type == gjson.String && (findLinks(m.text()) != nil || findCode(m.text()) != "")
}

func (m member) noPuzzle() error {
	if links := findLinks(m.text()); links != nil {
		return link{line: m.line, address: links[0]}.unread()
	}
	if m.field("puzzle").Exists() {
		return badPuzzle(m.line, `the field "puzzle" is not laid out as a list of rows, or a string of cells`)
	}
	return badPuzzle(m.line, "JSON with no puzzle: want a list of rows, or a string of 81, 36 or 16 cells")
}

// holdsPuzzle reports whether there is a puzzle, whole or damaged, at or under a value.
func (m member) holdsPuzzle() bool {
	switch {
	case m.depth > maxDepth+1 || len(m.Raw) < puzzles.Shape4.Cells():
		return false
	case m.IsObject():
		hasPuzzle := func(field member) bool { return field.mayHoldPuzzle() && field.holdsPuzzle() }
		return m.isFPuzzles() || m.hasMember(hasPuzzle)
	}
	if _, ok := m.puzzle(""); ok {
		return true
	}
	return m.hasMember(member.holdsPuzzle)
}

func (m member) mayHoldPuzzle() bool {
	return !solutionKey.MatchString(m.key) && !notPuzzleKey.MatchString(m.key)
}

// role is what a field of an object is to the reader.
type role int

const (
	roleBeside    role = iota // neither a puzzle nor a solution
	roleGrid                  // a puzzle, whole or damaged
	roleContainer             // has puzzles further down
	roleSolution
)

// object is a JSON object that is searched for puzzles. Its fields are walked several times rather than kept,
// as there may be millions.
type object struct {
	member
	head
	scope

	solution          puzzles.Grid
	grids, containers int
	hasDamage         bool
}

func newObject(m member, outer scope) *object {
	o := &object{member: m, head: m.readHead()}
	o.about, o.solution = o.describe(outer.about, m.line), outer.about.Solution
	if !o.isOwn() { // around our own puzzles stand the settings of every slot
		o.suspects = outer.suspects
	}
	return o
}

func (o *object) search(out *output) {
	if o.isFPuzzles() {
		o.readFPuzzles(out)
		return
	}
	if _, err := o.variants(); err != nil {
		out.fail(onLine(o.line, err))
		return
	}
	before := out.count
	o.survey()
	if o.grids > 0 {
		o.putGrids(out)
	}
	if o.containers > 0 {
		o.searchContainers(out)
	}
	switch {
	case out.count > before:
	case len(o.suspects) > 0: // a killer may have no givens
		out.fail(badPuzzle(o.line, "JSON with no puzzle that gridpress can read: it has %s, but no givens; "+
			"give a variant as f-puzzles or gridpress JSON", o.suspects[0].describe(o.line)))
	default:
		out.fail(o.noPuzzle())
	}
}

func (o *object) roleOf(field member) (role, jsonGrid) {
	if solutionKey.MatchString(field.key) {
		return roleSolution, jsonGrid{}
	}
	if only := o.onlyPuzzleKey(); only != "" && field.key != only || !field.mayHoldPuzzle() {
		return roleBeside, jsonGrid{}
	}
	if found, ok := field.puzzle(o.empty); ok {
		return roleGrid, found
	}
	if !field.isScalar() && field.holdsPuzzle() {
		return roleContainer, jsonGrid{}
	}
	return roleBeside, jsonGrid{}
}

// survey counts the fields with puzzles, and inspects all others.
func (o *object) survey() {
	var ruleFields suspects
	for field := range o.members() {
		o.solution = cmp.Or(field.statedSolution(), o.solution)
		switch role, found := o.roleOf(field); {
		case role == roleGrid:
			o.grids++
			o.hasDamage = o.hasDamage || found.err != nil
		case role == roleContainer:
			o.containers++
		case role == roleSolution:
		case o.statesRules(field):
			ruleFields.inspect(field)
		case (o.isOwn() || o.isIPUZ()) && slices.Contains(ownLabelKeys, field.key):
		case o.isOwn() && slices.Contains(ownPrizeKeys, field.key):
		case o.isOwn() && descriptiveWords.hasAll(wordsOf(field.name)): // its steps speak of its rules
		case o.isIPUZ() && slices.Contains(ipuzKeys, field.key):
		default:
			o.suspects.inspect(field)
		}
	}
	if o.containers > 0 || o.grids == 0 { // rules are read only for the object's own grids
		o.suspects.add(ruleFields...)
	}
}

// putGrids passes on the object's own puzzles. Each waits for the next, which may be its solution or a position.
func (o *object) putGrids(out *output) {
	var waiting []Entry
	rules := map[puzzles.Shape]puzzles.Rules{}
	for field := range o.members() {
		role, found := o.roleOf(field)
		switch {
		case out.closed:
			return
		case role != roleGrid:
			continue
		case found.err != nil:
			out.fail(onLine(o.line, found.err))
			continue
		}
		shape := found.grid.Shape()
		if _, known := rules[shape]; !known {
			read, err := o.readRules(shape)
			if err != nil {
				out.fail(onLine(o.line, err))
				return
			}
			rules[shape] = read
		}
		o.suspects.add(found.suspects...)
		o.inspectKeyOfPuzzles(field, &o.suspects)
		if !o.isIPUZ() || isStandard(rules[shape]) { // in a variant, shading only shows the rules
			o.suspects.add(found.shading...)
		}
		entry := o.about
		entry.Grid = found.grid
		waiting = addGrid(waiting, entry)
		if len(waiting) > 1 {
			o.put(waiting[0], rules, out)
			waiting = waiting[1:]
		}
	}
	for _, entry := range waiting {
		o.put(entry, rules, out)
	}
}

func (o *object) put(entry Entry, rules map[puzzles.Shape]puzzles.Rules, out *output) {
	if o.hasDamage && isFull(entry.Grid) { // it is the damaged puzzle's solution
		return
	}
	entry.Solution = cmp.Or(solutionFor(entry.Grid, o.solution), entry.Solution)
	entry, err := entry.withRules(rules[entry.Grid.Shape()])
	if err != nil {
		out.fail(onLine(o.line, err))
		return
	}
	out.put(entry, o.suspects)
}

func (o *object) searchContainers(out *output) {
	for field := range o.members() {
		if role, _ := o.roleOf(field); role != roleContainer || out.closed {
			continue
		}
		inner := o.scope
		if field.IsObject() && o.grids+o.containers == 1 {
			inner.about.Solution = o.solution
		}
		o.inspectKeyOfPuzzles(field, &inner.suspects)
		field.search(inner, out)
	}
}

// inspectKeyOfPuzzles suspects puzzles that are filed under a variant's name, or under their place among others.
func (o *object) inspectKeyOfPuzzles(field member, found *suspects) {
	words := wordsOf(field.name)
	found.addNames(variantsInKey(words), field.line)
	if o.grids+o.containers > 1 && placeWords.hasAny(words) {
		found.add(suspect{line: field.line, what: "the place " + quote(field.name) + ", as among grids that overlap"})
	}
}

// statedSolution returns the solution that a field is or holds, or the zero Grid. One that is hashed is passed over.
func (m member) statedSolution() (solution puzzles.Grid) {
	switch {
	case solutionKey.MatchString(m.key):
		found, _ := m.grid("")
		solution = found.grid
		if m.IsObject() {
			for field := range m.members() {
				found, _ = field.grid("")
				solution = cmp.Or(solution, found.grid)
			}
		}
	case strings.HasPrefix(m.key, "meta") && m.IsObject():
		solution = m.field("solution").statedSolution()
	case strings.Contains(m.key, "cage"):
		for cage := range m.members() {
			if parts := message.FindStringSubmatch(cage.field("value").text()); parts != nil {
				solution = cmp.Or(solution, newMember(parts[1], parts[2], m.line).statedSolution())
			}
		}
	}
	return solution
}
