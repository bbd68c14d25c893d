package gitguard

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/destructlint/destructlint/guard"
)

// A removal deletes a whole checkout, and can take up one that was interrupted.
type removal struct {
	ctx   context.Context
	dir   string
	vital string // the first file to go without which git no longer knows the checkout
	clear func(*removal, repo) (guard.Verdict, error)
	root  *guard.Root // at the parent of dir
	options
}

func (m *removal) base() string { return filepath.Base(m.dir) }

func (m *removal) run() (v guard.Verdict, err error) {
	if m.dir == "" {
		return v, refuse("the path is empty")
	}
	if m.root, err = guard.Open(filepath.Dir(m.dir)); errors.Is(err, fs.ErrNotExist) {
		return guard.Verdict{Outcome: guard.Absent}, nil
	} else if err != nil {
		return v, err
	}
	defer m.root.Close()
	if !m.intact() {
		// This puts back a checkout that a crash left aside, if it cannot finish with it.
		if v, err := m.resume(); !errors.Is(err, errNotBegun) && !m.intact() {
			return v, err
		}
	}
	r, err := openCheckout(m.ctx, m.dir)
	if err != nil {
		return v, err
	}
	return m.clear(m, r)
}

func (m *removal) intact() bool { return exists(filepath.Join(m.dir, m.vital)) }

var errNotBegun = errors.New("no removal has begun")

// resume deals with a checkout that is gone, or is no checkout any more.
func (m *removal) resume() (guard.Verdict, error) {
	n, noted := m.readNote()
	present := exists(m.dir)
	switch {
	case noted:
		n.Forced = n.Forced && m.force && !present
		return m.finish(guard.Verdict{Reason: "an earlier call had found that it could go"}, n)
	case present:
		return guard.Verdict{}, errNotBegun
	}
	return m.remove(guard.Proof{}, guard.Context(m.ctx))
}

// start deletes the checkout, once a note says what may go.
func (m *removal) start(v guard.Verdict, n note) (guard.Verdict, error) {
	if err := m.writeNote(n); err != nil && !errors.Is(err, syscall.ENOSPC) {
		return v, err
	}
	v, err := m.finish(v, n)
	if v.Outcome == guard.Kept {
		err = errors.Join(err, m.dropNote())
	}
	return v, err
}

func (m *removal) finish(v guard.Verdict, n note) (guard.Verdict, error) {
	removed, err := m.remove(n.terms(m.ctx))
	if v.Outcome, v.SavedAt = removed.Outcome, cmp.Or(v.SavedAt, removed.SavedAt); err != nil {
		return v, err
	}
	v.Outcome = guard.Removed
	if err := m.forgetWorktree(n); err != nil {
		return v, err
	}
	return v, m.dropNote()
}

func (m *removal) remove(proof guard.Proof, option guard.Option) (guard.Verdict, error) {
	if !m.dryRun {
		return m.root.Remove(m.base(), proof, option)
	}
	plan := m.root.Plan()
	plan.Remove(m.base(), proof, option)
	verdicts, err := plan.DryRun()
	return verdicts[0], err
}

// examine finds the work among all of a checkout's files. It lists them first, so that
// the list, as a proof, fails on any edit that the examination did not see.
func (m *removal) examine(r repo) (*work, guard.Manifest, error) {
	files, err := m.root.Manifest(m.base())
	if err != nil {
		return nil, nil, err
	}
	w, err := r.begin(m.options)
	if err != nil {
		return nil, nil, err
	}
	modules := func() error { return w.without("it holds the repositories of submodules", "modules") }
	if err := inOrder(w.findEdits, func() error { return w.noteFiles(files) }, modules); err != nil {
		w.done()
		return nil, nil, err
	}
	return w, files, nil
}

func (w *work) noteFiles(files guard.Manifest) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(path+"/", ".git/") {
			continue
		}
		if err := refuseGitDir(path); err != nil {
			return err
		}
		if files[path] != "dir" {
			w.noteUntracked(path)
		}
	}
	return nil
}
