package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

// readJSON takes items one after another or in an array. It refuses what is not Unicode, whose accents
// the decoder would silently spoil. file is the name of one among others, or "".
func (l *Loaded) readJSON(r io.Reader, file string) error {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(buffered.Size()) // the decoder meets any error again
	inArray := bytes.HasPrefix(bytes.TrimSpace(start), []byte("["))
	in := &meter{in: transform.NewReader(buffered, encoding.UTF8Validator), used: &l.used}
	err := l.readItems(in, inArray, file)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return fmt.Errorf("line %d is not UTF-8: save the file in that encoding", in.lineEnds+1)
	}
	return err
}

func (l *Loaded) readItems(in *meter, inArray bool, file string) error {
	decoder := json.NewDecoder(in)
	if inArray {
		_, _ = decoder.Token() // the bracket
	}
	count := 0
	for decoder.More() {
		count++
		unread, _ := io.ReadAll(decoder.Buffered())
		line := 1 + in.lineEnds - bytes.Count(bytes.TrimLeft(unread, ", \t\r\n"), []byte("\n"))
		in.item = 0
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if err == nil {
			err = l.addItem(raw, file, count)
		}
		switch {
		case endsReading(err):
			return err
		case errors.Is(err, errLongItem):
			return fmt.Errorf(
				"from line %d, item %d: %w: give the days as an array, or one to a line",
				line,
				count,
				err,
			)
		case err != nil:
			return fmt.Errorf("from line %d, item %d is not a day in JSON: %.200s", line, count, err.Error())
		}
	}
	return checkEnd(decoder, inArray, count)
}

// endsReading reports whether an error is about the whole input, and not about one item.
func endsReading(err error) bool {
	return errors.Is(err, encoding.ErrInvalidUTF8) ||
		errors.Is(err, errTooLarge) || errors.Is(err, errTooMany) || errors.Is(err, errLabels)
}

// checkEnd refuses what follows the last of so many items.
func checkEnd(decoder *json.Decoder, inArray bool, count int) error {
	_, err := decoder.Token()
	if inArray && errors.Is(err, io.EOF) {
		return fmt.Errorf("the array of days is cut short after item %d", count)
	}
	if inArray && err == nil {
		_, err = decoder.Token()
	}
	switch {
	case endsReading(err):
		return err
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("something that is not a day follows item %d", count)
	case count == 0 && !inArray:
		return errors.New("it is empty")
	}
	return nil
}

// addItem takes a day or some rows. The first item decides which of the two the archive has.
func (l *Loaded) addItem(raw []byte, file string, position int) error {
	item := gjson.ParseBytes(raw)
	if len(l.days) > 0 || len(l.rows) == 0 && isOwnDay(item) {
		return l.addDay(raw)
	}
	outer := record{source: fmt.Sprint("item ", position)}
	if file != "" {
		outer.source = file + ", " + outer.source
		outer.date = dateIn(strings.TrimSuffix(file, ".json"))
	}
	return l.addRecords(item, outer, 0)
}

// isOwnDay reports whether an item is meant as a day in gridpress's own JSON, whether or not it is a sound one.
func isOwnDay(item gjson.Result) bool {
	hasNumber, first := item.Get("number").Exists(), item.Get("puzzles.0")
	switch {
	case first.Get("slot").Exists() && first.Get("givens").Type == gjson.String:
		_, dateErr := calendar.ParseDate(item.Get("date").Str)
		return item.Get("release_at").Exists() || hasNumber && dateErr == nil
	case first.IsObject():
		return hasNumber && !holdsPuzzle("", first)
	}
	return hasNumber && !item.Get("puzzle").Exists() && !holdsPuzzle("", item)
}
