package guard

import (
	"encoding/hex"
	"maps"
	"path"
)

// A Manifest lists a tree. Each key is a slash-separated name below the top of the
// tree, which is ".". Each value is "sha256:" and a regular file's hash in lower-case
// hex, "link:" and a link's target, or "dir". A directory that holds a listed entry
// need not be listed itself. Store it in any form that keeps the strings.
type Manifest map[string]string

const manifestDir = "dir"

// Manifest lists the file or tree name as it is now. Call it when the program has
// just produced the tree: a later listing would vouch for the user's edits too.
func (r *Root) Manifest(name string) (Manifest, error) {
	m := Manifest{}
	_, err := r.look("list", name, func(p place) (Verdict, error) {
		if err := p.notLink(); err != nil {
			return Verdict{}, err
		}
		s := survey{check: func(e entry) (err error) {
			m[e.rel], err = e.describe()
			return err
		}}
		return Verdict{}, s.runFully(p)
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// describe returns the entry's value in a manifest.
func (e entry) describe() (string, error) {
	switch e.kind {
	case kindDir:
		return manifestDir, nil
	case kindLink:
		target, err := e.h.readlink(e.base)
		return "link:" + target, err
	case kindFile:
		sum, err := e.sum()
		return "sha256:" + hex.EncodeToString(sum[:]), err
	}
	return "", because(ErrRefused, "%q is %v", e.abs(), e.kind)
}

// Listed proves a file or tree whose every entry is as m lists it.
// Listed entries may be missing.
func Listed(m Manifest) Proof {
	all := Manifest{".": manifestDir}
	for name := range m {
		for dir := path.Dir(name); all[dir] == ""; dir = path.Dir(dir) {
			all[dir] = manifestDir
		}
	}
	maps.Copy(all, m)
	return Proof{reason: "every entry is in the manifest", check: func(c claim) error {
		want, ok := all[c.rel]
		if !ok {
			return c.objection("is not in the manifest")
		}
		got, err := c.describe()
		if err == nil && got != want {
			return c.objection("differs from the manifest")
		}
		return err
	}}
}
