package integration

import (
	"testing"
)

// TestTheGateFails adds violations to a copy of real code, this project's guard
// library, and sees each driver go red and green at the right moments.
func TestTheGateFails(t *testing.T) {
	violations := []struct{ rule, imports, call string }{
		{"fs.remove-all", "os", `os.RemoveAll(dir + "/data")`},
		{"fs.rename", "os", `os.Rename(dir+"/new", dir+"/live")`},
		{"git.reset-hard", "os/exec", `exec.Command("git", "-C", dir, "reset", "--hard").Run()`},
	}
	eachDriver(t, func(s *scratch, d driver) {
		repo := &scratch{t: s.t, dir: repoRoot(t)}
		s.in("guard").copyFrom("guard")
		s.write("go.mod", repo.read("go.mod"))
		s.write("go.sum", repo.read("go.sum"))
		s.write("app/app.go", "package app\n")
		s.must(binary(t), "init")
		adopted := s.read("destructlint.toml")
		d.green(s, "after init")

		for _, v := range violations {
			s.write("app/added.go", "package app\n\nimport \""+v.imports+"\"\n\nfunc Added(dir string) error {\n\treturn "+v.call+"\n}\n")
			d.red(s, "with "+v.call, v.rule, "added.go:6")

			s.must(binary(t), "allow", "app/added.go:6", "--reason", "The gate test approves this one.")
			approved := s.read("destructlint.toml")
			d.green(s, "with "+v.call+" approved")

			s.write("destructlint.toml", adopted)
			d.red(s, "with only the entry taken away", v.rule, "added.go:6")

			s.remove("app/added.go")
			s.write("destructlint.toml", approved)
			d.red(s, "with only the call taken away", "stale", "app.Added")

			s.write("destructlint.toml", adopted)
			d.green(s, "with the call taken away")
		}
	})
}
