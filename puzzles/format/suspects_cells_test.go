package format_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFlatListOfCellsCouldBeARule(t *testing.T) {
	assertRefused(t, beside(`"gerade": [3, 14, 15, 62]`), `"gerade"`)
	assertRefused(t, beside(`"snake": [40, 31, 22, 23]`), `"snake"`)
	assertRefused(t, "puzzle,marks\n"+nine+`,"[3, 14, 15, 62]"`+"\n", `"marks"`)
	assertRefused(t, beside(`"gerade": "3 14 15 62"`), `"gerade"`)
	assertRefused(t, beside(`"top": "12 5 20 0 35 12 7 9 3"`), `"top"`)
	assertRefused(t, "puzzle;marks\n"+nine+";3, 14, 15, 62\n", `"marks"`)
	assertStandard(t, beside(`"best": "12 45", "laps": "120 95 101", "date": "14 01 27"`), nine)

	var givens, blanks []int
	for i, cell := range nine {
		if cell == '.' {
			blanks = append(blanks, i)
		} else {
			givens = append(givens, i+1)
		}
	}
	field := func(key string, cells []int) string {
		list, err := json.Marshal(cells)
		require.NoError(t, err)
		return `"` + key + `": ` + string(list)
	}
	assertStandard(t, beside(field("open", blanks)+", "+field("starters", givens)), nine)
	assertRefused(t, beside(field("open", blanks)+", "+field("gerade", blanks[:20])), `"gerade"`)
	slices.Reverse(blanks)
	assertStandard(t, beside(field("reveal", blanks[:30])), nine)
	assertStandard(t, beside(`"box": [3, 3], "laps": [120, 95], "ratio": [0.5, 12.5]`), nine)
}

func TestATitleIsNoSwitchAndNoListOfCells(t *testing.T) {
	assertStandard(t, beside(`"title": "Yes", "name": "25 12 26"`), nine)
	assertStandard(t, "puzzle,title\n"+nine+",25 12 26\n", nine)
	assertRefused(t, beside(`"title": "Anti-knight Sudoku"`), `"title"`)
}

func TestOurOwnPrizeIsNoRule(t *testing.T) {
	const prize = `"entry_cells": ["r1c7", "r8c6", "r9c2"], "instructions": "Send in the sum of r1c7, r8c6 and r9c2."`
	assertStandard(t, `{"givens": "`+nine+`", "size": 9, "variant": "standard", "rules": {}, `+prize+"}", nine)
	assertRefused(t, beside(prize), `"entry_cells"`)
}

func TestRulesInUnknownWords(t *testing.T) {
	for text, name := range map[string]string{
		beside(`"ruleSet": "quux"`):                            `"quux"`,
		beside(`"notes": "X-Sudoku"`):                          "diagonal",
		beside(`"typ": "Kurven"`):                              `"Kurven"`,
		beside(`"game": "Tridoku"`):                            `"tridoku"`,
		beside(`"noTouch": "true"`):                            `"noTouch"`,
		beside(`"noTouch": "TRUE"`):                            `"noTouch"`,
		beside(`"noTouch": "Yes"`):                             `"noTouch"`,
		beside(`"k": "12:0,1,2;7:3,4"`):                        "sums",
		beside(`"rules": "Digits along the line alternate"`):   "Digits along",
		"Rules: digits on the grey line add up to 10\n" + nine: "Rules: digits",
		"대각선 스도쿠\n" + nine:                                     "diagonal",
	} {
		assertRefused(t, text, name)
	}
	assertStandard(t, beside(`"typ": "klassisch", "rules": "Put 1 to 9 once in each row, column and box"`), nine)
}

func TestBoxesOfAnotherShapeAreRefused(t *testing.T) {
	const mini = "...1....462..3..6..6..5..462....3..."
	withBoxes := func(fields string) string { return `{"puzzle": "` + mini + `", ` + fields + "}" }
	assertRefused(t, withBoxes(`"boxWidth": 2, "boxHeight": 3`), `"boxWidth"`)
	assertRefused(t, withBoxes(`"box_rows": 3, "box_cols": 2`), `"box_rows"`)
	assertStandard(t, withBoxes(`"boxWidth": 3, "boxHeight": 2`), mini)
}
