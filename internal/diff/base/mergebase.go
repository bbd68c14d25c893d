package base

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// mergeBase returns the commit at which the work tree's history left ref.
func (r repository) mergeBase(ctx context.Context, ref string) (string, error) {
	shallow, err := r.output(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	target, head := r.commit(ctx, ref), r.commit(ctx, "HEAD")
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case shallow == "true":
		// Even if git finds a common ancestor here, a nearer one may be cut off.
		return "", r.shallowError(ctx, ref, target != "")
	case head == "":
		return "", errors.New("HEAD has no commit yet, so there is no merge base; run: destructlint check")
	case target == "":
		return "", r.unknownRefError(ctx, ref)
	}
	args := []string{"merge-base", target, head}
	if merging := r.commit(ctx, "MERGE_HEAD"); merging != "" {
		args = append(args, merging) // the work tree already holds that side too
	}
	id, err := r.output(ctx, args...)
	if err != nil {
		return "", fmt.Errorf("%q and HEAD have no commit in common; give --base the branch that this one will merge into (%w)", ref, err)
	}
	return id, nil
}

func (r repository) shallowError(ctx context.Context, ref string, known bool) error {
	command := "git fetch --unshallow"
	if source := r.fetchArgs(ctx, ref); !known && source != "" {
		command += " " + source
	}
	return fmt.Errorf("this clone is shallow, so the merge base cannot be known; run: %s\n"+
		"(or clone in full: fetch-depth: 0 for actions/checkout, GIT_DEPTH: 0 on GitLab)", command)
}

func (r repository) unknownRefError(ctx context.Context, ref string) error {
	for _, remote := range r.remotes(ctx) {
		if r.commit(ctx, remote+"/"+ref) != "" {
			return fmt.Errorf("unknown ref %q, though git fetch has brought it from %s; use: --base %s", ref, remote, quote(remote+"/"+ref))
		}
	}
	if source := r.fetchArgs(ctx, ref); source != "" {
		return fmt.Errorf("unknown ref %q; if it is spelt right, run: git fetch %s", ref, source)
	}
	return fmt.Errorf("unknown ref %q, and git fetch has no remote that could supply it; to see the branches, run: git branch --all", ref)
}

func (r repository) remotes(ctx context.Context) []string {
	out, _ := r.output(ctx, "remote") // only for advice, which can do without
	return strings.Fields(out)
}

// fetchArgs returns the remote and refspec that would make ref known, or "".
func (r repository) fetchArgs(ctx context.Context, ref string) string {
	remotes := r.remotes(ctx)
	if end := strings.IndexAny(ref, "~^@"); end >= 0 {
		ref = ref[:end]
	}
	if len(remotes) == 0 || ref == "" || ref == "HEAD" || strings.HasPrefix(ref, "-") {
		return ""
	}
	for _, remote := range remotes {
		if branch, ok := strings.CutPrefix(strings.TrimPrefix(ref, "refs/remotes/"), remote+"/"); ok {
			return quote(remote) + " " + quote(branch+":refs/remotes/"+remote+"/"+branch)
		}
	}
	remote := quote(remotes[max(slices.Index(remotes, "origin"), 0)])
	if isID := len(ref) >= 40 && strings.Trim(ref, "0123456789abcdef") == ""; isID {
		return remote + " " + ref
	}
	return remote + " " + quote(ref+":"+ref)
}

func quote(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangBash); err == nil {
		return quoted
	}
	return fmt.Sprintf("%q", word)
}
