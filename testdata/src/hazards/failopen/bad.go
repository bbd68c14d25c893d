package failopen

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hazards/lib"
)

func looksEmpty(dir string) error {
	entries, _ := os.ReadDir(dir)
	if len(entries) == 0 {
		return os.RemoveAll(dir) // census: hazard.fail-open violation
	}
	return nil
}

func logged(repo string) error {
	out, err := exec.Command("git", "-C", repo, "status", "--porcelain").Output()
	if err != nil {
		log.Print(err)
	}
	if strings.TrimSpace(string(out)) != "" {
		return errors.New("dirty")
	}
	return lib.Git(repo, "clean", "-fd") // census: hazard.fail-open violation
}

func vetoOnlyOnSuccess(repo string) error {
	if out, err := exec.Command("git", "-C", repo, "status", "--porcelain").Output(); err == nil && len(out) > 0 {
		return errors.New("dirty")
	}
	return os.RemoveAll(repo) // census: hazard.fail-open violation
}

func buffered(repo string) error {
	var out bytes.Buffer
	cmd := exec.Command("git", "status", "--porcelain")
	cmd.Stdout = &out
	cmd.Run()
	if out.Len() > 0 {
		return errors.New("dirty")
	}
	return os.RemoveAll(repo) // census: hazard.fail-open violation
}

func hiddenByHelper(repo string) error {
	if lib.Dirty(repo) {
		return errors.New("dirty")
	}
	return lib.Git(repo, "reset", "--hard") // census: hazard.fail-open violation
}

type index interface {
	Live() ([]string, error)
	InUse(p string) (bool, error)
}

func sweep(ix index, all []string) {
	live, _ := ix.Live()
	keep := make(map[string]bool)
	for _, p := range live {
		keep[p] = true
	}
	for _, p := range all {
		if !keep[p] {
			os.Remove(p) // census: hazard.fail-open violation
		}
	}
}

func sweepByList(ix index, all []string) {
	live, _ := ix.Live()
	for _, p := range all {
		if slices.Contains(live, p) {
			continue
		}
		os.Remove(p) // census: hazard.fail-open violation
	}
}

func inUse(ix index, p string) {
	if used, _ := ix.InUse(p); !used {
		os.RemoveAll(p) // census: hazard.fail-open violation
	}
}

func expired(p, stamp string, ttl time.Duration) {
	made, _ := time.Parse(time.RFC3339, stamp)
	if time.Since(made) > ttl {
		os.Remove(p) // census: hazard.fail-open violation
	}
}

func retention(copies []string) {
	keep, _ := strconv.Atoi(os.Getenv("KEEP"))
	for _, p := range copies[keep:] {
		os.Remove(p) // census: hazard.fail-open violation
	}
}

func lockedByManifest(dir string, data []byte) {
	var m struct{ Pinned bool }
	json.Unmarshal(data, &m)
	if !m.Pinned {
		os.RemoveAll(dir) // census: hazard.fail-open violation
	}
}

func emptyName(base string, current func() (string, error)) error {
	name, _ := current()
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.fail-open violation
}

func appendLine(p, line string) error {
	old, _ := os.ReadFile(p)
	return os.WriteFile(p, append(old, line...), 0o600) // census: hazard.fail-open violation
}

type settings struct{ Theme string }

func load(p string) settings {
	var s settings
	if data, err := os.ReadFile(p); err == nil {
		json.Unmarshal(data, &s)
	}
	return s
}

func setTheme(p, theme string) error {
	s := load(p)
	s.Theme = theme
	f, err := os.Create(p) // census: hazard.fail-open violation
	if err != nil {
		return err
	}
	defer f.Close()
	return json.NewEncoder(f).Encode(s)
}

func skipsBackup(repo string) error {
	if lib.Dirty(repo) {
		if err := lib.Git(repo, "commit", "-am", "save"); err != nil {
			return err
		}
	}
	return lib.Git(repo, "reset", "--hard") // census: hazard.fail-open violation
}

func newKey(p string) error {
	if key, err := os.ReadFile(p); err == nil && len(key) == 26 {
		return nil
	}
	return os.WriteFile(p, []byte(rand.Text()), 0o600) // census: hazard.fail-open violation
}

type store struct{ file string }

func (s *store) read() (map[string]string, error) {
	data, err := os.ReadFile(s.file)
	if err != nil {
		return nil, err
	}
	var m map[string]string
	return m, json.Unmarshal(data, &m)
}

func (s *store) set(key, value string) error {
	m, err := s.read()
	if err != nil {
		m = map[string]string{}
	}
	m[key] = value
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(s.file, data, 0o600) // census: hazard.fail-open violation
}

func unpushed(repo, branch string) error {
	out, _ := exec.Command("git", "-C", repo, "rev-list", "--count", "origin/main.."+branch).Output()
	ahead, _ := strconv.Atoi(strings.TrimSpace(string(out)))
	if ahead > 0 {
		return errors.New("not pushed")
	}
	return lib.Git(repo, "branch", "-D", branch) // census: hazard.fail-open violation
}

func liveSet(p string) map[string]bool {
	live := map[string]bool{}
	data, err := os.ReadFile(p)
	if err != nil {
		return live
	}
	for _, line := range strings.Fields(string(data)) {
		live[line] = true
	}
	return live
}

func collect(list string, all []string) {
	live := liveSet(list)
	for _, p := range all {
		if _, ok := live[p]; !ok {
			os.RemoveAll(p) // census: hazard.fail-open violation
		}
	}
}

func flagSetInBranch(repo string) {
	busy := false
	if out, err := exec.Command("lsof", repo).Output(); err == nil {
		busy = len(out) > 0
	}
	if !busy {
		os.RemoveAll(repo) // census: hazard.fail-open violation
	}
}
