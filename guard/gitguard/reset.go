package gitguard

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// Reset does what git reset --hard does, in the checkout whose top is dir. If ref is
// a branch, the remote's branch as last fetched is used; a tag or a commit means itself.
//
// It refuses, or with [Backup] saves, staged and unstaged edits (those that a flag or a
// clean filter hides too), commits that no other ref holds, and untracked or ignored files
// in the way of the new tree. Other untracked files, and the content of submodules, stay
// as they are. An edit that is made meanwhile stops it, with [guard.ErrConflict].
func Reset(ctx context.Context, dir, ref string, opts ...Option) (guard.Verdict, error) {
	dir = absolute(dir)
	v, err := reset(ctx, dir, ref, settle(opts))
	return finish("reset", dir, v, err)
}

func reset(ctx context.Context, dir, ref string, o options) (guard.Verdict, error) {
	r, err := openCheckout(ctx, dir)
	if err != nil {
		return guard.Verdict{}, err
	}
	to, err := r.resolve(o.remote, ref)
	if err != nil {
		return guard.Verdict{}, err
	}
	if o.force {
		return o.change(guard.Verdict{Reason: reasonForced}, guard.Replaced, func() error { return r.resetByForce(to.commit) })
	}
	w, err := r.begin(o)
	if err != nil {
		return guard.Verdict{}, err
	}
	defer w.done()
	s := resetting{work: w, commit: to.commit}
	if err := inOrder(w.findEdits, s.findOrphans, s.readTree, s.findObstacles, s.refuseNested); err != nil {
		return guard.Verdict{}, err
	}
	v, err := w.secure(o)
	if err == nil {
		err = s.rehearse()
	}
	if err != nil {
		return v, err
	}
	return o.change(v, guard.Replaced, s.perform)
}

// resetByForce lifts the skip-worktree flag from files that exist meanwhile,
// since git stops at such a file if it has so much as been touched.
func (r repo) resetByForce(commit string) error {
	g := r.toTheEnd()
	records, err := g.records("ls-files", "-z", "-t")
	if err != nil {
		return err
	}
	var flagged []string
	for _, record := range records {
		if path, ok := strings.CutPrefix(record, "S "); ok && exists(r.file(path)) {
			flagged = append(flagged, path)
		}
	}
	if err := g.updateIndex(flagged, "--no-skip-worktree"); err != nil {
		return err
	}
	if err := g.run("reset", "--quiet", "--hard", commit, "--"); err != nil || len(flagged) == 0 {
		return err
	}
	entries, err := g.entries()
	if err != nil {
		return err
	}
	return g.updateIndex(slices.DeleteFunc(flagged, func(path string) bool { return entries[path].mode == "" }), "--skip-worktree")
}

// resetting is a reset that destroys only what it has examined. Unlike git reset --hard,
// git read-tree -m -u checks each file against the index before it replaces the file.
// So the reset runs that on the examined copy of the index, and then moves HEAD.
type resetting struct {
	*work
	commit   string
	incoming map[string]indexEntry // the commit's tree
}

// findOrphans notes whether moving HEAD, and its branch, would leave commits behind.
func (s *resetting) findOrphans() error {
	if s.head == "" {
		return nil
	}
	_, forward, err := s.ask("merge-base", "--is-ancestor", s.head, s.commit)
	if err != nil || forward {
		return err
	}
	return s.findOrphanedHead(s.branch)
}

// rehearse gives the examined index the flags of the real one, and fails if git would decline.
func (s *resetting) rehearse() error {
	var skipped, assumed []string
	entries, err := s.index.entries()
	if err != nil {
		return err
	}
	for _, path := range s.files() {
		delete(entries, path) // with either flag, its edit would stay
	}
	for path := range entries {
		if s.tracked[path].skipWorktree {
			skipped = append(skipped, path)
		}
		if s.tracked[path].assumeUnchanged {
			assumed = append(assumed, path)
		}
	}
	if err := s.index.updateIndex(skipped, "--skip-worktree"); err != nil {
		return err
	}
	if err := s.index.updateIndex(assumed, "--assume-unchanged"); err != nil {
		return err
	}
	if err := s.merger().run("read-tree", "--dry-run", "-m", "-u", s.commit); err != nil {
		return fmt.Errorf("%w: %w", guard.ErrConflict, err)
	}
	return s.noNewObstacle()
}

// merger has the examined index, and the checkout's own settings for a sparse checkout.
func (s *resetting) merger() git {
	return s.withEnv(s.index.env...).withConfig("core.splitIndex=false").toTheEnd()
}

func (s *resetting) perform() error {
	if err := s.merger().run("read-tree", "-m", "-u", "--index-output="+filepath.Join(s.admin, "index"), s.commit); err != nil {
		return err
	}
	g := s.toTheEnd()
	if err := g.run("reset", "--quiet", "--soft", s.commit, "--"); err != nil {
		return err
	}
	// Git leaves a saved file as it is if a filter or a conversion makes it equal the incoming one.
	left := map[string]indexEntry{}
	for _, path := range s.files() {
		if e, ok := s.incoming[path]; ok && s.watched[path] != nil && !s.watched[path].IsDir() && s.asWatched(path) {
			left[path] = e
		}
	}
	if len(left) == 0 {
		return nil
	}
	if err := g.put(left); err != nil {
		return err
	}
	return g.withInput(nulTerminated(slices.Collect(maps.Keys(left)))).run("checkout-index", "--force", "--index", "-z", "--stdin")
}
