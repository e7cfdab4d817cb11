// Package migrations holds the database schema as goose SQL files.
//
// All pending files run in one transaction, so none may use a statement that Postgres forbids there.
package migrations

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"sync"
)

//go:embed *.sql
var files embed.FS

// Files returns the migrations, named VERSION_topic.sql.
func Files() fs.FS { return files }

// Latest returns the version of the last migration.
func Latest() int64 { return latest() }

var latest = sync.OnceValue(func() int64 {
	entries, _ := files.ReadDir(".") // embedded, so it cannot fail
	prefix, _, _ := strings.Cut(entries[len(entries)-1].Name(), "_")
	version, _ := strconv.ParseInt(prefix, 10, 64)
	return version
})
