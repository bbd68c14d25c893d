package gitguard

import (
	"slices"
	"strings"
)

// A ref is a full ref name and what it points at.
type ref struct {
	name, object string
	symbolic     bool
}

// refs lists refs. The arguments are those of for-each-ref.
func (g git) refs(args ...string) ([]ref, error) {
	lines, err := g.lines(append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(symref)"}, args...)...)
	var refs []ref
	for _, line := range lines {
		if f := strings.Split(line, " "); len(f) == 3 {
			refs = append(refs, ref{f[0], f[1], f[2] != ""})
		}
	}
	return refs, err
}

// lookUp finds the ref with exactly that full name. It returns the zero ref if there is none.
func (g git) lookUp(name string) (ref, error) {
	refs, err := g.refs(name)
	if i := slices.IndexFunc(refs, func(r ref) bool { return r.name == name }); i >= 0 {
		return refs[i], nil
	}
	return ref{}, err
}

func (g git) commit(revision string) (string, error) {
	commit, found, err := g.ask("rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if err == nil && !found {
		return "", refuse("%q names no commit", revision)
	}
	return commit, err
}

// A destination is where a user's ref leads.
type destination struct {
	commit string
	branch string // the remote-tracking ref, if the ref was a branch
}

// resolve takes a branch to mean the remote's branch, and anything else to mean itself.
func (g git) resolve(remote, name string) (destination, error) {
	if err := operand("ref", name); err != nil {
		return destination{}, err
	}
	var theirs, tag, local ref
	var err error
	for found, prefix := range map[*ref]string{&theirs: "refs/remotes/" + remote + "/", &tag: "refs/tags/", &local: "refs/heads/"} {
		if *found, err = g.lookUp(prefix + name); err != nil {
			return destination{}, err
		}
	}
	var d destination
	switch {
	case name == "HEAD": // not the remote's HEAD
	case theirs.name != "" && tag.name != "":
		return destination{}, refuse("%q could be %s or %s; give the full name", name, theirs.name, tag.name)
	case theirs.name != "":
		name, d.branch = theirs.name, theirs.name
	case tag.name != "":
		name = tag.name
	case local.name != "":
		return destination{}, refuse("the remote %q has no branch %q; fetch it, or give %s", remote, name, local.name)
	}
	d.commit, err = g.commit(name)
	return d, err
}
