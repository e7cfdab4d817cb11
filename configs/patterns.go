package configs

import (
	"embed"
	"io/fs"
)

//go:embed patterns/*.txt
var patternFiles embed.FS

// Patterns returns the built-in clue patterns, as patterns/NAME.txt.
func Patterns() fs.FS { return patternFiles }
