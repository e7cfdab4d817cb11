package series

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// Print is a series' house style. Only an export opens the font, so a machine that lacks it can still fill and serve.
type Print struct {
	Masthead string `json:"masthead,omitempty"`
	// Font is an absolute path.
	Font     string `json:"font,omitempty"`
	Language string `json:"language,omitempty"`
	// Prizes are by slot.
	Prizes map[string]Prize `json:"prizes,omitempty"`
}

// Prize is what a slot prints for readers who send an answer in.
type Prize struct {
	// Cells are shaded or, failing them, Count of each puzzle's empty ones.
	Cells        []puzzles.Cell `json:"cells,omitempty"`
	Count        int            `json:"count,omitempty"`
	Instructions string         `json:"instructions,omitempty"`
}

// CheckPrintLanguage refuses a language that is neither built in nor among the player's files.
func (s Settings) CheckPrintLanguage() error {
	if tags := s.Player.LanguageTags(); !slices.Contains(tags, cmp.Or(s.Print.Language, "en")) {
		return fmt.Errorf("language: want one of %s, or a file's under player.languages, not %.40q",
			strings.Join(tags, ", "), s.Print.Language)
	}
	return nil
}
