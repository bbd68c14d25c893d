package policyfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
)

const original, edited = "version = 1\n", "version = 1\n# edited\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func module(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, policyfile.Write(dir, nil, []byte(text)))
	return dir
}

func wantText(t *testing.T, dir, want string) {
	t.Helper()
	if _, text, err := policyfile.Read(dir); string(text) != want || err != nil {
		t.Errorf("the policy is %.80q, %v; want %.80q", text, err, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got the error %v; want one with %q", err, want)
	}
}

func TestReadAbsent(t *testing.T) {
	if policy, text, err := policyfile.Read(t.TempDir()); policy == nil || text != nil || err != nil {
		t.Errorf("got %v, %q, %v", policy, text, err)
	}
}

func TestReadRefuses(t *testing.T) {
	dir := module(t, original+"a = 1\nb = 2\n")
	_, _, err := policyfile.Read(dir)
	wantError(t, err, policyfile.Path(dir)+":2: unknown key")
	wantError(t, err, "\n"+policyfile.Path(dir)+":3: unknown key")
	if fault, ok := errors.AsType[*allowlist.Error](err); !ok || fault.Line != 2 {
		t.Errorf("%v does not wrap the fault of line 2", err)
	}

	_, _, err = policyfile.Read(module(t, ""))
	wantError(t, err, "version is missing")

	dir = t.TempDir()
	must(t, os.Mkdir(policyfile.Path(dir), 0o755))
	_, _, err = policyfile.Read(dir)
	wantError(t, err, "not a regular file")
}

func TestWriteRefusesAChangedFile(t *testing.T) {
	dir := module(t, edited)
	for _, err := range []error{
		policyfile.Write(dir, []byte(original), []byte("lost")),
		policyfile.Write(dir, nil, []byte("lost")),
		policyfile.Write(t.TempDir(), []byte(original), []byte("revived")),
	} {
		if !errors.Is(err, policyfile.ErrChanged) {
			t.Errorf("got %v", err)
		}
	}
	wantText(t, dir, edited)
}

func TestWriteRefusesAReadOnlyFile(t *testing.T) {
	dir := module(t, original)
	must(t, os.Chmod(policyfile.Path(dir), 0o444))
	wantError(t, policyfile.Write(dir, []byte(original), []byte(edited)), "read-only")
	wantText(t, dir, original)
}

func TestLinkedPolicy(t *testing.T) {
	dir, shared := t.TempDir(), filepath.Join(t.TempDir(), "shared.toml")
	if err := os.Symlink(shared, policyfile.Path(dir)); err != nil {
		t.Skip(err)
	}
	_, _, err := policyfile.Read(dir)
	wantError(t, err, "which does not exist")

	must(t, os.WriteFile(shared, []byte(original), 0o644))
	must(t, policyfile.Write(dir, []byte(original), []byte(edited)))
	wantText(t, dir, edited)
	if target, err := os.Readlink(policyfile.Path(dir)); target != shared {
		t.Errorf("the link is gone: %v", err)
	}
}

// Each writer starts again when it is told that the file has changed, as a user would.
func TestRacingWritersLoseNothing(t *testing.T) {
	const writers = 8
	dir := t.TempDir()
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			err := policyfile.ErrChanged
			for errors.Is(err, policyfile.ErrChanged) {
				err = addDebt(dir, fmt.Sprint("p.F", i))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	policy, text, err := policyfile.Read(dir)
	if must(t, err); len(policy.Entries) != writers {
		t.Errorf("entries are lost:\n%s", text)
	}
}

func addDebt(dir, function string) error {
	_, old, err := policyfile.Read(dir)
	if err != nil {
		return err
	}
	e := allowlist.Entry{Kind: allowlist.Debt, Site: allowlist.Site{Func: function, Rule: "fs.remove", Pin: "v1:0123456789ab"}}
	text, err := allowlist.Edit(old, allowlist.Change{Add: []allowlist.Entry{e}})
	if err != nil {
		return err
	}
	return policyfile.Write(dir, old, text)
}
