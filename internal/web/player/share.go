package player

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// cardHouse has the fonts of cards: the built-in one, and the house's where that lacks a language's letters.
func (s *site) cardHouse() print.House {
	var house print.House
	if err := house.LoadFonts(append([]string{""}, s.Fonts...)...); err != nil {
		s.Logger.Warn("share pictures cannot use the house's fonts", "error", err)
	}
	return house
}

// cardOf returns a puzzle's card. It is all in English if no font has the language's letters.
func (s *site) cardOf(puzzle store.Puzzle, givens puzzles.Grid, language i18n.Catalogue) print.Card {
	card := print.Card{Givens: givens, Name: s.frame.shell.Heading()}
	card.Number, card.Level = describe(puzzle, language)
	if !card.House.CanSet(card.Name + card.Number + card.Level) {
		card.House = s.house() // only now, as a Japanese font takes tens of megabytes
	}
	if !card.House.CanSet(card.Number + card.Level) {
		card.Number, card.Level = describe(puzzle, words.English())
	}
	return card
}

// describe words a puzzle's number and level, as levelText in text.js does.
func describe(puzzle store.Puzzle, language i18n.Catalogue) (number, level string) {
	level = language.Say("level." + string(puzzle.Level))
	if puzzle.Shape == puzzles.Shape4 {
		level = language.Say("level.tiny", "level", level)
	} else if puzzle.Shape != puzzles.Shape9 {
		level = language.Say("level.mini", "level", level)
	}
	if puzzle.Rules != "" {
		var kinds []string
		for _, kind := range puzzle.Variant.Kinds() {
			kinds = append(kinds, language.Say("kind."+string(kind)))
		}
		level = language.Say("level.variant", "kind", strings.Join(kinds, " + "), "level", level)
	}
	return language.Say("day.number", "number", puzzle.Day), level
}

func (s *site) card(r *http.Request, puzzle store.Puzzle, givens puzzles.Grid) (web.Document, error) {
	language := s.languageOf(r)
	key := fmt.Sprint("card ", s.Series, " ", puzzle.Day, " ", puzzle.Slot, " ", puzzle.Revision, " ", language.Tag)
	return s.Limiter.Document(r, key, func(context.Context) (web.Document, error) {
		var file bytes.Buffer
		err := s.cardOf(puzzle, givens, language).WritePNG(&file)
		return web.NewDocument("image/png", file.Bytes()), err
	})
}

// linkPreview is what a site shows for a shared link.
type linkPreview struct{ Title, Image string }

// previewOf needs a whole address. Without a base URL it goes by the request, and takes a proxy for one with TLS.
func (s *site) previewOf(r *http.Request, puzzle store.Puzzle) *linkPreview {
	base := s.BaseURL
	if base == "" && r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Forwarded-Proto") != "" {
		base = "https://" + r.Host
	} else if base == "" {
		base = "http://" + r.Host
	}
	if s.frame.shell.Top != "" {
		base += "/series/" + s.Series
	}
	image := fmt.Sprintf("%s/player/cards/%d/%s/%d", base, puzzle.Day, url.PathEscape(puzzle.Slot), puzzle.Revision)
	language := s.languageOf(r)
	if language.Tag != s.first.Tag {
		image += "?lang=" + language.Tag
	}
	return s.previewWith(image, puzzle, language)
}

func (s *site) previewWith(image string, puzzle store.Puzzle, language i18n.Catalogue) *linkPreview {
	number, level := describe(puzzle, language)
	title := language.Say("share.title", "site", s.frame.shell.Heading(), "puzzle", number)
	return &linkPreview{Title: title + language.Say("list.dot") + level, Image: image}
}
