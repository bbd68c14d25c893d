package integration

import (
	"strings"
	"testing"
)

const (
	wrapperSource = "package lib\n\nimport \"os\"\n\nfunc Wipe(dir string) error {\n\treturn os.RemoveAll(dir)\n}\n"
	callerSource  = "package app\n\nimport \"example.com/m/lib\"\n\nfunc Run(home string) error {\n\treturn lib.Wipe(home + \"/out\")\n}\n"
	libIsGuard    = "version = 1\n[guard]\npackages = [\"example.com/m/lib\"]\n"
)

func writeSmallModule(s *scratch) {
	s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
	s.write("lib/lib.go", wrapperSource)
	s.write("app/app.go", callerSource)
}

func TestPolicyChangesReachCachedFacts(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		writeSmallModule(s)
		s.write("destructlint.toml", libIsGuard)
		d.green(s, "with lib as the guard")
		s.write("destructlint.toml", "version = 1\n")
		d.red(s, "with no guard", "lib.go:6", "app.go:6")
		s.write("destructlint.toml", libIsGuard+"pakages = []\n")
		d.red(s, "with a misspelt key", "pakages")
		s.write("destructlint.toml", libIsGuard+"[[sink]]\nfunc = \"example.com/m/lib.Wip\"\nrule = \"custom.wipe\"\n")
		d.red(s, "with a misspelt sink", "did you mean")
	})
}

func TestProblemsOfThePolicyAreNotDropped(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		writeSmallModule(s)
		s.write("old/old.go", strings.Replace(wrapperSource, "lib", "old", 1))
		s.must(binary(t), "init")
		adopted := s.read("destructlint.toml")
		d.green(s, "after init")

		s.write("destructlint.toml", strings.Replace(adopted, "[[debt]]\n", "[[debt]]\nexpires = 2001-01-01\n", 1))
		d.red(s, "with expired debt", "expired on 2001-01-01")

		s.write("destructlint.toml", adopted)
		d.green(s, "with the expiry gone")
		s.remove("old/old.go")
		d.red(s, "with a package deleted", "stale", "old.Wipe")
	})
}

func TestRoutingIsEnforced(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		writeSmallModule(s)
		s.write("destructlint.toml", libIsGuard+"routed = [\"example.com/m/app\"]\n")
		d.green(s, "with the one caller listed")
		s.write("more/more.go", strings.Replace(callerSource, "app", "more", 1))
		d.red(s, "with a new caller", "example.com/m/more calls the guard")
		s.remove("more/more.go")
		s.write("app/app.go", "package app\n")
		d.red(s, "with the call gone", "no longer calls the guard")
	})
}

// An entry for another platform is stale only once its code is gone, which only
// a file that the build leaves out can show.
func TestExcludedFilesAreNoticed(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
		s.write("lib/doc.go", "package lib\n")
		s.write("lib/lib_plan9.go", wrapperSource)
		s.write("app/app.go", "package app\n")
		s.must(binary(t), "init")
		d.green(s, "with an entry for another platform")
		s.write("lib/lib_plan9.go", "package lib\n")
		d.red(s, "with its function gone", "stale", "lib.Wipe")
	})
}

func TestVetKeepsTheFindingsOfADependency(t *testing.T) {
	s := newScratch(t)
	writeSmallModule(s)
	if out, _ := s.run("go", "vet", "-vettool="+binary(t), "./app"); strings.Contains(out, "lib.go") || !strings.Contains(out, "app.go:6") {
		t.Fatalf("vet of app alone:\n%s", out)
	}
	vet(t).red(s, "after lib was vetted as a dependency", "lib.go:6")
	if out, code := s.in("lib").run("go", "vet", "-vettool="+binary(t), "lib.go"); code == 0 || !strings.Contains(out, "lib.go:6") {
		t.Errorf("vet of a file, from a subdirectory: exit %d\n%s", code, out)
	}
}

func TestEachModuleOfAWorkspaceHasItsOwnPolicy(t *testing.T) {
	eachDriver(t, func(s *scratch, d driver) {
		s.write("go.work", "go 1.26\n\nuse (\n\t./one\n\t./two\n)\n")
		s.write("one/go.mod", "module example.com/m\n\ngo 1.26\n")
		s.write("one/lib/lib.go", wrapperSource)
		s.write("one/destructlint.toml", libIsGuard)
		s.write("two/go.mod", "module example.com/two\n\ngo 1.26\n")
		s.write("two/app.go", callerSource)
		d.green(s.in("two"), "with the other module's guard")
		s.write("one/destructlint.toml", "version = 1\n")
		d.red(s.in("two"), "with that guard gone", "app.go:6")
	})
}
