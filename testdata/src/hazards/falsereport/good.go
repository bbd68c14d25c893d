package falsereport

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"os"

	"example.com/hazards/safefs"
)

func noReport(p string) error {
	os.Remove(p)
	return nil
}

func announces(p string) {
	log.Printf("removing %s", p)
	os.Remove(p)
	log.Printf("%s will be removed at the next start if it is in use", p)
}

func countsSuccess(paths []string) {
	n := 0
	for _, p := range paths {
		if os.Remove(p) == nil {
			n++
		}
	}
	fmt.Printf("removed %d files\n", n)
}

func sidecar(p string) error {
	if err := os.Remove(p); err != nil {
		return err
	}
	os.Remove(p + ".lock")
	log.Printf("removed %s", p)
	return nil
}

func showsError(p string) {
	err := os.Remove(p)
	slog.Debug("removed", "path", p, "err", err)
}

func missingIsFine(p string) error {
	if err := os.Remove(p); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	log.Printf("removed %s", p)
	return nil
}

func verdictRead(p string) {
	if v, _ := safefs.Discard(p); v.Removed {
		log.Printf("removed %s", p)
	}
}

func aboutOther(p, user string, drop func(string) error) error {
	os.Remove(p)
	if err := drop(user); err != nil {
		return err
	}
	log.Printf("deleted user %s", user)
	return nil
}
