package sharedroot

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func child() error { return os.RemoveAll(filepath.Join(os.TempDir(), "app")) }

func narrowed() error {
	dir := os.TempDir()
	dir = filepath.Join(dir, "app")
	return os.RemoveAll(dir)
}

func appended() error {
	dir := os.TempDir()
	dir += "/app"
	return os.RemoveAll(dir)
}

func onlyIfEmpty() error { return os.Remove(os.TempDir()) }

func spared(dir string) error {
	if dir == "" {
		dir = os.TempDir()
	}
	if dir == os.TempDir() {
		return nil
	}
	return os.RemoveAll(dir)
}

func flagged(own bool) error {
	dir := os.TempDir()
	if own {
		dir = filepath.Join(dir, "app")
	}
	if own {
		return os.RemoveAll(dir)
	}
	return nil
}

func ownEntries() error {
	entries, err := os.ReadDir(os.TempDir())
	if err != nil {
		return err
	}
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "app-") {
			os.RemoveAll(filepath.Join(os.TempDir(), e.Name()))
		}
	}
	return nil
}

func template(url, dir string) error {
	if err := exec.Command("git", "clone", url, dir).Run(); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(dir, ".git"))
}

func rebaseState(repo string) error { return os.RemoveAll(filepath.Join(repo, ".git", "rebase-merge")) }

type session struct{ area string }

func newSession() *session {
	s := &session{area: os.TempDir()}
	s.area = filepath.Join(s.area, "app")
	return s
}

func (s *session) close() error { return os.RemoveAll(s.area) }

func inScratch() error {
	dir, err := os.MkdirTemp("", "x")
	if err != nil || os.Chdir(dir) != nil {
		return err
	}
	return os.RemoveAll(".git")
}

func appDir() (string, error) {
	base, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(base, "app"), nil
}

func byHelper() error {
	dir, err := appDir()
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

func replacedInPlace(dir string) error {
	if dir == "" {
		dir = os.TempDir()
	}
	dir, err := os.MkdirTemp(dir, "x")
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
