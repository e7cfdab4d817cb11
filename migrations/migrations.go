// Package migrations holds the database schema as goose SQL files.
//
// All pending files run in one transaction, so none may use a statement that Postgres forbids there.
package migrations

import (
	"embed"
	"io/fs"
)

//go:embed *.sql
var files embed.FS

// Files returns the migrations, named VERSION_topic.sql.
func Files() fs.FS { return files }
