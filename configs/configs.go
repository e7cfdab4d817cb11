// Package configs holds the default config file. The other files in its folder are examples.
package configs

import _ "embed"

//go:embed default.yaml
var defaultFile string

// Default returns the text of default.yaml.
func Default() string { return defaultFile }
