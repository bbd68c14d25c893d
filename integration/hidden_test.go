package integration

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const wipesOnImport = "package lib\n\nimport \"os\"\n\nfunc init() { os.RemoveAll(\"state\") }\n"

func TestImportedPackagesAreJudged(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		s.write("go.mod", "module example.com/m\n\ngo 1.26\n\nignore ./generated\n")
		s.write("app/app.go", "package app\n\nimport (\n\t_ \"example.com/m/_x\"\n\t_ \"example.com/m/generated\"\n\t_ \"example.com/m/link\"\n)\n")
		s.write("_x/x.go", "package x\n\nimport _ \"example.com/m/testdata/deep\"\n")
		for _, dir := range []string{"testdata/deep", "generated", ".target"} {
			s.write(dir+"/lib.go", wipesOnImport)
		}
		if err := os.Symlink(".target", filepath.Join(s.dir, "link")); err != nil {
			s.t.Skip(err)
		}
		d.red(s, "with no policy", "testdata/deep/lib.go:5", "generated/lib.go:5", "link/lib.go:5")
		s.must(binary(t), "init")
		d.green(s, "after init")
	})
}

func TestProductionMayNotImportTestPackages(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		const importer = "package app\n\nimport _ \"example.com/m/support\"\n"
		s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
		s.write("destructlint.toml", "version = 2\n[rules]\ntest_packages = [\"example.com/m/support/...\"]\n")
		s.write("support/support.go", "package support\n\nimport _ \"example.com/m/support/lib\"\n")
		s.write("support/lib/lib.go", wipesOnImport)
		s.write("app/app_test.go", importer)
		d.green(s, "while only a test imports it")
		s.write("app/app.go", importer)
		d.red(s, "with an import in production", "app.go:3", "test-import", "support/lib/lib.go:5")
	})
}

func TestOverlayIsRefused(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
		s.write("lib/lib.go", "package lib\n")
		s.write("other.txt", wipesOnImport)
		s.write("overlay.json", `{"Replace": {"lib/lib.go": `+strconv.Quote(filepath.Join(s.dir, "other.txt"))+`}}`)
		d.green(s, "with no overlay")
		s.env = append(s.env, "GOFLAGS=-overlay="+filepath.Join(s.dir, "overlay.json"))
		d.red(s, "with an overlay", "-overlay")
	})
}

func TestPolicyErrorSparesOtherLinters(t *testing.T) {
	t.Parallel()
	s := newScratch(t)
	writeSmallModule(s)
	s.write("destructlint.toml", "version = 1\nruels = []\n")
	s.write("app/unused.go", "package app\n\nfunc f() int {\n\tn := 1\n\tn = 2\n\treturn n\n}\n")
	if out, code := runGolangci(s, "--enable-only=ineffassign"); code != 1 || !strings.Contains(out, "ineffectual") || strings.Contains(out, "ruels") {
		t.Errorf("exit %d\n%s", code, out)
	}
}
