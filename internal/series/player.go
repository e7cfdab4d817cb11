package series

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
)

// Player is the readers' site of a series, as the publisher has made it their own. The zero value is a plain site.
type Player struct {
	Enabled   bool   `json:"Enabled"`
	Name      string `json:"Name"`
	Copyright string `json:"Copyright"`
	// Logo is an image, and LogoExtension tells its type: ".svg", for one.
	Logo          []byte `json:"-"`
	LogoExtension string `json:"-"`
	// Accent fills buttons and marks, and Paper is the page. The other two are for dark mode.
	Accent     Color `json:"Accent"`
	Paper      Color `json:"Paper"`
	AccentDark Color `json:"AccentDark"`
	PaperDark  Color `json:"PaperDark"`
	// Language is the one that readers meet first. Empty follows their browser.
	Language string `json:"Language"`
	// Languages are the publisher's own, by tag.
	Languages map[string]i18n.Catalogue `json:"Languages,omitempty"`
	// Offer has the tags of those that readers can choose. Empty is all.
	Offer []string `json:"Offer,omitempty"`
	// AlwaysLight turns dark mode off.
	AlwaysLight bool `json:"AlwaysLight,omitempty"`
	// LocalToday keeps the front page from passing the reader's own date.
	LocalToday bool `json:"LocalToday"`
	// FrameAncestors are the other origins that may frame the site. Nil allows all.
	FrameAncestors []string `json:"FrameAncestors"`
	// PagesOff are those of OptionalPages that the site does not have.
	PagesOff []string `json:"PagesOff,omitempty"`
	// Links go in the footer.
	Links []Link `json:"Links,omitempty"`
}

// Link leads to a page of the publisher's, such as their imprint.
type Link struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

// OptionalPages lists the pages that a publisher can turn off.
func OptionalPages() []string { return []string{"archive", "practice", "check", "learn"} }

// HasPage reports whether the site has a page.
func (p Player) HasPage(name string) bool { return !slices.Contains(p.PagesOff, name) }

// ParseLinkURL reads where a link leads: to a web page or an e-mail address, and never to a script.
func ParseLinkURL(text string) (string, error) {
	if _, err := ParseHTTPURL(text); text == "" || (err != nil && !strings.HasPrefix(text, "mailto:")) {
		return "", errors.New("want a URL that begins with mailto:, http:// or https://")
	}
	return text, nil
}

var originPattern = regexp.MustCompile(`^https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?$`)

// ParseOrigin reads an origin that may frame the site.
func ParseOrigin(text string) (string, error) {
	origin := strings.ToLower(strings.TrimSuffix(text, "/"))
	if !originPattern.MatchString(origin) {
		return "", fmt.Errorf(
			"frame_ancestors: want an origin such as https://example.org or https://*.example.org, not %.40q", text,
		)
	}
	return origin, nil
}

func (p Player) check() error {
	faults := []error{p.CheckLanguage(), p.CheckOffer()}
	for tag, catalogue := range p.Languages {
		faults = append(faults, i18n.CheckTagAndName(tag, catalogue))
	}
	for _, color := range []Color{p.Accent, p.AccentDark, p.Paper, p.PaperDark} {
		if parsed, _ := ParseColor(string(color)); parsed != color {
			faults = append(faults, fmt.Errorf("%.40q is not a colour", color))
		}
	}
	for _, link := range p.Links {
		_, err := ParseLinkURL(link.URL)
		faults = append(faults, err)
	}
	for _, origin := range p.FrameAncestors {
		if !originPattern.MatchString(origin) {
			faults = append(faults, fmt.Errorf("%.40q is not an origin", origin))
		}
	}
	return errors.Join(faults...)
}
