package format

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

var (
	cellName      = regexp.MustCompile(`(?i)r\dc\d`)
	wholeCellName = regexp.MustCompile(`(?i)^(r\dc\d|[a-j][1-9])$`)
	// solverStep places or removes a digit, as in "r1c2=5" and "r1c2<>5".
	solverStep = regexp.MustCompile(`(?i)r\dc\d ?(<>|!=)|(^|[^\w+, ]|\pL ) ?r\dc\d ?= ?\d\b`)
	// bookCells are cells as chess names them, beside a sum: "15: A1 A2".
	bookCells   = regexp.MustCompile(`^\W*(\d\d?\W+([A-Ja-j][1-9]\W*){2,}|([A-Ja-j][1-9]\W+){2,}\d\d?\W*)$`)
	labelledSum = regexp.MustCompile(`\b(\pL|\d\d?) ?= ?\d\d?\b|\b\pL ?: ?\d\d?\b`)
	// packedCages are sums with their cells' numbers: "12:0,1,2;7:3,4".
	packedCages = regexp.MustCompile(`(\b\d\d? ?[:=] ?\d\d?(,\d\d?)+[;| ]*){2,}`)
	rulesLabel  = regexp.MustCompile(`(?i)\brules? *:`)
	coordinates = regexp.MustCompile(`[\[(] *\d *, *\d *[\])]`)
	nestedList  = regexp.MustCompile(`\[ *[\[{][^\]}]*\d.*`)
	// assignment is a key and the start of its value, in JSON, YAML or a program.
	assignment = regexp.MustCompile(`([A-Za-z][\w-]*)["']* *[:=] *["']*([\[{]+[\]}]?|[\w+-]+)`)
	longToken  = regexp.MustCompile(`[!#-+\--:<-~]{40,}`)
	longWord   = regexp.MustCompile(`[[:alnum:]]{40}`)
	hexID      = regexp.MustCompile(`(?i)^(\w+[:=])?([\da-f]{32,64}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$`)
)

// inspectText looks for possible rules in the loose text beside a grid.
func (s *suspects) inspectText(text string, line int) {
	if text == "" {
		return
	}
	if form := foreignForm(text); form != "" {
		s.add(suspect{line: line, what: form})
	}
	for _, address := range findLinks(text) {
		s.inspectLink(address, line)
		text = strings.Replace(text, address, " ", 1)
	}
	if data := ruleData(text); data != "" {
		s.add(suspect{line: line, what: data})
	}
	if hasSpacedMap(text) {
		s.add(suspect{line: line, what: "a map of regions or cages"})
	}
	if nested := nestedList.FindString(text); nested != "" {
		s.add(suspect{line: line, what: "the list " + quote(nested)})
	}
	if code := findCode(text); code != "" {
		s.add(suspect{line: line, what: "the code " + quote(code)})
	}
	s.inspectHeading(text, line)
}

// inspectHeading looks for the names of variants and of their parts.
func (s *suspects) inspectHeading(text string, line int) {
	if !strings.ContainsFunc(text, isLetter) {
		return
	}
	text = assignment.ReplaceAllStringFunc(text, func(pair string) string {
		parts := assignment.FindStringSubmatch(pair)
		if s.inspectAssignment(parts[1], parts[2], line) {
			return " "
		}
		return pair
	})
	s.addNames(variantsInText(text), line)
	if rulesLabel.MatchString(text) {
		s.inspectStatedRules(text, line)
	}
}

// inspectStatedRules suspects a statement of the rules that needs words which the standard ones do not. One that
// names a variant is judged by that name.
func (s *suspects) inspectStatedRules(text string, line int) {
	words := wordsOf(text)
	if furtherRuleWords.hasAny(words) && !variantWords.hasAny(words) {
		s.add(suspect{line: line, what: "the words " + quote(strings.TrimSpace(text))})
	}
}

// inspectAssignment reports whether a key is that of a rule or of a kind, and so has been dealt with.
func (s *suspects) inspectAssignment(key, value string, line int) bool {
	words, field := wordsOf(key), newMember(key, value, line)
	isData := strings.ContainsAny(value, "[{") || strings.EqualFold(value, "true")
	switch {
	case !field.isSet():
		return true
	case isData && regionsKey.MatchString(field.key):
		s.add(suspect{line: line, what: quote(key), kind: puzzles.VariantJigsaw})
	case isData && (len(variantsInKey(words)) > 0 && key != "x" || rulePartWords.hasAny(words)):
		s.addMember(field)
	case !isData && namesKind(words) && isAllBut(words, words[len(words)-1]):
		if strings.HasPrefix(field.key, "rule") { // a sentence follows
			return false
		}
		s.inspectKind(field)
	default:
		return false
	}
	return true
}

func (s *suspects) addNames(names []string, line int) {
	for _, word := range names {
		s.add(suspect{line: line, what: "the word " + quote(word), kind: ownVariant(word)})
	}
}

// inspectLink looks at the page and the parameters of a link that holds a puzzle's cells, or stands beside them.
func (s *suspects) inspectLink(address string, line int) {
	if longWord.MatchString(address) && packedLink.MatchString(address) {
		s.add(suspect{line: line, what: "an f-puzzles link"})
	}
	_, afterHost, _ := strings.Cut(strings.Replace(address, "://", "", 1), "/")
	page, query, _ := strings.Cut(strings.Replace(afterHost, "#", "?", 1), "?")
	for part := range strings.SplitSeq(page, "/") {
		s.addNames(variantsInText(part), line)
	}
	for parameter := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == '#' || r == '?' }) {
		key, value, _ := strings.Cut(parameter, "=")
		if unescaped, err := url.QueryUnescape(value); err == nil {
			value = unescaped
		}
		if !strings.HasPrefix(key, "utm_") && !strings.HasSuffix(key, "clid") { // added by trackers
			s.inspect(newMember(key, value, line))
		}
	}
}

// ruleData describes text that ties sums or marks to cells, and returns "" for any other.
func ruleData(text string) string {
	if !strings.ContainsFunc(text, isDigit) {
		return ""
	}
	cells := cellName.FindAllString(text, 2)
	switch {
	case len(cells) == 2 && countWords(text) <= 3 && !solverStep.MatchString(text), bookCells.MatchString(text):
		return "a list of cells, " + quote(strings.TrimSpace(text))
	case isNumberMap(text):
		return "a map of cages"
	case len(labelledSum.FindAllString(text, 5)) == 5, packedCages.MatchString(text):
		return "sums, as for a killer's cages, " + quote(strings.TrimSpace(text))
	case len(coordinates.FindAllString(text, 2)) == 2:
		return "a list of places, " + quote(strings.TrimSpace(text))
	default:
		return ""
	}
}

// isNumberMap reports whether a text has a cage's number for each cell. A map of single digits is read as a grid.
func isNumberMap(text string) bool {
	if len(text) < 2*36 {
		return false
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !isDigit(r) })
	return slices.ContainsFunc(numbers, largeNumber.MatchString) && isMap(numbers)
}

var spacedNumbers = regexp.MustCompile(`\b\d\d?(?:[ ,;]+\d\d?\b){35,}`)

// hasSpacedMap reports whether a text has, among whatever else, a list with a region's number for each cell.
func hasSpacedMap(text string) bool {
	if len(text) < 2*36-1 {
		return false
	}
	return slices.ContainsFunc(spacedNumbers.FindAllString(text, -1), func(list string) bool {
		labels := strings.FieldsFunc(list, isSeparator)
		return isMap(labels) && !isUsualBoxes(labels)
	})
}

var proseWord = regexp.MustCompile(`\pL{3,}`)

func countWords(text string) int { return len(proseWord.FindAllString(text, 10)) }

// findCode returns a long token that is neither words nor a hash, and so may be a puzzle or a rule in some encoding.
func findCode(text string) string {
	for _, token := range longToken.FindAllString(text, -1) {
		marks := []rune(token)
		isDense := 3*count(marks, isDigit) > len(marks) || longWord.MatchString(token)
		isPerCell := len(marks) == 81 && count(marks, isAlphanumeric) > 0 && len(countLabels(chars(token))) <= 12
		if (isDense || isPerCell) && !hexID.MatchString(token) {
			return token
		}
	}
	return ""
}
