package print

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Paper is the page size of a booklet or a book: one of the constants, or what ParsePaper returns.
type Paper string

// The papers.
const (
	A4     Paper = "A4"
	A5     Paper = "A5"
	Letter Paper = "Letter"
)

// Solutions says where a booklet has its solutions. Other formats heed only NoSolutions.
type Solutions string

// The places for solutions.
const (
	AtBack      Solutions = "back" // on pages of their own, after the last day
	AtFoot      Solutions = "foot" // yesterday's, under each day
	NoSolutions Solutions = "none"
)

// The least and the most that a side of a page may be, in mm.
const minPaper, maxPaper = 90, 600

var (
	papers   = map[Paper][2]float64{A4: {210, 297}, A5: {148, 210}, Letter: {215.9, 279.4}}
	trimSize = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:mm|in)? ?[x×] ?(\d+(?:\.\d+)?) ?(?:mm|in)?$`)
)

// ParsePaper reads a paper's name, or a width and a height such as 152x229 or 6x9in.
func ParsePaper(text string) (Paper, error) {
	text = strings.TrimSpace(text)
	for paper := range papers {
		if strings.EqualFold(text, string(paper)) {
			return paper, nil
		}
	}
	width, height := measurePaper(text)
	if min(width, height) < minPaper || max(width, height) > maxPaper {
		return "", fmt.Errorf(
			"paper %.20q: want A4, A5, Letter, or WxH from %d to %d mm a side, as in 152x229 or 6x9in",
			text,
			minPaper,
			maxPaper,
		)
	}
	return Paper(text), nil
}

// measurePaper returns zeros for what is no size.
func measurePaper(text string) (width, height float64) {
	match := trimSize.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, 0
	}
	inInches := strings.Contains(match[0], "in")
	if inInches && strings.Contains(match[0], "mm") {
		return 0, 0
	}
	width, _ = strconv.ParseFloat(match[1], 64) // the pattern has checked them
	height, _ = strconv.ParseFloat(match[2], 64)
	if inInches {
		return inch * width, inch * height
	}
	return width, height
}

func (p Paper) size() (width, height float64) {
	if named, ok := papers[cmp.Or(p, A4)]; ok {
		return named[0], named[1]
	}
	return measurePaper(string(p))
}
