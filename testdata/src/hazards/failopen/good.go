package failopen

import (
	"bytes"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/hazards/lib"
)

func shorterListing(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), ".tmp") {
			os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}

func zeroRefuses(repo string) error {
	out, _ := exec.Command("git", "-C", repo, "branch", "--merged").Output()
	if !strings.Contains(string(out), "topic") {
		return nil
	}
	return lib.Git(repo, "branch", "-D", "topic")
}

func closedHelper(repo string) error {
	if lib.DirtyOrUnknown(repo) {
		return errors.New("dirty")
	}
	return lib.Git(repo, "reset", "--hard")
}

func missingIsEmpty(p, line string) error {
	old, err := os.ReadFile(p)
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	return os.WriteFile(p, append(old, line...), 0o600)
}

func skipsEqualWrite(p string, data []byte) error {
	if old, _ := os.ReadFile(p); bytes.Equal(old, data) {
		return nil
	}
	return os.WriteFile(p, data, 0o600)
}

func withDefault(copies []string) {
	keep, err := strconv.Atoi(os.Getenv("KEEP"))
	if err != nil {
		keep = 10
	}
	if len(copies) > keep {
		os.Remove(copies[0])
	}
}

func corruptEntry(p string) {
	data, err := os.ReadFile(p)
	if err != nil || len(data) == 0 {
		os.Remove(p)
	}
}

func onlyListed(ix index, all []string) {
	stale, _ := ix.Live()
	doomed := map[string]bool{}
	for _, p := range stale {
		doomed[p] = true
	}
	for _, p := range all {
		if doomed[p] {
			os.Remove(p)
		}
	}
}

func sizeForLog(p string) error {
	data, _ := os.ReadFile(p)
	if len(data) > 0 {
		log.Print(len(data))
	}
	return os.Remove(p)
}

func removesBeforeWrite(p string, data []byte) error {
	if old, err := os.ReadFile(p); err == nil && bytes.Equal(old, data) {
		return nil
	}
	os.Remove(p)
	return os.WriteFile(p, data, 0o600)
}

func choosesOtherWork(dir string, note func() error) error {
	if entries, _ := os.ReadDir(dir); len(entries) == 1 {
		if err := note(); err != nil {
			return err
		}
	}
	return os.Remove(dir)
}

func isValid(p string) bool {
	data, err := os.ReadFile(p)
	return err == nil && json.Valid(data)
}

func dropsBroken(p string) {
	if !isValid(p) {
		os.Remove(p)
	}
}

func detail(p string) error {
	data, err := os.ReadFile(p)
	if err != nil {
		return err
	}
	first, _ := strconv.Unquote(string(data[:10]))
	return os.WriteFile(p, append([]byte(first), data[10:]...), 0o600)
}
