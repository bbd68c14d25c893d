package argv

import (
	"strings"
	"testing"
)

// FuzzRead checks that any text is read to the end, as a script and as words,
// that each finding is whole, and that the prefilter knows its verb.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"git -C … reset --hard", "sudo env A=b sh -c 'rm -rf \"…\"'", "find . -exec git clean -f \\;", "ssh h cd x '&&' mv a b",
		"x=(rm -f); \"${x[@]}\" y", "cat <<E | sh\nrm $(mv a b)\nE", "git push o +…:… --…", "terraform -a b destroy", "{{if .X}}git stash{{end}}",
		"psql -c 'DELETE FROM … WHERE a < …'", "docker run --entrypoint rm i x", "git -c alias.x='clean -f' x", "cmd /c rd /s …", "dd of=…",
		"kubectl -n … delete pvc/a -l …", "gcloud a b disks delete …", "sqlite3 db <<E\nDROP TABLE $t;\nE",
	} {
		f.Add(seed, uint8(Process))
	}
	for _, row := range programRows(f) {
		f.Add(row.script, uint8(Process))
	}
	custom := []Custom{{Words: []string{"terraform", "destroy"}, Rule: "custom.x"}}
	f.Fuzz(func(t *testing.T, input string, trust uint8) {
		for _, u := range []Use{{Line: text(input), Script: true}, {Line: Fields(text(input), 0)}} {
			u.Trust = Trust(trust % 3)
			for _, found := range Read(u, custom) {
				verb := found.Words[len(found.Words)-1].spelling()
				if !isLater(found.Rule) && CluesIn(verb, custom)&Verb == 0 && baseName(verb) != "" {
					t.Errorf("%s has the verb %q", found.Rule, verb)
				}
				if len(found.Texts) == 0 || len(found.Meanings) == 0 || len(found.Deciding) == 0 ||
					strings.Count(found.Subject.Text, "…") != len(found.Subject.Names) {
					t.Errorf("incomplete: %+v", found)
				}
			}
		}
	})
}
