package puzzles

// RuleError is one of the usual faults in a variant's rules, with the values that word it in any language.
type RuleError struct {
	// Cause is the key of its message in the catalogues, after "misread.".
	Cause string
	// Cell is where to look, if anywhere.
	Cell   Cell
	Values map[string]any
	// Err says it in English.
	Err error
}

func (e *RuleError) Error() string { return e.Err.Error() }

func ruleError(cause string, cell Cell, values map[string]any, english error) error {
	return &RuleError{Cause: cause, Cell: cell, Values: values, Err: english}
}
