package diff_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

func TestPolicy(t *testing.T) {
	const (
		sink    = "[[sink]]\nfunc = 'x.io/m/b.(*B).Purge'\nrule = 'custom.purge'\n"
		command = "[[command]]\nrule = 'custom.drop'\nwords = "
		check   = "[[guard.check]]\nfunc = 'x.io/m/a.Own'\nrules = "
	)
	for _, tt := range []struct{ before, after, forward, back string }{
		{"", "rules.disable = ['git.*']", "rule-disabled", ""},
		{"rules.disable = ['git.rm']", "rules.disable = ['git.*']", "rule-disabled", ""},
		{"rules.enable = ['fs.overwrite']", "", "rule-disabled", ""},
		{"rules.enable = ['fs.overwrite']", "rules.enable = ['fs.*']", "", ""},
		{"rules.disable = ['git.*']\nrules.enable = ['git.rm']", "rules.disable = ['git.*']", "rule-disabled", ""},
		{"", "rules.disable = ['fs.overwrite']", "", ""},
		{sink, "rules.disable = ['custom.*']\n" + sink, "rule-disabled", ""},
		{"rules.tests = true", "", "tests-exempted", ""},
		{"rules.test_packages = ['x.io/m/a']", "rules.test_packages = ['x.io/m/a/...']", "tests-exempted", ""},
		{"rules.proofs = false", "", "proofs-enabled", ""},
		{"", "guard.packages = ['x.io/m/a']", "guard-grown", ""},
		{"guard.packages = ['x.io/m/a/b/...']", "guard.packages = ['x.io/m/a/...']", "guard-grown", ""},
		{"guard.packages = ['x.io/m/a/...']", "guard.packages = ['x.io/m/ab']", "guard-grown", "guard-grown"},
		{"guard.functions = ['x.io/m/a.(*T).F']", "guard.packages = ['x.io/m/a']", "guard-grown", ""},
		{"guard.functions = ['x.io/m/a.F']", "guard.functions = ['x.io/m/a.G']", "guard-grown", "guard-grown"},
		{"guard.functions = ['x.io/m/a.(*T).F']", "guard.functions = ['x.io/m/a.(T).F']", "", ""},
		{"guard.never = ['x.io/m/a/...']", "guard.never = ['x.io/m/a']", "never-shrunk", ""},
		{"guard.routed = []", "", "routed-shrunk", ""},
		{"guard.routed = ['x.io/m/a', 'x.io/m/b']", "guard.routed = ['x.io/m/b']", "routed-shrunk", ""},
		{"", check + "['fs.remove']", "check-trusted", ""},
		{check + "['fs.remove']", check + "['fs.*']", "check-trusted", ""},
		{sink, "", "sink-removed", ""},
		{sink, strings.Replace(sink, "custom.purge", "custom.other", 1), "sink-removed", "sink-removed"},
		{command + "['db', 'drop']", "", "command-removed", ""},
		{command + "['db', 'drop']", command + "['db', 'drop', '--all']", "command-removed", ""},
		{"", "[[exclude]]\nfile = 'a/a.go'\nreason = 'No build takes this sketch.'", "file-excluded", ""},
		{"", "[guard.replace]\n'os.Remove' = 'x.io/m/a.Remove'", "", ""},
	} {
		before, after := side{policy: tt.before}, side{policy: tt.after}
		if forward, back := told(compare(t, before, after)), told(compare(t, after, before)); forward != tt.forward || back != tt.back {
			t.Errorf("from\n%s\nto\n%s\ngot %q, and %q back; want %q and %q", tt.before, tt.after, forward, back, tt.forward, tt.back)
		}
		for _, same := range []side{before, after} {
			renamed := side{path: "x.io/m/v2", policy: strings.ReplaceAll(same.policy, "x.io/m", "x.io/m/v2")}
			if got := told(compare(t, same, same)) + told(compare(t, same, renamed)); got != "" {
				t.Errorf("with no change but the module's path, got %q for\n%s", got, same.policy)
			}
		}
	}
}

func TestAcceptingExcusesOnlyLoosenings(t *testing.T) {
	loose := side{policy: "rules.disable = ['git.*']"}
	r := compare(t, side{}, loose)
	refused := r.Outcome()
	r.Accepted = true
	accepted := r.Outcome()
	r.Head.Sites = []site.Site{{Status: site.Violation}}
	if refused != site.Findings || accepted != site.Clean || r.Outcome() != site.Findings {
		t.Errorf("got %d, then %d when accepted, then %d with a violation", refused, accepted, r.Outcome())
	}
}

// A key that comparePolicies does not know could loosen the gate unseen.
func TestEveryKeyOfThePolicyIsCompared(t *testing.T) {
	for known, value := range map[string]any{
		"Version Rules Guard Sinks Commands Exclude Entries Disposables": allowlist.Policy{},
		"Enable Disable Tests TestPackages NoProofs":                     allowlist.Rules{},
		"Packages Functions Routed Never Replace Checks":                 allowlist.Guard{},
		"Func Rules":                            allowlist.Check{},
		"Func Rule Inferred Targets When":       allowlist.Sink{},
		"Under TrustNames Pin Name Reason Line": allowlist.Disposable{},
		"Words Rule":                            allowlist.Command{},
		"Site Kind Reason Owner Expires Line":   allowlist.Entry{},
	} {
		for field := range reflect.TypeOf(value).Fields() {
			if field.IsExported() && !strings.Contains(" "+known+" ", " "+field.Name+" ") {
				t.Errorf("%T.%s is new: compare it in policy.go or entries.go, then list it here", value, field.Name)
			}
		}
	}
}

func TestDisabledRuleCountsTheSitesThatItFrees(t *testing.T) {
	r := compare(t, side{sites: sites(
		call(1, "a.F", "fs.remove", "1", site.Debt), call(2, "a.F", "fs.remove", "2", site.Proven), call(3, "a.F", "git.rm", "3", site.Debt),
	)}, side{policy: "rules.disable = ['fs.*']"})
	if got, want := r.Loosenings[0].Message, "fs.* is disabled, which takes 1 of the existing sites out of the gate"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
