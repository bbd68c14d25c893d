package gitguard

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/destructlint/destructlint/guard"
)

const backupPrefix = "refs/guard/backup/"

// durable makes git sync what it writes, which by default it does only for packs.
func (g git) durable() git { return g.withConfig("core.fsync=objects,reference") }

// secure refuses if anything is at risk, or with Backup puts the commit that snapshot gives under a new ref.
func (g git) secure(atRisk string, o options, snapshot func() (string, error)) (guard.Verdict, error) {
	if atRisk == "" {
		return guard.Verdict{Reason: "it held no work of its own"}, nil
	}
	if !o.backup {
		return guard.Verdict{}, fmt.Errorf("%w: it has %s", guard.ErrUnproven, atRisk)
	}
	commit, err := snapshot()
	if err != nil {
		return guard.Verdict{}, err
	}
	name := backupPrefix + time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:8])
	if err := g.durable().run("update-ref", name, commit, ""); err != nil {
		return guard.Verdict{}, err
	}
	return guard.Verdict{Reason: "it had " + atRisk, SavedAt: name}, nil
}

// snapshot returns a commit that holds the work. It has the shape of a stash: its tree
// is the files, its first parent is HEAD, and its second parent's tree is the index.
func (w *work) snapshot() (string, error) {
	files := slices.Concat(w.edited, w.untracked)
	if len(files)+len(w.staged) == 0 {
		return w.head, nil
	}
	g := w.scratch.durable()
	index, err := g.commitIndex("Index saved by gitguard", "-p", w.head)
	if err != nil {
		return "", err
	}
	info, err := w.store(g, files)
	if err != nil {
		return "", err
	}
	if err := g.withInput(info).run("update-index", "-z", "--add", "--replace", "--index-info"); err != nil {
		return "", err
	}
	if err := g.holds(w.untracked); err != nil {
		return "", err
	}
	return g.commitIndex("Files saved by gitguard", "-p", w.head, "-p", index)
}

// holds fails unless the index has each path. Git skips, and still exits with 0, on a name that it rejects.
func (g git) holds(paths []string) error {
	listed, err := g.records("ls-files", "-z")
	for _, path := range paths {
		if _, found := slices.BinarySearch(listed, path); err == nil && !found {
			return refuse("git cannot store a file called %q", path)
		}
	}
	return err
}

func (g git) commitIndex(message string, parents ...string) (string, error) {
	tree, err := g.line("write-tree")
	if err != nil {
		return "", err
	}
	g = g.withEnv("GIT_AUTHOR_NAME=gitguard", "GIT_AUTHOR_EMAIL=gitguard@invalid", "GIT_COMMITTER_NAME=gitguard", "GIT_COMMITTER_EMAIL=gitguard@invalid")
	return g.line(slices.Concat([]string{"commit-tree", "--no-gpg-sign", "-m", message}, parents, []string{tree})...)
}
