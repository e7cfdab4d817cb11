//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/config"
)

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(repository, name))
	require.NoError(t, err)
	return string(text)
}

func TestFrontendExamplesRun(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, twoSlots+"release_offset: -24h\n")
	serve := s.serve()
	serve.awaitMetric("gridpress_runs_total 1")
	page := strings.ReplaceAll(readFile(t, "docs/frontends.md"), "http://127.0.0.1:8080", serve.public)
	example := func(pattern string) string { return regexp.MustCompile(pattern).FindStringSubmatch(page)[1] }

	require.Equal(t, 2, query[int](s, `SELECT min(day_number) FROM (`+example("(?s)```sql\n(.*?);")+`) q`))
	_, body := get(t, example(`curl (\S+)`))
	require.Contains(t, body, `"id":"2-big"`)
	node := exec.Command(tool(t, "node"), "--input-type=module", "-e", example("(?s)```js\n(.*?)```"))
	node.Env = append(os.Environ(), "TZ="+strings.Fields(s.series)[1], "FORCE_COLOR=0")
	require.Regexp(t, `^No\. 1, Big\n(([.1-9] ){8}[.1-9]\n){9}$`, launch(t, node).ok(),
		"tz keeps the reader on their own date")
}

func TestAlertRulesFitTheMetrics(t *testing.T) {
	t.Parallel()
	metrics := newSite(t, 0, twoSlots).serve().awaitMetric("gridpress_runs_total 1")
	named := readFile(
		t,
		"configs/prometheus/alerts.yaml",
	) + strings.ReplaceAll(readFile(t, "docs/operations.md"), "gridpress_reader", "")
	for _, name := range regexp.MustCompile(`gridpress_\w+`).FindAllString(named, -1) {
		if name != "gridpress_http_requests_total" { // it appears with the first request
			require.Contains(t, metrics, "# TYPE "+name+" ")
		}
	}
	launch(
		t,
		exec.Command(tool(t, "promtool"), "test", "rules", repository+"/configs/prometheus/alerts_test.yaml"),
	).ok()
}

func TestExampleConfigsForbidAPrivateDatabase(t *testing.T) {
	var configMap struct{ Data map[string]string }
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, "configs/kubernetes/cronjob.yaml")), &configMap))
	for _, text := range []string{configMap.Data["config.yaml"], readFile(t, "configs/server.yaml")} {
		parsed, err := config.Parse([]byte(text))
		require.NoError(t, err)
		require.False(t, parsed.PrivateDatabase)
	}
}

func TestComposeFileIsValidAndWantsAPassword(t *testing.T) {
	t.Parallel()
	check := func(password string) *process {
		cmd := exec.Command(tool(t, "docker-compose"), "-f", repository+"/docker-compose.yml", "config")
		cmd.Env = append(os.Environ(), "POSTGRES_PASSWORD="+password)
		return launch(t, cmd)
	}
	with, without := check("example"), check("")
	require.Contains(t, with.ok(), "service_healthy")
	require.NotZero(t, without.wait())
	require.Contains(t, without.stderr.String(), "set POSTGRES_PASSWORD")
}
