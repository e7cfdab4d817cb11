package logic

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
)

// sketch builds a board from one with every candidate. Its words are "r1c2=34", the
// only candidates of a cell; "r1c2!3", a placed digit; and "row1:34@25", the only
// positions in a row, col or box of some digits.
func sketch(shape puzzles.Shape, words string) *board {
	b := newBoard(puzzles.NewGrid(shape))
	setOf := func(digits string) (s set) {
		for _, digit := range digits {
			s |= only(int(digit - '0'))
		}
		return s
	}
	for word := range strings.FieldsSeq(words) {
		if digits, positions, found := strings.Cut(word[5:], "@"); found {
			houses := map[string][]house{"row": b.rows, "col": b.columns, "box": b.blocks}[word[:3]]
			for position, cell := range houses[word[3]-'1'].cells {
				if !setOf(positions).has(position + 1) {
					b.marks[cell] &^= setOf(digits)
				}
			}
			continue
		}
		cell := int(word[1]-'1')*b.size + int(word[3]-'1')
		if word[4] == '!' {
			b.place(Candidate{cell, int(word[5] - '0')})
		} else {
			b.marks[cell] = setOf(word[5:])
		}
	}
	return b
}

func TestTechniques(t *testing.T) {
	const none = ""
	for _, c := range []struct {
		technique     puzzles.Technique
		shape         puzzles.Shape
		sketch, first string
	}{
		{
			puzzles.LastFreeCell, 6, "r1c1!1 r1c2!2 r1c3!3 r2c1!4 r2c3!6",
			"Last free cell: r2c2 is the only empty cell in box 1, so it is 5.",
		},
		{puzzles.LastFreeCell, 6, "r1c1!1 r1c2!2 r1c3!3 r2c1!4 r2c6!6", none},
		{
			puzzles.NakedSingle, 6, "r1c2!1 r1c5!2 r2c3!3 r4c1!4 r6c1!5",
			"Naked single: r1c1 is 6, as every other digit is in its row, column or box.",
		},
		{
			puzzles.NakedSingle, 9, "r5c5=7",
			"Naked single: After the earlier eliminations, 7 is the only candidate left in r5c5.",
		},
		{puzzles.NakedSingle, 9, "r5c5=78", none},
		{
			puzzles.HiddenSingle, 9, "r2c4!1 r3c7!1 r4c2!1 r7c3!1",
			"Hidden single: r1c1 is the only place for 1 in box 1.",
		},
		{
			puzzles.HiddenSingle, 9, "col4:8@6",
			"Hidden single: After the earlier eliminations, r6c4 is the only place for 8 in column 4.",
		},
		{puzzles.HiddenSingle, 9, "r2c4!1 r3c7!1 r4c2!1", none},

		{
			puzzles.Pointing, 6, "box1:4@13",
			"Pointing: In box 1, the digit 4 can go only in r1c1 and r1c3, which also lie in row 1. So r1c4, " +
				"r1c5 and r1c6 cannot be 4.",
		},
		{
			puzzles.Pointing, 9, "box5:2@258 col5:2@14569",
			"Pointing: In box 5, the digit 2 can go only in r4c5, r5c5 and r6c5, which also lie in column 5. " +
				"So r1c5 and r9c5 cannot be 2.",
		},
		{puzzles.Pointing, 9, "box1:4@15", none},
		{puzzles.Pointing, 9, "box1:4@12 row1:4@12", none},
		{
			puzzles.Claiming, 6, "col1:3@34",
			"Claiming: In column 1, the digit 3 can go only in r3c1 and r4c1, which also lie in box 3. So " +
				"r3c2, r3c3, r4c2 and r4c3 cannot be 3.",
		},
		{puzzles.Claiming, 6, "col1:3@23", none},

		{
			puzzles.NakedPair, 6, "r1c1=12 r1c6=12 r1c2=34 r1c3=345 r1c4=156",
			"Naked pair: In row 1, r1c1 and r1c6 can hold only 1 and 2 between them. So r1c4 cannot be 1. " +
				"Also, r1c5 cannot be 1 or 2.",
		},
		{puzzles.NakedPair, 9, "r1c1=12 r2c6=12", none},
		{puzzles.NakedPair, 9, "r1c1=12 r1c6=123", none},
		{
			puzzles.NakedTriple, 6, "r1c1=12 r3c1=23 r5c1=13",
			"Naked triple: In column 1, r1c1, r3c1 and r5c1 can hold only 1, 2 and 3 between them. So r2c1, " +
				"r4c1 and r6c1 cannot be 1, 2 or 3.",
		},
		{puzzles.NakedTriple, 6, "r1c1=12 r3c1=23 r5c1=14", none},
		{
			puzzles.HiddenPair, 6, "row2:56@14",
			"Hidden pair: In row 2, the digits 5 and 6 can go only in r2c1 and r2c4. So r2c1 and r2c4 cannot " +
				"be 1, 2, 3 or 4.",
		},
		{puzzles.HiddenPair, 9, "row2:5@14 row2:6@15", none},
		{puzzles.HiddenPair, 9, "row2:56@14 r2c1=56 r2c4=56", none},
		{
			puzzles.HiddenTriple, 6, "box2:1@15 box2:2@56 box2:3@16",
			"Hidden triple: In box 2, the digits 1, 2 and 3 can go only in r1c4, r2c5 and r2c6. So r1c4, r2c5" +
				" and r2c6 cannot be 4, 5 or 6.",
		},
		{puzzles.HiddenTriple, 9, "box2:1@15 box2:2@56 box2:3@17", none},

		{
			puzzles.XWing, 6, "row1:5@14 row3:5@14 row2:5@2356 row4:5@2356 row6:5@2356",
			"X-Wing: In row 1 and row 3, the digit 5 can go only in column 1 and column 4. So r5c1 and r5c4 " +
				"cannot be 5.",
		},
		{
			puzzles.XWing, 6, "col1:5@14 col4:5@14 row1:5@124 row4:5@146",
			"X-Wing: In column 1 and column 4, the digit 5 can go only in row 1 and row 4. So r1c2 and r4c6 " +
				"cannot be 5.",
		},
		{puzzles.XWing, 9, "row1:5@14 row5:5@15", none},
		{
			puzzles.Swordfish, 9, "row1:7@14 row4:7@47 row7:7@17 col1:7@127 col4:7@145 col7:7@478",
			"Swordfish: In row 1, row 4 and row 7, the digit 7 can go only in column 1, column 4 and column " +
				"7. So r2c1, r5c4 and r8c7 cannot be 7.",
		},
		{puzzles.Swordfish, 9, "row1:7@14 row4:7@47 row7:7@18", none},

		{
			puzzles.XYWing, 9, "r1c1=12 r1c5=13 r5c1=23",
			"XY-Wing: r1c1 is 1 or 2. If it is 1, r1c5 is 3; if it is 2, r5c1 is 3. So r5c5 cannot be 3.",
		},
		{puzzles.XYWing, 9, "r1c1=12 r1c5=13 r5c1=24", none},
		{puzzles.XYWing, 9, "r1c1=12 r1c5=13 r5c2=23", none},
		{puzzles.XYWing, 9, "r1c1=12 r1c5=12 r5c1=12", none},
		{
			puzzles.XYZWing, 9, "r1c1=123 r1c5=13 r2c2=23",
			"XYZ-Wing: r1c1 is 1, 2 or 3. If it is 1, r1c5 is 3; if it is 2, r2c2 is 3. One of the three " +
				"cells is always 3. So r1c2 and r1c3 cannot be 3.",
		},
		{puzzles.XYZWing, 9, "r1c1=123 r1c5=13 r5c1=23", none},

		{
			puzzles.Trial, 9, "r1c1=14 r1c5=12 r5c5=23 r5c1=13 r9c1=15",
			"Trial: Suppose r1c1 is 1. That forces, in turn, 2 in r1c5, 3 in r5c1. Then no digit fits r5c5. " +
				"So r1c1 cannot be 1.",
		},
		{puzzles.Trial, 9, "box2:1@12", "Trial: Suppose r1c1 is 1. Then 1 has no place in box 2. So r1c1 cannot be 1."},
		{puzzles.Trial, 9, "r1c1=14 r1c5=12", none},

		{
			puzzles.WWing, 9, "r1c1=12 r5c5=12 row9:1@15",
			"W-Wing: r1c1 and r5c5 can each hold only 1 or 2. In row 9, the digit 1 is in r9c1 or r9c5, which" +
				" see one of them each. They cannot both be 1, so one of them is 2. So r1c5 and r5c1 cannot be 2.",
		},
		{puzzles.WWing, 9, "r1c1=12 r5c5=12 row9:1@16", none},
		{
			puzzles.Skyscraper, 9, "row1:5@14 row5:5@15",
			"Skyscraper: In row 1, the digit 5 is in r1c4 or r1c1; in row 5, it is in r5c1 or r5c5. As r1c1 " +
				"sees r5c1, at least one of r1c4 and r5c5 is 5. So r2c5, r3c5, r4c4 and r6c4 cannot be 5.",
		},
		{puzzles.Skyscraper, 9, "row1:5@14 row5:5@25", none},
		{
			puzzles.TwoStringKite, 9, "row1:5@27 col1:5@27",
			"Two-string kite: In row 1, the digit 5 is in r1c7 or r1c2; in column 1, it is in r2c1 or r7c1. " +
				"As r1c2 sees r2c1, at least one of r1c7 and r7c1 is 5. So r7c7 cannot be 5.",
		},
		{puzzles.TwoStringKite, 9, "row1:5@27 col1:5@47", none},
		{
			puzzles.EmptyRectangle, 9, "box1:5@12347 col5:5@15",
			"Empty rectangle: In box 1, the digit 5 can go only on row 1 or column 1. In column 5 it is in " +
				"r5c5, or else in r1c5, which puts the 5 of box 1 on column 1. So r5c1 cannot be 5.",
		},
		{puzzles.EmptyRectangle, 9, "box1:5@12357 col5:5@15", none},
		{
			puzzles.FinnedXWing, 9, "row1:5@14 row5:5@145",
			"Finned X-Wing: In row 1 and row 5, the digit 5 can go only in column 1 and column 4, or else in " +
				"r5c5. Either it is in a fin, or it is used up in those crossing lines. So r4c4 and r6c4 cannot " +
				"be 5.",
		},
		{puzzles.FinnedXWing, 9, "row1:5@14 row5:5@147", none},
		{
			puzzles.XChain, 9, "row1:5@27 col1:5@27",
			"X-Chain: If r1c7 is not 5, then r1c2 is 5, r2c1 is not 5, r7c1 is 5. Hence r1c7 is 5, or r7c1 is" +
				" 5. So r7c7 cannot be 5.",
		},
		{
			puzzles.XYChain, 9, "r1c1=12 r1c5=13 r5c1=23",
			"XY-Chain: If r1c5 is not 3, then r1c5 is 1, r1c1 is not 1, r1c1 is 2, r5c1 is not 2, r5c1 is 3. " +
				"Hence r1c5 is 3, or r5c1 is 3. So r5c5 cannot be 3.",
		},
		{puzzles.XYChain, 9, "r1c1=12 r1c5=13 r5c1=24", none},
		{puzzles.AIC, 9, "row1:1@15 col5:2@15 r5c2=23", none},
		{
			puzzles.AIC, 9, "row1:1@15 col5:2@15 r5c1=12",
			"Alternating chain: If r1c1 is not 1, then r1c5 is 1, r1c5 is not 2, r5c5 is 2, r5c1 is not 2, " +
				"r5c1 is 1. Hence r1c1 is 1, or r5c1 is 1. So r2c1, r3c1, r4c1, r6c1, r7c1, r8c1 and r9c1 cannot " +
				"be 1.",
		},
		{
			puzzles.ALSXZ, 9, "r1c1=12 r1c5=13 r5c1=23",
			"Almost locked sets: One set is r1c1 and r1c5, in row 1; another is r5c1, in row 5. Each has one " +
				"more candidate than cells. Only one set can hold 2. The other holds all its remaining " +
				"candidates, including 3. So r5c5 cannot be 3.",
		},
		{
			puzzles.ForcingChain, 9, "r1c1=14 r1c5=12 r5c5=23 r5c1=13",
			"Forcing chain: Suppose r1c1 is 1. That forces, in turn, 2 in r1c5, 3 in r5c1. Then no digit fits" +
				" r5c5. So r1c1 cannot be 1.",
		},
		{puzzles.ForcingChain, 9, "r1c1=14 r1c5=12", none},
	} {
		first := none
		if s := sketch(c.shape, c.sketch).next(lookUp(nil, c.technique)); s != nil {
			first = s.Text()
		}
		assert.Equal(t, c.first, first, "%s on %s", c.technique, c.sketch)
	}
}
