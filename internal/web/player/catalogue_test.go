package player_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

func readCatalogue(t testing.TB, tag string) i18n.Catalogue {
	catalogue := series.Player{}.Catalogues()[tag]
	require.NotEmpty(t, catalogue.Text)
	return catalogue
}

func TestEveryKeyInUseIsInTheCatalogue(t *testing.T) {
	var keys []string
	scripts, err := filepath.Glob("static/*.js")
	require.NoError(t, err)
	for _, name := range scripts {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`"([a-z]+\.[a-z.-]+)"`).FindAllSubmatch(source, -1) {
			if key := string(match[1]); !strings.HasSuffix(key, ".js") {
				keys = append(keys, key)
			}
		}
	}
	require.Greater(t, len(keys), 80)
	english := readCatalogue(t, "en").Text
	for _, variant := range puzzles.Variants() {
		keys = append(keys, "kind."+string(variant))
		for _, technique := range append(puzzles.Extended.TechniquesFor(variant, puzzles.Beyond), puzzles.Trial) {
			keys = append(keys, "technique."+string(technique), "gist."+string(technique), "lesson."+string(technique))
		}
		if variant != puzzles.VariantStandard {
			assert.Equal(t, variant.Sentence(), english["rule."+string(variant)])
		}
	}
	for _, level := range append(puzzles.Extended.Levels(), puzzles.Tiers.Levels()...) {
		keys = append(keys, "level."+string(level), "about."+string(level))
	}
	for key, text := range english {
		assert.NotContains(t, text, "ladder", key)
	}
	for _, key := range keys {
		assert.NotEmpty(t, english[key], key)
	}
}

func TestADaysScriptsSayOnlyWordsThatTheyHave(t *testing.T) {
	t.Parallel()
	f := newFixture(t, minis)
	page := f.get("/").body
	assets := regexp.MustCompile(`assets/\w+/`).FindString(page)
	first := decode[i18n.Catalogue](t, f.get("/"+assets+"lang/en.json")).Text
	scripts := regexp.MustCompile(`static/\w+\.js`).FindAllString(page, -1)
	require.Greater(t, len(scripts), 10)
	for _, name := range scripts {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`"([a-z]+\.[a-z.-]+)"|\bt\("(\w+)"`).FindAllSubmatch(source, -1) {
			if key := string(match[1]) + string(match[2]); !strings.HasSuffix(key, ".js") {
				assert.NotEmpty(t, first[key], "%s says %s", name, key)
			}
		}
		for _, match := range regexp.MustCompile(`from "\./(.+)"`).FindAllSubmatch(source, -1) {
			assert.Contains(t, scripts, "static/"+string(match[1]), "or it would load only after %s", name)
		}
	}
}

func TestNoKoreanParticleIsFixedAfterAPlaceholder(t *testing.T) {
	for key, text := range readCatalogue(t, "ko").Text {
		assert.NotRegexp(t, `\}(이|가|은|는|을|를|과|와|나|면|으로|로|라|예요)`, text, key)
	}
}
