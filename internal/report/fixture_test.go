package report_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

func path(name string) string { return filepath.FromSlash("/repo/app/" + name) }

func options(format report.Format) report.Options {
	return report.Options{Format: format, Dir: path(""), Root: filepath.FromSlash("/repo"), Version: "v1.2.3", Source: sources}
}

func sources(file string) []string {
	return strings.Split(map[string]string{
		path("main.go"):    strings.Repeat("\n", 13) + "\tname := os.Args[1]\n\tstore.Evict(name)",
		path("store/a.go"): "package store\n\nfunc before() {\n}\n\n// Evict drops a blob.\nfunc Evict(name string) error {\r\n\tdir := blobDir(name)\n\treturn wipe(dir) // all of it\n}\n\nfunc after() {}",
	}[file], "\n")
}

// newSite makes a site of the call within source. The rules of these fixtures
// are mostly custom ones, so that rewording a built-in rule changes no test here.
func newSite(rule rules.ID, status site.Status, file string, line int, source, call string) site.Site {
	column := strings.Index(source, call) + 1
	return site.Site{
		Span: site.Span{File: path(file), Line: line, Column: column, EndLine: line, EndColumn: column + len(call)},
		Rule: rule, Status: status, Module: filepath.Clean(path("")), Package: "example.com/app/store", Func: "store.Evict",
		Call: call, Pin: "v1:0123456789ab", Certain: true, Source: source, Message: "deletes a bucket",
		Account: site.Account{Origin: site.Unknown, Risk: site.Medium},
	}
}

func violation(file, source, call string) site.Site {
	return newSite("custom.purge", site.Violation, file, 7, source, call)
}

func census(sites ...site.Site) *site.Report {
	return &site.Report{
		Sites:    sites,
		Modules:  []site.Module{{Path: "example.com/app", Dir: filepath.Clean(path("")), Policy: &allowlist.Policy{Version: 2}, Text: []byte("version = 2\n")}},
		Coverage: site.Coverage{Packages: 2, Files: 5, Builds: []string{"linux/amd64", "windows/amd64,pro"}},
	}
}

func entryFor(s site.Site, kind allowlist.Kind, reason string) *allowlist.Entry {
	return &allowlist.Entry{Site: s.Key(), Kind: kind, Reason: reason, Line: 12}
}

// everything holds one of each thing that a check can tell.
func everything() *site.Report {
	wrapped := newSite("custom.purge", site.Violation, "store/a.go", 9, "\treturn wipe(dir) // all of it", "wipe(dir)")
	wrapped.Via, wrapped.Certain, wrapped.Doubt = []string{"store.wipe", "blob.Purge"}, false, "dir is a parameter"
	wrapped.Fix, wrapped.Pinned, wrapped.Checks = &site.Fix{}, "<home>/.app/blobs/<name>", []string{`name != "" #0123abcd`}
	wrapped.Places = []site.Place{{Under: []site.Base{{Name: "example.com/app/store.Blobs", Pin: "v2:0123456789ab", NeedsTrust: true}}}}
	wrapped.Account = site.Account{
		Target: "<home>/.app/blobs/<argument 1>", Origin: site.Keyed, Risk: site.High, Why: "a whole tree goes",
		From: []site.Step{
			{File: path("main.go"), Line: 14, Column: 9, Note: "the name is argument 1"},
			{File: path("store/a.go"), Line: 8, Column: 9, Note: "it is joined below the home directory"},
		},
		Deciders: []site.Step{{File: path("main.go"), Line: 15, Column: 2, Note: "main.run supplies the target"}},
	}
	lapsed := newSite("custom.purge", site.Violation, "store/a.go", 120, "\tb.Purge(key)", "b.Purge(key)")
	lapsed.Former, lapsed.Lapse = entryFor(lapsed, allowlist.Allow, "Only hex keys get here."), "it lost the check validKey(key)"
	lapsed.Former.Call, lapsed.Places = "b.Purge(hex)", wrapped.Places
	forbidden := newSite("custom.purge", site.Violation, "store/b.go", 3, "\tb.Purge(note)", "b.Purge(note)")
	forbidden.Forbidden = true
	allowed := newSite("custom.purge", site.Allowed, "store/b.go", 30, "\tb.Purge(old)", "b.Purge(old)")
	allowed.Entry, allowed.Unrecorded = entryFor(allowed, allowlist.Allow, "Old blobs are rebuilt."), []string{"isOld(old)"}
	debt := newSite(rules.ParentDir, site.Debt, "store/b.go", 40, "\tos.RemoveAll(filepath.Dir(p))", "os.RemoveAll(filepath.Dir(p))")
	debt.Entry, debt.Message = entryFor(debt, allowlist.Debt, ""), "deletes the parent of p"
	debt.Entry.Owner, debt.Entry.Expires = "storage", time.Date(2027, 6, 1, 0, 0, 0, 0, time.UTC)
	proven := newSite("custom.purge", site.Proven, "store/b.go", 50, "\tdefer b.Purge(tmp)", "b.Purge(tmp)")
	proven.Proof = "tmp comes from os.MkdirTemp"
	disposable := newSite("custom.purge", site.Disposable, "store/b.go", 60, "\tb.Purge(pid)", "b.Purge(pid)")
	disposable.Proof = "*.pid is declared disposable"
	advice := newSite(rules.ParentDir, site.Advice, "store/b.go", 70, "\tos.RemoveAll(up)", "os.RemoveAll(up)")
	advice.Message = "deletes the parent of up"
	r := census(wrapped, lapsed, forbidden, allowed, debt, proven, disposable, advice)
	r.Problems = []site.Problem{
		{Kind: site.StaleEntry, File: path(allowlist.FileName), Line: 12, Message: "told by the violation", Entry: lapsed.Former},
		{Kind: site.StaleEntry, File: path(allowlist.FileName), Line: 20, Message: "no site matches this entry"},
		{Kind: site.LoadError, Message: "package broken does not load\n\tundefined: x"},
	}
	r.Coverage.NestedModules, r.Coverage.Excluded = []string{path("tools")}, []string{path("gen/sketch.go")}
	return r
}

// change holds one of each thing that a diff can tell.
func change() *diff.Result {
	at := func(status site.Status, line int, call string) site.Site {
		return newSite("custom.purge", status, "store/a.go", line, "\t"+call, call)
	}
	head := census(at(site.Allowed, 10, "b.Purge(cache)"), at(site.Allowed, 20, "b.Purge(key)"),
		at(site.Debt, 30, "b.Purge(user)"), at(site.Proven, 40, "b.Purge(tmp)"), at(site.Routed, 45, "b.Purge(own)"))
	approved, repinned, debt, proven := &head.Sites[0], &head.Sites[1], &head.Sites[2], &head.Sites[3]
	approved.Entry = entryFor(*approved, allowlist.Allow, "The cache is rebuilt on demand.")
	repinned.Entry = entryFor(*repinned, allowlist.Allow, "Only hex keys get here.")
	repinned.Entry.Checks = []string{`key != "" #0123abcd`}
	former := entryFor(*repinned, allowlist.Allow, repinned.Entry.Reason)
	gone, was := at(site.Debt, 50, "b.Purge(logs)"), at(site.Allowed, 18, "b.Purge(key)")
	return &diff.Result{
		Ref: "origin/main", Commit: strings.Repeat("c0ffee", 6), Head: head, DebtBefore: 4, DebtAfter: 3,
		Sites: []diff.SiteChange{
			{Verb: diff.Added, After: approved}, {Verb: diff.Changed, Before: &was, After: repinned},
			{Verb: diff.Added, After: debt}, {Verb: diff.Added, After: proven},
			{Verb: diff.Added, After: &head.Sites[4]}, {Verb: diff.Removed, Before: &gone},
		},
		Entries: []diff.EntryChange{
			{Verb: diff.Approved, File: path(allowlist.FileName), After: approved.Entry, Site: approved},
			{Verb: diff.Repinned, File: path(allowlist.FileName), Before: former, After: repinned.Entry, Site: repinned, Lost: []string{"validKey(key)"}},
		},
		Decisions: []diff.DecisionChange{{
			Verb: diff.Changed, File: path("cmd/flags.go"), Line: 14, What: "the default of the flag --keep has changed", Site: debt, Others: 2,
		}},
		Guard: []diff.GuardEdit{{Verb: diff.Changed, Name: "example.com/app/safe.MustOwn", File: path("safe/own.go"), Line: 8}},
		Loosenings: []diff.Loosening{
			{Kind: diff.RuleDisabled, Message: "git.* is disabled", File: path(allowlist.FileName), Line: 4},
			{Kind: diff.DebtAdded, Message: "the entry is new debt", File: path(allowlist.FileName), Line: 30, Site: debt},
		},
		Notes: []string{"the base loads only in part"},
	}
}

func check(t *testing.T, r *site.Report, o report.Options) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return report.Check(w, r, o) })
}

func compare(t *testing.T, d *diff.Result, o report.Options) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return report.Diff(w, d, o) })
}

func list(t *testing.T, r *site.Report, o report.Options) string {
	t.Helper()
	return listAs(t, r, report.Layout{}, o)
}

func listAs(t *testing.T, r *site.Report, l report.Layout, o report.Options) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return report.List(w, r, l, o) })
}

func explain(t *testing.T, r *site.Report, o report.Options) string {
	t.Helper()
	all := triage.Sites(r, func(*site.Site) bool { return true })
	return written(t, func(w io.Writer) error { return report.Explain(w, r, all, o) })
}

func brief(t *testing.T, r *site.Report, o report.Options) string {
	t.Helper()
	pending := triage.Pending(r)
	b := report.Briefing{Pending: pending, TestSupport: triage.ByPackage.Groups(pending[:1])}
	for _, d := range triage.Declarations(pending[0]) {
		b.Disposable = append(b.Disposable, triage.Suggest(d, pending))
	}
	return written(t, func(w io.Writer) error { return report.Brief(w, b, o) })
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantText(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("the output lacks\n%s\nin\n%s", text, got)
		}
	}
}
