package gitguard

import (
	"context"
	"os"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func (s site) root() *guard.Root {
	s.must(os.MkdirAll(s.dir, 0o755))
	root, err := guard.Open(s.dir)
	s.must(err)
	s.Cleanup(func() { s.must(root.Close()) })
	return root
}

func TestInstall(t *testing.T) {
	up, _ := cloned(t)
	first := up.git("rev-parse", "HEAD")
	up.git("tag", "v1")
	up.git("branch", "stable")
	up.commit("a", "two")
	home := up.at("../home")
	root := home.root()
	for ref, want := range map[string][2]string{"": {"two", "main"}, "main": {"two", "main"}, "stable": {"one", "stable"}, "v1": {"one", "HEAD"}, first: {"one", "HEAD"}} {
		name := "plugins/at-" + ref
		home.expect(guard.Created, nil)(Install(t.Context(), root, name, up.dir, ref))
		clone := home.at(name)
		home.equal([2]string{clone.files()["a"], clone.git("rev-parse", "--abbrev-ref", "HEAD")}, want)
		home.equal(clone.git("status", "--porcelain"), "")
	}
	home.must(root.MkdirAll("empty", 0o755))
	home.expect(guard.Replaced, nil)(Install(t.Context(), root, "empty", up.dir, ""))
	home.equal(home.at("empty").files(), up.files())
}

func TestInstallKeepsAPrivateDirectoryPrivate(t *testing.T) {
	up, _ := cloned(t)
	home := up.at("../home")
	root := home.root()
	home.must(os.Mkdir(root.Path("p"), 0o700))
	was, err := os.Stat(root.Path("p"))
	home.must(err)
	home.expect(guard.Replaced, nil)(Install(t.Context(), root, "p", up.dir, ""))
	now, err := os.Stat(root.Path("p"))
	home.must(err)
	home.equal(now.Mode(), was.Mode())
}

func TestInstallFollowsARenamedRoot(t *testing.T) {
	up, _ := cloned(t)
	before, after := up.at("../before"), up.at("../after")
	root := before.root()
	up.must(os.Rename(before.dir, after.dir))
	up.equal(up.expect(guard.Created, nil)(Install(t.Context(), root, "p", up.dir, "")).Path, after.at("p").dir)
	up.equal(after.at("p").files(), up.files())
	up.equal(exists(before.dir), false)
}

func TestInstallFromARemoteWithoutItsHead(t *testing.T) {
	up, _ := cloned(t)
	home := up.at("../home")
	root := home.root()
	up.git("branch", "other")
	up.git("symbolic-ref", "HEAD", "refs/heads/gone")
	home.expect(guard.Kept, guard.ErrRefused)(Install(t.Context(), root, "p", up.dir, ""))
	home.expect(guard.Created, nil)(Install(t.Context(), root, "p", up.dir, "other"))
	home.equal(home.at("p").files(), up.files())

	up.git("init", "-q", "../new")
	home.expect(guard.Created, nil)(Install(t.Context(), root, "q", up.at("../new").dir, ""))
}

func TestFailedInstallRemovesOnlyItsOwnClone(t *testing.T) {
	up, _ := cloned(t)
	home := up.at("../home")
	root := home.root()
	home.write("full/.hidden", "mine")
	home.must(root.MkdirAll("empty", 0o755))
	home.must(os.Symlink("empty", home.at("link").dir))
	for _, c := range [][3]string{
		{"full", up.dir}, {"full/.hidden", up.dir}, {"link", up.dir}, {"link/x", up.dir}, {".", up.dir}, {"../x", up.dir},
		{"new", "--bare"}, {"new", ""}, {"new", up.dir, "--orphan"}, {"empty", up.dir, "no-such-ref"},
	} {
		home.expect(guard.Kept, guard.ErrRefused)(Install(t.Context(), root, c[0], c[1], c[2]))
	}
	if v, err := Install(t.Context(), root, "empty", up.at("none").dir, ""); err == nil || v.Outcome != guard.Kept {
		t.Errorf("cloning nothing gave %v, %v", v, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	home.expect(guard.Kept, context.Canceled)(Install(ctx, root, "new", up.dir, ""))

	left, err := root.Manifest("empty")
	home.must(err)
	home.equal(len(left), 1)
	entries, err := os.ReadDir(home.dir)
	home.must(err)
	home.equal(len(entries), 3)
	home.equal(home.files(), map[string]string{"full/.hidden": "mine", "link": "empty"})
}
