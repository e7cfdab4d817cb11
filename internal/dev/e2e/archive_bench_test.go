//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkArchiveImport loads a table of 6,000 puzzles of all levels into an empty database, and audits them.
func BenchmarkArchiveImport(b *testing.B) {
	const config = "publishes: mon-sat\nslots: [{name: sudoku, level: easy}]\n"
	table, date := []byte("date,puzzle\n"), time.Now().AddDate(0, 0, -1)
	for _, level := range []string{"gentle", "easy", "medium", "hard", "expert"} {
		for puzzle := range strings.Lines(newSite(b, 0, config).ok("generate", "--level", level, "--count", "1200", "--seed", "1")) {
			date = date.AddDate(0, 0, -1)
			if date.Weekday() == time.Sunday {
				date = date.AddDate(0, 0, -1)
			}
			table = fmt.Appendf(table, "%s,%s", date.Format("2 Jan 2006"), puzzle)
		}
	}
	path := filepath.Join(b.TempDir(), "archive.csv")
	require.NoError(b, os.WriteFile(path, table, 0o600))
	var importing, auditing time.Duration
	for b.Loop() {
		s := newSite(b, 0, config+"first_number: 6212\n")
		s.ok("migrate")
		start := time.Now()
		s.ok("import", path)
		imported := time.Now()
		s.ok("audit")
		importing, auditing = importing+imported.Sub(start), auditing+time.Since(imported)
		require.Equal(b, 6000, s.days())
	}
	b.ReportMetric(importing.Seconds()/float64(b.N), "s/import")
	b.ReportMetric(auditing.Seconds()/float64(b.N), "s/audit")
	b.ReportMetric(float64(importing)/float64(auditing), "import/audit")
}
