package integration

import (
	"go/version"
	"runtime"
	"strings"
	"testing"
)

// laterGo is also the release under which .ci/run runs the fixtures.
const laterGo = "go1.27.3"

func TestLaterGoIsNamedAsTheCause(t *testing.T) {
	if version.Compare(version.Lang(runtime.Version()), version.Lang(laterGo)) >= 0 {
		t.Skip("the program under test is not built with an earlier Go")
	}
	t.Parallel()
	s := newScratch(t)
	s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
	s.write("a/a.go", "package a\n\nimport \"math/rand/v2\"\n\nvar N = rand.Int()\n")
	s.write("b/b.go", "package b\n\nimport \"math/rand/v2\"\n\nvar N = rand.Int()\n")
	s.env = append(s.env, "GOTOOLCHAIN="+laterGo)
	for _, d := range []driver{command(t), vet(t)} {
		if out, code := d.run(s); code == 0 || strings.Count(out, "install it again with go1.27") != 1 || strings.Contains(out, "b.go") {
			t.Errorf("%s: exit %d\n%s", d.name, code, out)
		}
	}
}
