package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/cli"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// shell runs commands in one environment.
type shell struct {
	t     *testing.T
	env   map[string]string
	stdin string
}

type result struct {
	code           int
	stdout, stderr string
}

const smallDays = "days_ahead: 3\nslots: [{name: big, level: easy}, {name: mini, size: 6, level: gentle}]\n"

// newShell has an empty database, and a series whose day 4 is today, in a zone where it is about noon.
func newShell(t *testing.T, config string) *shell {
	t.Helper()
	sh := &shell{
		t:   t,
		env: map[string]string{"DATABASE_URL": storetest.NewDatabase(t), "GRIDPRESS_EDITOR": "the editor"},
	}
	now := time.Now().UTC()
	hoursWest := now.Hour() - 12
	firstDay := now.Add(-time.Duration(hoursWest)*time.Hour).AddDate(0, 0, -3).Format(time.DateOnly)
	sh.configure(fmt.Sprintf("timezone: Etc/GMT%+d\nfirst_day: %s\n%s", hoursWest, firstDay, config))
	return sh
}

func (sh *shell) configure(text string) { sh.env["GRIDPRESS_CONFIG"] = sh.file(text) }

func (sh *shell) file(text string) string {
	sh.t.Helper()
	path := filepath.Join(sh.t.TempDir(), "input")
	require.NoError(sh.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (sh *shell) run(args ...string) result {
	var stdout, stderr bytes.Buffer
	code := cli.Run(context.WithoutCancel(sh.t.Context()), args, cli.Env{
		Stdin:  strings.NewReader(sh.stdin),
		Stdout: &stdout,
		Stderr: &stderr,
		Getenv: func(name string) string { return sh.env[name] },
	})
	return result{code, stdout.String(), stderr.String()}
}

// ok returns the output of a command that must succeed.
func (sh *shell) ok(args ...string) string {
	sh.t.Helper()
	r := sh.run(args...)
	require.Zero(sh.t, r.code, "%v: %s", args, r.stderr)
	return r.stdout
}

func (sh *shell) fails(code int, message string, args ...string) result {
	sh.t.Helper()
	r := sh.run(args...)
	require.Equal(sh.t, code, r.code, "%v: %s", args, r.stderr)
	require.Contains(sh.t, r.stderr, message, args)
	return r
}

func (sh *shell) day(day string) wire.EditorDay {
	sh.t.Helper()
	return lines[wire.EditorDay](sh.t, sh.ok("show", day, "--json"))[0]
}

// sql goes round the triggers, as only a superuser can.
func (sh *shell) sql(statement string) {
	sh.t.Helper()
	conn, err := pgx.Connect(sh.t.Context(), sh.env["DATABASE_URL"])
	require.NoError(sh.t, err)
	_, err = conn.Exec(sh.t.Context(), "SET session_replication_role = replica; "+statement)
	require.NoError(sh.t, errors.Join(err, conn.Close(sh.t.Context())))
}

func lines[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		require.NoError(t, json.Unmarshal([]byte(line), &value), line)
		values = append(values, value)
	}
	return values
}
