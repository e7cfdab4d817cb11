package format_test

import (
	"io"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/format/internal/lzstring"
)

// maxMemory is the most that any input within the limits may take.
const maxMemory = 200e6

// filled is an input of nearly the largest size, which is made as it is read.
type filled struct{ head, body, tail string }

func (f filled) reader() io.Reader {
	repeats := (format.MaxDocument - len(f.head) - len(f.tail)) / len(f.body)
	body := io.LimitReader(&endless{text: f.body}, int64(repeats*len(f.body)))
	return io.MultiReader(strings.NewReader(f.head), body, strings.NewReader(f.tail))
}

func worstInputs() map[string]filled {
	puzzle, wide := `{"puzzle":"`+nine+`",`, strings.Repeat(",", maxLine-20)
	link := func(size int) string {
		return "https://f-puzzles.com/?load=" + lzstring.Compress(`{"a":[`+strings.Repeat("{},", size/3)+"{}]}") + "\n"
	}
	rects := `"zones":[` + strings.Repeat(`{"rect":[1,1,9,9]},`, 13000) + `{"rect":[1,1,9,9]}],`
	return map[string]filled{
		"JSON objects":      {`{"a":[`, "{},", "{}]}"},
		"JSON numbers":      {puzzle + `"a":[`, "1,", "1]}"},
		"JSON keys":         {puzzle, `"no":1,`, `"no":1}`},
		"JSON grids":        {"{", `"g":"` + mini + `",`, `"no":1}`},
		"JSON nested":       {strings.Repeat(`{"a":`, 8) + "[", "[],", "[]]" + strings.Repeat("}", 8)},
		"JSON title":        {puzzle + `"title":"`, "\x80 ", `\n"}`},
		"JSON not UTF-8":    {puzzle + `"a":{"b":{"c":"\n`, "\x80", `"}}}`},
		"JSON wrapped":      {"ipuz(" + puzzle + `"title":"\n`, "a", `"})`},
		"JSON rules":        {puzzle + `"rules":{"cages":[`, "{},", "{}]}}"},
		"ipuz zones":        {"", ipuz(nine, rects), ""},
		"f-puzzles cells":   {`{"size":9,"grid":[[`, "{},", "{}]]}"},
		"XML nested":        {"<opensudoku>", "<a>", ""},
		"XML attributes":    {"<opensudoku>", "<a " + strings.Repeat(`b=""`, 250_000) + "/>", "</opensudoku>"},
		"XML not UTF-8":     {"<opensudoku>", "<name>" + strings.Repeat("\x80", 1e6) + "</name>", "</opensudoku>"},
		"links":             {strings.Repeat(link(250<<10), 20), link(16 << 20), ""},
		"lines of commas":   {"", wide + "1,2\n", ""},
		"lines of cells":    {"", strings.Repeat("1.", maxLine/2) + "\n", ""},
		"a cell never shut": {"", "\"1..4..7..\n" + strings.Repeat(wide+"\n", 47), ""},
	}
}

// BenchmarkMemory reports how much more memory the process holds at its peak than before the input.
func BenchmarkMemory(b *testing.B) {
	for name, input := range worstInputs() {
		b.Run(name, func(b *testing.B) {
			var peak float64
			for b.Loop() {
				peak = max(peak, peakMemory(func() {
					format.Read(input.reader())(func(format.Entry, error) bool { return true })
				}))
			}
			b.ReportMetric(peak/1e6, "peak-MB")
			if peak > maxMemory {
				b.Errorf("took %.0f MB, want at most %.0f", peak/1e6, maxMemory/1e6)
			}
		})
	}
}

func peakMemory(work func()) float64 {
	debug.FreeOSMemory()
	before, done := heldMemory(), make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	peak := before
	for {
		select {
		case <-done:
			return max(peak, heldMemory()) - before
		case <-time.After(time.Millisecond):
			peak = max(peak, heldMemory())
		}
	}
}

func heldMemory() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
