package print

import (
	"fmt"
	"html"
	"io"
	"strings"
)

// writeSVG renders text as outlines, so that the file needs no font. The paper stays clear.
// naming is the attribute that names its paths: id in a file, and class where a page has several.
func writeSVG(w io.Writer, d *drawing, title, naming string) error {
	const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gmm" height="%[2]gmm" viewBox="0 0 %[1]g %[2]g" role="img">
<title>%[3]s</title>
%[4]s</svg>
`
	_, err := fmt.Fprintf(w, document, d.width, d.height, html.EscapeString(title), svgPaths(d, naming))
	return err
}

func svgPaths(d *drawing, naming string) string {
	var marks, bars, digits svgPath
	for _, s := range d.shapes {
		fmt.Fprintf(&marks, `<path fill="#%02[1]x%02[1]x%02[1]x" d="`, s.grey())
		s.trace(&marks, 1)
		marks.WriteString("\"/>\n")
	}
	for _, bar := range d.bars {
		fmt.Fprintf(&bars, "M%.3f %.3fH%.3fV%.3fH%.3fZ", bar.x, bar.y, bar.right(), bar.bottom(), bar.x)
	}
	for _, t := range d.texts {
		t.trace(&digits, 1)
	}
	const paths = `%[1]s<path %[2]s="rules" fill="#000" d="%[3]s"/>
<path %[2]s="digits" fill="#000" d="%[4]s"/>
`
	return fmt.Sprintf(paths, marks.String(), naming, bars.String(), digits.String())
}

// svgPath is a pen that writes path data.
type svgPath struct{ strings.Builder }

func (p *svgPath) MoveTo(x, y float32) { fmt.Fprintf(p, "M%.3f %.3f", x, y) }
func (p *svgPath) LineTo(x, y float32) { fmt.Fprintf(p, "L%.3f %.3f", x, y) }
func (p *svgPath) ClosePath()          { p.WriteString("Z") }

func (p *svgPath) QuadTo(cx, cy, x, y float32) {
	fmt.Fprintf(p, "Q%.3f %.3f %.3f %.3f", cx, cy, x, y)
}
