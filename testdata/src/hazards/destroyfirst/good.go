package destroyfirst

import (
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/hazards/lib"
)

func emptied(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return fmt.Errorf("empty %s: %w", dir, err)
	}
	return os.MkdirAll(dir, 0o755)
}

func workArea(dir string, fill func(string) error) error {
	os.RemoveAll(dir)
	defer os.RemoveAll(dir)
	return fill(dir)
}

func swap(draft, live string) error {
	aside := live + ".old"
	os.RemoveAll(aside)
	if err := os.Rename(live, aside); err != nil {
		return err
	}
	if err := os.Rename(draft, live); err != nil {
		os.RemoveAll(live)
		return errors.Join(err, os.Rename(aside, live))
	}
	return os.RemoveAll(aside)
}

func leftover(live string, fill func(string) error) error {
	next := live + ".new"
	os.RemoveAll(next)
	if err := fill(next); err != nil {
		return err
	}
	return os.Rename(next, live)
}

func eitherOr(dir string, gone bool, fill func(string) error) error {
	if gone {
		return os.RemoveAll(dir)
	}
	return fill(dir)
}

func worktree(repo, dir string) error {
	os.RemoveAll(dir)
	return lib.Git(repo, "worktree", "remove", dir)
}

func thenForget(dir string, db interface{ DeleteRow(string) error }) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return db.DeleteRow(dir)
}

func thenPrint(dir string, w io.Writer) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	_, err := io.WriteString(w, dir)
	return err
}

func makeRoom(dir string) error { return os.MkdirAll(dir, 0o755) }

func emptiedByHelper(dir string) error {
	os.RemoveAll(dir)
	return makeRoom(dir)
}
