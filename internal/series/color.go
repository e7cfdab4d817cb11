package series

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Color is written #rrggbb. Empty means the default.
type Color string

// The style sheet's faintest text, in light mode and in dark. It must be legible on the paper.
const (
	FaintInk     Color = "#55524c"
	FaintInkDark Color = "#b4b7bf"
)

// Contrast returns WCAG's ratio of two colours, from 1 to 21.
func (c Color) Contrast(other Color) float64 {
	a, b := c.luminance()+0.05, other.luminance()+0.05
	return max(a, b) / min(a, b)
}

func (c Color) luminance() (sum float64) {
	for i, weight := range [...]float64{0.2126, 0.7152, 0.0722} {
		channel, _ := strconv.ParseUint(string(c[1+2*i:3+2*i]), 16, 8) // the config has checked it
		if v := float64(channel) / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

// ink is black or white, whichever reads better on the colour. So no accent makes a button illegible.
func (c Color) ink() Color {
	if c.Contrast("#000000") > c.Contrast("#ffffff") {
		return "#000000"
	}
	return "#ffffff"
}

// LightColors returns the accent and the paper of light mode.
func (p Player) LightColors() (accent, paper Color) {
	return cmp.Or(p.Accent, "#17509e"), cmp.Or(p.Paper, "#fbfaf7")
}

// StyleSheet returns the colours as CSS.
func (p Player) StyleSheet() string {
	accent, paper := p.LightColors()
	dark := cmp.Or(p.AccentDark, p.Accent, "#9cc4ff")
	return fmt.Sprintf(`:root { --accent: %s; --on-accent: %s; --page: %s; --light-page: %[3]s; }
@media screen and (prefers-color-scheme: dark) { :root:not(.light) { --accent: %s; --on-accent: %s; --page: %s; } }
`, accent, accent.ink(), paper, dark, dark.ink(), cmp.Or(p.PaperDark, "#121418"))
}

var colorPattern = regexp.MustCompile(`^#([0-9a-f]{3}){1,2}$`)

// ParseColor reads #rgb or #rrggbb.
func ParseColor(text string) (Color, error) {
	c := strings.ToLower(text)
	if !colorPattern.MatchString(c) {
		return "", fmt.Errorf(`want a colour such as "#17509e", in quotes, not %.40q`, text)
	}
	if len(c) == len("#rgb") {
		c = string([]byte{'#', c[1], c[1], c[2], c[2], c[3], c[3]})
	}
	return Color(c), nil
}
