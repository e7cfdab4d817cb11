package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
)

const (
	maxLogoSize = 256 << 10
	// minContrast is what WCAG AA asks of text.
	minContrast = 4.5
)

func (r *seriesReader) decodePlayer(node *yaml.Node) (err error) {
	p := &r.Player
	if node.Kind != yaml.MappingNode {
		p.Enabled, err = parseBool(node.Value)
		if err != nil {
			return errors.New("want true, false, or settings such as {name: Daily Sudoku}")
		}
		return nil
	}
	p.Enabled = true
	written, err := keys{
		"enabled":         scalar(&p.Enabled, parseBool),
		"name":            scalar(&p.Name, parseText[string]),
		"copyright":       scalar(&p.Copyright, parseText[string]),
		"logo":            scalar(&p.Logo, r.readLogo),
		"language":        scalar(&p.Language, parseText[string]),
		"languages":       list(r.addLanguage),
		"offer":           scalars(&p.Offer, parseText[string]),
		"color_scheme":    scalar(&p.AlwaysLight, parseEither("auto", "light")),
		"today":           scalar(&p.LocalToday, parseEither("latest", "local")),
		"accent":          scalar(&p.Accent, series.ParseColor),
		"accent_dark":     scalar(&p.AccentDark, series.ParseColor),
		"paper":           scalar(&p.Paper, parsePaper(series.FaintInk, "lighter")),
		"paper_dark":      scalar(&p.PaperDark, parsePaper(series.FaintInkDark, "darker")),
		"frame_ancestors": scalars(&p.FrameAncestors, series.ParseOrigin),
		"pages":           r.decodePages,
		"links":           r.decodeLinks,
	}.decodeNodes(node)
	if p.Language == "auto" {
		p.Language = ""
	}
	if err != nil {
		return err
	}
	if written["offer"] != nil && len(p.Offer) == 0 {
		return at(written["offer"], errors.New("offer: want at least one language, as in [de, en]"))
	}
	if err := p.CheckOffer(); err != nil {
		return at(cmp.Or(written["offer"], node), fmt.Errorf("offer: %w", err))
	}
	if err := p.CheckLanguage(); err != nil {
		return at(cmp.Or(written["language"], node), fmt.Errorf("language: %w", err))
	}
	return nil
}

// decodePages takes the list of pages that stay on.
func (r *seriesReader) decodePages(node *yaml.Node) error {
	var on []string
	err := scalars(&on, func(name string) (string, error) {
		if !slices.Contains(series.OptionalPages(), name) {
			return "", fmt.Errorf("want some of %s, not %.40q", strings.Join(series.OptionalPages(), ", "), name)
		}
		return name, nil
	})(node)
	r.Player.PagesOff = nil
	for _, name := range series.OptionalPages() {
		if !slices.Contains(on, name) {
			r.Player.PagesOff = append(r.Player.PagesOff, name)
		}
	}
	return err
}

func (r *seriesReader) decodeLinks(node *yaml.Node) error {
	r.Player.Links = nil // and not the top level's
	return list(func(item *yaml.Node) error {
		var link series.Link
		known := keys{"text": scalar(&link.Text, parseLabel), "url": scalar(&link.URL, series.ParseLinkURL)}
		_, err := decodeEntry("link", item, known, "text", "url")
		r.Player.Links = append(r.Player.Links, link)
		return err
	})(node)
}

// ReadLanguage reads a publisher's language file. Its error is for one that cannot be read at all.
func ReadLanguage(path string) (i18n.File, error) {
	content, err := readUpTo(path, maxFileSize+1)
	if err != nil {
		return i18n.File{}, err
	} else if len(content) > maxFileSize {
		return i18n.File{}, fmt.Errorf("%s is over 1 MiB: is it a language file?", path)
	}
	return i18n.ReadFile(path, content), nil
}

func (r *seriesReader) addLanguage(node *yaml.Node) error {
	path := r.beside(node.Value)
	file, err := ReadLanguage(path)
	if err != nil {
		return err
	} else if len(file.Faults) > 0 {
		return fmt.Errorf("%s: %w (`gridpress language --check` lists all its faults)", path, file.Faults[0])
	}
	languages := map[string]i18n.Catalogue{} // a copy, as the map may be the top level's
	maps.Copy(languages, r.Player.Languages)
	languages[file.Tag], r.Player.Languages = file.Catalogue, languages
	return nil
}

// beside makes a path start from the config file.
func (r *seriesReader) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.dir, path)
}

func (r *seriesReader) readLogo(path string) ([]byte, error) {
	r.Player.LogoExtension = strings.ToLower(filepath.Ext(path))
	if strings.Contains(path, "://") ||
		!slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp"}, r.Player.LogoExtension) {
		return nil, fmt.Errorf("want the path of an .svg, .png, .jpg or .webp file, not %.40q", path)
	}
	image, err := readUpTo(r.beside(path), maxLogoSize+1)
	if err == nil && (len(image) == 0 || len(image) > maxLogoSize) {
		err = fmt.Errorf("%s is empty or over 256 KiB: want a small image", path)
	}
	return image, err
}

func parsePaper(ink series.Color, remedy string) func(string) (series.Color, error) {
	return func(text string) (series.Color, error) {
		paper, err := series.ParseColor(text)
		if err == nil && paper.Contrast(ink) < minContrast {
			err = fmt.Errorf("text would be hard to read on %s: choose a %s colour", paper, remedy)
		}
		return paper, err
	}
}
