package print

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	// Line is the finest rule in points, and Tint the per cent of black in shaded cells. 0 is the default.
	Line, Tint float64

	own *fonts
	// lacksDigits means that the house put fonts before the built-in one, and none of them has digits.
	lacksDigits bool
}

// LoadFonts gives the house its own fonts, which are tried in order. The path of a collection may end in # and the
// name of one font. The built-in font comes where a path is empty, and otherwise last.
func (h *House) LoadFonts(paths ...string) error {
	builtIn, err := loadFonts()
	if err != nil {
		return err
	}
	var before, after []fontFile
	list := &before
	for _, path := range paths {
		if path == "" {
			list = &after
			continue
		}
		file, err := openFont(path)
		if err != nil {
			return err
		}
		*list = append(*list, file)
	}
	h.own = builtIn.with(before, after)
	h.lacksDigits = len(before) > 0 && !slices.Contains(paths, "") && !slices.ContainsFunc(before, hasDigits)
	return nil
}

func hasDigits(file fontFile) bool {
	return !strings.ContainsFunc("0123456789", func(r rune) bool { return !file.has(r) })
}

func openFont(path string) (fontFile, error) {
	var wanted string
	before, after, found := strings.Cut(path, "#")
	if found && slices.Contains([]string{".ttc", ".otc"}, strings.ToLower(filepath.Ext(before))) {
		path, wanted = before, strings.TrimSpace(after)
	}
	file, err := readFontFile(path, wanted)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return fontFile{}, fmt.Errorf("print.font: cannot use %s: %w", path, err)
	}
	return file, nil
}

func readFontFile(path, wanted string) (fontFile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fontFile{}, err
	}
	if !info.Mode().IsRegular() {
		return fontFile{}, errors.New("want a font's file, and not a folder or a device")
	}
	file, err := os.Open(path)
	if err != nil {
		return fontFile{}, err
	}
	defer func() { _ = file.Close() }() // it is only read
	return readFont(file, wanted)
}

// LacksDigits reports that the house has fonts, and that grids cannot be set in them.
func (h House) LacksDigits() bool { return h.lacksDigits }

// CanSet reports whether the fonts have every character of a text.
func (h House) CanSet(text string) bool {
	fonts, err := h.fonts()
	return err == nil && len(fonts.sans.shape(oneLine(text)).missing) == 0
}

// CheckLanguage refuses fixed words that the fonts cannot set.
func (h House) CheckLanguage() error {
	fonts, err := h.fonts()
	if err != nil {
		return err
	}
	var missing []rune
	for _, key := range slices.Sorted(maps.Keys(h.Language.Text)) {
		group, _, _ := strings.Cut(key, ".")
		if slices.Contains([]string{"print", "rule", "kind", "level"}, group) {
			missing = append(missing, fonts.sans.shape(oneLine(h.Language.Text[key])).missing...)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("print.language: %w%s, or choose another language",
			missingCharacters(h.Language.Name, missing), fontAdvice[h.Language.Tag])
	}
	return nil
}

// fontAdvice names a font for each built-in language that needs one.
var fontAdvice = map[string]string{
	"ja": `, such as "` + notoCJK + `#Noto Sans CJK JP" from Debian's fonts-noto-cjk`,
	"ko": `, such as "` + notoCJK + `#Noto Sans CJK KR" from Debian's fonts-noto-cjk`,
}

const notoCJK = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"

func missingCharacters(what string, missing []rune) error {
	return fmt.Errorf("%s has %s, which no font of the house has: add a font with them to print.font",
		what, nameCharacters(missing))
}

func (h House) fonts() (*fonts, error) {
	if h.own != nil {
		return h.own, nil
	}
	return loadFonts()
}

func (h House) press() press {
	return press{minLine: cmp.Or(h.Line*pt, newsprint.minLine), tint: h.Tint / 100}
}

func (h House) words() words {
	if h.Language.Text == nil {
		return words{english()}
	}
	return words{h.Language}
}
