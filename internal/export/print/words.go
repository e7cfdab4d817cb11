package print

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// words are the fixed words and the dates of a language.
type words struct{ language i18n.Catalogue }

var english = sync.OnceValue(func() i18n.Catalogue { return series.Player{}.Catalogues()["en"] })

// masthead is the house's own, or else the language's.
func (w words) masthead(house House) string {
	if own := strings.TrimSpace(house.Masthead); own != "" {
		return own
	}
	return w.say("print.masthead")
}

// say takes a key, and then the name and the value of each placeholder.
func (w words) say(key string, values ...any) string {
	return oneLine(w.language.Say(key, values...))
}

func (w words) weekday(t time.Time) string { return oneLine(w.language.Weekday(t)) }

func (w words) date(key string, t time.Time) string { return oneLine(w.language.Date(key, t)) }

func (w words) longDate(day Day) string { return w.date("print.date", day.Date) }

func (w words) numbers(days ...Day) string {
	if len(days) == 1 {
		return w.say("print.number", "number", days[0].Number)
	}
	first, last := days[0].Number, days[len(days)-1].Number
	return w.say("print.numbers", "first", min(first, last), "last", max(first, last))
}

func (w words) level(level puzzles.Level) string {
	return cmp.Or(w.say("level."+string(level)), capital(string(level)))
}

// ofKinds joins what a group of keys says of each kind in a variant.
func (w words) ofKinds(group string, variant puzzles.Variant, between string) string {
	var parts []string
	for _, kind := range variant.Kinds() {
		parts = append(parts, w.say(group+string(kind)))
	}
	return strings.Join(parts, between)
}

// note is a variant's sentence of rules.
func (w words) note(p PagePuzzle) string {
	return w.ofKinds("rule.", p.Givens.Variant(), w.language.Text["list.sentences"])
}

func capital(name string) string {
	if first, n := utf8.DecodeRuneInString(name); n > 0 {
		return string(unicode.ToUpper(first)) + name[n:]
	}
	return name
}

// label falls back on the slot's name: "Mini easy" for mini-easy. One that only names a level or a kind is translated.
func (w words) label(p PagePuzzle) string {
	label := cmp.Or(strings.TrimSpace(p.Label), capital(strings.NewReplacer("-", " ", "_", " ").Replace(p.Slot)))
	return oneLine(w.language.Label(label))
}

// howToPlay is the rules of the game, for grids of some sizes.
func (w words) howToPlay(sizes []int) string {
	sizes = slices.Compact(slices.Sorted(slices.Values(sizes)))
	how := []string{w.say("print.rules", "size", slices.Max(sizes))}
	if len(sizes) == 2 {
		how = append(how, w.say("print.small-grids", "size", sizes[0]))
	} else if len(sizes) > 2 {
		how = append(how, w.say("print.smaller-grids"))
	}
	return w.language.Sentences(append(how, w.say("print.one-solution"))...)
}

// credit returns a puzzle's title and author, each alone and both together. Any may be empty.
func (w words) credit(p PagePuzzle) (title, author, both string) {
	ownTitle, ownAuthor := oneLine(p.Title), oneLine(p.Author)
	if ownTitle != "" {
		title = w.say("print.title", "title", isolate(ownTitle))
	}
	if ownAuthor != "" {
		author = w.say("print.author", "author", isolate(ownAuthor))
	}
	if title != "" && author != "" {
		both = w.say("print.credit", "title", isolate(ownTitle), "author", isolate(ownAuthor))
	}
	return title, author, both
}

func datesBetween(from, to time.Time) int { return int(to.Sub(from).Round(24*time.Hour).Hours()) / 24 }

// footHeading names the issue that a day's foot solves, as a reader would.
func (w words) footHeading(day Day) (heading, source string) {
	if len(day.Foot) > 1 {
		return w.say("print.solutions"), w.say("print.from-earlier")
	}
	earlier := day.Foot[0]
	switch ago := datesBetween(earlier.Date, day.Date); {
	case ago == 1:
		heading = w.say("print.from-yesterday")
	case ago < 7:
		heading = w.say("print.from-weekday", "weekday", w.weekday(earlier.Date))
	case ago == 7:
		heading = w.say("print.from-last-week")
	default:
		heading = w.say("print.from-date", "date", w.date("print.short-date", earlier.Date))
	}
	return heading, w.language.Commas([]string{w.numbers(earlier), w.longDate(earlier)})
}

// isUsual reports whether a puzzle's solution is where the rules of the game say that they are.
func (b *bookletSetter) isUsual(day Day, p PagePuzzle) bool {
	if b.Solutions == AtFoot {
		return datesBetween(day.Date, p.SolutionOn) == 1
	}
	return b.Solutions == AtBack && !p.Withheld
}

// whereSolutions is the last sentence of the rules of the game, or "".
func (b *bookletSetter) whereSolutions(day Day) string {
	where := map[Solutions]string{AtBack: "at-back", AtFoot: "tomorrow"}[b.Solutions]
	switch {
	case !slices.ContainsFunc(day.Puzzles, func(p PagePuzzle) bool { return b.isUsual(day, p) }):
		return ""
	case slices.ContainsFunc(day.Puzzles, func(p PagePuzzle) bool { return !b.isUsual(day, p) }):
		return b.say("print.others-" + where)
	}
	return b.say("print.all-" + where)
}

// promise says under a grid when its solution comes, unless the rules of the game do.
func (b *bookletSetter) promise(day Day, p PagePuzzle) string {
	switch {
	case b.isUsual(day, p) || p.SolutionOn.IsZero():
		return ""
	case datesBetween(day.Date, p.SolutionOn) == 1:
		return b.say("print.solution-tomorrow")
	}
	return b.say("print.solution-on", "date", b.date("print.short-date", p.SolutionOn))
}
