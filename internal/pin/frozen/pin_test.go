package frozen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// An edit changes a function whose one site has been approved.
type edit struct {
	name string
	code string
	swap []string // old, new, old, new...
	lost string   // for an approval that ends by a check: what the message must name
}

const (
	evict = `
const suffix = ".d"
type store struct{ root string; mu sync.Mutex; hits int }
func validKey(key string) bool {
	if len(key) == 0 { return false }
	return !strings.Contains(key, "/") && key != ".."
}
func (s *store) dir(key string) string { return filepath.Join(s.root, "objects", key) }
func owned(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, ".mine")); err != nil { return fmt.Errorf("not ours: %w", err) }
	if filepath.Dir(dir) == dir { return errors.New("a root") }
	return nil
}
func (s *store) evict(ctx context.Context, key, other string, force bool) error {
	if err := ctx.Err(); err != nil { return err }
	if !validKey(key) { return errors.New("bad key") }
	target := s.dir(key) + suffix
	// START
	if err := owned(target); err != nil { return err }
	if force {
		return os.RemoveAll(target)
	}
	return nil
}`
	sweep = `
func protected(name string) bool { return name == "keep" || name == "HEAD" }
func must(path string) { if !filepath.IsAbs(path) { log.Fatal("relative") } }
func sweep(root string, live []string, mode int) error {
	must(root)
	entries, err := os.ReadDir(root)
	if err != nil { return err }
next:
	for _, e := range entries {
		for _, name := range live { if name == e.Name() { continue next } }
		if e.IsDir() || protected(e.Name()) { continue }
		switch mode { case 1: return nil; case 2: log.Print("two") }
		stale := false
		if strings.HasSuffix(e.Name(), ".old") { stale = true }
		if !stale { continue }
		os.Remove(filepath.Join(root, e.Name()))
	}
	return nil
}`
	reset = `
func git(dir string, args ...string) error { c := exec.Command("git", args...); c.Dir = dir; return c.Run() }
func reset(repo, other, ref string) error {
	probe := exec.Command("git", "status", "--porcelain")
	probe.Dir = repo
	out, err := probe.Output()
	if err != nil || len(out) > 0 { return err }
	cmd := exec.Command("git", "reset", "--hard", ref); cmd.Dir = repo; return cmd.Run()
}`
	fields = `
var base = "/var/cache/app"
type job struct{ dir, note string }
func run(name string, data []byte) error {
	j := &job{dir: filepath.Join(base, "work"), note: "a"}
	// START
	return filepath.WalkDir(j.dir, func(path string, d os.DirEntry, err error) error {
		if err != nil { return err }
		return os.Remove(path)
	})
}`
)

func TestEditsThatKeepTheApproval(t *testing.T) {
	for name, s := range afterEdits(t, []edit{
		{name: "nothing", code: evict, swap: []string{"// START", "// a comment\n\n\n"}},
		{name: "line ends", code: evict, swap: []string{"\n", "\r\n"}},
		{name: "layout and parentheses", code: evict, swap: []string{"os.RemoveAll(target)", "os.RemoveAll(\n(target),\n)"}},
		{name: "local renamed", code: evict, swap: []string{"target", "doomed", "err ", "e ", "err)", "e)"}},
		{name: "parameter and receiver renamed", code: evict, swap: []string{"key)", "k)", "key,", "k,", "key s", "k s", "key !", "k !", "(s *", "(st *", "s.dir", "st.dir", "s.root", "st.root"}},
		{name: "import renamed", code: evict, swap: []string{"os.", "system."}},
		{name: "parameter of another type added", code: evict, swap: []string{"ctx context.Context,", "ctx context.Context, n int,"}},
		{name: "unrelated statements", code: evict, swap: []string{"// START", "s.hits++; log.Print(target); n := len(key); _ = n"}},
		{name: "error texts", code: evict, swap: []string{"bad key", "no good", "not ours", "foreign"}},
		{name: "early return added", code: evict, swap: []string{"// START", `if other == "" { return nil }`}},
		{name: "condition added around", code: evict, swap: []string{"return os.RemoveAll(target)", "if s.hits == 0 { return os.RemoveAll(target) }"}},
		{name: "condition strengthened", code: evict, swap: []string{"if force {", "if force && s.hits == 0 {", "!validKey(key)", `!validKey(key) || key == "x"`}},
		{name: "condition turned into early return", code: evict, swap: []string{"if force {", "if !force { return nil }\n{"}},
		{name: "cancellation removed", code: evict, swap: []string{"if err := ctx.Err(); err != nil { return err }", ""}},
		{name: "lock removed", code: strings.Replace(evict, "// START", "if !s.mu.TryLock() { return nil }", 1), swap: []string{"if !s.mu.TryLock() { return nil }", ""}},
		{name: "validator gains a test", code: evict, swap: []string{`key != ".."`, `key != ".." && key != "."`, "\tif filepath.Dir(dir)", "if dir == \"\" { return errors.New(\"x\") }\nif filepath.Dir(dir)"}},
		{name: "constant spelt out", code: evict, swap: []string{"+ suffix", `+ ".d"`}},
		{name: "error check split in two statements", code: evict, swap: []string{"if err := owned(target); err != nil", "err := owned(target)\nif err != nil"}},
		{name: "deny list grows", code: sweep, swap: []string{`name == "HEAD"`, `name == "HEAD" || name == "x"`}},
		{name: "case added that leaves", code: sweep, swap: []string{"case 2:", "case 3: continue; case 2:"}},
		{name: "earlier error check added", code: sweep, swap: []string{"next:", "if mode > 9 { _, err = os.Stat(root); return err }\nnext:"}},
		{name: "runner changed", code: reset, swap: []string{`cmd := exec.Command("git", "reset", "--hard", ref); cmd.Dir = repo; return cmd.Run()`, `return git(repo, "reset", "--hard", ref)`}},
		{name: "runner rewritten", code: strings.Replace(reset, "\tprobe :=", "if git(repo, \"fetch\") != nil { return nil }\nprobe :=", 1), swap: []string{"return c.Run()", "_, err := c.Output(); return err"}},
		{name: "probe gets an environment", code: reset, swap: []string{"probe.Dir = repo", "probe.Dir = repo; probe.Env = os.Environ()"}},
		{name: "another field changes", code: fields, swap: []string{`note: "a"`, `note: "b"`, "// START", "j.note = name"}},
	}) {
		if s.Status != site.Debt {
			t.Errorf("%s: the approval ended: %s", name, s.Lapse)
		}
	}
}

func TestEditsThatEndTheApproval(t *testing.T) {
	edits := []edit{
		{name: "argument", code: evict, swap: []string{"RemoveAll(target)", "RemoveAll(other)"}},
		{name: "string in argument", code: evict, swap: []string{"RemoveAll(target)", `RemoveAll(target + "/..")`}},
		{name: "other parameter", code: evict, swap: []string{"s.dir(key) +", "s.dir(other) +"}},
		{name: "parameters swapped", code: evict, swap: []string{"key, other string", "other, key string"}},
		{name: "local reassigned", code: evict, swap: []string{"// START", "if s.hits > 0 { target = other }"}},
		{name: "local reassigned in a literal", code: evict, swap: []string{"// START", "func() { target = other }()"}},
		{name: "address taken", code: evict, swap: []string{"// START", "fmt.Sscan(other, &target)"}},
		{name: "parameter reassigned after its check", code: evict, swap: []string{"target := ", "key = other\ntarget := "}},
		{name: "field behind the helper reassigned", code: evict, swap: []string{"target := ", "s.root = other\ntarget := "}},
		{name: "constant", code: evict, swap: []string{`".d"`, `""`}},
		{name: "helper builds another path", code: evict, swap: []string{`"objects", `, ""}},
		{name: "validator loses a test", code: evict, swap: []string{` && key != ".."`, ""}, lost: "the tests in p.validKey"},
		{name: "validator loses an early return", code: evict, swap: []string{"if len(key) == 0 { return false }", ""}, lost: "the tests in p.validKey"},
		{name: "validator gets a bypass", code: evict, swap: []string{"func owned(dir string) error {", "func owned(dir string) error {\nif len(dir) > 9 { return nil }"}, lost: "the tests in p.owned"},
		{name: "validator swallows an error", code: evict, swap: []string{`return fmt.Errorf("not ours: %w", err)`, "return nil"}, lost: "the tests in p.owned"},
		{name: "check removed", code: evict, swap: []string{`if !validKey(key) { return errors.New("bad key") }`, ""}, lost: "validKey(key)"},
		{name: "check inverted", code: evict, swap: []string{"!validKey(key)", "validKey(key)"}, lost: "validKey(key)"},
		{name: "check weakened", code: evict, swap: []string{"!validKey(key)", "!validKey(key) && !force"}, lost: "validKey(key)"},
		{name: "check of another value", code: evict, swap: []string{"!validKey(key)", "!validKey(other)"}, lost: "validKey(key)"},
		{name: "check made conditional", code: evict, swap: []string{"if err := owned(target); err != nil { return err }", "if s.hits > 0 { if err := owned(target); err != nil { return err } }"}, lost: "owned(target) succeeds"},
		{name: "check only logs", code: evict, swap: []string{"owned(target); err != nil { return err }", "owned(target); err != nil { log.Print(err) }"}, lost: "owned(target) succeeds"},
		{name: "check moved after", code: evict, swap: []string{"if err := owned(target); err != nil { return err }", "", "return os.RemoveAll(target)", "os.RemoveAll(target)\nif err := owned(target); err != nil { return err }"}, lost: "owned(target) succeeds"},
		{name: "enclosing condition weakened", code: evict, swap: []string{"if force {", "if force || s.hits > 0 {"}, lost: "force"},
		{name: "function renamed", code: evict, swap: []string{"evict(", "expel("}},
		{name: "deferred", code: evict, swap: []string{"return os.RemoveAll(target)", "defer os.RemoveAll(target)"}},
		{name: "deny list shrinks", code: sweep, swap: []string{` || name == "HEAD"`, ""}, lost: "the tests in p.protected"},
		{name: "deny list narrowed", code: sweep, swap: []string{`name == "keep" ||`, `name == "keep" && len(name) > 9 ||`}, lost: "the tests in p.protected"},
		{name: "assertion removed", code: sweep, swap: []string{"\tmust(root)\n", ""}, lost: "the tests in p.must"},
		{name: "assertion no longer halts", code: sweep, swap: []string{"log.Fatal", "log.Print"}, lost: "the tests in p.must"},
		{name: "nested continue loses its label", code: sweep, swap: []string{"continue next", "continue", "next:", ""}, lost: "name != e.Name()"},
		{name: "break before a nested check", code: sweep, swap: []string{"range live {", "range live { if mode > 0 { break };"}, lost: "name != e.Name()"},
		{name: "half of an or", code: sweep, swap: []string{"e.IsDir() || ", ""}, lost: "!e.IsDir()"},
		{name: "case no longer leaves", code: sweep, swap: []string{"case 1: return nil", "case 1: break"}, lost: "mode != 1"},
		{name: "flag set on another condition", code: sweep, swap: []string{`".old"`, `""`}, lost: "stale"},
		{name: "another directory listed", code: sweep, swap: []string{"ReadDir(root)", `ReadDir(root + "/..")`}},
		{name: "command's directory", code: reset, swap: []string{"cmd.Dir = repo", "cmd.Dir = other"}},
		{name: "command's directory dropped", code: reset, swap: []string{"cmd.Dir = repo; ", ""}},
		{name: "command's word", code: reset, swap: []string{`"--hard", ref`, `"--hard", "origin/main"`}},
		{name: "probe's error ignored", code: reset, swap: []string{"err != nil || ", ""}, lost: "probe.Output() succeeds"},
		{name: "probe of another repository", code: reset, swap: []string{"probe.Dir = repo", "probe.Dir = other"}, lost: "probe.Output() succeeds"},
		{name: "probe's words", code: reset, swap: []string{`"--porcelain"`, `"--porcelain", "-uno"`}, lost: "len(out) <= 0"},
		{name: "field in the literal", code: fields, swap: []string{`"work"`, `".."`}},
		{name: "field assigned", code: fields, swap: []string{"// START", "j.dir = name"}},
		{name: "package variable", code: fields, swap: []string{"/var/cache/app", "/var/cache"}},
		{name: "root of the walk", code: fields, swap: []string{"WalkDir(j.dir", "WalkDir(j.note"}},
	}
	after := afterEdits(t, edits)
	for _, e := range edits {
		switch s := after[e.name]; {
		case s.Status != site.Violation:
			t.Errorf("%s: the approval was kept", e.name)
		case s.Former == nil || !strings.Contains(s.Lapse, e.lost):
			t.Errorf("%s: the message is %q, and should name %q and the old entry", e.name, s.Lapse, e.lost)
		}
	}
}

func TestAddedCheckIsNoted(t *testing.T) {
	s := afterEdits(t, []edit{{name: "added", code: evict, swap: []string{"// START", `if other == "" { return nil }`}}})["added"]
	if want := []string{`other != ""`}; !slices.Equal(s.Unrecorded, want) {
		t.Errorf("unrecorded checks are %q, want %q", s.Unrecorded, want)
	}
}

// afterEdits approves the site of each edit's code, makes the edit, and returns
// the site as it is judged then. Each edit is a package.
func afterEdits(t *testing.T, edits []edit) map[string]site.Site {
	t.Helper()
	dir := t.TempDir()
	const policy = "version = 1\n[rules]\ndisable = [\"hazard.*\"]\n"
	writeFile(t, filepath.Join(dir, "go.mod"), "module example.com/m\n\ngo 1.26\n")
	writeFile(t, filepath.Join(dir, allowlist.FileName), policy)
	for i, e := range edits {
		writeFile(t, filepath.Join(dir, fmt.Sprint("p", i), "p.go"), source(e.code))
	}
	entries := policy
	for _, s := range sitesIn(t, dir, len(edits)) {
		checks := fmt.Sprintf("%#v", append([]string{}, s.Checks...))
		entries += fmt.Sprintf("[[debt]]\nfunc = %q\nrule = %q\ncall = %q\npin = %q\nchecks = [%s]\n", s.Func, s.Rule, s.Call, s.Pin, checks[len("[]string{"):len(checks)-1])
	}
	writeFile(t, filepath.Join(dir, allowlist.FileName), entries)
	for i, e := range edits {
		code := e.code
		for pair := range slices.Chunk(e.swap, 2) {
			if !strings.Contains(code, pair[0]) {
				t.Fatalf("%s: the code has no %q", e.name, pair[0])
			}
			code = strings.ReplaceAll(code, pair[0], pair[1])
		}
		writeFile(t, filepath.Join(dir, fmt.Sprint("p", i), "p.go"), "package p\n")
		writeFile(t, filepath.Join(dir, fmt.Sprint("p", i), "moved.go"), source(code))
	}
	after := make(map[string]site.Site)
	for _, s := range sitesIn(t, dir, len(edits)) {
		var i int
		if _, err := fmt.Sscanf(s.Func, "p%d.", &i); err != nil {
			t.Fatal(err)
		}
		after[edits[i].name] = s
	}
	return after
}

func source(code string) string {
	text := "package p\n"
	for _, spec := range strings.Fields("context errors fmt log os os/exec path/filepath strings sync") {
		if strings.Contains(code, filepath.Base(spec)+".") {
			text += fmt.Sprintf("import %q\n", spec)
		}
	}
	if strings.Contains(code, "system.") {
		text += "import system \"os\"\n"
	}
	return text + code
}

func sitesIn(t *testing.T, dir string, want int) []site.Site {
	t.Helper()
	r, err := scan.Run(t.Context(), scan.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	sites := slices.DeleteFunc(r.Sites, func(s site.Site) bool { return s.Status == site.Off })
	if r.Outcome() == site.Failed || len(sites) != want {
		t.Fatalf("%d sites, want %d; problems: %v", len(sites), want, r.Problems)
	}
	return sites
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
