package guard

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// usage holds the live paths of a sweep. A tree can have many names, through links,
// bind mounts and renames, so what exists is known by its identity. Names count as
// well, since a live path may be out of date, or spelled in another letter case.
type usage struct {
	root    *Root
	ids     map[identity]bool // every entry on the way to a live path, and that path's own
	ends    map[identity]bool // the entries that the live paths lead to
	live    map[string]bool   // by folded absolute path
	leading map[string]bool   // the same, and every directory on the way to one
}

func (r *Root) usage(dir string, live func() ([]string, error)) (usage, error) {
	if live == nil {
		return usage{}, because(ErrRefused, "there is no list of live paths")
	}
	paths, err := live()
	if err != nil {
		return usage{}, because(ErrRefused, "the list of live paths is incomplete: %w", err)
	}
	u := usage{r, map[identity]bool{}, map[identity]bool{}, map[string]bool{}, map[string]bool{}}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			// A name that is relative to something else would protect nothing.
			if _, err := split(path); err != nil || !within(path, dir) {
				return usage{}, because(ErrRefused, "the live path %q is neither absolute nor a name below the root that lies in %q", path, dir)
			}
			path = r.Path(path)
		}
		u.addName(filepath.Clean(path))
		if err := u.follow(path); err != nil {
			return usage{}, fmt.Errorf("resolve the live path %q: %w", path, err)
		}
	}
	return u, nil
}

func (u usage) addName(path string) {
	u.live[fold(path)] = true
	for at := range lineage(path) {
		u.leading[fold(at)] = true
	}
}

// follow resolves an absolute path as the system would, and records each entry that it
// passes, as far as they exist. Links are followed only to find more to spare.
func (u usage) follow(path string) error {
	const maxLinks = 255
	at, rest := splitVolume(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		rest = rest[1:]
		i, err := lstatPath(next)
		if absent(err) || errors.Is(err, syscall.ENOTDIR) {
			u.addName(filepath.Join(next, filepath.Join(rest...)))
			return nil
		}
		if err != nil {
			return err
		}
		if u.ids[i.id] = true; i.kind != kindLink {
			at = next
			continue
		}
		target, err := os.Readlink(next)
		if links++; links > maxLinks {
			err = syscall.ELOOP
		}
		if err != nil {
			return err
		}
		if !filepath.IsAbs(target) {
			target = at + string(filepath.Separator) + target
		}
		var parts []string
		at, parts = splitVolume(target)
		rest = append(parts, rest...)
	}
	end, err := lstatPath(at)
	u.ends[end.id] = true
	u.addName(at)
	return err
}

// splitVolume returns the top of an absolute path's volume, and the parts below that.
func splitVolume(path string) (top string, parts []string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.Split(filepath.ToSlash(path[len(volume):]), "/")
}

// covers reports whether the tree name is or lies below a live path, or holds one by name.
func (u usage) covers(name string) bool {
	for _, path := range []string{u.root.Path(name), u.root.top.join(name)} { // now, and when the root was opened
		if u.leading[fold(path)] {
			return true
		}
		for at := range lineage(path) {
			if i, err := lstatPath(at); u.live[fold(at)] || err == nil && u.ends[i.id] {
				return true
			}
		}
	}
	return false
}

// lineage yields a clean path and each of its ancestors.
func lineage(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}
