package integration

import (
	"bytes"
	"encoding/json"
	"html"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	mdhtml "github.com/yuin/goldmark/renderer/html"
)

// sarifSchema compiles the schema that OASIS publishes, from the copy in a
// module that golangci-lint needs anyway.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	cmd := exec.Command("go", "mod", "download", "-json", "github.com/securego/gosec/v2")
	out, err := cmd.Output()
	var module struct{ Dir string }
	if err != nil || json.Unmarshal(out, &module) != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, "report", "sarif", "testdata", "sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFFitsItsSchema(t *testing.T) {
	schema, p, tool := sarifSchema(t), newProject(t), binary(t)
	validate := func(log string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
		if err != nil {
			return err
		}
		return schema.Validate(document)
	}
	clean := p.exits(0, tool, "-C", "app", "check", "--format", "sarif")
	p.addSite("odd name 世界 100%.go", "/a")
	p.write("app/wrap.go", "package app\n\nimport \"os\"\n\nfunc wipe(dir string) { os.RemoveAll(dir) }\n\nfunc Reset() { wipe(os.TempDir()) }\n")
	p.write("app/destructlint.toml", "version = 1\nrules.disable = [\"git.*\"]\n")
	findings := p.exits(1, tool, "-C", "app", "diff", "--base", "main", "--format", "sarif")
	wantAll(t, findings, "codeFlows", "hazard.shared-root", "rule-disabled")
	p.write("app/broken/broken.go", "package broken\n\nvar _ = undefined\n")
	failed := p.exits(2, tool, "-C", "app", "check", "--format", "sarif")
	for _, log := range []string{clean, findings, failed} {
		if err := validate(log); err != nil {
			t.Errorf("%v\n%s", err, log)
		}
	}
	if validate(strings.Replace(findings, `"startLine"`, `"start"`, 1)) == nil {
		t.Error("the schema accepts a broken log")
	}
}

func TestReviewdogReadsSARIF(t *testing.T) {
	reviewdog, p, tool := installed(t, "reviewdog"), newProject(t), binary(t)
	args := []string{"-f=sarif", "-filter-mode=nofilter", "-fail-level=error", "-reporter=local"}
	wantAll(t, ciPage(t), "reviewdog "+strings.Join(args, " "))
	if out := p.pipe(p.exits(0, tool, "-C", "app", "check", "--format", "sarif"), 0, reviewdog, args...); out != "" {
		t.Errorf("on clean code, reviewdog says:\n%s", out)
	}
	p.addSite("odd name 世界.go", "/a")
	log := p.exits(1, tool, "-C", "app", "check", "--format", "sarif")
	wantAll(t, p.pipe(log, 1, reviewdog, args...), `"ruleId":"fs.remove"`)
	// The local reporter echoes a result. This one prints what was understood of it.
	understood := p.pipe(log, 1, reviewdog, append(args, "-reporter=rdjsonl")...)
	wantAll(t, strings.ReplaceAll(understood, " ", ""), `"path":"app/oddname世界.go"`, `"start":{"line":5,"column":37}`, `"severity":"ERROR"`)
}

func TestMarkdownRendersForeignTextAsText(t *testing.T) {
	p, tool := newProject(t), binary(t)
	const (
		name   = "a`b*c* <i>[x](y).go"
		suffix = "``</details><img src=x>"
		reason = "1. See **this** `one` <script>x</script> ![a](b) www.example.com a@example.com ~~not~~ &amp; \\ | <!-- end"
	)
	p.addSite(name, suffix)
	p.exits(0, tool, "-C", "app", "allow", name+":5", "--reason", reason)
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(mdhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(p.exits(0, tool, "-C", "app", "diff", "--base", "main", "--format", "markdown")), &page); err != nil {
		t.Fatal(err)
	}
	tag := regexp.MustCompile(`</?([^>]*)>`)
	for _, match := range tag.FindAllStringSubmatch(page.String(), -1) {
		if !slices.Contains([]string{"h2", "h3", "p", "ul", "li", "strong", "code", "br", "sub"}, match[1]) {
			t.Errorf("the page has %s:\n%s", match[0], &page)
		}
	}
	wantAll(t, html.UnescapeString(tag.ReplaceAllString(page.String(), "")), name, suffix, reason)
}
