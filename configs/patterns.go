package configs

import "embed"

// Patterns holds the built-in clue patterns, as patterns/NAME.txt.
//
//go:embed patterns/*.txt
var Patterns embed.FS
