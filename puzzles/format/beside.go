package format

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Field is a value that stands beside a puzzle: a table's cell under its header, or JSON under its key.
type Field struct{ Name, Value string }

// CheckBeside refuses a puzzle if one of the fields could be a rule that it lacks, as Read would. It is for a caller
// that has taken a table or a document apart itself. Its error is a *PuzzleError.
func (e Entry) CheckBeside(fields ...Field) error {
	var found suspects
	for _, field := range fields {
		beside := newMember(field.Name, field.Value, e.Line)
		switch {
		case solutionKey.MatchString(beside.key):
		case roundedNumber.MatchString(field.Value) && strings.ContainsAny(field.Value, ".,+"):
			if !isRoundedSolution(field.Value, e.Grid) {
				return badPuzzle(e.Line, "under %s, "+roundedPuzzle, quote(field.Name), quote(field.Value))
			}
		default:
			found.inspect(beside)
		}
	}
	return found.check(e)
}

// HoldsPuzzle reports whether a field is JSON with a puzzle in it, whole or damaged, at any depth.
func (f Field) HoldsPuzzle() bool {
	if !gjson.Valid(f.Value) {
		return false
	}
	field := document(f.Value, 1)
	field.name, field.key = f.Name, strings.ToLower(f.Name)
	return field.mayHoldPuzzle() && field.holdsPuzzle()
}
