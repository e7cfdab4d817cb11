// Package count is the independent solution counter. It shares no code with the
// generator or the grader, not even parsing or geometry, so that a fault of
// theirs cannot hide in it. It stays plain Go.
package count

import "fmt"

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

// UpToTwo counts the solutions of 81 or 36 cells, given row by row with '.' or
// '0' for an empty one. It stops at the second. Clashing givens have none.
func UpToTwo(text string) (Result, error) {
	search, highest := countNine, byte('9')
	switch len(text) {
	case 81:
	case 36:
		search, highest = countSix, '6'
	default:
		return Result{}, fmt.Errorf("%d cells, want 81 or 36", len(text))
	}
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
	return search(digits), nil
}
