package uncheckedname

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/hazards/lib"
)

func Validated(base, name string) error {
	if err := lib.CheckName(name); err != nil {
		return fmt.Errorf("drop: %w", err)
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func Pattern(base, name string) error {
	if !lib.Slug.MatchString(name) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func letters(s string) bool {
	for _, r := range s {
		if r < 'a' || r > 'z' {
			return false
		}
	}
	return len(s) > 0
}

func RuneByRune(base, name string) error {
	if !letters(name) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func NoLeadingDot(base, name string) error {
	if name == "" || name[0] == '.' || strings.ContainsRune(name, os.PathSeparator) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func Number(base string, n int) error { return os.RemoveAll(filepath.Join(base, strconv.Itoa(n))) }

func FormattedNumber(base string, n int) error { return os.RemoveAll(fmt.Sprintf("%s/%v", base, n)) }

func Parsed(base, id string) error {
	if _, err := strconv.Atoi(id); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, id))
}

func Hashed(base, key string) error {
	sum := sha256.Sum256([]byte(key))
	return os.RemoveAll(filepath.Join(base, hex.EncodeToString(sum[:])))
}

func Affixed(base, name string) error { return os.RemoveAll(filepath.Join(base, "job-"+name)) }

func Known(base, name string, installed map[string]bool) error {
	if !installed[name] {
		return errors.New("not installed")
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func Among(base, name string) error {
	switch name {
	case "bin", "obj":
		return os.RemoveAll(filepath.Join(base, name))
	}
	return nil
}

func AllFirst(base string, names []string) error {
	for _, name := range names {
		if err := lib.CheckName(name); err != nil {
			return err
		}
	}
	for _, name := range names {
		os.RemoveAll(filepath.Join(base, name))
	}
	return nil
}

func mustName(name string) {
	if lib.CheckName(name) != nil {
		panic("bad name")
	}
}

func Asserted(base, name string) error {
	mustName(name)
	return os.RemoveAll(filepath.Join(base, name))
}

func ByClosure(base, name string) error {
	valid := func(s string) bool { return lib.CheckName(s) == nil }
	if !valid(name) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name))
}

type Registry interface{ Lookup(name string) error }

func Registered(r Registry, base, name string) error {
	if err := r.Lookup(name); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, name))
}

func dropPart(base, part string) error { return os.RemoveAll(filepath.Join(base, part)) }

func ConstantsOnly(base string) error {
	return errors.Join(dropPart(base, "bin"), dropPart(base, "obj"))
}

func CheckedByCaller(base, name string) error {
	if err := lib.CheckName(name); err != nil {
		return err
	}
	return dropPart(base, name)
}

func Confined(root *os.Root, name string) error { return root.RemoveAll(name) }

func OneFile(base, name string) error { return os.Remove(filepath.Join(base, name)) }

func Strict(base, name string) error {
	dir := filepath.Join(base, name)
	rel, err := filepath.Rel(base, dir)
	if err != nil || rel == "." || strings.HasPrefix(rel, "..") || strings.Contains(rel, "/") {
		return errors.New("bad name")
	}
	return os.RemoveAll(dir)
}

func Globbed(base string) {
	matches, _ := filepath.Glob(filepath.Join(base, "run-*"))
	for _, m := range matches {
		os.RemoveAll(filepath.Join(base, filepath.Base(m)))
	}
}

func Decoded16(base, id string) error {
	if b, err := hex.DecodeString(id); err != nil || len(b) != 16 {
		return errors.New("bad id")
	}
	return os.RemoveAll(filepath.Join(base, id))
}

func MatchedEntry(base, name string) error {
	entries, err := os.ReadDir(base)
	for _, e := range entries {
		if e.Name() == name {
			return os.RemoveAll(filepath.Join(base, name))
		}
	}
	return err
}

type Checked struct{ name string }

func NewChecked(name string) (*Checked, error) { return &Checked{name}, lib.CheckName(name) }

func (c *Checked) Drop(base string) error { return os.RemoveAll(filepath.Join(base, c.name)) }

func HoldsManifest(base, name string) error {
	dir := filepath.Join(base, name)
	if _, err := os.Stat(filepath.Join(dir, "plugin.json")); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

func resolve(dir, p string) string {
	if filepath.IsAbs(p) {
		return p
	}
	return filepath.Join(dir, p)
}

func ScriptCommand(dir string, operands []string) {
	for _, operand := range operands {
		os.RemoveAll(resolve(dir, operand))
	}
}
