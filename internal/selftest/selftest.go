// Package selftest is the command "prove": it shows that the gate can fail in a
// given repository. It plants violations in memory, and sees that each is reported.
package selftest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// A Scanner takes a census. It is scan.Run but in tests.
type Scanner func(context.Context, scan.Options) (*site.Report, error)

// A Kind is a sort of trial.
type Kind string

// The kinds of trial.
const (
	Tree     Kind = "tree"     // the code as it stands is green
	Policy   Kind = "policy"   // the policy leaves something that could fail
	Rule     Kind = "rule"     // a planted violation of one rule is reported
	Package  Kind = "package"  // a violation planted in one package is reported
	Decision Kind = "decision" // an edit in an approved caller ends its approval
	Entry    Kind = "entry"    // the gate is red without one entry
)

// A Verdict is how a trial came out.
type Verdict string

// The verdicts.
const (
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
	Skipped Verdict = "skipped"
)

// A Trial is one thing that was tried.
type Trial struct {
	Kind    Kind    `json:"kind"`
	Subject string  `json:"subject"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail,omitempty"` // why it failed or was skipped
}

// A Result is the outcome of a proof.
type Result struct {
	Tree   *site.Report // of the code as it stands
	Trials []Trial
}

// Outcome returns the exit code of the proof.
func (r *Result) Outcome() site.Outcome {
	if slices.ContainsFunc(r.Trials, func(t Trial) bool { return t.Verdict == Failed }) {
		return max(site.Findings, r.Tree.Outcome())
	}
	return site.Clean
}

// Run proves the gate, at the cost of two scans, and under version 2 a third of one package.
func Run(ctx context.Context, opts scan.Options, scanner Scanner) (*Result, error) {
	tree, err := scanner(ctx, opts)
	if err != nil {
		return nil, err
	}
	r := &Result{Tree: tree, Trials: []Trial{treeTrial(tree)}}
	if tree.Outcome() == site.Failed {
		return r, nil
	}
	var suites []*suite
	opts.Overlay = make(map[string][]byte)
	for _, module := range tree.Modules {
		m := newSuite(module, tree.Packages)
		if err := m.prepare(); err != nil {
			return nil, err
		}
		maps.Copy(opts.Overlay, m.overlay)
		suites, r.Trials = append(suites, m), append(r.Trials, m.trials...)
	}
	if len(opts.Overlay) > 0 {
		planted, err := scanner(ctx, opts)
		if err != nil {
			return nil, fmt.Errorf("with violations planted: %w", err)
		}
		for _, m := range suites {
			decisions, err := m.changeDecisions(ctx, opts, scanner, planted)
			if err != nil {
				return nil, err
			}
			r.Trials = slices.Concat(r.Trials, evaluate(m.files, planted), decisions)
		}
	}
	for _, module := range tree.Modules {
		r.Trials = append(r.Trials, dropEntries(module, tree)...)
	}
	return r, nil
}

func treeTrial(tree *site.Report) Trial {
	t := Trial{Kind: Tree, Subject: "the code as it stands", Verdict: Passed}
	if tree.Outcome() != site.Clean {
		t.Verdict = Failed
		t.Detail = fmt.Sprintf(`the gate is not green (violations: %d, problems: %d); run "destructlint check"`, tree.Count(site.Violation), len(tree.Problems))
	}
	return t
}

// evaluate looks for each planted site among the violations.
func evaluate(files []plantedFile, planted *site.Report) []Trial {
	sites, problems := make(map[string][]site.Site), make(map[string]site.Problem)
	for _, s := range planted.Sites {
		sites[s.File] = append(sites[s.File], s)
	}
	for _, p := range planted.Problems {
		if _, ok := problems[p.File]; !ok {
			problems[p.File] = p
		}
	}
	var trials []Trial
	for _, p := range files {
		t := Trial{Kind: p.kind, Subject: p.subject, Verdict: Failed, Detail: fmt.Sprintf("a planted %s site was not found", p.rule)}
		if problem, ok := problems[p.file]; ok && p.library != "" {
			t.Verdict, t.Detail = Skipped, "it needs "+p.library+", which this module does not import"
		} else if ok {
			t.Detail += ": " + problem.Message
		}
		for _, s := range sites[p.file] {
			// A [[command]] of the policy takes the place of the built-in rule for the same words.
			isCustom := s.Rule.Family() == rules.Custom && p.rule.Family() != rules.Custom
			if (s.Rule == p.rule || isCustom) && s.Status == site.Violation && planted.Outcome() != site.Clean {
				t.Verdict, t.Detail = Passed, ""
			} else if s.Rule == p.rule && t.Verdict != Passed && s.Status == site.Advice {
				t.Verdict, t.Detail = Skipped, "it gives advice, unless rules.enable names it"
			} else if s.Rule == p.rule && t.Verdict != Passed {
				t.Verdict, t.Detail = Failed, fmt.Sprintf("a planted %s site came out as %s", p.rule, s.Status)
			}
		}
		trials = append(trials, t)
	}
	return trials
}
