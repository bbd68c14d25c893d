package selftest

import (
	"fmt"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A plantedFile exists only in memory and holds a violation.
type plantedFile struct {
	kind    Kind
	subject string
	rule    rules.ID
	library string // a package that it needs and the module may lack
	file    string
}

// A suite is the trials of one module.
type suite struct {
	module   site.Module
	packages []site.Package // where a violation must be reported
	files    []plantedFile
	trials   []Trial // those that need no scan

	overlay   map[string][]byte // the text of all that is planted
	callersIn *site.Package     // where a changed decision is tried; nil if nowhere
}

func newSuite(module site.Module, packages []site.Package) *suite {
	m := &suite{module: module, overlay: make(map[string][]byte)}
	policy := module.Policy
	for _, pkg := range packages {
		covers := func(n allowlist.Name) bool { return n.Covers(pkg.Path) }
		switch {
		case pkg.Module != module.Dir || slices.ContainsFunc(policy.Guard.Packages, covers):
		case !policy.Rules.Tests && slices.ContainsFunc(policy.Rules.TestPackages, covers):
			m.trials = append(m.trials, Trial{Kind: Package, Subject: pkg.Path, Verdict: Skipped, Detail: "rules.test_packages lists it"})
		default:
			m.packages = append(m.packages, pkg)
		}
	}
	return m
}

// prepare plants each enforced rule once, and one rule in every package.
func (m *suite) prepare() error {
	samples := m.samples()
	anywhere := slices.IndexFunc(samples, func(s sample) bool { return s.library == "" })
	blind := Trial{Kind: Policy, Subject: m.module.Path, Verdict: Failed}
	switch {
	case len(m.packages) == 0:
		blind.Detail = "blind spot: guard.packages and rules.test_packages cover every package, so no raw call can fail the gate"
	case len(samples) == 0 || len(samples) == 1 && samples[0].rule == rules.Unproven:
		blind.Detail = "blind spot: rules.disable leaves no rule that a raw call could break"
	default:
		blind.Verdict = Passed
	}
	if m.trials = append(m.trials, blind); blind.Verdict == Failed {
		return nil
	}
	for _, s := range samples {
		if err := m.plant(Rule, s.subject, m.packageFor(s), s); err != nil {
			return err
		}
	}
	for _, pkg := range m.packages {
		if anywhere < 0 {
			m.trials = append(m.trials, Trial{Kind: Package, Subject: pkg.Path, Verdict: Skipped, Detail: "each enforced rule needs a library"})
		} else if err := m.plant(Package, pkg.Path, pkg, samples[anywhere]); err != nil {
			return err
		}
	}
	return m.prepareCallers()
}

// packageFor gives a sample that imports a library a new package, where the import
// can neither make a cycle nor break the user's code.
func (m *suite) packageFor(s sample) site.Package {
	if s.library == "" {
		return m.packages[0]
	}
	if i := slices.IndexFunc(m.packages, func(pkg site.Package) bool { return pkg.Path == s.library }); i >= 0 {
		return m.packages[i]
	}
	name := prefix + strconv.Itoa(len(m.files))
	return site.Package{Path: m.packages[0].Path + "/" + name, Name: name, Dir: filepath.Join(m.packages[0].Dir, name)}
}

func (m *suite) plant(kind Kind, subject string, pkg site.Package, s sample) error {
	id := prefix + strconv.Itoa(len(m.files))
	source, err := s.render(pkg, id)
	if err != nil {
		return fmt.Errorf("the sample of %s: %w", s.rule, err)
	}
	p := plantedFile{kind: kind, subject: subject, rule: s.rule, file: filepath.Join(pkg.Dir, id+".go")}
	m.overlay[p.file] = source
	if s.library != pkg.Path {
		p.library = s.library
	}
	m.files = append(m.files, p)
	return nil
}

// samples returns a sample of each enforced rule, and of each sink and command.
func (m *suite) samples() []sample {
	var all []sample
	policy := m.module.Policy
	for _, rule := range rules.All() {
		all = append(all, sampleOf(rule.ID, rule.Bad))
	}
	for _, sink := range policy.Sinks {
		if !sink.Inferred { // "check" holds those against the code
			all = append(all, sinkSample(sink))
		}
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
	return slices.DeleteFunc(all, func(s sample) bool { return !policy.Enforces(string(s.rule)) || m.skipsForImport(s) })
}

// skipsForImport records the trial as skipped if the sample needs a module that go.mod
// does not require.
func (m *suite) skipsForImport(s sample) bool {
	if len(s.imports) == 0 {
		return false
	}
	text, _ := os.ReadFile(filepath.Join(m.module.Dir, "go.mod")) // the scan has just read it
	words := strings.Fields(string(text))
	for _, path := range slices.Sorted(maps.Values(s.imports)) {
		if !slices.ContainsFunc(words, func(module string) bool { return strings.HasPrefix(path+"/", module+"/") }) {
			m.trials = append(m.trials, Trial{Kind: Rule, Subject: s.subject, Verdict: Skipped, Detail: "it needs " + path + ", which this module does not import"})
			return true
		}
	}
	return false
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
