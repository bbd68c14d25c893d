package selfcheck

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/destructlint/destructlint/"

func TestLayers(t *testing.T) {
	for _, layer := range []struct {
		packages string
		only     []string // prefixes of what it may depend on, beside the standard library
		never    []string
	}{
		{packages: "guard/...", only: []string{module + "guard", "golang.org/x/sys/", "golang.org/x/text/"}},
		{packages: "allowlist", only: []string{module + "allowlist", module + "internal/digest", module + "internal/rules", module + "internal/spell", "github.com/pelletier/go-toml/v2"}},
		{packages: "internal/flow", never: []string{module + "allowlist", module + "internal/site", module + "internal/load"}},
		{packages: "internal/census", never: []string{module + "internal/load", module + "internal/judge", module + "internal/report"}},
		{packages: "internal/judge", never: []string{module + "internal/flow", "golang.org/x/tools/"}},
		{packages: "internal/report", never: []string{module + "internal/census", module + "internal/scan"}},
	} {
		out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", module+layer.packages).Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("go list %s: %v", layer.packages, err)
		}
		for dependency := range strings.FieldsSeq(string(out)) {
			starts := func(prefix string) bool { return strings.HasPrefix(dependency, prefix) }
			if layer.only != nil && !slices.ContainsFunc(layer.only, starts) || slices.ContainsFunc(layer.never, starts) {
				t.Errorf("%s depends on %s", layer.packages, dependency)
			}
		}
	}
}
