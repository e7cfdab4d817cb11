package player

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
)

// iconSides are those that a browser asks for before it offers to install a site.
var iconSides = []int{192, 512}

func iconName(side int) string { return fmt.Sprintf("icon-%d.png", side) }

// icon is a box of nine cells in the site's colours, within the middle that every shape of mask keeps.
func icon(settings series.Player, side int) []byte {
	rgb := func(c series.Color) color.Color {
		rgba := color.RGBA{A: 0xff}
		must(fmt.Sscanf(string(c), "#%2x%2x%2x", &rgba.R, &rgba.G, &rgba.B))
		return rgba
	}
	accent, paper := settings.LightColors()
	img := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{rgb(accent), rgb(paper)})
	unit := side / 32
	for cell := range 9 {
		at := image.Pt(15*unit/2+cell%3*6*unit, 15*unit/2+cell/3*6*unit)
		square := image.Rectangle{at, at.Add(image.Pt(5*unit, 5*unit))}
		draw.Draw(img, square, image.NewUniform(rgb(paper)), at, draw.Src)
		if cell%2 == 0 {
			draw.Draw(img, square.Inset(3*unit/2), image.NewUniform(rgb(accent)), at, draw.Src)
		}
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, img))
	return file.Bytes()
}

// addInstalling adds what lets the site be put on a home screen or in another site, and open with no connection.
func (s *site) addInstalling(mux *web.Mux) {
	for name, body := range s.installFiles() {
		contentType := "text/javascript; charset=utf-8"
		if name == manifestFile {
			contentType = "application/manifest+json"
		}
		document := web.NewDocument(contentType, body)
		mux.Handle("GET /"+name,
			http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { document.Send(w, r, 0) }))
	}
	mux.Handle("GET /offline", s.page(""))
}

const manifestFile = "manifest.webmanifest"

// version names the page and its assets. The page's settings are in it, so that a change of them replaces the page that
// a browser keeps.
func (s *site) version() string {
	page := s.frame.shell
	return shortHash(page, page.Copyright, page.Light, s.frame.policy, pageSource)
}

func shortHash(values ...any) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(must(json.Marshal(values))))
}

// lessonsPath is where static/data.js asks for the lessons, with LANG for a language. It is empty if there are none.
func (s *site) lessonsPath() string {
	switch {
	case !s.hasPage("learn"):
		return ""
	case s.frame.shell.Files:
		return LessonsFolder + "/LANG.json"
	}
	return "player/lessons?lang=LANG"
}

func (s *site) installFiles() map[string][]byte {
	page := s.frame.shell
	_, paper := s.Settings.LightColors()
	var icons []map[string]string
	for _, side := range iconSides {
		icons = append(icons, map[string]string{
			"src":     page.Assets + iconName(side),
			"sizes":   fmt.Sprintf("%[1]dx%[1]d", side),
			"type":    "image/png",
			"purpose": "any maskable",
		})
	}
	manifest := must(json.Marshal(map[string]any{
		"name":             page.Heading(),
		"start_url":        "./",
		"scope":            "./",
		"display":          "standalone",
		"background_color": paper,
		"theme_color":      paper,
		"icons":            icons,
	}))
	worker := fmt.Appendf(nil, "self.VERSION = %q;\nself.ASSETS = %q;\nself.FILES = %s;\nself.LESSONS = %q;\n%s",
		s.version(), page.Assets, must(json.Marshal(s.assets.hashes())), s.lessonsPath(),
		s.assets.files["player/static/worker.js"])
	return map[string][]byte{
		manifestFile: manifest, "worker.js": worker, "embed.js": s.assets.files["player/static/embed.js"],
	}
}
