package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func ciPage(t *testing.T) string { return ownFile(t, "docs/ci.md") }

// recipes returns the YAML blocks of the CI page that hold marker.
func recipes(t *testing.T, marker string) []string {
	t.Helper()
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(ciPage(t), -1) {
		if strings.Contains(match[1], marker) {
			blocks = append(blocks, match[1])
		}
	}
	if blocks == nil {
		t.Fatalf("docs/ci.md has no recipe with %q", marker)
	}
	return blocks
}

func TestWorkflowsPassActionlint(t *testing.T) {
	actionlint, p := installed(t, "actionlint"), newProject(t)
	p.write("gate/action.yml", ownFile(t, "action.yml"))
	p.write(".github/workflows/ci.yml", ownFile(t, ".github/workflows/ci.yml"))
	var recipe string
	for i, block := range recipes(t, "runs-on") {
		// actionlint checks the inputs of an action only if it is local.
		recipe = strings.ReplaceAll(block, "YOUR-ORG/destructlint@main", "./gate")
		p.write(fmt.Sprintf(".github/workflows/recipe%d.yml", i), recipe)
	}
	p.exits(0, actionlint)
	p.write(".github/workflows/typo.yml", strings.Replace(recipe, "sarif-file", "sarif-flie", 1))
	wantAll(t, p.exits(1, actionlint), "sarif-flie")
}

func TestGitLabRecipe(t *testing.T) {
	var pipeline map[string]struct{ Script []string }
	if err := yaml.Unmarshal([]byte(recipes(t, "codequality")[0]), &pipeline); err != nil {
		t.Fatal(err)
	}
	bash, p := installed(t, "bash"), newProject(t)
	script := "cd app\n" + strings.Join(pipeline["destructlint"].Script, "\n")
	p.env = append(p.env, "PATH="+filepath.Dir(binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	p.write("app/destructlint.toml", "version = 1\nrules.disable = [\"git.*\"]\n")
	p.exits(0, "git", "commit", "-qam", "loosen")
	p.exits(0, bash, "-eo", "pipefail", "-c", script)
	p.env = append(p.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+strings.TrimSpace(p.exits(0, "git", "rev-parse", "main")))
	wantAll(t, p.exits(1, bash, "-eo", "pipefail", "-c", script), "git.* is disabled")
	wantAll(t, p.read("app/gl-code-quality-report.json"), `"check_name": "rule-disabled"`)
}
