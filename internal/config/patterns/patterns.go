// Package patterns finds the clue pattern that a flag or a config key names.
package patterns

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridpress/gridpress/configs"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/puzzles"
)

const maxDrawing = 4 << 10

// Names lists the built-in patterns.
func Names() []string {
	files, _ := fs.ReadDir(configs.Patterns(), "patterns") // embedded, so it cannot fail
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".txt")
	}
	return names
}

// Load reads the pattern in a file, whose path is taken from dir unless it is
// absolute. Where there is no such file, name may be that of a built-in pattern.
func Load(dir, name string) (puzzles.Pattern, error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(dir, name)
	}
	var file fs.File
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = configs.Patterns().Open("patterns/" + name + ".txt")
		if err != nil {
			return "", fmt.Errorf("pattern %.60q is neither a file nor built in (%s)",
				name, strings.Join(Names(), ", "))
		}
	}
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	return Read(file)
}

// Read reads a drawing.
func Read(r io.Reader) (puzzles.Pattern, error) {
	drawing, err := io.ReadAll(io.LimitReader(text.NewReader(r), maxDrawing+1))
	if err != nil {
		return "", err
	}
	if len(drawing) > maxDrawing {
		return "", errors.New("the pattern is over 4 KiB: want a drawing of 81, 36 or 16 cells")
	}
	return puzzles.ParsePattern(text.String(drawing))
}
