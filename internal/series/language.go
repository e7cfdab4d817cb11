package series

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
)

// Catalogues returns every language that the series has words for, by tag.
func (p Player) Catalogues() map[string]i18n.Catalogue { return i18n.Catalogues(p.Languages) }

// LanguageTags lists those languages in order.
func (p Player) LanguageTags() []string { return slices.Sorted(maps.Keys(p.Catalogues())) }

// Offered returns the languages that readers can choose, by tag.
func (p Player) Offered() map[string]i18n.Catalogue {
	catalogues := p.Catalogues()
	maps.DeleteFunc(catalogues, func(tag string, _ i18n.Catalogue) bool { return !p.offers(tag) })
	return catalogues
}

func (p Player) offers(tag string) bool { return len(p.Offer) == 0 || slices.Contains(p.Offer, tag) }

// FirstLanguage is the tag for a reader whose wishes are unknown, or cannot be met.
func (p Player) FirstLanguage() string {
	if p.Language == "" && len(p.Offer) > 0 {
		return p.Offer[0]
	}
	return cmp.Or(p.Language, "en")
}

// FirstCatalogue has the words of FirstLanguage.
func (p Player) FirstCatalogue() i18n.Catalogue { return p.Catalogues()[p.FirstLanguage()] }

// CheckTag refuses a language that the series has no words for, and says how to add it.
func (p Player) CheckTag(tag string) error {
	tags := p.LanguageTags()
	if slices.Contains(tags, tag) {
		return nil
	}
	advice := fmt.Sprintf("to add it, run `gridpress language en > %.40s.json`, "+
		"translate that file, and list it under player.languages", tag)
	if near, found := i18n.Match(strings.ReplaceAll(tag, "_", "-"), tags); found {
		advice = "did you mean " + near + "?"
	}
	return fmt.Errorf("want one of %s, not %.40q: %s", strings.Join(tags, ", "), tag, advice)
}

// CheckOffer refuses a switcher with a language that there are no words for.
func (p Player) CheckOffer() error {
	for _, tag := range p.Offer {
		if err := p.CheckTag(tag); err != nil {
			return err
		}
	}
	return nil
}

// CheckLanguage refuses a first language that readers could not be shown.
func (p Player) CheckLanguage() error {
	if p.Language != "" && p.CheckTag(p.Language) == nil && !p.offers(p.Language) {
		return fmt.Errorf("%s is not in offer: add it there, or choose one of %s", p.Language,
			strings.Join(p.Offer, ", "))
	}
	return p.CheckTag(p.FirstLanguage())
}

// CheckPrintLanguage refuses a language that is neither built in nor among the player's files.
func (s Settings) CheckPrintLanguage() error {
	if err := s.Player.CheckTag(cmp.Or(s.Print.Language, "en")); err != nil {
		return fmt.Errorf("language: %w", err)
	}
	return nil
}
