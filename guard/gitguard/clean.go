package gitguard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// Clean does what git clean -fd does, in the checkout whose top is dir; with [Ignored],
// what git clean -fdx does. No commit holds an untracked file, so it refuses if there
// is one, or with [Backup] saves them all. It leaves nested checkouts alone, and deletes
// only the bytes that it saved. The outcome is Absent if there was nothing to delete.
func Clean(ctx context.Context, dir string, opts ...Option) (guard.Verdict, error) {
	dir = absolute(dir)
	v, err := clean(ctx, dir, settle(opts))
	return finish("clean", dir, v, err)
}

func clean(ctx context.Context, dir string, o options) (guard.Verdict, error) {
	r, err := openCheckout(ctx, dir)
	if err != nil {
		return guard.Verdict{}, err
	}
	w, err := r.begin(o)
	if err != nil {
		return guard.Verdict{}, err
	}
	defer w.done()
	root, err := guard.Open(dir)
	if err != nil {
		return guard.Verdict{}, err
	}
	defer root.Close()
	c := cleaning{work: w, options: o, root: root, proofs: map[string]guard.Proof{}}
	if err := inOrder(c.findFiles, c.findDirectories); err != nil {
		return guard.Verdict{}, err
	}
	if len(w.untracked)+len(c.directories) == 0 {
		return guard.Verdict{Outcome: guard.Absent}, nil
	}
	v := guard.Verdict{Reason: reasonForced}
	if !o.force {
		if v, err = w.secure(o); err != nil {
			return v, err
		}
	}
	return o.change(v, guard.Removed, c.perform)
}

type cleaning struct {
	*work
	options
	root        *guard.Root
	proofs      map[string]guard.Proof // of the regular files among the untracked ones
	directories []string               // those that will be empty, the deepest first
}

// others lists untracked paths outside nested checkouts. A directory's ends in a slash.
func (c *cleaning) others(options ...string) ([]string, error) {
	if !c.ignored {
		options = append(options, "--exclude-standard")
	}
	paths, err := c.records(append([]string{"ls-files", "-z", "--others"}, options...)...)
	nests := c.nests()
	return slices.DeleteFunc(paths, func(path string) bool { return nests.around(path) != "" }), err
}

func (c *cleaning) findFiles() error {
	paths, err := c.others()
	for _, path := range paths {
		c.noteUntracked(path)
		switch status := c.watched[path]; {
		case status == nil || !status.Mode().IsRegular():
		case c.force:
			c.proofs[path] = guard.UnprovenForce()
		default:
			file, err := c.root.Manifest(path)
			if err != nil {
				return err
			}
			c.proofs[path] = guard.Listed(file)
		}
	}
	return err
}

func (c *cleaning) findDirectories() error {
	paths, err := c.others("--directory")
	for _, path := range paths {
		if top, ok := strings.CutSuffix(path, "/"); ok && err == nil {
			_, err = c.noteIfEmptied(top)
		}
	}
	return err
}

// noteIfEmptied notes dir, and each directory in it, if it holds only what is to go.
func (c *cleaning) noteIfEmptied(dir string) (emptied bool, err error) {
	if exists(filepath.Join(c.file(dir), ".git")) {
		return false, nil
	}
	entries, err := os.ReadDir(c.file(dir))
	emptied = err == nil
	for _, entry := range entries {
		path := dir + "/" + entry.Name()
		_, goes := c.watched[path]
		if entry.IsDir() {
			if goes, err = c.noteIfEmptied(path); err != nil {
				return false, err
			}
		}
		emptied = emptied && goes
	}
	if emptied {
		c.directories = append(c.directories, dir)
	}
	return emptied, err
}

// perform goes on past a file that it must keep.
func (c *cleaning) perform() error {
	var errs []error
	for _, path := range c.untracked {
		var err error
		if proof, regular := c.proofs[path]; regular {
			_, err = c.root.Remove(path, proof, guard.Context(c.ctx))
		} else if c.asWatched(path) {
			_, err = c.root.RemoveLink(path)
		} else {
			err = changedMeanwhile(strconv.Quote(path))
		}
		if errs = append(errs, err); c.ctx.Err() != nil {
			return c.ctx.Err()
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, dir := range c.directories {
		if _, err := c.root.RemoveEmptyDir(dir); err != nil {
			return err
		}
	}
	return nil
}
