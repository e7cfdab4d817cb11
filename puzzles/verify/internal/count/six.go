package count

import "math/bits"

// six is a 6×6 under plain backtracking. Boxes are 2 rows tall and 3 columns wide.
// The general counter, network, takes four times as long, which would slow the making of minis by a sixth.
type six struct {
	text              [36]byte  // 0 for an empty cell
	rows, cols, boxes [6]uint16 // bit d is set where the digit d is used
	result            Result
}

func countSix(digits [81]byte) Result {
	var s six
	for cell, digit := range digits[:36] {
		if digit == 0 {
			continue
		}
		if s.free(cell)>>digit&1 == 0 {
			return Result{}
		}
		s.toggle(cell, digit)
	}
	s.search()
	return s.result
}

func (s *six) free(cell int) uint16 {
	return 0b1111110 &^ (s.rows[cell/6] | s.cols[cell%6] | s.boxes[cell/12*2+cell%6/3])
}

// toggle writes a digit into an empty cell, or takes it out again.
func (s *six) toggle(cell int, digit byte) {
	s.text[cell] ^= '0' + digit
	s.rows[cell/6] ^= 1 << digit
	s.cols[cell%6] ^= 1 << digit
	s.boxes[cell/12*2+cell%6/3] ^= 1 << digit
}

// search tries each digit of the empty cell that has the fewest.
func (s *six) search() {
	best, fewest := -1, 7
	for cell := 0; cell < 36 && fewest > 1; cell++ {
		if s.text[cell] != 0 {
			continue
		}
		if n := bits.OnesCount16(s.free(cell)); n < fewest {
			best, fewest = cell, n
		}
	}
	if best < 0 {
		s.result.add(s.text[:])
		return
	}
	for free := s.free(best); free != 0 && !s.result.enough(); free &= free - 1 {
		digit := byte(bits.TrailingZeros16(free))
		s.toggle(best, digit)
		s.search()
		s.toggle(best, digit)
	}
}
