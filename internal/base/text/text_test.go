package text_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/text"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, raw := range []string{
		"aé", "a\xe9", "\xef\xbb\xbfaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9", "a\x00\xe9\x00", "\x00a\x00\xe9",
		"\xff\xfe\x00\x00a\x00\x00\x00\xe9\x00\x00\x00", "\x00\x00\xfe\xff\x00\x00\x00a\x00\x00\x00\xe9",
	} {
		decoded, err := io.ReadAll(text.NewReader(iotest.OneByteReader(strings.NewReader(raw))))
		require.NoError(t, err)
		assert.Equal(t, "aé", text.String(decoded), "%q", raw)
	}
}

func TestATypedLineComesWithoutWaitingForMore(t *testing.T) {
	rest, line := strings.NewReader("later"), make([]byte, 100)
	n, err := text.NewReader(io.MultiReader(strings.NewReader("1.3\n"), rest)).Read(line)
	require.NoError(t, err)
	assert.Equal(t, "1.3\n", string(line[:n]))
	assert.Equal(t, len("later"), rest.Len())
}

func TestAShortSecretDoesNotSpoilAMessage(t *testing.T) {
	const message = `database "x" does not exist`
	require.Equal(t, `database "xxxxx" does not exist`, text.ScrubValue(message, "x"))
	require.Equal(t, message, text.ScrubValue(message, "exist"))
	require.Equal(t, "lookup xxxxx: no such host", text.Scrub("lookup h: no such host", "h"))
}
