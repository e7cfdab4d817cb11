package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// wordSet holds words in lower case and in the singular.
type wordSet map[string]bool

func newWordSet(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (s wordSet) has(word string) bool       { return s[word] || s[strings.TrimSuffix(word, "s")] }
func (s wordSet) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }
func (s wordSet) hasAll(words []string) bool { return count(words, s.has) == len(words) }

// Words that make something a suspect, though its shape is harmless.
var (
	// ownVariants are the names that programs have for the variants that gridpress knows.
	ownVariants = map[string]puzzles.Variant{
		"diagonal": puzzles.VariantDiagonal, "diag": puzzles.VariantDiagonal, "x": puzzles.VariantDiagonal,
		"windoku": puzzles.VariantWindoku, "hyper": puzzles.VariantWindoku, "nrc": puzzles.VariantWindoku,
		"jigsaw": puzzles.VariantJigsaw, "irregular": puzzles.VariantJigsaw, "squiggly": puzzles.VariantJigsaw,
		"nonomino": puzzles.VariantJigsaw, "killer": puzzles.VariantKiller, "cage": puzzles.VariantKiller,
		"thermo": puzzles.VariantThermo, "thermometer": puzzles.VariantThermo, "arrow": puzzles.VariantArrow,
		"대각선": puzzles.VariantDiagonal, "킬러": puzzles.VariantKiller, "직소": puzzles.VariantJigsaw,
	}
	variantWords = newWordSet(`diagonal windoku hyper jigsaw irregular squiggly nonomino killer cage thermo thermometer
		arrow antiknight antiking antiqueen antidiagonal nonconsecutive consecutive kropki sandwich whisper renban
		palindrome disjoint samurai gattai overlapping parity oddeven evenodd xv greaterthan lessthan inequality
		inequalities futoshiki kenken calcudoku sumdoku argyle asterisk girandola centerdot toroidal
		littlekiller killercage extraregion sujiken twodoku diag wordoku nabner sukaku entropic battenburg
		lockout rossini sudokurve tredoku hexadoku doppelblock regionsum xsum numberedroom
		wolkenkratzer 대각선 킬러 직소`)
	// ambiguousVariantWords have everyday meanings too, or name a technique.
	ambiguousVariantWords = newWordSet(`x nrc knight king queen odd even twin butterfly flower skyscraper clone fog
		greater miracle chaos frame overlap offset comparison quadruple zipper modular fortress tripod deficit`)
	// rulePartWords name what rules are made of.
	rulePartWords = newWordSet(`region area zone sum window shade shaded shading outside overlay underlay`)
	// drawingWords do so too, unless a descriptive word stands with them, as in "emptyCells".
	drawingWords = newWordSet(`cell line dot circle group pair edge marker path`)
	// placeWords say where a grid lies among others that it overlaps.
	placeWords = newWordSet(`nw ne sw se tl tr bl br northwest northeast southwest southeast north south east west
		topleft topright bottomleft bottomright top bottom upper lower left right center centre middle`)
	// kindWords end a key whose value names the kind of puzzle.
	kindWords = newWordSet(`type subtype gametype puzzletype kind variant variation mode rule ruleset constraint
		genre flavor flavour modifier typ tipo variante spielart`)
	// remarkWords are descriptive, but their text may name a variant.
	remarkWords = newWordSet(`note message msg`)
	// furtherRuleWords have no place in a statement of the standard rules.
	furtherRuleWords = newWordSet(`sum total product difference differ dot circle grey gray shaded coloured colored
		adjacent orthogonally diagonally neighbour neighbor touch alternate increase along outside odd even`)
	// demandWords make a sentence that mentions a variant into the statement of a rule.
	demandWords = newWordSet(`must contain hold sum add rule repeat differ cannot apply increase once`)
)

// Words that clear something, though its shape could be a rule's.
var (
	// standardWords are all that the name of a kind may hold, if the puzzle is to be standard.
	standardWords = newWordSet(`standard classic classical normal regular vanilla basic plain traditional ordinary
		default original none sudoku puzzle grid board game number digit mini kid junior row col column box boxes block
		unique and daily weekly free premium practice play print single solo random custom generated very beginner
		gentle simple easy medium moderate intermediate tricky tough hard difficult advanced expert master extreme evil
		fiendish diabolical klassisch classique clásico clasico classico leicht mittel schwer`)
	// analysisWords are in keys that describe a puzzle even beside a variant's name, as in "diagonalSymmetry".
	analysisWords = newWordSet(`symmetry symmetric symmetrical technique strategy strategies wing`)
	// descriptiveWords are in keys that tell of a puzzle's origin, grade or publication, or of a player's work.
	descriptiveWords = newWordSet(`id uid uuid guid uniqueid hash checksum fingerprint signature token seed slug version
		author setter creator editor publisher copyright license licence credit source generator generated user player
		date time timestamp created updated published released locked approved status success ok error message msg
		msgcorrect msgincorrect content image thumbnail font theme page pagination cached more
		difficulty level grade rating rated score stat statistic count analysis effort ladder recipe review stamp waives
		unique uniqueness valid validated verified minimal solvable solved solution logical guess guessing
		daily featured free premium public active visible archived favorite favourite draft printable
		printed checked proofread used
		hint step move walkthrough history undo redo previous progress saved note pencil pencilmark candidate mistake
		complete completed finished started paused timer given fixed initial prefilled editable readonly mask
		empty blank removed missing hole order symbol charset show highlightconflicts selected classic standard`)
)

var (
	wordPattern = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)
	// acronym finds the border in "XSudoku".
	acronym  = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll})`)
	gridSize = regexp.MustCompile(`(?i)\d+ ?(x|by) ?\d+`)
	// A name may be written as two words, as in "anti-knight", or as one, as in "killersudoku".
	splitName  = regexp.MustCompile(`\b(anti|non|little|greater|less|odd|even|extra) (\w+)`)
	joinedName = strings.NewReplacer("sudoku", " sudoku ", "rule set", "ruleset")
)

// wordsOf splits a key or a phrase into words in lower case, and drops its numbers.
func wordsOf(text string) []string {
	if all(text, func(r rune) bool { return 'a' <= r && r <= 'z' }) && !strings.Contains(text, "sudoku") {
		return strings.Fields(text)
	}
	text = acronym.ReplaceAllString(gridSize.ReplaceAllString(text, " "), "$1 $2")
	text = strings.ToLower(strings.Join(wordPattern.FindAllString(text, -1), " "))
	text = splitName.ReplaceAllStringFunc(text, func(pair string) string {
		if joined := strings.Replace(pair, " ", "", 1); variantWords.has(joined) {
			return joined
		}
		return pair
	})
	return strings.Fields(joinedName.Replace(text))
}

// namesVariant reports whether a word is a known variant's name, or is coined as many are, like "Tridoku".
func namesVariant(word string) bool {
	stem, isCoined := strings.CutSuffix(word, "doku")
	return variantWords.has(word) || isCoined && len(stem) > 2
}

// ownVariant returns the variant of ours that a word names, or "".
func ownVariant(word string) puzzles.Variant { return ownVariants[strings.TrimSuffix(word, "s")] }

// namesKind reports whether a key is one for the kind of puzzle.
func namesKind(words []string) bool { return len(words) > 0 && kindWords.has(words[len(words)-1]) }

// variantsInKey returns the words of a key that name a variant.
func variantsInKey(words []string) (names []string) {
	if analysisWords.hasAny(words) {
		return nil
	}
	for _, word := range words {
		// "x-request-id" and "utcOffset" name none.
		ambiguous := ambiguousVariantWords.has(word) && (word != "x" && word != "offset" || isAllBut(words, word))
		if ambiguous || variantWords.has(word) {
			names = append(names, word)
		}
	}
	return names
}

// isAllBut reports whether a key says nothing but one word, as "isSudokuX" and "rowOffset" do.
func isAllBut(words []string, word string) bool {
	return !slices.ContainsFunc(words, func(other string) bool {
		return other != word && other != "is" && !standardWords.has(other)
	})
}

// variantsInText returns the words of a title or a sentence that are meant as the name of a variant.
func variantsInText(text string) (names []string) {
	if analysisWords.hasAny(wordsOf(text)) {
		return nil
	}
	endsPhrase := func(r rune) bool { return strings.ContainsRune(",;:.|/()\t", r) }
	for phrase := range strings.FieldsFuncSeq(text, endsPhrase) {
		words := wordsOf(phrase)
		for i, word := range words {
			besideSudoku := slices.Contains(words[max(0, i-1):min(len(words), i+2)], "sudoku")
			switch {
			case namesVariant(word) && (besideSudoku || len(words) <= 2 || demandWords.hasAny(words)),
				ambiguousVariantWords.has(word) && besideSudoku && len(words) <= 4,
				(word == "knight" || word == "king") && slices.Contains(words, "move"):
				names = append(names, word)
			}
		}
	}
	return names
}
