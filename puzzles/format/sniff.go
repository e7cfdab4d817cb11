package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
)

var (
	jsonStart = regexp.MustCompile(`^(ipuz\s*\(\s*|\[\s*)?\{\s*("[^"]*("\s*:|"?\s*$)|\})`)
	xmlStart  = regexp.MustCompile(`^<(\?xml|!--|!DOCTYPE|opensudoku)`)
)

// readAny hands the input to the reader that its first bytes call for.
func readAny(r io.Reader, out *output) error {
	source := &pausingReader{r: r}
	in := bufio.NewReader(text.NewReader(source))
	first, _ := in.Peek(4) // a read error comes again
	magic := string(first)
	switch head := peekHead(in); {
	case magic == "PK\x03\x04", magic == "\xd0\xcf\x11\xe0":
		return errors.New("this is a workbook, a word processor's file or a zip archive: " +
			"save the puzzles as CSV or plain text")
	case magic == "%PDF", magic == "\x89PNG", magic == "GIF8", strings.HasPrefix(magic, "\xff\xd8\xff"):
		return errors.New("this is a PDF or a picture: type or paste the puzzle as text")
	case strings.HasPrefix(magic, "\x1f\x8b"):
		return errors.New("this is a gzip file: unpack it first")
	case jsonStart.Match(head):
		return readJSON(in, head[0] == 'i', out)
	case xmlStart.Match(head):
		return readOpenSudoku(in, out)
	default:
		return readText(in, source, out)
	}
}

// peekHead returns what follows any white space, if that could open a document.
// It waits for no more input than it needs, as a person may be typing.
func peekHead(in *bufio.Reader) []byte {
	for n := 1; ; n++ {
		head, err := in.Peek(n)
		if err != nil || !strings.ContainsRune(" \t\r\n{[<i", rune(head[n-1])) {
			return nil
		}
		if head[n-1] > ' ' {
			head, _ = in.Peek(n + 64) // a shorter head will do
			return head[n-1:]
		}
	}
}

// pausingReader tells when the input has run dry at the end of a line, as when someone is typing. Whoever sent
// that line may be waiting for its answer. A file runs dry only at its end.
type pausingReader struct {
	r       io.Reader
	onPause func()
	isDry   bool
}

func (p *pausingReader) Read(buffer []byte) (int, error) {
	if p.isDry && p.onPause != nil {
		p.onPause()
	}
	n, err := p.r.Read(buffer)
	p.isDry = n > 0 && n < len(buffer) && buffer[n-1] == '\n'
	return n, err
}

func tooLarge(kind string) error {
	return fmt.Errorf("the %s document is over %d MiB: split it, or give a puzzle a line", kind, MaxDocument>>20)
}
