package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	jsonStart = regexp.MustCompile(`^(ipuz\s*\(\s*|\[\s*)?\{\s*["}]`)
	xmlStart  = regexp.MustCompile(`^<(\?xml|!--|!DOCTYPE|opensudoku)`)
)

// readAny hands the input to the reader that its first bytes call for.
func readAny(r io.Reader, out *sink) error {
	in, err := asUTF8(bufio.NewReader(&stickyReader{r: r}))
	if err != nil {
		return err
	}
	switch head := peekHead(in); {
	case jsonStart.Match(head):
		return readJSON(in, head[0] == 'i', out)
	case xmlStart.Match(head):
		return readOpenSudoku(in, out)
	default:
		return readText(in, out)
	}
}

// stickyReader repeats its first error, which a peek would otherwise use up.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// peekHead returns what follows any white space, if that could open a document.
// It waits for no more input than it needs, as a person may be typing.
func peekHead(in *bufio.Reader) []byte {
	for n := 1; ; n++ {
		head, err := in.Peek(n)
		if err != nil {
			return nil
		}
		switch head[n-1] {
		case ' ', '\t', '\r', '\n':
		case '{', '[', '<', 'i':
			head, _ = in.Peek(n + 64) // a shorter head will do
			return head[n-1:]
		default:
			return nil
		}
	}
}

// asUTF8 undoes UTF-16, UTF-32 and a byte-order mark, and names what is not text at all.
func asUTF8(in *bufio.Reader) (*bufio.Reader, error) {
	head, _ := in.Peek(4) // a read error comes again
	if err := refuseBinary(head); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("\xef\xbb\xbf")) {
		_, err := in.Discard(3)
		return in, err
	}
	if wide := wideEncoding(head); wide != nil {
		return bufio.NewReader(wide.NewDecoder().Reader(in)), nil
	}
	return in, nil
}

func wideEncoding(head []byte) encoding.Encoding {
	switch text := string(head); {
	case len(head) < 4:
		return nil
	case text == "\xff\xfe\x00\x00", text == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case text[:2] == "\xff\xfe", text[:2] == "\xfe\xff", head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		return nil
	}
}

func refuseBinary(head []byte) error {
	switch text := string(head); {
	case text == "PK\x03\x04", text == "\xd0\xcf\x11\xe0":
		return errors.New("this is a workbook, a word processor's file or a zip archive: save the puzzles as CSV or plain text")
	case text == "%PDF", text == "\x89PNG", text == "GIF8", bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		return errors.New("this is a PDF or a picture: type or paste the puzzle as text")
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return errors.New("this is a gzip file: unpack it first")
	default:
		return nil
	}
}

func tooLarge(kind string) error {
	return fmt.Errorf("the %s document is over %d MiB: split it, or give a puzzle a line", kind, MaxDocument>>20)
}
