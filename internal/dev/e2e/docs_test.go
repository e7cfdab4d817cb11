//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store/storetest"
)

// blocksOf returns the fenced blocks of a page that are in one language.
func blocksOf(t *testing.T, page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(readFile(t, page), -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks, page)
	return blocks
}

// follow runs the shell blocks of a page in an empty folder, on a private Postgres, and returns the folder and the output.
func follow(t *testing.T, page string) (folder, output string) {
	s := &site{t: t}
	s.usePrivate()
	shell := exec.Command("bash", "-e", "-c", strings.Join(blocksOf(t, page, "sh"), ""))
	shell.Dir = t.TempDir()
	shell.Env = append(s.environment(), "PATH="+filepath.Dir(os.Getenv(binaryVariable))+":"+os.Getenv("PATH"))
	return shell.Dir, launch(t, shell).ok()
}

func TestTheTutorialCanBeFollowed(t *testing.T) {
	t.Parallel()
	folder, output := follow(t, "docs/tutorial.md")
	assert.Contains(t, output, "Just verified")
	pages := launch(t, exec.Command(tool(t, "pdftotext"), filepath.Join(folder, "week.pdf"), "-")).ok()
	assert.Equal(t, 7, strings.Count(pages, "\f"))
	assert.Contains(t, pages, "The Harbour Post")
}

func TestThePageOnGoRuns(t *testing.T) {
	t.Parallel()
	source := "package main\n"
	for _, name := range strings.Fields("pipeline store puzzles puzzles/generate puzzles/logic puzzles/verify") {
		source += fmt.Sprintf("import %q\n", "github.com/gridpress/gridpress/"+name)
	}
	source += "import (\"context\"; \"fmt\"; \"os\")\nfunc main() {\n"
	for _, block := range blocksOf(t, "docs/go.md", "go") {
		source += "if err := func(ctx context.Context) error {\n" + block + "return nil }(context.Background()); err != nil { panic(err) }\n"
	}
	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(source+"}\n"), 0o600))
	program := exec.Command("go", "run", file)
	program.Env = append(os.Environ(), "DATABASE_URL="+storetest.NewDatabase(t))
	assert.Regexp(t, `(?s)^hard .*single: .*\n1 [.1-9]{81}\n$`, launch(t, program).ok())
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	pages, err := fs.Glob(os.DirFS(repository), "docs/*.md")
	require.NoError(t, err)
	guides, err := fs.Glob(os.DirFS(repository), "docs/guides/*.md")
	require.NoError(t, err)
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, page := range slices.Concat(pages, guides, []string{"README.md", "CHANGELOG.md"}) {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			_, err := os.Stat(filepath.Join(repository, target))
			if assert.NoError(t, err, page) && match[2] != "" {
				assert.True(
					t,
					slices.Contains(anchorsOf(readFile(t, target)), match[2]),
					"%s links to %s",
					page,
					match[0],
				)
			}
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		anchors = append(
			anchors,
			strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"),
		)
	}
	return anchors
}
