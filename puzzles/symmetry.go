package puzzles

// Symmetry is a rule for where the clues stand. It says nothing of their digits.
type Symmetry string

// The symmetries. Rotate180 is the default.
const (
	Rotate180  Symmetry = "rotate180"
	Rotate90   Symmetry = "rotate90"
	Mirror     Symmetry = "mirror"   // left to right
	Diagonal   Symmetry = "diagonal" // across the diagonal from the top left corner
	NoSymmetry Symmetry = "none"
	// BothMirrors is left to right and top to bottom, and so a half turn too.
	BothMirrors Symmetry = "both-mirrors"
)

// ParseSymmetry returns the symmetry of that name.
func ParseSymmetry(name string) (Symmetry, error) {
	return parseName("symmetry", name, []Symmetry{Rotate180, Rotate90, Mirror, BothMirrors, Diagonal, NoSymmetry})
}

// Image returns the cell onto which one turn or flip carries a cell. Taken again and again, it visits
// all the cells that must come and go together, so the two mirrors take turns.
func (s Symmetry) Image(shape Shape, cell int) int {
	size := shape.Size()
	row, col, last := cell/size, cell%size, size-1
	switch s {
	case Rotate180:
		return shape.Cells() - 1 - cell
	case Rotate90:
		return col*size + (last - row)
	case Mirror:
		return row*size + (last - col)
	case BothMirrors:
		// Top left and bottom right cells, and those of the middle row, flip sideways. The others flip up or down.
		down, right := 2*row-last, 2*col-last // from the centre
		if down*right > 0 || down == 0 {
			return Mirror.Image(shape, cell)
		}
		return Mirror.Image(shape, Rotate180.Image(shape, cell))
	case Diagonal:
		return col*size + row
	default:
		return cell
	}
}

// Holds reports whether the grid's clues have the symmetry.
func (s Symmetry) Holds(g Grid) bool {
	for cell := range g.Shape().Cells() {
		if g.cells[cell] != 0 && g.cells[s.Image(g.Shape(), cell)] == 0 {
			return false
		}
	}
	return true
}

// allows reports whether so many clues can have the symmetry: whole groups, and cells that stay in place.
func (s Symmetry) allows(shape Shape, clues int) bool {
	if s == BothMirrors && shape == Shape9 { // the middle row and column have pairs, and the centre stands alone
		return true
	}
	odd := clues % s.largestGroup()
	for cell := 0; odd > 0 && cell < shape.Cells(); cell++ {
		if s.Image(shape, cell) == cell {
			odd--
		}
	}
	return odd == 0
}

// largestGroup is the most cells that must come and go together.
func (s Symmetry) largestGroup() int {
	switch s {
	case Rotate90, BothMirrors:
		return 4
	case NoSymmetry:
		return 1
	default:
		return 2
	}
}
