//go:build unix

package gitguard

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

// scribble deletes, or writes a file or a link at, some names that get in each other's way.
// Each content is unique, and starts with the author.
func (s site) scribble(r *rand.Rand, author string, times int) {
	names := []string{"a", "a/x", "b", "b/y", "b/y/z", "c.log", "d", "d/f", "d/g.log"}
	for range times {
		name, content := names[r.IntN(len(names))], fmt.Sprint(author, r.Uint32())
		parts := strings.Split(name, "/")
		for depth := 1; depth < len(parts); depth++ {
			parent := s.at(path.Join(parts[:depth]...)).dir
			if i, err := os.Lstat(parent); err == nil && !i.IsDir() {
				s.must(os.Remove(parent))
			}
		}
		s.must(os.RemoveAll(s.at(name).dir))
		switch r.IntN(5) {
		case 0:
		case 1:
			s.must(os.MkdirAll(s.at(path.Dir(name)).dir, 0o755))
			s.must(os.Symlink(content, s.at(name).dir))
		default:
			s.write(name, content)
		}
	}
}

func TestResetAgreesWithGitAndSavesWhatItDestroys(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 0))
			up, work := cloned(t)
			up.scribble(r, "theirs", 4)
			up.git("add", "--all", "--force")
			up.commit("version", "two")
			work.git("fetch", "-q")
			work.scribble(r, "mine", 2)
			work.git("add", "--all")
			work.scribble(r, "mine", 3)
			twin, was := work.at("../twin"), work.files()
			work.must(exec.Command("cp", "-a", work.dir, twin.dir).Run())
			twin.git("reset", "-q", "--hard", "origin/main")

			work.expect(guard.Replaced, nil)(work.reset("main", Backup(), DryRun())())
			v := work.expect(guard.Replaced, nil)(work.reset("main", Backup())())
			work.equal(work.files(), twin.files())
			work.equal(work.git("status", "--porcelain"), twin.git("status", "--porcelain"))
			for name, content := range was {
				if strings.HasPrefix(content, "mine") && twin.files()[name] != content {
					work.equal(work.git("show", v.SavedAt+":"+name), content)
				}
			}
		})
	}
}
