package release_test

import "github.com/gridpress/gridpress/puzzles"

var _ func(cells string) puzzles.Grid = puzzles.ParseGrid
