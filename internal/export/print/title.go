package print

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// breakTitle sets a title within a box, in type no larger than s. It breaks between clauses if that leaves the type
// large, and otherwise into the fewest lines that do, of even length.
func breakTitle(s style, title string, width, height float64) (style, []string) {
	const maxClauses, largeEnough = 3, 0.65
	sizeOf := func(lines []string) float64 {
		size := min(s.size, height/(leading*float64(len(lines))))
		for _, line := range lines {
			size = min(size, s.size*width/s.measure(line))
		}
		return size
	}
	words := titleWords(title)
	if len(words) == 0 {
		return s, nil
	}
	candidates := [][]string{{title}}
	if clauses := titleClauses(words); len(clauses) <= maxClauses {
		candidates = append(candidates, clauses)
	}
	for _, parts := range [][]string{words, splitCompounds(words)} {
		for lines := 2; lines <= len(parts); lines++ {
			candidates = append(candidates, balance(s, parts, lines))
		}
	}

	best := candidates[0]
	for _, lines := range candidates {
		wanted := largeEnough * s.size
		if len(best) == 1 { // one line is worth little shrinking
			wanted = 0.9 * s.size
		}
		if sizeOf(best) < wanted && sizeOf(lines) > sizeOf(best) {
			best = lines
		}
	}
	return style{s.face, sizeOf(best)}, best
}

// titleWords splits a title where a line may end. Each word keeps the space after it. A number or a dash stays with
// the word before it, as in "Band 1".
func titleWords(title string) (words []string) {
	for _, word := range splitAtSpaces(title) {
		isRoman := strings.Trim(word, "IVXL.,:") == ""
		if len(words) > 0 && (isRoman || !strings.ContainsFunc(word, unicode.IsLetter)) &&
			!endsClause(words[len(words)-1]) {
			words[len(words)-1] += word + " "
		} else {
			words = append(words, word+" ")
		}
	}
	return words
}

func endsClause(word string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(word))
	return strings.ContainsRune(",:;–—!?", last)
}

func titleClauses(words []string) (clauses []string) {
	clause := ""
	for i, word := range words {
		clause += word
		if endsClause(word) || i == len(words)-1 {
			clauses, clause = append(clauses, strings.TrimSpace(clause)), ""
		}
	}
	return clauses
}

// splitCompounds also allows a break within a word: after its hyphen, or between Chinese characters.
func splitCompounds(words []string) (parts []string) {
	for _, word := range words {
		first, rest, _ := strings.Cut(word, " ")
		own := breakableParts(first)
		own[len(own)-1] += " " + rest
		parts = append(parts, own...)
	}
	return parts
}

// balance joins parts into at most so many lines, with the longest as short as it can be.
func balance(s style, parts []string, maxLines int) []string {
	fill := func(width float64) (lines []string) {
		line, used := "", 0.0
		for _, part := range parts {
			if line != "" && used+s.measure(strings.TrimSpace(part)) > width {
				lines, line, used = append(lines, strings.TrimSpace(line)), "", 0
			}
			line += part
			used += s.measure(part)
		}
		return append(lines, strings.TrimSpace(line))
	}
	tooNarrow, fits := 0.0, 2*s.measure(strings.Join(parts, ""))
	for range 16 {
		width := (tooNarrow + fits) / 2
		if len(fill(width)) <= maxLines {
			fits = width
		} else {
			tooNarrow = width
		}
	}
	return fill(fits)
}
