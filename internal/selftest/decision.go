package selftest

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// callers is code in which the line that destroys never changes. It is planted
// and approved, and then planted again with the edits made.
const callers = `
func wipe(dir string, force bool) error {
	if !force {
		return nil
	}
	return os.RemoveAll(dir)
}

func untouched(confirmed bool) error { return wipe("/var/lib/app/untouched", confirmed) }

func forced(consent bool) error { return wipe("/var/lib/app/forced", consent) }

func guarded(dryRun bool) error {
	if dryRun {
		return nil
	}
	return wipe("/var/lib/app/guarded", true)
}`

// An edit changes the decision that one of the callers makes.
type edit struct{ function, subject, old, new string }

func edits() []edit {
	return []edit{
		{"forced", "the force argument becomes true", ", consent)", ", true)"},
		{"guarded", "the test of a dry run is inverted", "if dryRun", "if !dryRun"},
	}
}

// prepareCallers plants the callers as they are before the edits.
func (m *suite) prepareCallers() error {
	policy := m.module.Policy
	i := slices.IndexFunc(m.packages, func(pkg site.Package) bool {
		return !slices.ContainsFunc(policy.Guard.Never, func(n allowlist.Name) bool { return n.Covers(pkg.Path) })
	})
	switch {
	case policy.Version < 2:
		return nil
	case !policy.Enforces(string(rules.RemoveAll)):
		m.trials = append(m.trials, Trial{Decision, m.module.Path, Skipped, "it needs the rule " + string(rules.RemoveAll)})
		return nil
	case i < 0:
		m.trials = append(m.trials, Trial{Decision, m.module.Path, Skipped, "guard.never leaves no package in which a caller could be approved"})
		return nil
	}
	m.callersIn = &m.packages[i]
	source, err := sampleOf(rules.RemoveAll, callers).render(*m.callersIn, prefix)
	m.overlay[m.callersFile()] = source
	return err
}

func (m *suite) callersFile() string { return filepath.Join(m.callersIn.Dir, prefix+".go") }

// changeDecisions approves the planted callers, edits them, and scans their package again.
func (m *suite) changeDecisions(ctx context.Context, opts scan.Options, scanner Scanner, planted *site.Report) ([]Trial, error) {
	if m.callersIn == nil {
		return nil, nil
	}
	var approvals allowlist.Change
	for _, s := range planted.Sites {
		if s.File == m.callersFile() && s.Status == site.Violation {
			approvals.Add = append(approvals.Add, allowlist.Entry{Site: s.Key(), Kind: allowlist.Allow, Reason: "Planted by destructlint prove."})
		}
	}
	policy, err := allowlist.Edit(m.module.Text, approvals)
	if err != nil {
		return []Trial{{Decision, m.module.Path, Skipped, "no entry can be added to the policy: " + err.Error()}}, nil
	}
	code := callers
	for _, e := range edits() {
		code = strings.Replace(code, e.old, e.new, 1)
	}
	source, err := sampleOf(rules.RemoveAll, code).render(*m.callersIn, prefix)
	if err != nil {
		return nil, err
	}
	opts.Patterns = []string{m.callersIn.Dir}
	opts.Overlay = map[string][]byte{policyfile.Path(m.module.Dir): policy, m.callersFile(): source}
	edited, err := scanner(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("with a decision changed: %w", err)
	}
	has := func(function string, holds func(site.Site) bool) bool {
		return slices.ContainsFunc(edited.Sites, func(s site.Site) bool { return strings.HasSuffix(s.Func, "."+prefix+function) && holds(s) })
	}
	var trials []Trial
	for _, e := range edits() {
		t := Trial{Decision, e.subject + " in " + m.callersIn.Path, Failed, ""}
		switch {
		case !has("untouched", func(s site.Site) bool { return s.Status == site.Allowed }):
			t.Detail = "a caller that was not edited is no approved site"
		case !has(e.function, func(s site.Site) bool { return s.Status == site.Violation && s.Former != nil }):
			t.Detail = "the edit did not end the caller's approval"
		default:
			t.Verdict = Passed
		}
		trials = append(trials, t)
	}
	return trials, nil
}
