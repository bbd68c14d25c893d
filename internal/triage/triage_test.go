package triage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

func debt(name string, risk site.Risk, weight int, places ...site.Place) site.Site {
	return site.Site{Call: name, Rule: "fs.remove", Status: site.Debt, Places: places, Account: site.Account{Risk: risk, Weight: weight}}
}

func calls(sites []*site.Site) (names []string) {
	for _, s := range sites {
		names = append(names, s.Call)
	}
	return names
}

func TestPendingSitesComeGravestFirst(t *testing.T) {
	r := &site.Report{Sites: []site.Site{
		debt("low", site.Low, 99), debt("light", site.High, 1), debt("medium", site.Medium, 50),
		debt("heavy", site.High, 2), debt("later", site.High, 1), debt("reviewed", site.High, 9),
	}}
	r.Sites[2].Status, r.Sites[5].Status = site.Violation, site.Allowed
	if d := cmp.Diff([]string{"heavy", "light", "later", "medium", "low"}, calls(triage.Pending(r))); d != "" {
		t.Error(d)
	}
}

func under(names ...string) site.Place {
	var p site.Place
	for _, name := range names {
		p.Under = append(p.Under, site.Base{Name: name, Pin: "v2:" + name})
	}
	return p
}

func TestDeclarations(t *testing.T) {
	untrusted := under("paths.Cache")
	untrusted.Under[0].NeedsTrust = true
	for _, tt := range []struct {
		name   string
		places []site.Place
		want   []triage.Declaration
	}{
		{"no place", nil, nil},
		{"innermost first", []site.Place{under("paths.Cache", "paths.Data")}, []triage.Declaration{{Under: "paths.Cache"}, {Under: "paths.Data"}}},
		{"all alternatives fit", []site.Place{under("paths.Cache", "paths.Data"), under("paths.Data")}, []triage.Declaration{{Under: "paths.Data"}}},
		{"one alternative needs trust", []site.Place{under("paths.Cache"), untrusted}, []triage.Declaration{{Under: "paths.Cache", TrustNames: true}}},
		{"a conventional extension", []site.Place{{Name: "daemon.pid"}}, []triage.Declaration{{Name: "*.pid"}}},
		{"a name", []site.Place{{Name: "status.json"}}, []triage.Declaration{{Name: "status.json"}}},
		{"only a format", []site.Place{{Name: "*.json"}}, nil},
		{"a format and punctuation", []site.Place{{Name: "*_*.json"}}, nil},
	} {
		s := debt("f()", site.Low, 0, tt.places...)
		if got := triage.Declarations(&s); !cmp.Equal(got, tt.want, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(triage.Declaration{}, "Pin")) {
			t.Errorf("%s: got %+v, want %+v", tt.name, got, tt.want)
		}
	}
}

func TestSuggestionsCountEachSiteOnceAndSpareHighRisks(t *testing.T) {
	cachedLock := under("paths.Cache")
	cachedLock.Name = "index.lock"
	r := &site.Report{Sites: []site.Site{
		debt("a", site.Low, 0, site.Place{Name: "a.lock"}), debt("b", site.Low, 0, site.Place{Name: "*.lock"}),
		debt("c", site.Low, 0, cachedLock),
		debt("d", site.Low, 0, under("paths.Cache")), debt("e", site.Low, 0, under("paths.Cache")), debt("f", site.Low, 0, under("paths.Cache")),
		debt("notes", site.High, 0, under("paths.Home")), debt("settings", site.Low, 0, under("paths.Home")),
		debt("g", site.Medium, 0, under("paths.Mail")), debt("h", site.Medium, 0, under("paths.Mail")), debt("i", site.Low, 0, under("paths.Mail")),
		debt("alone", site.Low, 0, site.Place{Name: "app.pid"}),
	}}
	var got []string
	for _, s := range triage.Suggestions(triage.Pending(r), 5) {
		got = append(got, fmt.Sprint(s.Under+s.Name, calls(s.Sites)))
	}
	if d := cmp.Diff([]string{"paths.Cache[c d e f]", "*.lock[a b]", "paths.Mail[g h i]"}, got); d != "" {
		t.Error(d)
	}
}

func TestTestSupport(t *testing.T) {
	r, module := &site.Report{}, filepath.Join(t.TempDir(), "test")
	for _, p := range []struct{ dir, name, imports string }{
		{"cmd/app", "main", `"m/integration"`},
		{"integration", "integration", `"m/integration/fake"`}, // with another product
		{"integration/fake", "fake", ""},
		{"internal/sandbox", "sandbox", `"testing"; "m/internal/dbtest"`},
		{"internal/dbtest", "dbtest", ""},
		{"internal/store", "store", ""},
		{"internal/latest", "latest", ""},
	} {
		dir := filepath.Join(module, p.dir)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte("package "+p.name+"\nimport ("+p.imports+")\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		r.Packages = append(r.Packages, site.Package{Path: "m/" + p.dir, Name: p.name, Dir: dir, Module: module})
		r.Sites = append(r.Sites, site.Site{Package: "m/" + p.dir, Status: site.Debt})
	}
	var got []string
	for _, g := range triage.TestSupport(r) {
		got = append(got, g.Name)
	}
	if d := cmp.Diff([]string{"m/internal/sandbox", "m/internal/dbtest"}, got); d != "" {
		t.Error(d)
	}
}
