package foreigncleanup

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hazards/lib"
)

func Parameter(dest string, unpack func(string) error) error {
	if err := unpack(dest); err != nil {
		os.RemoveAll(dest) // census: hazard.foreign-cleanup violation
		return fmt.Errorf("unpack: %w", err)
	}
	return nil
}

func Deferred(project string, unpack func(string) error) (err error) {
	dest := filepath.Join(project, "plugins")
	if err := os.MkdirAll(dest, 0o755); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(dest) // census: hazard.foreign-cleanup violation
		}
	}()
	return unpack(dest)
}

func Uncommitted(dest string, unpack func(string) error) error {
	done := false
	defer func() {
		if !done {
			lib.Wipe(dest) // census: hazard.foreign-cleanup violation
		}
	}()
	if err := unpack(dest); err != nil {
		return err
	}
	done = true
	return nil
}

func ByClosure(dest string, unpack, verify func(string) error) error {
	fail := func(err error) error {
		exec.Command("rm", "-rf", dest).Run() // census: hazard.foreign-cleanup violation
		return err
	}
	if err := unpack(dest); err != nil {
		return fail(err)
	}
	if err := verify(dest); err != nil {
		return fail(err)
	}
	return nil
}

func MadeIfMissing(dest string, unpack func(string) error) error {
	if !lib.Exists(dest) {
		os.MkdirAll(dest, 0o755)
	}
	if err := unpack(dest); err != nil {
		return errors.Join(err, os.RemoveAll(dest)) // census: hazard.foreign-cleanup violation
	}
	return nil
}

func Exits(dest string, unpack func(string) error) {
	if err := unpack(dest); err != nil {
		os.RemoveAll(dest) // census: hazard.foreign-cleanup violation
		log.Fatal(err)
	}
}

type Options struct{ Dest string }

func Field(o Options, unpack func(string) error) error {
	if err := os.MkdirAll(o.Dest, 0o755); err != nil {
		return err
	}
	err := unpack(o.Dest)
	if err != nil {
		os.RemoveAll(o.Dest) // census: hazard.foreign-cleanup violation
	}
	return err
}

func Invalid(dest string, valid func(string) bool) error {
	os.MkdirAll(dest, 0o755)
	if !valid(dest) {
		os.RemoveAll(dest) // census: hazard.foreign-cleanup violation
		return errors.New("invalid")
	}
	return nil
}
