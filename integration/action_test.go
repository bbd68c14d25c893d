package integration

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func ownFile(t *testing.T, name string) string {
	t.Helper()
	return (&scratch{t: t, dir: repoRoot(t)}).read(name)
}

// A job is what a run of the action leaves behind.
type job struct{ log, summary, outputs string }

// runAction plays the runner: it fills in the step's environment from
// action.yml and the inputs, and runs the step.
func (p *project) runAction(code int, target string, inputs map[string]string) job {
	p.t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(ownFile(p.t, "action.yml")), &action); err != nil {
		p.t.Fatal(err)
	}
	step := action.Runs.Steps[0]
	if len(action.Runs.Steps) != 1 || strings.Contains(step.Run, "${{") {
		p.t.Fatal("the action must be one step, with no expression in its script")
	}
	temp := scratch{t: p.t, dir: p.t.TempDir()}
	runner := *p
	runner.env = append(runner.env, "GITHUB_ACTION_PATH="+repoRoot(p.t), "GITHUB_BASE_REF="+target, "RUNNER_TEMP="+temp.dir,
		"GITHUB_STEP_SUMMARY="+filepath.Join(temp.dir, "summary"), "GITHUB_OUTPUT="+filepath.Join(temp.dir, "outputs"))
	for variable, expression := range step.Env {
		input := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		runner.env = append(runner.env, variable+"="+cmp.Or(inputs[input], action.Inputs[input].Default))
	}
	log := runner.exits(code, installed(p.t, "bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	return job{log, temp.read("summary"), temp.read("outputs")}
}

func TestActionOnAPullRequest(t *testing.T) {
	p := newProject(t)
	p.addSite("tidy.go", "/a")
	j := p.runAction(1, "main", map[string]string{"working-directory": "app", "sarif-file": "out dir/log.sarif", "packages": ".\n./..."})
	wantAll(t, j.log, "::error file=app/tidy.go,line=5,")
	wantAll(t, j.summary, "destructlint fails: 1 unapproved site", "Since `origin/main`")
	wantAll(t, j.outputs, "exit-code=1\n")
	wantAll(t, p.read("out dir/log.sarif"), `"uri": "app/tidy.go"`)
}

func TestActionAndALoosening(t *testing.T) {
	p := newProject(t)
	p.write("app/destructlint.toml", "version = 1\nrules.disable = [\"git.*\"]\n")
	inputs := map[string]string{"working-directory": "app"}
	wantAll(t, p.runAction(1, "main", inputs).log, "::error file=app/destructlint.toml,line=2,")
	wantAll(t, p.runAction(0, "", inputs).summary, "destructlint passes: no violations")
	inputs["accept-loosening"] = "true"
	j := p.runAction(0, "main", inputs)
	wantAll(t, j.log, "::warning file=app/destructlint.toml,line=2,")
	wantAll(t, j.outputs, "exit-code=0\n")
}

func TestActionTakesInputsAsText(t *testing.T) {
	const text = "$(touch ran) `touch ran`; touch ran\n::warning::obeyed"
	unheeded := regexp.MustCompile(`(?s)::stop-commands::\w{32}\n.*\n::\w{32}::\n`)
	for input, cause := range map[string]string{
		"base": "unknown ref", "working-directory": "touch ran", "packages": "touch", "accept-loosening": "true or false",
	} {
		p := newProject(t)
		inputs := map[string]string{"working-directory": "app"}
		inputs[input] = text
		j := p.runAction(2, "main", inputs)
		wantAll(t, j.log, cause)
		wantAll(t, j.outputs, "exit-code=2\n")
		if strings.Contains(unheeded.ReplaceAllString(j.log, ""), "\n::warning::obeyed") {
			t.Errorf("%s became a workflow command:\n%s", input, j.log)
		}
		if changed := p.exits(0, "git", "status", "--porcelain"); changed != "" {
			t.Errorf("%s ran as code:\n%s", input, changed)
		}
	}
}
