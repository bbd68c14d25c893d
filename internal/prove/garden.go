package prove

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A plant is a file that exists only in memory and holds a violation.
type plant struct {
	kind    Kind
	subject string
	rule    rules.ID
	library string // a package that it needs and the module may lack
	file    string
	source  []byte
}

// A garden is one module with its plants.
type garden struct {
	module site.Module
	beds   []site.Package // where a violation must be reported
	plants []plant
	trials []Trial // those that need no scan
}

func newGarden(module site.Module, packages []site.Package) *garden {
	g := &garden{module: module}
	policy := module.Policy
	for _, pkg := range packages {
		covers := func(n allowlist.Name) bool { return n.Covers(pkg.Path) }
		switch {
		case pkg.Module != module.Dir || slices.ContainsFunc(policy.Guard.Packages, covers):
		case !policy.Rules.Tests && slices.ContainsFunc(policy.Rules.TestPackages, covers):
			g.trials = append(g.trials, Trial{Kind: Package, Subject: pkg.Path, Verdict: Skipped, Detail: "rules.test_packages lists it"})
		default:
			g.beds = append(g.beds, pkg)
		}
	}
	return g
}

// sow plants each enforced rule once, and one rule in every package.
func (g *garden) sow() error {
	samples := g.samples()
	anywhere := slices.IndexFunc(samples, func(s sample) bool { return s.library == "" })
	blind := Trial{Kind: Policy, Subject: g.module.Path, Verdict: Failed}
	switch {
	case len(g.beds) == 0:
		blind.Detail = "blind spot: guard.packages and rules.test_packages cover every package, so no raw call can fail the gate"
	case len(samples) == 0 || len(samples) == 1 && samples[0].rule == rules.Unproven:
		blind.Detail = "blind spot: rules.disable leaves no rule that a raw call could break"
	default:
		blind.Verdict = Passed
	}
	if g.trials = append(g.trials, blind); blind.Verdict == Failed {
		return nil
	}
	for _, s := range samples {
		if err := g.plant(Rule, s.subject, g.bedFor(s), s); err != nil {
			return err
		}
	}
	for _, bed := range g.beds {
		if anywhere < 0 {
			g.trials = append(g.trials, Trial{Kind: Package, Subject: bed.Path, Verdict: Skipped, Detail: "each enforced rule needs a library"})
		} else if err := g.plant(Package, bed.Path, bed, samples[anywhere]); err != nil {
			return err
		}
	}
	return nil
}

// bedFor gives a sample that imports a library a new package, where the import
// can neither make a cycle nor break the user's code.
func (g *garden) bedFor(s sample) site.Package {
	if s.library == "" {
		return g.beds[0]
	}
	if i := slices.IndexFunc(g.beds, func(bed site.Package) bool { return bed.Path == s.library }); i >= 0 {
		return g.beds[i]
	}
	name := prefix + strconv.Itoa(len(g.plants))
	return site.Package{Path: g.beds[0].Path + "/" + name, Name: name, Dir: filepath.Join(g.beds[0].Dir, name)}
}

func (g *garden) plant(kind Kind, subject string, bed site.Package, s sample) error {
	id := prefix + strconv.Itoa(len(g.plants))
	source, err := s.render(bed, id)
	if err != nil {
		return fmt.Errorf("the sample of %s: %w", s.rule, err)
	}
	p := plant{kind: kind, subject: subject, rule: s.rule, file: filepath.Join(bed.Dir, id+".go"), source: source}
	if s.library != bed.Path {
		p.library = s.library
	}
	g.plants = append(g.plants, p)
	return nil
}

// samples returns a sample of each enforced rule, and of each sink and command.
func (g *garden) samples() []sample {
	var all []sample
	policy := g.module.Policy
	for _, rule := range rules.All() {
		all = append(all, sampleOf(rule.ID, rule.Bad))
	}
	for _, sink := range policy.Sinks {
		all = append(all, sinkSample(sink))
	}
	for _, command := range policy.Commands {
		var words []string
		for _, word := range command.Words {
			words = append(words, strconv.Quote(word))
		}
		s := sampleOf(rules.ID(command.Rule.Text), "func run() error { return exec.Command("+strings.Join(words, ", ")+").Run() }")
		s.subject += " (" + strings.Join(command.Words, " ") + ")"
		all = append(all, s)
	}
	return slices.DeleteFunc(all, func(s sample) bool { return !policy.Enforces(string(s.rule)) })
}

// sinkSample refers to the function, which is a site and needs no arguments.
func sinkSample(sink allowlist.Sink) sample {
	s := sample{rule: rules.ID(sink.Rule.Text), subject: sink.Rule.Text + " (" + sink.Func.Text + ")"}
	slash := strings.LastIndex(sink.Func.Text, "/") + 1
	parts := strings.Split(flow.Canonical(sink.Func.Text[slash:]), ".")
	last := len(parts) - 1
	// In "yaml.v3.Purge" the middle part is no type.
	isMethod := last >= 2 && (strings.Contains(sink.Func.Text, "(") || token.IsExported(parts[last-1]))
	if isMethod {
		s.code = "func refer(v " + libraryName + "." + parts[last-1] + ") { _ = v." + parts[last] + " }"
		last--
	} else {
		s.code = "func refer() { _ = " + libraryName + "." + parts[last] + " }"
	}
	s.library = sink.Func.Text[:slash] + strings.Join(parts[:last], ".")
	return s
}
