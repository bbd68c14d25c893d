package guard

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"syscall"
)

// usage holds the live paths of a sweep, by folded absolute path.
type usage struct {
	live    map[string]bool
	leading map[string]bool // the live paths and every directory on the way to one
}

func (r *Root) usage(dir string, live func() ([]string, error)) (usage, error) {
	if live == nil {
		return usage{}, because(ErrRefused, "there is no list of live paths")
	}
	paths, err := live()
	if err != nil {
		return usage{}, because(ErrRefused, "the list of live paths is incomplete: %w", err)
	}
	u := usage{map[string]bool{}, map[string]bool{}}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			// A name that is relative to something else would protect nothing.
			if _, err := split(path); err != nil || !within(path, dir) {
				return usage{}, because(ErrRefused, "the live path %q is neither absolute nor a name below the root that lies in %q", path, dir)
			}
			path = r.Path(path)
		}
		if err := u.add(filepath.Clean(path)); err != nil {
			return usage{}, fmt.Errorf("resolve the live path %q: %w", path, err)
		}
	}
	return u, nil
}

// add records path under its own name and under each that links give it. Links
// are followed only to find more to spare.
func (u usage) add(path string) error {
	u.live[fold(path)] = true
	for at := range lineage(path) {
		u.leading[fold(at)] = true
		resolved, err := filepath.EvalSymlinks(at)
		if absent(err) || errors.Is(err, syscall.ENOTDIR) {
			continue
		}
		if err != nil {
			return err
		}
		if at == path {
			u.live[fold(resolved)] = true
		}
		for above := range lineage(resolved) {
			u.leading[fold(above)] = true
		}
	}
	return nil
}

// covers reports whether the tree at path holds, or lies below, a live path.
func (u usage) covers(path string) bool {
	for at := range lineage(path) {
		if u.live[fold(at)] {
			return true
		}
	}
	return u.leading[fold(path)]
}

// lineage yields a clean path and each of its ancestors.
func lineage(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}
