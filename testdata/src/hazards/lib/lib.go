package lib

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var Scratch = os.TempDir()

var Slug = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

var Preview bool

func init() { flag.BoolVar(&Preview, "dry-run", false, "only print") }

func Wipe(dir string) error { return os.RemoveAll(dir) }

func CacheRoot() (string, error) { return os.UserCacheDir() }

func Home() string {
	home, _ := os.UserHomeDir()
	return home
}

func StateDir() string { return os.Getenv("STATE_DIR") }

func StateDirOrDefault() string {
	if dir := os.Getenv("STATE_DIR"); dir != "" {
		return dir
	}
	return "/var/lib/app"
}

func Child(base, name string) string { return filepath.Join(base, name) }

func Around(p string) string { return filepath.Dir(p) }

func CheckName(name string) error {
	switch name {
	case "", ".", "..":
		return fmt.Errorf("bad name %q", name)
	}
	if strings.ContainsAny(name, `/\`) {
		return errors.New("bad name")
	}
	return nil
}

func NoSlash(name string) bool { return !strings.Contains(name, "/") }

func Under(dir, p string) bool {
	rel, err := filepath.Rel(dir, p)
	return err == nil && rel != ".." && !strings.HasPrefix(rel, "../")
}

func StartsWith(dir, p string) bool { return strings.HasPrefix(p, dir) }

func ReallyUnder(dir, p string) bool {
	p, err := filepath.EvalSymlinks(p)
	return err == nil && Under(dir, p)
}

func Exists(p string) bool {
	_, err := os.Stat(p)
	return err == nil
}

func Git(dir string, args ...string) error {
	return exec.Command("git", append([]string{"-C", dir}, args...)...).Run()
}

func Dirty(repo string) bool {
	out, _ := exec.Command("git", "-C", repo, "status", "--porcelain").Output()
	return len(out) > 0
}

func DirtyOrUnknown(repo string) bool {
	out, err := exec.Command("git", "-C", repo, "status", "--porcelain").Output()
	return err != nil || len(out) > 0
}

func DropIndex(dir string) error { return os.Remove(filepath.Join(dir, "index")) }

func Tidy(dir string) error { return DropIndex(dir) }

func TidyUnlessPreview(dir string) error {
	if Preview {
		return nil
	}
	return DropIndex(dir)
}
