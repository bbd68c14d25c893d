package base

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// newRepository commits files in a new repository. A text that opens with "->"
// makes a link.
func newRepository(t *testing.T, files map[string]string) (repository, func(args ...string)) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	env := append(Environment(nil), "HOME="+t.TempDir(), "XDG_CONFIG_HOME=", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	git := func(args ...string) {
		t.Helper()
		cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "protocol.file.allow=always"}, args...)...)
		cmd.Dir, cmd.Env = dir, env
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %q: %v\n%s", args, err, out)
		}
	}
	for name, text := range files {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); err == nil && isLink {
			err = os.Symlink(target, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(text), 0o644)
		}
		if err != nil {
			t.Skip("this file system cannot hold the fixture:", err)
		}
	}
	git("init", "-q")
	git("add", ".")
	git("commit", "-qm", "first")
	return repository{dir, env}, git
}

// written returns the files of a commit's copy, spelt as newRepository takes them.
func written(t *testing.T, r repository, commit string) map[string]string {
	t.Helper()
	c := &checkout{repository: r, commitID: commit}
	if err := c.write(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	files, tree := make(map[string]string), os.DirFS(c.copyOf(r.root))
	err := fs.WalkDir(tree, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		if target, err := fs.ReadLink(tree, name); err == nil {
			files[name] = "->" + target
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestCopyHoldsTheBlobsAsCommitted(t *testing.T) {
	files := map[string]string{
		".gitattributes":   "hidden.go export-ignore\nsubst.go export-subst\n*.go text eol=crlf\n",
		"hidden.go":        "package a\n",
		"subst.go":         "package a // $Format:%H$\n",
		"odd \"\t\n/世界.go": "package odd",
		"empty.go":         "",
		"large.go":         strings.Repeat("// text\n", 100_000),
		"logo.png":         "pixels",
		"sub/inside.go":    "->../hidden.go",
		"sub/outside":      "->../../elsewhere",
	}
	r, _ := newRepository(t, files)
	files[".gitattributes"], files["logo.png"] = "", ""
	files["sub/outside"] = "->" + filepath.Join(r.root, "..", "elsewhere")
	if d := cmp.Diff(files, written(t, r, "HEAD")); d != "" {
		t.Error(d)
	}
}

func TestSubmoduleIsWrittenAtTheRecordedCommit(t *testing.T) {
	lib, _ := newRepository(t, map[string]string{"lib.go": "package old"})
	r, git := newRepository(t, map[string]string{"a.go": "package a"})
	git("submodule", "add", "-q", lib.root, "lib")
	git("commit", "-qm", "add lib")
	git("-C", "lib", "mv", "lib.go", "new.go")
	git("-C", "lib", "commit", "-qm", "rename")
	want := map[string]string{".gitmodules": "", "a.go": "package a", "lib/lib.go": "package old"}
	if d := cmp.Diff(want, written(t, r, "HEAD")); d != "" {
		t.Error(d)
	}
}

func TestMissingObjectIsAnError(t *testing.T) {
	r, _ := newRepository(t, map[string]string{"a.go": "package a"})
	err := r.writeTree(t.Context(), []file{{"100644", strings.Repeat("1", 40), "lost.go"}}, t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "lost.go") {
		t.Errorf("got %v", err)
	}
}
