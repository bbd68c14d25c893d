package gitguard

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/destructlint/destructlint/guard"
)

const backupPrefix = "refs/guard/backup/"

const reasonNoWork = "it held no work of its own"

// durable makes git sync what it writes, which by default it does only for packs.
func (g git) durable() git { return g.withConfig("core.fsync=objects,reference") }

func unproven(atRisk string) error { return fmt.Errorf("%w: it has %s", guard.ErrUnproven, atRisk) }

// secure refuses if anything is at risk, or with Backup puts the commit that snapshot
// gives under a new ref. The verdict's outcome is left to the caller.
func (g git) secure(atRisk string, o options, snapshot func() (string, error)) (guard.Verdict, error) {
	switch {
	case atRisk == "":
		return guard.Verdict{Reason: reasonNoWork}, nil
	case !o.backup:
		return guard.Verdict{}, unproven(atRisk)
	case o.dryRun:
		return guard.Verdict{Reason: "it had " + atRisk}, nil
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

// secure saves the work or refuses, if there is any, and fails if there is more by then.
func (w *work) secure(o options) (guard.Verdict, error) {
	if o.backup {
		if err := w.absorb(w.index); err != nil {
			return guard.Verdict{}, err
		}
	}
	v, err := w.git.secure(w.String(), o, w.snapshot)
	if err == nil {
		err = w.unchanged()
	}
	return v, err
}

// snapshot returns a commit that holds the work. It has the shape of a stash:
//
//	REF        the files, as git stash apply needs them
//	REF^1      HEAD
//	REF^2      the index
//	REF^2^2    the files' exact bytes
//	REF^2^3... any other commits that nothing would keep
func (w *work) snapshot() (string, error) {
	if len(w.files())+len(w.staged) == 0 {
		return w.join(w.orphans)
	}
	g, err := w.copyIndex("saved")
	if err != nil {
		return "", err
	}
	g = g.durable()
	index, err := g.line("write-tree")
	if err != nil {
		return "", err
	}
	files, exact, err := w.storeFiles(g)
	if err != nil {
		return "", err
	}
	base, err := w.base()
	if err != nil {
		return "", err
	}
	if exact, err = g.commitTree(exact, "Exact bytes saved by gitguard", base); err != nil {
		return "", err
	}
	others := slices.DeleteFunc(slices.Clone(w.orphans), func(tip string) bool { return tip == base })
	if index, err = g.commitTree(index, "Index saved by gitguard", append([]string{base, exact}, others...)...); err != nil {
		return "", err
	}
	return g.commitTree(files, "Files saved by gitguard", base, index)
}

// base returns HEAD or, if that has no commit yet, an empty one.
func (w *work) base() (string, error) {
	if w.head != "" {
		return w.head, nil
	}
	empty, err := w.durable().line("mktree")
	if err != nil {
		return "", err
	}
	return w.commitTree(empty, "Empty start saved by gitguard")
}

// storeFiles returns two trees of the files. The second has their exact bytes. The first
// has them as git add converts them, where a checkout would undo that without loss.
func (w *work) storeFiles(g git) (applicable, exact string, err error) {
	if err := w.absorb(g); err != nil {
		return "", "", err
	}
	entries, err := g.entries()
	if err != nil {
		return "", "", err
	}
	converted, err := w.storeObjects(g, entries)
	if err != nil {
		return "", "", err
	}
	treeWithExact := func(paths []string) (string, error) {
		changes := map[string]indexEntry{}
		for _, path := range paths {
			changes[path] = indexEntry{mode: entries[path].mode, object: converted[path]}
		}
		if err := g.put(changes); err != nil {
			return "", err
		}
		return g.line("write-tree")
	}
	lossy, err := w.notReproduced(g, "converted", converted)
	if err == nil {
		applicable, err = treeWithExact(lossy)
	}
	if err == nil {
		exact, err = treeWithExact(slices.Collect(maps.Keys(converted)))
	}
	return applicable, exact, err
}

// storeObjects writes the objects that the files' entries name, and those of their exact
// bytes. It returns the latter for each file where the two differ.
func (w *work) storeObjects(g git, entries map[string]indexEntry) (converted map[string]string, err error) {
	regular := slices.DeleteFunc(w.files(), func(path string) bool {
		mode, err := w.typeOf(path)
		return err != nil || !mode.IsRegular() // absorb has dealt with it
	})
	if converted, err = g.hash(regular, "-w"); err != nil {
		return nil, err
	}
	maps.DeleteFunc(converted, func(path, object string) bool { return object == entries[path].object })
	if len(converted) == 0 {
		return nil, nil
	}
	fresh, err := w.copyIndex("added") // g would take the files for stored already
	if err != nil {
		return nil, err
	}
	return converted, fresh.durable().updateIndex(slices.Collect(maps.Keys(converted)), "--add", "--replace")
}

// join returns a commit whose history holds all the tips.
func (g git) join(tips []string) (string, error) {
	if len(tips) == 1 {
		return tips[0], nil
	}
	return g.commitTree(tips[0]+"^{tree}", "Commits saved by gitguard", tips...)
}

func (g git) commitTree(tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	g = g.withEnv("GIT_AUTHOR_NAME=gitguard", "GIT_AUTHOR_EMAIL=gitguard@invalid", "GIT_COMMITTER_NAME=gitguard", "GIT_COMMITTER_EMAIL=gitguard@invalid")
	return g.durable().line(append(args, tree)...)
}
