package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// readJSON reads one document or a stream of them. A wrapped one stands within "ipuz(" and ")".
func readJSON(in *bufio.Reader, wrapped bool, out *output) error {
	source, line := &documentReader{r: in}, 1
	if wrapped {
		prefix, err := in.ReadSlice('(')
		if err != nil {
			return err
		}
		line += countLines(prefix)
	}
	decoder := json.NewDecoder(source)
	for !out.closed {
		start := decoder.InputOffset()
		err := decoder.Decode(new(discard))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return explainJSON(err, line, source.held.Bytes())
		}
		raw := source.held.Next(int(decoder.InputOffset() - start))
		next := document(string(raw), line)
		line += countLines(raw)
		if len(raw) > maxPuzzleJSON { // let go of the two buffers that have grown to hold it
			source = &documentReader{r: io.MultiReader(strings.NewReader(source.held.String()), source.r)}
			decoder = json.NewDecoder(source)
		}
		next.search(scope{}, out)
		if wrapped {
			return checkEndOfWrapper(source, line)
		}
	}
	return nil
}

// discard has a value checked without a copy being made of it.
type discard struct{}

func (*discard) UnmarshalJSON([]byte) error { return nil }

func checkEndOfWrapper(source *documentReader, line int) error {
	if _, err := io.Copy(io.Discard, source); err != nil {
		return err
	}
	if tail := bytes.Trim(source.held.Bytes(), "); \t\r\n\x1a"); len(tail) > 0 {
		return fmt.Errorf("line %d: %s follows the ipuz; give one to a file", line, quote(string(tail)))
	}
	return nil
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// documentReader holds what has been read since the last document, and stops that at its limit.
type documentReader struct {
	r    io.Reader
	held bytes.Buffer
}

func (d *documentReader) Read(p []byte) (int, error) {
	room := MaxDocument + 1 - d.held.Len()
	if room <= 0 {
		return 0, tooLarge("JSON")
	}
	return io.TeeReader(d.r, &d.held).Read(p[:min(len(p), room)])
}

// explainJSON places a syntax error. The text is the broken document, which starts on line.
func explainJSON(err error, line int, text []byte) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		line += countLines(bytes.TrimRight(text, "\r\n"))
		return fmt.Errorf("line %d: the JSON ends too early; the file may be cut off", line)
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); !isSyntax {
		return err
	}
	// A decoder's offset counts from the start of the stream, so the document is parsed again alone.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(discard))); ok {
		return fmt.Errorf("line %d: broken JSON: %w", line+countLines(text[:max(0, syntax.Offset-1)]), syntax)
	}
	return err
}
