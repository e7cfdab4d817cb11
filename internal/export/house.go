package export

import (
	"cmp"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
)

// loadHouse returns a series' style as far as an export uses it, once it is sure that it can be printed.
func loadHouse(settings series.Settings, opts Options) (print.House, error) {
	house := print.House{
		Masthead:  cmp.Or(settings.Print.Masthead, settings.Title),
		Copyright: settings.Player.Copyright,
		Language:  settings.Player.Catalogues()[cmp.Or(settings.Print.Language, "en")],
		Line:      settings.Print.Line,
		Tint:      settings.Print.Tint,
	}
	if len(settings.Print.Fonts) > 0 && opts.Format.spec().drawn {
		if err := house.LoadFonts(settings.Print.Fonts...); err != nil {
			return house, err
		}
	}
	if opts.IsBooklet() {
		return house, house.CheckLanguage()
	}
	return house, nil
}

// hintLanguage returns the words for an export's walkthroughs.
func (j Job) hintLanguage() (i18n.Catalogue, error) {
	player := j.Series.Player
	tag := cmp.Or(j.HintLanguage, player.FirstLanguage())
	if err := player.CheckTag(tag); err != nil {
		return i18n.Catalogue{}, UsageError{err}
	}
	return player.Catalogues()[tag], nil
}
