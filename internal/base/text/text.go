// Package text turns the bytes of a user's file into UTF-8, and helps to word messages.
package text

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// NewReader undoes UTF-16, UTF-32 and a byte-order mark, and passes other bytes on as they are.
// It waits for no more than the first four, as a person may be typing.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, new(wide)) }

// String takes what is not UTF-8 for Windows-1252, as spreadsheets save it.
func String(raw []byte) string {
	if !utf8.Valid(raw) {
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw) // every byte has a meaning
	}
	return string(raw)
}

// wide is unicode.BOMOverride with the two forms that it lacks: UTF-32, and UTF-16 with no mark.
type wide struct{ chosen transform.Transformer }

func (w *wide) Reset() { w.chosen = nil }

func (w *wide) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if w.chosen == nil {
		switch head := string(src[:min(len(src), 4)]); {
		case len(head) < 4 && !atEOF:
			return 0, 0, transform.ErrShortSrc
		case head == "\xff\xfe\x00\x00", head == "\x00\x00\xfe\xff":
			w.chosen = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder()
		case strings.IndexByte(head, 0) == 0:
			w.chosen = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
		case strings.IndexByte(head, 0) == 1:
			w.chosen = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
		default:
			w.chosen = unicode.BOMOverride(transform.Nop)
		}
	}
	return w.chosen.Transform(dst, src, atEOF)
}
