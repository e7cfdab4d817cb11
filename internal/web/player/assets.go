package player

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web/board"
)

//go:embed static
var sources embed.FS

// assets are the embedded files, laid out as in the source tree so that imports mean the same to
// tsc and to a browser. Their URLs hold a hash of them all, so they can be cached for good.
type assets struct {
	version string
	files   map[string][]byte
}

// builtInFiles are the scripts and styles, without the comments and spaces that a browser has no use for.
var builtInFiles = sync.OnceValue(func() map[string][]byte {
	minifier := minify.New()
	minifier.AddFunc(".css", css.Minify)
	minifier.Add(".js", &js.Minifier{Version: 2022})
	bodies := map[string][]byte{}
	for folder, tree := range map[string]fs.FS{"player/": sources, "board/": board.Files()} {
		must(0, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			body := must(fs.ReadFile(tree, name))
			if kind := path.Ext(name); kind == ".css" || kind == ".js" {
				body, err = minifier.Bytes(kind, body)
			}
			bodies[folder+name] = body
			return err
		}))
	}
	return bodies
})

func newAssets(settings series.Player) assets {
	bodies := maps.Clone(builtInFiles())
	bodies["theme.css"] = []byte(settings.StyleSheet())
	if settings.Logo != nil {
		bodies["logo"+settings.LogoExtension] = settings.Logo
	}
	for tag, catalogue := range settings.Offered() {
		first, rest := splitWords(catalogue)
		bodies["lang/"+tag+".json"] = must(json.Marshal(first))
		bodies["lang/rest/"+tag+".json"] = must(json.Marshal(rest))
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

// hashes gives the worker each file's name, with the hash that it must have. A picture has none, as a CDN may pack it
// anew.
func (a assets) hashes() map[string]string {
	hashes := map[string]string{}
	for name, body := range a.files {
		hashes[name] = ""
		if slices.Contains([]string{".js", ".css", ".json"}, path.Ext(name)) {
			sum := sha256.Sum256(body)
			hashes[name] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		}
	}
	return hashes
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
	header.Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'") // for an SVG opened by itself
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
}

// must is for work on what is built into the binary, which fails in every test or never.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
