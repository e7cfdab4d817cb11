// Package storetest gives each test a fresh database on a real Postgres.
//
//	func TestMain(m *testing.M) { storetest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		url := storetest.NewDatabase(t)
//		...
//	}
package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/gridpress/gridpress/internal/localpg"
)

// serverVariable carries the superuser's URL from Main to NewDatabase, and to child processes.
const serverVariable = "GRIDPRESS_TEST_DATABASE_URL"

// Main runs a package's tests beside a throw-away cluster; TestMain's return
// then exits with their result. If GRIDPRESS_TEST_DATABASE_URL holds a
// superuser's URL, that server is used instead.
func Main(m *testing.M) {
	if os.Getenv(serverVariable) != "" {
		m.Run()
		return
	}
	server, remove, err := localpg.Scratch(context.Background())
	if err == nil {
		err = os.Setenv(serverVariable, server)
		if err == nil {
			m.Run()
		}
		err = errors.Join(err, remove())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "storetest:", err)
		os.Exit(1)
	}
}

// NewDatabase returns a superuser's URL for an empty database, which is dropped when the test ends.
func NewDatabase(t testing.TB) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		t.Fatal("storetest: call storetest.Main from TestMain")
	}
	address, err := url.Parse(server)
	if err != nil || address.Scheme == "" {
		t.Fatalf("storetest: %s is not a postgres:// URL", serverVariable)
	}
	name := "test_" + strings.ToLower(rand.Text())
	if err := execute(server, "CREATE DATABASE "+name+" TEMPLATE template0"); err != nil {
		t.Fatalf("storetest: create a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execute(server, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("storetest: drop the database: %v", err)
		}
	})
	address.Path = "/" + name
	return address.String()
}

func execute(server, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
