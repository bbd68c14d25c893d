package diff_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A side is a module before or after a change.
type side struct {
	path   string // "x.io/m" if empty
	policy string // without its version
	files  map[string]string
	sites  []site.Site // with files relative to the module

	version  int // 1 if zero
	narrowed bool
	inferred []allowlist.Sink
}

// call makes a site on a line of a/a.go.
func call(line int, function, rule, pin string, status site.Status, checks ...string) site.Site {
	return site.Site{
		Span: site.Span{File: "a/a.go", Line: line}, Package: "x.io/m/a",
		Func: function, Rule: rules.ID(rule), Pin: pinOf(pin), Call: "call" + pin, Status: status, Checks: checks,
	}
}

func pinOf(digit string) string { return "v1:00000000000" + digit }

// table spells an entry of fs.remove.
func table(kind, function, pin, rest string) string {
	if kind == "allow" && rest == "" {
		rest = `reason = "The cache is rebuilt."`
	}
	return "[[" + kind + "]]\nfunc = '" + function + "'\nrule = 'fs.remove'\npin = '" + pinOf(pin) + "'\n" + rest + "\n"
}

// build writes the files, and gives each site the entry that fits it.
func (s side) build(t *testing.T) *site.Report {
	t.Helper()
	m := site.Module{Path: "x.io/m", Dir: t.TempDir(), Text: fmt.Appendf(nil, "version = %d\n%s", max(s.version, 1), s.policy)}
	m.View.Everything, m.Inferred = !s.narrowed, s.inferred
	if s.path != "" {
		m.Path = s.path
	}
	var err error
	if m.Policy, err = allowlist.Parse(m.Text); err != nil {
		t.Fatal(err)
	}
	for name, text := range s.files {
		file := filepath.Join(m.Dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r := &site.Report{Modules: []site.Module{m}}
	var keys []allowlist.Site
	for _, one := range s.sites {
		one.Module, one.File = m.Dir, filepath.Join(m.Dir, one.File)
		one.Influences = slices.Clone(one.Influences)
		for i, influence := range one.Influences {
			one.Influences[i].File = filepath.Join(m.Dir, influence.File)
		}
		r.Sites, keys = append(r.Sites, one), append(keys, one.Key())
	}
	for i, entry := range allowlist.Match(m.Policy.Entries, keys) {
		if entry >= 0 {
			r.Sites[i].Entry = &m.Policy.Entries[entry]
		}
	}
	return r
}

func compare(t *testing.T, before, after side) *diff.Result {
	t.Helper()
	old, now := before.build(t), after.build(t)
	return diff.Compare(diff.Base{
		Pairs: []diff.Pair{{Before: old.Modules[0], After: now.Modules[0]}}, Census: old,
		Root: old.Modules[0].Dir, WorkTree: now.Modules[0].Dir,
	}, now)
}

// told lists the kinds of loosening, then the verbs of the entries.
func told(r *diff.Result) string {
	text := ""
	for _, l := range r.Loosenings {
		text += " " + string(l.Kind)
	}
	for _, c := range r.Entries {
		text += " " + string(c.Verb)
	}
	return text[min(len(text), 1):]
}
