package player

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web/board"
)

//go:embed static
var files embed.FS

// assets are the embedded files, laid out as in the source tree so that imports mean the same to
// tsc and to a browser. Their URLs hold a hash of them all, so they can be cached for good.
type assets struct {
	version string
	files   map[string][]byte
}

func newAssets(settings series.Player) assets {
	bodies := map[string][]byte{"theme.css": []byte(settings.StyleSheet())}
	if settings.Logo != nil {
		bodies["logo"+settings.LogoExtension] = settings.Logo
	}
	for folder, tree := range map[string]fs.FS{"player/": files, "board/": board.Files()} {
		must(0, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				bodies[folder+name], err = fs.ReadFile(tree, name)
			}
			return err
		}))
	}
	for tag, catalogue := range settings.Catalogues() {
		bodies["lang/"+tag+".json"] = must(
			json.MarshalIndent(catalogue, "", ""),
		) // a line for each key, for a translator to copy
	}
	for _, side := range iconSides {
		bodies[iconName(side)] = icon(settings, side)
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		hash.Write(bodies[name])
	}
	return assets{version: hex.EncodeToString(hash.Sum(nil)[:5]), files: bodies}
}

func (a assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, header := r.PathValue("file"), w.Header()
	file, found := a.files[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	// During an upgrade a page may ask for another version's file. It gets ours, which nothing may keep.
	if r.PathValue("version") == a.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set(
		"Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'",
	) // for an SVG opened by itself
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
}

// must is for work on what is built into the binary, which fails in every test or never.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
