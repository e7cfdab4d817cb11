package format

import (
	"encoding/json"
	"regexp"
	"strings"
)

var (
	objectStart = regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:`)
	keyStart    = regexp.MustCompile(`^\s*"[^"]*"\s*:`)
	// rulesKey is a key under which gridpress reads rules, in JSON or in a sheet's cell that holds some.
	rulesKey = regexp.MustCompile(`"(rules|cages|zones|regions|diagonals|windows|thermos|arrows|killercage|` +
		`thermometer|arrow|extraregion|diagonal[-+])"+\s*:\s*("*[{[]|true|"+\d)`)
)

// readEmbedded reads a JSON object that begins a line of text, as under a heading or after
// a standard puzzle's line, and reports whether there is one. It takes lines from more.
func (t *textReader) readEmbedded(line string, more func() (string, bool)) bool {
	lines, firstLine, afterBrace := []string{line}, t.line, t.afterBrace
	t.afterBrace = strings.TrimSpace(line) == "{"
	switch {
	case !strings.Contains(line, `"`):
		return false
	case afterBrace && keyStart.MatchString(line):
		lines, firstLine = []string{"{", line}, firstLine-1
	case !objectStart.MatchString(line):
		return false
	}
	depth, size := openBraces(strings.Join(lines, "")), 0
	for depth > 0 && size < maxPuzzleJSON {
		next, ok := more()
		if !ok {
			break
		}
		lines = append(lines, next)
		depth += openBraces(next)
		size += len(next) + 1
	}
	text := strings.Trim(strings.Join(lines, "\n"), " \t,")
	switch {
	case json.Valid([]byte(text)):
		t.readObject(document(text, firstLine))
	case !t.refuseLooseJSON(text): // it may be a program's text
		for i, line := range lines {
			t.line = firstLine + i
			t.readLine(line)
		}
	}
	return true
}

func openBraces(text string) int { return strings.Count(text, "{") - strings.Count(text, "}") }

// readObject reads the puzzles of an object among text. One that has none may hold the rules of a grid beside it.
func (t *textReader) readObject(m member) {
	var found suspects
	if !m.holdsPuzzle() {
		found.inspect(m)
	}
	if len(found) == 0 {
		m.search(t.startDocument(Entry{}), t.out)
		return
	}
	t.endRows()
	t.addRuleData(found[0].what)
}

// refuseLooseJSON reports a text that has rules in JSON, rather than let its cells be read without them.
func (t *textReader) refuseLooseJSON(text string) bool {
	if !strings.Contains(text, `"`) || !rulesKey.MatchString(text) {
		return false
	}
	t.endRows()
	t.refuse(t.line, "a variant's rules, in JSON that is broken or stands beside other text: "+
		"give the JSON whole, on lines of its own")
	return true
}
