package print

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// fonts are the faces of a page, named for what they are in Liberation, the built-in font.
type fonts struct {
	sans, sansBold, serifBold, serifItalic *face
}

// fontFile is one parsed font. It is safe for concurrent use.
type fontFile struct {
	*font.Font
	name string
	// embolden is how far each outline is moved outward, in ems.
	embolden float64
}

func (f fontFile) has(r rune) bool {
	id, ok := f.NominalGlyph(r)
	return ok && id != 0
}

// emboldened stands in for the bold weight of a font of which the house gives only the regular one.
func (f fontFile) emboldened() fontFile {
	return fontFile{Font: f.Font, name: f.name + "-Heavier", embolden: 0.014}
}

var loadFonts = sync.OnceValues(func() (*fonts, error) {
	var faces []*face
	for _, ttf := range [][]byte{
		liberationsansregular.TTF, liberationsansbold.TTF, liberationserifbold.TTF, liberationserifitalic.TTF,
	} {
		file, err := readFont(bytes.NewReader(ttf), "")
		if err != nil {
			return nil, fmt.Errorf("load the built-in font: %w", err)
		}
		faces = append(faces, newFace(file))
	}
	return &fonts{sans: faces[0], sansBold: faces[1], serifBold: faces[2], serifItalic: faces[3]}, nil
})

// with puts a house's fonts around the built-in ones: those that are tried before them, and those that are tried after.
func (f *fonts) with(before, after []fontFile) *fonts {
	regular := func(builtIn *face) *face { return newFace(slices.Concat(before, builtIn.files, after)...) }
	bold := func(builtIn *face) *face {
		return newFace(slices.Concat(emboldened(before), builtIn.files, emboldened(after))...)
	}
	// Where the house sets Latin itself, a stray letter looks best in a plain sans.
	if slices.ContainsFunc(before, func(file fontFile) bool { return file.has('a') }) {
		plain := regular(f.sans)
		return &fonts{sans: plain, sansBold: bold(f.sansBold), serifBold: plain, serifItalic: plain}
	}
	return &fonts{
		sans: regular(f.sans), sansBold: bold(f.sansBold),
		serifBold: bold(f.serifBold), serifItalic: regular(f.serifItalic),
	}
}

func emboldened(files []fontFile) (bold []fontFile) {
	for _, file := range files {
		bold = append(bold, file.emboldened())
	}
	return bold
}

// Entries of a font's table of names.
const fullName, postScriptName tables.NameID = 4, 6

// readFont takes TrueType, OpenType, or the first font of a collection unless wanted names another.
func readFont(file font.Resource, wanted string) (fontFile, error) {
	collection, err := opentype.NewLoaders(file)
	if err != nil {
		return fontFile{}, unusable(err)
	}
	var found []string
	for _, loader := range collection {
		table, _ := loader.RawTable(opentype.MustNewTag("name")) // a font need not have names
		names, _, _ := tables.ParseName(table)
		found = append(found, names.Name(fullName))
		if wanted != "" && !strings.EqualFold(names.Name(fullName), wanted) {
			continue
		}
		parsed, err := parseFont(loader)
		if err != nil {
			return fontFile{}, unusable(err)
		}
		return fontFile{Font: parsed, name: names.Name(postScriptName)}, nil
	}
	return fontFile{}, fmt.Errorf("it holds no font named %.80q: want one of %s", wanted, strings.Join(found, ", "))
}

func parseFont(loader *opentype.Loader) (*font.Font, error) {
	// The parser passes over a table that it cannot read, so a file that was cut short would lose its shaping unseen.
	// The outlines, which may be tens of megabytes, are checked below.
	for _, tag := range loader.Tables() {
		if slices.Contains([]string{"glyf", "CFF ", "CFF2"}, tag.String()) {
			continue
		}
		if _, err := loader.RawTable(tag); err != nil {
			return nil, err
		}
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	if _, ok := font.NewFace(parsed).GlyphDataOutline(0); !ok || parsed.COLR != nil {
		return nil, errors.New("it has no plain outlines")
	}
	return parsed, nil
}

func unusable(err error) error {
	return fmt.Errorf("want a whole .ttf, .otf or .ttc file with outlines, and not a bitmap or a colour font; "+
		"if other programs read it, save it again as .ttf with a font editor (%w)", err)
}
