// Package policyfile reads and writes a module's destructlint.toml on disk.
package policyfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/destructlint/destructlint/allowlist"
)

// Path returns the place of the policy of the module in moduleDir.
func Path(moduleDir string) string { return filepath.Join(moduleDir, allowlist.FileName) }

// Read returns the policy of the module in moduleDir, and its text. If there is
// no file, they are the zero Policy and nil.
func Read(moduleDir string) (policy *allowlist.Policy, text []byte, err error) {
	path := Path(moduleDir)
	if text, err = readText(path); err != nil {
		return nil, nil, err
	}
	if text == nil {
		return &allowlist.Policy{}, nil, nil
	}
	if policy, err = Parse(path, text); err != nil {
		return nil, nil, err
	}
	return policy, text, nil
}

// readText returns nil if nothing is at path, and otherwise enough of the file
// for Parse to accept or refuse it.
func readText(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		// A broken link must not pass for the defaults, which may be weaker.
		if target, err := os.Readlink(path); err == nil {
			return nil, fmt.Errorf("%s: it is a link to %s, which does not exist", path, target)
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: it is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, allowlist.MaxSize+1))
}

// Parse is [allowlist.Parse] with each fault on a line of its own, as
// "path:line: message". The error wraps every [*allowlist.Error].
func Parse(path string, text []byte) (*allowlist.Policy, error) {
	policy, err := allowlist.Parse(text)
	if err != nil {
		return nil, Locate(path, err)
	}
	return policy, nil
}

// Locate words an error of package allowlist as being about the file at path.
func Locate(path string, err error) error {
	switch err := err.(type) {
	case *allowlist.Error:
		return located{path, err}
	case interface{ Unwrap() []error }:
		var all []error
		for _, one := range err.Unwrap() {
			all = append(all, Locate(path, one))
		}
		return errors.Join(all...)
	}
	return fmt.Errorf("%s: %w", path, err)
}

type located struct {
	path  string
	fault *allowlist.Error
}

func (l located) Error() string {
	return fmt.Sprintf("%s:%d: %s", l.path, l.fault.Line, l.fault.Message)
}

func (l located) Unwrap() error { return l.fault }
