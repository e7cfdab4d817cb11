package print

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
)

// House is a series' style on paper. The zero value is Sudoku, in English, in Liberation.
type House struct {
	// Masthead heads each day, and Copyright stands behind a book's title page.
	Masthead, Copyright string
	// Language has the fixed words.
	Language i18n.Catalogue

	own  *fonts
	file *os.File
}

// OpenFont gives the house its own font, until Close. The path of a collection may end in # and the name of one font.
func (h *House) OpenFont(path string) error {
	builtIn, err := loadFonts()
	if err != nil {
		return err
	}
	var wanted string
	if before, after, found := strings.Cut(path, "#"); found && slices.Contains([]string{".ttc", ".otc"}, strings.ToLower(filepath.Ext(before))) {
		path, wanted = before, strings.TrimSpace(after)
	}
	if err := h.openFont(builtIn, path, wanted); err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return fmt.Errorf("print.font: cannot use %s: %w", path, err)
	}
	return nil
}

func (h *House) openFont(builtIn *fonts, path, wanted string) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("want a font's file, and not a folder or a device")
	}
	// The file stays on disk, since one with Chinese in it is tens of megabytes.
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	font, err := readFont(file, wanted)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	h.own, h.file = builtIn.with(font), file
	return nil
}

// Close lets go of the font's file.
func (h House) Close() {
	if h.file != nil {
		_ = h.file.Close() // it was only read
	}
}

// LacksDigits reports that the house has a font, and that grids cannot be set in it.
func (h House) LacksDigits() bool {
	return h.own != nil && strings.ContainsFunc("0123456789", func(r rune) bool { return !h.own.sans.has(r) })
}

// CheckLanguage refuses fixed words that the font cannot set.
func (h House) CheckLanguage() error {
	fonts, err := h.fonts()
	if err != nil {
		return err
	}
	var words []string
	for key, text := range h.Language.Text {
		if group, _, _ := strings.Cut(key, "."); slices.Contains([]string{"print", "rule", "kind", "level"}, group) {
			words = append(words, text)
		}
	}
	slices.Sort(words)
	if _, lacking := fonts.sans.printable(strings.Join(words, " ")); len(lacking) > 0 {
		font := "the built-in font"
		if h.file != nil {
			font = h.file.Name()
		}
		return fmt.Errorf("print.language: %s has characters that %s lacks (%s): set print.font to a file that has them, or choose another language",
			h.Language.Name, font, firstFew(lacking))
	}
	return nil
}

func firstFew(names []string) string { return strings.Join(names[:min(len(names), 3)], ", ") }

func (h House) fonts() (*fonts, error) {
	if h.own != nil {
		return h.own, nil
	}
	return loadFonts()
}

func (h House) words() words {
	if h.Language.Text == nil {
		return words{english()}
	}
	return words{h.Language}
}

func (h House) masthead() string {
	return cmp.Or(strings.TrimSpace(h.Masthead), h.words().say("print.masthead"))
}
