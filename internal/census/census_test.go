package census_test

import (
	"os"
	"slices"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

// An outcome is what the census of one build did.
type outcome struct {
	loaded, candidates []string // the names of declarations
	sites              map[string][]site.Site
}

func open(t *testing.T, archive string) (*load.Workspace, string) {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte("-- go.mod --\nmodule example.com/m\ngo 1.26\n" + archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	w, err := load.Open(t.Context(), load.Options{Dir: dir, Env: append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOFLAGS=")})
	if err != nil {
		t.Fatal(err)
	}
	return w, dir
}

// take returns the census of the last package of a module under each build, Linux first.
func take(t *testing.T, archive string, policy *allowlist.Policy, detail census.Detail) []outcome {
	t.Helper()
	w, dir := open(t, archive)
	var outcomes []outcome
	history := census.NewHistory()
	for _, build := range w.Builds() {
		history.Begin(build.Owns)
		loaded, err := build.Load(t.Context(), build.Roots)
		if err != nil {
			t.Fatal(err)
		}
		o := outcome{sites: make(map[string][]site.Site)}
		var loading sync.Mutex
		last := loaded[len(loaded)-1]
		for _, d := range last.Decls {
			load := d.Load
			d.Load = func() flow.Source {
				loading.Lock()
				defer loading.Unlock()
				o.loaded = append(o.loaded, d.Objects[0].Name())
				return load()
			}
		}
		c := census.New(last.World, history)
		c.Detail = func(string, census.Part) census.Detail { return detail }
		var p *census.Package
		for _, pkg := range loaded {
			p = c.Add(pkg.Package, census.Place{Module: site.Module{Path: "example.com/m", Dir: dir, Policy: policy}, ImportPath: pkg.Unit.Path, Label: pkg.Types.Name()})
			p.Summarize(census.Production, true)
		}
		p.Summarize(census.Tests, true)
		for _, d := range p.Candidates() {
			name := d.Objects[0].Name()
			o.candidates, o.sites[name] = append(o.candidates, name), p.Sites(d)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if got = slices.Sorted(slices.Values(got)); !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestPrefilterLoadsOnlyWhatMayHoldASite(t *testing.T) {
	o := take(t, `-- m.go --
package m
import ("os"; "os/exec")
const verb = "reset"
func ByName() { os.Remove("a") }
func ByString() { exec.Command("git", "cl" + "ean", "-f").Run() }
func ByConstant() { exec.Command("git", verb, os.Args[1]).Run() }
func InComment() {
	// os.Remove("rm -rf")
}
func Harmless() { exec.Command("git", "status").Run() }
`, &allowlist.Policy{Version: 1}, census.Full)[0]
	expect(t, "candidates", o.candidates, "ByName", "ByString") // the third turns out to run nothing destructive
	expect(t, "loaded", o.loaded, "ByConstant", "ByName", "ByString")
}

func TestWorklistReachesTheCallersOfWrappers(t *testing.T) {
	o := take(t, `-- m.go --
package m
import "os"
func Top() { outer("a") }
func outer(path string) { again(path) }
func again(path string) { outer(path); hook(path) }
var hook = inner
func inner(path string) { os.RemoveAll(path) }
func fixed() { inner("b") }
func AboveFixed() { fixed() }
`, &allowlist.Policy{Version: 1}, census.Full)[0]
	expect(t, "candidates", o.candidates, "Top", "again", "fixed", "hook", "inner", "outer")
	if sites := o.sites["Top"]; len(sites) != 1 || sites[0].Via[0] != "m.outer" {
		t.Errorf("Top has %+v, want one site through outer", sites)
	}
}

func TestLaterBuildTakesOnlyWhatItCanChange(t *testing.T) {
	outcomes := take(t, `-- m.go --
package m
import "os"
func Steady() { os.Remove("a") }
func Proven() { os.RemoveAll(outer()) }
func outer() string { return dir() }
func Caller() { drop("b") }
-- m_linux.go --
package m
import "os"
func dir() string { d, err := os.MkdirTemp("", ""); if err != nil { panic(err) }; return d }
func drop(string) {}
-- m_windows.go --
package m
import "os"
func dir() string { return "data" }
func drop(path string) { os.Remove(path) }
`, &allowlist.Policy{Version: 1}, census.Full)
	linux, windows := outcomes[0], outcomes[1]
	expect(t, "linux", linux.candidates, "Proven", "Steady")
	expect(t, "windows", windows.candidates, "Caller", "Proven", "drop")
	if first := linux.sites["Proven"][0]; first.Status != site.Proven || first.Pin == "" {
		t.Errorf("under linux got %+v, want a proven site with a pin", first)
	}
	if again := windows.sites["Proven"][0]; again.Status != site.Violation || again.Pin != "" {
		t.Errorf("under windows got %+v, want a violation that is not pinned again", again)
	}
	if fresh := windows.sites["Caller"][0]; fresh.Pin == "" || fresh.Risk == "" {
		t.Errorf("got %+v, want a pin and an account", fresh)
	}
}

func TestBriefExplainsWhatMayBeAViolation(t *testing.T) {
	const archive = `-- m.go --
package m
import "os"
func Approved() { os.Remove("a") }
func Twice() { os.Remove("a"); os.Remove("a") }
`
	policy := &allowlist.Policy{Version: 2}
	for _, sites := range take(t, archive, policy, census.Full)[0].sites {
		policy.Entries = append(policy.Entries, allowlist.Entry{Kind: allowlist.Debt, Site: sites[0].Key()})
	}
	sites := take(t, archive, policy, census.Brief)[0].sites
	if s := sites["Approved"][0]; s.Pin == "" || s.Target != "" {
		t.Errorf("got %+v, want a pin and no account", s)
	}
	if twins := sites["Twice"]; twins[0].Target == "" || twins[1].Target == "" {
		t.Errorf("got %+v, want an account for both, as one has no entry", twins)
	}
}

func TestLaterBuildStopsWhereASummaryIsAsAtFirst(t *testing.T) {
	outcomes := take(t, `-- m.go --
package m
func wrap(path string) { drop(path) }
func Everywhere() { wrap("a") }
-- m_linux.go --
package m
import "os"
func drop(path string) { os.RemoveAll(path) }
-- m_darwin.go --
package m
func drop(string) {}
-- m_windows.go --
package m
import "os"
func drop(path string) { println(path); os.RemoveAll(path) }
-- elsewhere.go --
//go:build darwin || windows
package m
func Elsewhere() { wrap("b") }
`, &allowlist.Policy{Version: 1}, census.Full)
	windows := outcomes[2]
	expect(t, "windows", windows.candidates, "Elsewhere", "drop", "wrap")
	if len(outcomes[1].sites["Elsewhere"]) != 0 || len(windows.sites["Elsewhere"]) != 1 {
		t.Errorf("Elsewhere has %+v under windows, want a site there and none under darwin", windows.sites["Elsewhere"])
	}
}

func TestPrefilterTellsNamesakesApart(t *testing.T) {
	archive := `-- lib/lib.go --
package lib
import "os"
func Stdout(path string) { os.RemoveAll(path) }
-- m.go --
package m
import ("os"; "example.com/m/lib")
func Qualified() { lib.Stdout("a") }
func Namesake() { os.Stdout.Sync() }
-- renamed.go --
package m
import other "example.com/m/lib"
func Renamed() { other.Stdout("a") }
-- dot.go --
package m
import . "example.com/m/lib"
func Dot() { Stdout("a") }
`
	o := take(t, archive, &allowlist.Policy{Version: 1}, census.Full)[0]
	expect(t, "loaded", o.loaded, "Dot", "Qualified", "Renamed")
}

func TestTestsAreReadForCommandsThatTheyMayComplete(t *testing.T) {
	archive := `-- m.go --
package m
import "os/exec"
func Rewind(mode string) { exec.Command("git", "reset", mode).Run() }
-- m_test.go --
package m
import "testing"
func TestSpelt(t *testing.T) { Rewind("--hard") }
func TestPlain(t *testing.T) { Rewind("main") }
`
	o := take(t, archive, &allowlist.Policy{Version: 2}, census.Full)[0]
	expect(t, "loaded", o.loaded, "Rewind", "TestSpelt")
	expect(t, "candidates", o.candidates, "TestSpelt")
	o = take(t, archive, &allowlist.Policy{Version: 2, Rules: allowlist.Rules{Tests: true}}, census.Full)[0]
	expect(t, "loaded if tests are judged", o.loaded, "Rewind", "TestPlain", "TestSpelt")
}

func TestSearchThatPanicsAheadIsDoneAgain(t *testing.T) {
	w, dir := open(t, `-- m.go --
package m
import "os/exec"
func Rewind() { exec.Command("git", "reset", "--hard").Run() }
`)
	build := w.Builds()[0]
	loaded, err := build.Load(t.Context(), build.Roots)
	if err != nil {
		t.Fatal(err)
	}
	d, tries := loaded[0].Decls[0], 0
	load := d.Load
	d.Load = func() flow.Source {
		if tries++; tries == 1 {
			panic("once")
		}
		return load()
	}
	history := census.NewHistory()
	history.Begin(build.Owns)
	c := census.New(loaded[0].World, history)
	p := c.Add(loaded[0].Package, census.Place{Module: site.Module{Dir: dir, Policy: new(allowlist.Policy)}, ImportPath: "example.com/m", Label: "m"})
	defer c.SearchAhead(func(string, census.Part) bool { return true })()
	p.Summarize(census.Production, true)
	if sites := p.Sites(d); len(sites) != 1 || tries != 2 {
		t.Errorf("got %+v after %d tries, want one site after two", sites, tries)
	}
}
