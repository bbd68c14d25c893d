package gitguard

import (
	"maps"
	"os"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func (s site) clean(opts ...Option) func() (guard.Verdict, error) {
	return func() (guard.Verdict, error) { return Clean(s.Context(), s.dir, opts...) }
}

func (s site) holdsOnly(names ...string) {
	s.Helper()
	entries, err := os.ReadDir(s.dir)
	s.must(err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	s.equal(got, names)
}

func TestClean(t *testing.T) {
	_, work := cloned(t)
	work.expect(guard.Absent, nil)(work.clean()())
	work.write("a", "an edit stays")
	work.git("init", "-q", "new/nested")
	work.write("new/nested/x", "another checkout's")
	work.git("init", "-q", "d")
	work.write("d/x", "another checkout's")
	stays := work.files()
	work.write("logs/x.log", "ignored")
	withIgnored := maps.Clone(work.files())

	work.write("logs/notes", "mine")
	work.write("new/deep/er/f", "mine too")
	work.must(os.Symlink("a", work.at("link").dir))
	work.must(os.Mkdir(work.at("empty").dir, 0o755))
	work.kept(guard.ErrUnproven, work.clean())
	work.rehearsed(guard.Removed, work.clean(Backup(), DryRun()))
	work.saved(work.expect(guard.Removed, nil)(work.clean(Backup())()), map[string]string{":logs/notes": "mine", ":new/deep/er/f": "mine too", ":link": "a"})
	work.equal(work.files(), withIgnored)
	work.at("new").holdsOnly("nested")
	work.expect(guard.Absent, nil)(work.clean()())

	work.kept(guard.ErrUnproven, work.clean(Ignored()))
	work.equal(work.expect(guard.Removed, nil)(work.clean(Ignored(), UnprovenForce())()).SavedAt, "")
	work.equal(work.files(), stays)
	work.holdsOnly(".git", ".gitignore", "a", "d", "new")
}
