package count

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// rules is the text of a variant's rules, as this package reads it for itself.
type rules struct {
	Diagonals, Windows bool
	Regions            string
	Cages              []struct {
		Sum   int
		Cells []string
	}
	Thermos [][]string
	Arrows  []struct {
		Circle string
		Cells  []string
	}
}

// readRules turns rules in JSON, or none, into the constraints of a grid of some size.
func readRules(size int, text string) (*network, error) {
	var r rules
	if text != "" {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&r); err != nil {
			return nil, fmt.Errorf("the rules: %w", err)
		}
		if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
			return nil, errors.New("the rules: more text follows them")
		}
	}
	n := &network{size: size, constraints: make([]constraint, 0, 40)}
	if err := n.addHouses(&r); err != nil {
		return nil, err
	}
	if len(n.constraints)+len(r.Cages)+len(r.Thermos)+len(r.Arrows) > maxConstraints {
		return nil, errors.New("the rules: too many cages and lines")
	}
	var errs []error
	add := func(kind kind, sum int, names ...string) {
		cells, err := readCells(size, names)
		errs = append(errs, err)
		if err == nil {
			n.add(kind, sum, cells)
		}
	}
	for _, c := range r.Cages {
		add(cage, c.Sum, c.Cells...)
	}
	for _, cells := range r.Thermos {
		add(thermo, 0, cells...)
	}
	for _, a := range r.Arrows {
		add(arrow, 0, append([]string{a.Circle}, a.Cells...)...)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(r.Cages) > 0 {
		n.addRemainders()
	}
	return n, nil
}

// addHouses adds the rows, the columns, the boxes or regions, then any diagonals and windows.
func (n *network) addHouses(r *rules) error {
	size := n.size
	if r.Regions != "" && len(r.Regions) != size*size || r.Windows && size != 9 {
		return fmt.Errorf("the rules: the regions or windows do not fit a grid of %d rows", size)
	}
	boxWidth := min(3, size/2)
	boxHeight := size / boxWidth
	var houses [27 + 2 + 4][]uint8
	memory := make([][9]uint8, len(houses))
	for i := range houses {
		houses[i] = memory[i][:0]
	}
	for cell := range size * size {
		join := func(house int) { houses[house] = append(houses[house], uint8(cell)) }
		y, x := cell/size, cell%size
		box := y/boxHeight*boxHeight + x/boxWidth
		if r.Regions != "" {
			box = int(r.Regions[cell]) - '1'
			if box < 0 || box >= size {
				return fmt.Errorf("the rules: cell %d is in no region", cell+1)
			}
		}
		join(y)
		join(9 + x)
		join(18 + box)
		if r.Diagonals && x == y {
			join(27)
		}
		if r.Diagonals && x == size-1-y {
			join(28)
		}
		if r.Windows && x%4 != 0 && y%4 != 0 { // rows and columns 1, 5 and 9 run between the windows
			join(29 + x/5 + y/5*2)
		}
	}
	for _, cells := range houses {
		if len(cells) == size {
			n.add(house, size*(size+1)/2, cells)
		} else if len(cells) > 0 {
			return fmt.Errorf("the rules: a region has %d cells, want %d", len(cells), size)
		}
	}
	return nil
}

func readCells(size int, names []string) ([]uint8, error) {
	if len(names) == 0 || len(names) > longest {
		return nil, fmt.Errorf("the rules: a cage or line has %d cells", len(names))
	}
	cells, seen := make([]uint8, len(names)), [81]bool{}
	for i, name := range names {
		name = strings.ToLower(name)
		cell, ok := readCell(size, name)
		if !ok {
			return nil, fmt.Errorf("the rules: %.20q is no cell of the grid", name)
		}
		cells[i] = cell
		if seen[cells[i]] {
			return nil, fmt.Errorf("the rules: a cage or line has %s twice", name)
		}
		seen[cells[i]] = true
	}
	return cells, nil
}

// readCell reads a name such as "r3c7".
func readCell(size int, name string) (cell uint8, ok bool) {
	if len(name) != 4 || name[0] != 'r' || name[2] != 'c' {
		return 0, false
	}
	row, col := name[1]-'1', name[3]-'1' // a byte below '1' wraps round, and is out of range too
	return row*uint8(size) + col, int(row) < size && int(col) < size
}
