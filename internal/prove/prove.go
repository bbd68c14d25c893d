// Package prove shows that the gate can fail in a given repository. It plants
// violations in memory, scans once more, and sees that each is reported.
package prove

import (
	"context"
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// A Scanner takes a census. It is scan.Run but in tests.
type Scanner func(context.Context, scan.Options) (*site.Report, error)

// A Kind is a sort of trial.
type Kind string

// The kinds of trial.
const (
	Tree    Kind = "tree"    // the code as it stands is green
	Policy  Kind = "policy"  // the policy leaves something that could fail
	Rule    Kind = "rule"    // a planted violation of one rule is reported
	Package Kind = "package" // a violation planted in one package is reported
	Entry   Kind = "entry"   // the gate is red without one entry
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

// Run proves the gate, at the cost of two scans.
func Run(ctx context.Context, opts scan.Options, scanner Scanner) (*Result, error) {
	tree, err := scanner(ctx, opts)
	if err != nil {
		return nil, err
	}
	r := &Result{Tree: tree, Trials: []Trial{treeTrial(tree)}}
	if tree.Outcome() == site.Failed {
		return r, nil
	}
	var plants []plant
	for _, module := range tree.Modules {
		garden := newGarden(module, tree.Packages)
		if err := garden.sow(); err != nil {
			return nil, err
		}
		plants, r.Trials = append(plants, garden.plants...), append(r.Trials, garden.trials...)
	}
	if len(plants) > 0 {
		opts.Overlay = make(map[string][]byte)
		for _, p := range plants {
			opts.Overlay[p.file] = p.source
		}
		planted, err := scanner(ctx, opts)
		if err != nil {
			return nil, fmt.Errorf("with violations planted: %w", err)
		}
		r.Trials = append(r.Trials, harvest(plants, planted)...)
	}
	for _, module := range tree.Modules {
		r.Trials = append(r.Trials, dropEntries(module, tree.Sites)...)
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

// harvest looks for each plant among the violations.
func harvest(plants []plant, planted *site.Report) []Trial {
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
	for _, p := range plants {
		t := Trial{Kind: p.kind, Subject: p.subject, Verdict: Failed, Detail: fmt.Sprintf("a planted %s site was not found", p.rule)}
		if problem, ok := problems[p.file]; ok && p.library != "" {
			t.Verdict, t.Detail = Skipped, "it needs "+p.library+", which this module does not import"
		} else if ok {
			t.Detail += ": " + problem.Message
		}
		for _, s := range sites[p.file] {
			if s.Rule == p.rule && s.Status == site.Violation && planted.Outcome() != site.Clean {
				t.Verdict, t.Detail = Passed, ""
			} else if s.Rule == p.rule && t.Verdict != Passed {
				t.Verdict, t.Detail = Failed, fmt.Sprintf("a planted %s site came out as %s", p.rule, s.Status)
			}
		}
		trials = append(trials, t)
	}
	return trials
}
