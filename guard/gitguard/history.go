package gitguard

import (
	"slices"
	"strings"
)

// lasting lists the refs that count as holding their commits, short of the one called
// except. Stashes and reflogs do not last. The options are those of for-each-ref.
func (g git) lasting(except string, options ...string) ([]ref, error) {
	refs, err := g.refs(append(options, "refs/heads/", "refs/tags/", "refs/remotes/", backupPrefix)...)
	return slices.DeleteFunc(refs, func(r ref) bool { return r.name == except || r.symbolic }), err
}

// keeper finds a lasting ref, other than except, whose history holds the commit.
// It returns the zero ref if there is none.
func (g git) keeper(commit, except string) (ref, error) {
	refs, err := g.lasting(except, "--contains="+commit)
	if len(refs) == 0 {
		return ref{}, err
	}
	return refs[0], nil
}

// revList runs rev-list on revisions, of which any may be missing.
func (g git) revList(revisions []string, options ...string) ([]string, error) {
	if len(revisions) == 0 {
		return nil, nil
	}
	g = g.withInput(strings.Join(revisions, "\n") + "\n")
	return g.lines(slices.Concat([]string{"rev-list", "--ignore-missing"}, options, []string{"--stdin", "--"})...)
}

// unheld returns the tips of the history of commits that is not in the history of holders.
func (g git) unheld(commits, holders []string) ([]string, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	revisions := slices.Clone(commits)
	for _, holder := range holders {
		revisions = append(revisions, "^"+holder)
	}
	lines, err := g.revList(revisions, "--parents")
	var tips []string
	isParent := map[string]bool{}
	for _, line := range lines {
		ids := strings.Split(line, " ")
		tips = append(tips, ids[0])
		for _, parent := range ids[1:] {
			isParent[parent] = true
		}
	}
	return slices.DeleteFunc(tips, func(commit string) bool { return isParent[commit] }), err
}

// onlyInReflog returns the tips of the commits that would be lost with the reflog of the
// ref name, which is at tip: those that no lasting ref and no remaining reflog holds.
func (g git) onlyInReflog(name, tip string) ([]string, error) {
	logged, err := g.revList([]string{name}, "--walk-reflogs")
	if err != nil {
		return nil, err
	}
	refs, err := g.lasting(name)
	if err != nil {
		return nil, err
	}
	holders, logs := []string{tip}, []string{"main-worktree/HEAD"}
	for _, r := range refs {
		holders, logs = append(holders, r.object), append(logs, r.name)
	}
	if logged, err = g.unheld(logged, holders); err != nil || len(logged) == 0 {
		return nil, err
	}
	remembered, err := g.revList(logs, "--walk-reflogs")
	if err != nil {
		return nil, err
	}
	return g.unheld(logged, remembered)
}
