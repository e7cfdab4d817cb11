package cli_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/internal/cli"
)

func TestAnInterruptedStartSaysSo(t *testing.T) {
	sh := newShell(t, smallDays)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr strings.Builder
	env := cli.Env{Stdout: io.Discard, Stderr: &stderr, Getenv: func(name string) string { return sh.env[name] }}
	assert.Equal(t, 1, cli.Run(ctx, []string{"fill"}, env))
	assert.Contains(t, stderr.String(), "interrupted while starting")
	sh.ok("fill")
}
