// Package lzstring is the base64 form of Pieroxy's LZ-String, in which f-puzzles
// packs its links. It is ours so that it can stop at a limit: a link of 64 KiB can
// unpack to hundreds of megabytes.
//
// It is LZW over UTF-16, with a dictionary that starts empty. The codes 0 and 1
// bring in a new unit of 8 or 16 bits, 2 ends the text, and the others are words.
// A new unit's code comes before that of the word which it ends.
// A code is as wide as the dictionary's size needs, and has its lowest bit first.
package lzstring

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

const (
	narrowUnit = iota
	wideUnit
	end
	firstWord
)

// The ways in which Decompress fails.
var (
	ErrDamaged = errors.New("cut off or damaged")
	ErrTooLong = errors.New("too long")
)

// Compress packs a text.
func Compress(text string) string {
	type extension struct {
		word int
		unit uint16
	}
	var out writer
	var newest extension
	// A word's code is never 0, which stands for the empty word.
	words, next, units := map[extension]int{}, firstWord, utf16.Encode([]rune(text))
	for len(units) > 0 {
		word, n := 0, 0
		for ; n < len(units) && words[extension{word, units[n]}] != 0; n++ {
			word = words[extension{word, units[n]}]
		}
		if width := bits.Len(uint(next - 1)); n > 0 {
			out.put(word, width)
		} else {
			wide := min(1, int(units[0]>>8))
			out.put(narrowUnit+wide, width)
			out.put(int(units[0]), 8<<wide)
			word, n = next, 1
			if next > firstWord {
				words[newest], word = next, next-1
			}
			words[extension{0, units[0]}] = word
			next++
		}
		units = units[n:]
		if len(units) > 0 {
			newest = extension{word, units[0]}
			words[newest] = next
		}
		next++
	}
	out.put(end, bits.Len(uint(next-1)))
	out.put(0, 6-out.held)
	return out.String() + strings.Repeat("=", -out.Len()&3)
}

type writer struct {
	strings.Builder
	letter, held int
}

func (w *writer) put(value, width int) {
	for i := range width {
		w.letter = w.letter<<1 | value>>i&1
		w.held++
		if w.held == 6 {
			w.WriteByte(alphabet[w.letter])
			w.letter, w.held = 0, 0
		}
	}
}

// Decompress unpacks a text of at most so many UTF-16 units.
func Decompress(packed string, limit int) (string, error) {
	in := reader{packed: packed}
	var text []uint16
	// A word is a stretch of the text. The newest ends on a unit that is yet to come.
	type span struct{ from, to int }
	words := make([]span, firstWord)
	for len(text) <= limit {
		from := len(text)
		switch code := in.take(bits.Len(uint(len(words) - 1))); {
		case in.failed || code >= len(words):
			return "", ErrDamaged
		case code == end:
			return string(utf16.Decode(text)), nil
		case code < end:
			text = append(text, uint16(in.take(8<<code)))
			words = slices.Insert(words, max(firstWord, len(words)-1), span{from, from + 1})
		default:
			for i := words[code].from; i < words[code].to; i++ {
				text = append(text, text[i])
			}
		}
		words = append(words, span{from, len(text) + 1})
	}
	return "", ErrTooLong
}

type reader struct {
	packed string
	at     int // in bits
	failed bool
}

func (r *reader) take(width int) (value int) {
	for i := range width {
		letter := -1
		if r.at/6 < len(r.packed) {
			letter = strings.IndexByte(alphabet, r.packed[r.at/6])
		}
		r.failed = r.failed || letter < 0
		value |= letter >> (5 - r.at%6) & 1 << i
		r.at++
	}
	return value
}
