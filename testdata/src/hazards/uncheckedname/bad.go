package uncheckedname

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"example.com/hazards/lib"
)

func Concatenated(base, name string) error { return os.RemoveAll(base + "/" + name) } // census: hazard.unchecked-name violation

func Formatted(name string) error { return os.RemoveAll(fmt.Sprintf("/srv/sites/%s", name)) } // census: hazard.unchecked-name violation

func Cleaned(base, name string) error { return os.RemoveAll(filepath.Join(base, filepath.Clean(name))) } // census: hazard.unchecked-name violation

func Based(base, name string) error { return os.RemoveAll(filepath.Join(base, filepath.Base(name))) } // census: hazard.unchecked-name violation

func OnlyEmpty(base, name string) error {
	if name == "" {
		return errors.New("no name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func OnlyDotDot(base, name string) error {
	if strings.Contains(name, "..") {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func Local(base, name string) error {
	if !filepath.IsLocal(name) || strings.Contains(name, "/") {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func Exists(base, name string) error {
	dir := filepath.Join(base, name)
	if _, err := os.Stat(dir); err != nil {
		return err
	}
	if !lib.Exists(dir) {
		return nil
	}
	return os.RemoveAll(dir) // census: hazard.unchecked-name violation
}

func ExistsHere(base, name string) error {
	dir := filepath.Join(base, name)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return err
	}
	return os.RemoveAll(dir) // census: hazard.unchecked-name violation
}

var loose = regexp.MustCompile(`^[\w.-]+$`)

func LoosePattern(base, name string) error {
	if !loose.MatchString(name) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func WeakValidator(base, name string) error {
	if !lib.NoSlash(name) {
		return errors.New("bad name")
	}
	return os.RemoveAll(lib.Child(base, name)) // census: hazard.unchecked-name violation
}

func IgnoredValidator(base, name string) error {
	if err := lib.CheckName(name); err != nil {
		log.Print(err)
	}
	return lib.Wipe(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func WrongValue(base, owner, name string) error {
	if err := lib.CheckName(owner); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, owner, name)) // census: hazard.unchecked-name violation
}

func TooLate(base, name string) error {
	os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
	return lib.CheckName(name)
}

func TrimmedAfter(base, name string) error {
	if strings.Contains(name, "/") {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, strings.TrimSpace(name))) // census: hazard.unchecked-name violation
}

func Each(base string, names []string) {
	for _, name := range names {
		exec.Command("rm", "-rf", filepath.Join(base, name)).Run() // census: hazard.unchecked-name violation
	}
}

func Handler(base string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		os.RemoveAll(filepath.Join(base, r.URL.Query().Get("site"))) // census: hazard.unchecked-name violation
	}
}

func Decoded(base string, data []byte) error {
	var m struct{ Name string }
	if err := json.Unmarshal(data, &m); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, m.Name)) // census: hazard.unchecked-name violation
}

type Plugin struct{ Name string }

func Field(base string, p Plugin) error { return os.RemoveAll(filepath.Join(base, p.Name)) } // census: hazard.unchecked-name violation

func commandLine() error { return os.RemoveAll(filepath.Join("/opt/app", os.Args[1])) } // census: hazard.unchecked-name violation

type Store struct{ root string }

func (s *Store) dir(key string) string { return filepath.Join(s.root, "objects", key) }

func (s *Store) drop(key string) error { return os.RemoveAll(s.dir(key)) } // census: hazard.unchecked-name violation

func (s *Store) Drop(key string) error { return s.drop(key) }

func AfterWork(base, name string) error {
	dir := filepath.Join(base, name)
	if _, err := os.Stat(dir); os.IsNotExist(err) {
		return nil
	}
	fmt.Printf("removing %s\n", dir)
	if err := os.RemoveAll(dir); err != nil { // census: hazard.unchecked-name violation
		return fmt.Errorf("remove %s: %w", name, err)
	}
	return nil
}

func Lines(base string, r io.Reader) {
	for s := bufio.NewScanner(r); s.Scan(); {
		os.RemoveAll(filepath.Join(base, s.Text())) // census: hazard.unchecked-name violation
	}
}

type ID string

func Typed(base string, id ID) error { return os.RemoveAll(filepath.Join(base, string(id))) } // census: hazard.unchecked-name violation

func Sanitized(base, name string) error {
	name = strings.NewReplacer("/", "_").Replace(name)
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func WithContext(ctx context.Context, base, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	log.Print(strings.ToUpper(name))
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func tooLong(name string) error {
	if len(name) > 64 {
		return errors.New("too long")
	}
	return nil
}

func OnlyLength(base, name string) error {
	if err := tooLong(name); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func BaseEquals(base, name string) error {
	if name == "" || filepath.Base(name) != name {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}

func OnlyLetters(base, name string) error {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return errors.New("bad name")
	}
	return os.RemoveAll(filepath.Join(base, name)) // census: hazard.unchecked-name violation
}
