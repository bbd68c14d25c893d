package integration

import (
	"strings"
	"testing"
)

// TestFixesCompile applies guard.replace through each driver, to files that need
// different things done to their imports.
func TestFixesCompile(t *testing.T) {
	files := map[string]string{
		"only.go":    "package app\n\nimport \"os\"\n\nfunc only(p string) error { return os.RemoveAll(p + \"/a\") }\n",
		"twice.go":   "package app\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nfunc twice(p string) {\n\tos.RemoveAll(p + \"/a\")\n\tf := os.RemoveAll\n\tfmt.Println(f != nil)\n}\n",
		"keeps.go":   "package app\n\nimport \"os\"\n\nfunc keeps() error { return os.RemoveAll(os.Args[1]) }\n",
		"aliased.go": "package app\n\nimport (\n\tsys \"os\"\n\n\tsafe \"example.com/m/lib\"\n)\n\nvar _ = safe.Wipe\n\nfunc aliased() error { return sys.RemoveAll(\"a\") }\n",
		"shadow.go":  "package app\n\nimport \"os\"\n\nfunc shadow(lib string) error { return os.RemoveAll(lib + \"/a\") }\n",
	}
	for name, fix := range map[string]func(*scratch) (string, int){
		"command":       func(s *scratch) (string, int) { return s.run(binary(t), "check", "--fix") },
		"go fix":        func(s *scratch) (string, int) { return s.run("go", "fix", "-fixtool="+binary(t), "./...") },
		"golangci-lint": func(s *scratch) (string, int) { return runGolangci(s, "--fix") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScratch(t)
			writeSmallModule(s)
			s.write("destructlint.toml", libIsGuard+"[guard.replace]\n\"os.RemoveAll\" = \"example.com/m/lib.Wipe\"\n")
			for file, content := range files {
				s.write("app/"+file, content)
			}
			if out, code := fix(s); code != 0 {
				t.Fatalf("exit %d\n%s", code, out)
			}
			s.must("go", "vet", "./...")
			command(t).green(s, "after the fix")
			for file := range files {
				if text := s.read("app/" + file); strings.Contains(text, "RemoveAll") || !strings.Contains(text, ".Wipe(") {
					t.Errorf("%s is not routed:\n%s", file, text)
				}
			}
		})
	}
}
