package guard

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// ownerMarker is the file that claims a directory. It holds the owner's name and a newline.
const ownerMarker = hiddenPrefix + "owner"

// An OwnedDir is a directory that the program claimed while it held nothing, so that all
// that is put there is the program's own. Each verb checks the claim again. An OwnedDir
// holds nothing open, and is safe for concurrent use.
type OwnedDir struct{ path, owner string }

// Own claims the directory at path for owner, a name that stands for the program, or
// finds that an earlier call has. A missing directory is made, with its parents, for
// the user alone. One that holds anything and has no such claim is not taken: the
// error matches [ErrUnproven]. Links in path are resolved now, once.
func Own(path, owner string) (*OwnedDir, error) {
	if path == "" || owner == "" {
		return nil, &fs.PathError{Op: "guard: own", Path: path, Err: because(ErrRefused, "the path or the owner is empty")}
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	r, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.claimDir(".", owner); err != nil {
		return nil, r.fail("own", ".", err)
	}
	return &OwnedDir{r.Path("."), owner}, nil
}

func (r *Root) claimDir(name, owner string) error {
	_, err := r.at(below(name, ownerMarker), locked(context.Background(), func(marker place) (Verdict, error) {
		if marker.exists() {
			return Verdict{}, marker.ownedBy(owner)
		}
		children, err := marker.children()
		if err != nil {
			return Verdict{}, err
		}
		if len(children) > 0 {
			return Verdict{}, because(ErrUnproven, "it is not claimed, and holds %q", children[0])
		}
		v, _, err := marker.create(marker.unused(roleDraft), literally([]byte(owner+"\n")), 0o644)
		return v, err
	}))
	return err
}

// notChild reports whether an entry of an owned directory belongs to the guard or the file system.
func notChild(base string) bool {
	return slices.Contains([]string{ownerMarker, lockName, "lost+found"}, fold(base))
}

func (d dir) children() ([]string, error) {
	names, err := d.names()
	return slices.DeleteFunc(names, notChild), err
}

// ownedBy fails unless the directory has owner's claim.
func (d dir) ownedBy(owner string) error {
	e, parent, err := place{d, ownerMarker}.withParent()
	if absent(err) {
		return because(ErrUnproven, "%q is not claimed", d.path)
	}
	var text []byte
	if err == nil {
		text, _, err = e.read(1<<16, anyLinks)
	}
	switch {
	case err != nil:
		return because(ErrUnproven, "%w", err)
	case string(text) != owner+"\n":
		return because(ErrUnproven, "%q is claimed by %q", d.path, strings.TrimSpace(string(text)))
	case e.uid != parent.uid && parent.mode&0o002 != 0 && !e.mine():
		return because(ErrUnproven, "another user has put the claim in %q", d.path)
	}
	return nil
}

// OwnedBy proves a directory that [Own] has claimed for owner, or any child of one, whatever
// it holds, short of a backup or a trash.
func OwnedBy(owner string) Proof {
	claimed := blanketProof("", func(c claim) error {
		if !notChild(c.base) && c.ownedBy(owner) == nil {
			return nil
		}
		if d, _, err := c.enterSeen(c.id); err == nil {
			defer d.close()
			if d.ownedBy(owner) == nil {
				return nil
			}
		}
		return c.objection("is neither claimed by %q nor in a directory that is", owner)
	})
	return Proof{reason: "the program owns its directory", blanket: true, marker: ownerMarker, check: func(c claim) error {
		if c.preserved() {
			return c.objection("is a backup, or part of a trash")
		}
		return claimed.check(c)
	}}
}
