package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATranslatorGetsAFileAndHasItChecked(t *testing.T) {
	sh := &shell{t: t, env: map[string]string{}}
	path := filepath.Join(t.TempDir(), "it.json")
	english := sh.ok("language", "en")
	edit := func(oldAndNew ...string) {
		require.NoError(t, os.WriteFile(path, []byte(strings.NewReplacer(oldAndNew...).Replace(english)), 0o600))
	}
	edit(`"English"`, `"Italiano"`)
	whole := sh.run("language", "--check", path)
	assert.Zero(t, whole.code)
	assert.Contains(t, whole.stderr, "still as in English")

	edit(`"English"`, `"Italiano"`, `"close": "Close",`, "")
	assert.Equal(t, result{code: 1, stdout: path + `: it lacks "close": "Close"` + "\n"},
		withoutStderr(sh.run("language", "--check", path)))
	sh.configure("player: {languages: [" + path + "], offer: [it, en]}")
	assert.Regexp(t, `it +your file +yes +1 +Italiano\n(.*\n)*ko +gridpress +no +0 +한국어`, sh.ok("language"))
	assert.Contains(t, sh.ok("language", "it"), `"name": "Italiano"`)

	edit("Place the {digit}", "Metti { digit }", `"Close"`, `""`)
	faulty := sh.run("language", "--check", path)
	assert.Equal(t, 1, faulty.code)
	assert.Regexp(t, `^.*close is empty.*\n.*hint.place has braces.*\n$`, faulty.stdout)
	assert.Contains(t, sh.run("language").stderr, "close is empty")

	sh.configure("player: {language: it}")
	refused := sh.run("language")
	assert.Equal(t, 2, refused.code)
	assert.Contains(t, refused.stderr, "run `gridpress language en > it.json`")
	sh.configure("player: {language: de-DE}")
	assert.Contains(t, sh.run("language").stderr, "did you mean de?")
}

func withoutStderr(r result) result { return result{code: r.code, stdout: r.stdout} }
