//go:build linux

package e2e

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

const (
	// maxExtraMB is the most resident memory that an input within the limits may take, beyond what an empty one does.
	maxExtraMB = 200
	// clashing is quickly refused by the verifier, so that a quarter of a million take seconds.
	clashing = "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
)

var residentPeak = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

// peakMB returns the most memory that a process has had resident, or 0 once it has ended.
func (p *process) peakMB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	match := residentPeak.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kib, _ := strconv.ParseFloat(string(match[1]), 64)
	return kib * 1024 / 1e6
}

// watchPeakMB follows a process to its end. What wait4 reports would include the peak of the process that began it.
func (p *process) watchPeakMB() (peak float64) {
	for {
		select {
		case <-p.done:
			return peak
		case <-time.After(2 * time.Millisecond):
			peak = max(peak, p.peakMB())
		}
	}
}

func reportExtra(b *testing.B, extraMB float64) {
	b.ReportMetric(extraMB, "MB")
	assert.LessOrEqual(b, extraMB, float64(maxExtraMB))
}

// repeated is a text of a head, so many items and a tail.
type repeated struct {
	head  string
	count int
	item  func(i int) string
	tail  string
}

func same(text string) func(int) string { return func(int) string { return text } }

func (r repeated) writeTo(b *testing.B, w io.Writer) {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(r.head) // Flush reports any error
	for i := range r.count {
		_, _ = out.WriteString(r.item(i))
	}
	_, _ = out.WriteString(r.tail)
	require.NoError(b, out.Flush())
}

// input writes a file or a folder.
type input func(b *testing.B, path string)

func (r repeated) file(b *testing.B, path string) {
	file, err := os.Create(path)
	require.NoError(b, err)
	r.writeTo(b, file)
	require.NoError(b, file.Close())
}

// workbookWith is an empty workbook with some parts replaced.
func workbookWith(parts map[string]repeated) input {
	return func(b *testing.B, path string) {
		empty, err := excelize.NewFile().WriteToBuffer()
		require.NoError(b, err)
		usual, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
		require.NoError(b, err)
		file, err := os.Create(path)
		require.NoError(b, err)
		out := zip.NewWriter(file)
		for _, part := range usual.File {
			if _, replaced := parts[part.Name]; !replaced {
				require.NoError(b, out.Copy(part))
			}
		}
		for name, content := range parts {
			part, err := out.Create(name)
			require.NoError(b, err)
			content.writeTo(b, part)
		}
		require.NoError(b, errors.Join(out.Close(), file.Close()))
	}
}

// dateOf gives each of 45,000 numbers a past date of its own.
func dateOf(i int) string {
	return time.Date(1900, 1, 1+i%45_000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func sdkFolder(b *testing.B, path string) {
	require.NoError(b, os.Mkdir(path, 0o700))
	for i := range 250_000 {
		name := fmt.Sprintf("%s sudoku from the old archive (%d).sdk", dateOf(i), i)
		require.NoError(b, os.WriteFile(filepath.Join(path, name), []byte(clashing), 0o600))
	}
}

type memoryCase struct {
	name    string
	command string
	write   input
	// says is in the output, and shows that the input was read as far as it should be.
	says string
}

func memoryCases() []memoryCase {
	const (
		sheet, texts, styles = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"
		namespace            = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		endSheet             = "</sheetData></worksheet>"
		load, loadTimes      = "import --slot big", "times --import"
	)
	cell := func(text string) string { return `<c t="str"><v>` + text + `</v></c>` }
	header := "<worksheet><sheetData><row>" + cell("date") + cell("puzzle") + cell("seconds") + "</row>"
	long := strings.Repeat("word ", 170)
	row := func(i int) string { return dateOf(i) + "," + clashing + "," + long + "\n" }
	day := func(i int) string {
		date := time.Date(1300, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		return fmt.Sprintf(`{"number":%d,"date":%q,"puzzles":[{"slot":"big","givens":%q,"title":%q}]}`,
			i, date, clashing, long)
	}
	record := func(i int) string { return fmt.Sprintf(`{"date":%q,"puzzle":%q}`, dateOf(i), clashing) }
	emptyPuzzles := `{"number":1,"date":"2020-01-01","puzzles":[` + strings.Repeat("{},", 83_000) + "{}]}"
	sharedRow := func(i int) string {
		return fmt.Sprintf(`<row>%s<c t="s"><v>%d</v></c></row>`, cell(dateOf(i)), i)
	}
	game := func(i int) string { return fmt.Sprintf("%s 10:00:%02d+01,big,%d\n", dateOf(i), i%60, i) }
	return []memoryCase{
		{"table of 240 MB", load, repeated{"date,puzzle,author\n", 250_000, row, ""}.file, "could not import days"},
		{
			"rows of commas",
			load,
			repeated{"date,puzzle\n", 900, same(strings.Repeat(",", 250_000) + "\n"), ""}.file,
			"holds no days",
		},
		{"JSON days of 250 MB", "import", repeated{"", 250_000, day, ""}.file, "could not import days"},
		{"JSON of empty puzzles", "import", repeated{"", 3, same(emptyPuzzles), ""}.file, "could not import day"},
		{"dated JSON", load, repeated{"", 250_000, record, ""}.file, "could not import days"},
		{"sdk folder", load, sdkFolder, "could not import days"},
		{"workbook of a million texts", load, workbookWith(map[string]repeated{
			sheet: {header, 250_000, sharedRow, endSheet},
			texts: {"<sst>", 1_000_000, same("<si><t>" + clashing + "</t></si>"), "</sst>"},
		}), "could not import days"},
		{"workbook of styles", load, workbookWith(map[string]repeated{
			styles: {"<styleSheet " + namespace + "><cellXfs>", 199_000, same("<xf/>"), "</cellXfs></styleSheet>"},
		}), "nor a table"},
		{"workbook of a huge cell", load, workbookWith(map[string]repeated{
			sheet: {header + "<row><c><v>", 250, same(strings.Repeat("1", 1<<20)), "</v></c></row>" + endSheet},
		}), "unpacks to more"},
		{"workbook of one text in each cell", load, workbookWith(map[string]repeated{
			sheet: {header + "<row>", 16_000, same(`<c t="s"><v>0</v></c>`), "</row>" + endSheet},
			texts: {"<sst><si><t>", 900_000, same("a"), "</t></si></sst>"},
		}), "unpacks to more"},
		{
			"times in a row of commas",
			loadTimes,
			repeated{"day,seconds\n", 16 << 20, same(","), ""}.file,
			"over 256 KiB",
		},
		{
			"a million times",
			loadTimes,
			repeated{"day,slot,seconds\n", 1e6, same("1,big,600\n"), ""}.file,
			"1000000 times",
		},
		{"a million dates", loadTimes, repeated{"date,slot,seconds\n", 1e6, game, ""}.file, "skipped 1000000"},
	}
}

// BenchmarkImportMemory reports how much more memory the worst inputs within the limits take than an empty one.
func BenchmarkImportMemory(b *testing.B) {
	for _, c := range memoryCases() {
		b.Run(c.name, func(b *testing.B) {
			s, path := newSite(b, 0, twoSlots), filepath.Join(b.TempDir(), "input")
			if strings.HasPrefix(c.command, "times") {
				s.ok("backfill", "1")
			} else {
				s.series = "" // so that any archive fits, and each of its days is loaded
				s.configure(twoSlots)
			}
			args := append(strings.Fields(c.command), path)
			repeated{}.file(b, path)
			empty := s.start(args...).watchPeakMB()
			require.NoError(b, os.Remove(path))
			c.write(b, path)
			for b.Loop() {
				p := s.start(args...)
				reportExtra(b, p.watchPeakMB()-empty)
				output := p.stdout.String() + p.stderr.String()
				require.True(b, strings.Contains(output, c.says), "%.500s", output)
			}
		})
	}
}

// BenchmarkDeskUploadMemory does the same for serve, while three files of the largest size come in at once.
func BenchmarkDeskUploadMemory(b *testing.B) {
	const size = 16<<20 - 200
	puzzle := `{"puzzle":"` + clashing + `",`
	for name, content := range map[string]repeated{
		"JSON objects":   {`{"a":[`, size / 3, same("{},"), "{}]}"},
		"JSON title":     {puzzle + `"title":"`, size / 2, same("\x80 "), `\n"}`},
		"JSON not UTF-8": {puzzle + `"a":{"b":{"c":"\n`, size, same("\x80"), `"}}}`},
		"JSON wrapped":   {"ipuz(" + puzzle + `"title":"\n`, size, same("a"), `"})`},
		"XML nested":     {"<opensudoku>", size / 3, same("<a>"), ""},
	} {
		b.Run(name, func(b *testing.B) {
			running := newSite(b, 0, twoSlots+"days_ahead: 1\n").serve()
			browser := signIn(b, running)
			upload(b, browser, running, repeated{})
			empty := running.peakMB()
			for b.Loop() {
				var uploads sync.WaitGroup
				for range 3 {
					uploads.Go(func() { upload(b, browser, running, content) })
				}
				uploads.Wait()
			}
			reportExtra(b, running.peakMB()-empty)
		})
	}
}

func signIn(b *testing.B, running server) *http.Client {
	line := regexp.MustCompile(`sign in once: (\S+)\n`)
	await(b, "the link", func() bool { return line.MatchString(running.stdout.String()) })
	running.awaitStatus("/readyz", http.StatusOK)
	jar, err := cookiejar.New(nil)
	require.NoError(b, err)
	browser := &http.Client{Jar: jar, Timeout: patience}
	response, err := browser.Get(line.FindStringSubmatch(running.stdout.String())[1])
	require.NoError(b, err)
	require.NoError(b, response.Body.Close())
	return browser
}

func upload(b *testing.B, browser *http.Client, running server, content repeated) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "upload")
	require.NoError(b, err)
	content.writeTo(b, file)
	require.NoError(b, form.Close())
	response, err := browser.Post(running.desk+"/find", form.FormDataContentType(), &body)
	require.NoError(b, err)
	require.NoError(b, response.Body.Close())
	assert.Contains(b, []int{http.StatusOK, http.StatusUnprocessableEntity}, response.StatusCode)
}
