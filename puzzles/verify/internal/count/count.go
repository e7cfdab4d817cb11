// Package count is the independent solution counter. It shares no code with the
// generator or the grader, not even parsing or geometry, so that a fault of
// theirs cannot hide in it. It stays plain Go.
package count

import (
	"context"
	"errors"
	"fmt"
)

// ErrLimit means that a count was given up.
var ErrLimit = errors.New("the count reached its limit of work, so the number of solutions is unknown: " +
	"add a given or a rule, and try again")

// Result is the number of solutions, up to two, and those solutions.
type Result struct {
	Count     int
	Solutions [2]string
}

func (r *Result) add(solution []byte) {
	r.Solutions[r.Count] = string(solution)
	r.Count++
}

func (r *Result) enough() bool { return r.Count == len(r.Solutions) }

// UpToTwo counts the solutions of 81, 36 or 16 cells, given row by row with '.' or
// '0' for an empty one, under rules in JSON or, if those are empty, the standard
// ones. It stops at the second. Clashing givens have none. If the context
// ends first, its error is returned.
func UpToTwo(ctx context.Context, text, rules string) (Result, error) {
	size := 4
	switch len(text) {
	case 81:
		size = 9
	case 36:
		size = 6
	case 16:
	default:
		return Result{}, fmt.Errorf("%d cells, want 81, 36 or 16", len(text))
	}
	highest := '0' + byte(size)
	var digits [81]byte
	for cell := range len(text) {
		digit := text[cell] - '0'
		if text[cell] == '.' {
			digit = 0
		}
		if digit > highest-'0' {
			return Result{}, fmt.Errorf("cell %d is %q, want a dot or a digit up to %c", cell+1, text[cell], highest)
		}
		digits[cell] = digit
	}
	if rules == "" && size == 9 {
		return countNine(ctx, digits)
	}
	if rules == "" && size == 6 {
		return countSix(digits), nil
	}
	n, err := readRules(size, rules)
	if err != nil {
		return Result{}, err
	}
	return n.count(ctx, digits, workLimit)
}
