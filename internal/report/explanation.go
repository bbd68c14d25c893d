package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// An explanation is all that a reviewer is told about one site, as printable
// text. The commands "explain" and "review" and the HTML page show it.
type explanation struct {
	Rule     rules.ID    `json:"rule"`
	Status   site.Status `json:"status"`
	Risk     site.Risk   `json:"risk"`
	Headline string      `json:"headline"`
	Place    string      `json:"place"`
	Func     string      `json:"func"`
	Code     []codeLine  `json:"code"`
	Facts    []fact      `json:"facts"`
	From     []codeStep  `json:"from,omitempty"`
	Deciders []codeStep  `json:"deciders,omitempty"`
	Pinned   []string    `json:"pinned,omitempty"` // what an approval covers
	Remedy   string      `json:"remedy,omitempty"`
	Ways     []fact      `json:"ways,omitempty"` // commands, each with its purpose as the label
}

const doubtLabel = "Doubt"

type fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// A codeStep is a site.Step with its line of source.
type codeStep struct {
	Place  string `json:"place"`
	Note   string `json:"note"`
	Source string `json:"source,omitempty"`
}

// An explainer explains the sites of one report.
type explainer struct {
	Options
	report *site.Report
	lines  map[sourceLine][]*site.Site
}

func newExplainer(r *site.Report, o Options) explainer { return explainer{o, r, sitesByLine(r)} }

func (x explainer) explain(s *site.Site) explanation {
	e := explanation{
		Rule: s.Rule, Status: s.Status, Risk: s.Risk, Headline: printable(headline(s)), Func: printable(s.Func),
		Place: printable(fmt.Sprintf("%s:%d:%d", x.fromDir(s.File), s.Line, s.Column)),
		Code:  x.surroundings(s), Facts: x.facts(s), From: x.codeSteps(approach(s)),
	}
	for _, call := range s.Deciders { // its note quotes the call, so it needs no source
		e.Deciders = append(e.Deciders, x.codeStep(call))
	}
	if s.Entry != nil || triage.IsPending(s) {
		e.Pinned = pinned(s)
	}
	if rule, _ := rules.Lookup(s.Rule); triage.IsPending(s) || s.Status == site.Advice {
		e.Remedy = rule.Remedy
	}
	for _, way := range x.ways(s) {
		e.Ways = append(e.Ways, fact{way.purpose, way.command})
	}
	return e
}

func (x explainer) facts(s *site.Site) []fact {
	var facts []fact
	add := func(label, text string) {
		if text != "" {
			facts = append(facts, fact{label, printable(text)})
		}
	}
	label := "Target"
	for _, target := range alternatives(s.Target) {
		add(label, target)
		label = "or"
	}
	add("Origin", withCause(string(s.Origin), originMeaning(s.Origin)))
	add("Risk", withCause(string(s.Risk), s.Why))
	add("Via", chain(s))
	for _, other := range x.lines[lineOf(s)] {
		switch text := fmt.Sprintf("%s (%s, %s)", headline(other), other.Rule, other.Status); {
		case other == s || other.Status == site.Off:
		case isHazard(other):
			add("Hazard", text)
		case other.Span == s.Span:
			add("Also", text)
		}
	}
	add("Status", withCause(string(s.Status), x.statusCause(s)))
	if e := cmp.Or(s.Entry, s.Former); e != nil {
		if s.Former != nil && e.Call != s.Call {
			add("Was", e.Call)
		}
		add("Reason", e.Reason)
		add("Owner", e.Owner)
		add("Expires", day(e.Expires))
	}
	if triage.IsPending(s) && s.Doubt != "" {
		add(doubtLabel, "not proven: "+s.Doubt)
	}
	if !s.Certain {
		add("Note", uncertainNote)
	}
	return facts
}

func originMeaning(origin site.Origin) string {
	return map[site.Origin]string{
		site.Own:     "this run made it",
		site.Fixed:   "its last element is a constant",
		site.Keyed:   "a variable name below a base",
		site.Outside: "all of it comes from a flag, argument, request, configuration or record",
		site.Unknown: "it could not be traced",
	}[origin]
}

func (x explainer) statusCause(s *site.Site) string {
	entry := x.fromDir(filepath.Join(s.Module, allowlist.FileName))
	if s.Entry != nil {
		entry += fmt.Sprintf(":%d", s.Entry.Line)
	}
	switch {
	case s.Status == site.Guard:
		return "it is part of the guard"
	case s.Status == site.Off && x.policyOf(s).Enforces(string(s.Rule)):
		return "it is in a test or a test package, and rules.tests is not set"
	case s.Status == site.Off:
		return "the policy does not enforce the rule; rules.enable turns it on"
	case s.Status == site.Advice:
		return "a lead that needs no entry; rules.enable makes the rule fail the gate"
	case s.Status == site.Debt:
		return "inherited, and not yet reviewed (" + entry + ")"
	case s.Status == site.Allowed:
		return "reviewed and approved (" + entry + ")"
	case s.Status != site.Violation:
		return s.Proof
	case s.Forbidden:
		return forbiddenNote
	case s.Former != nil:
		return lapse(s)
	}
	return "it is not guarded or proven, and no entry approves it"
}

func (x explainer) policyOf(s *site.Site) *allowlist.Policy {
	if i := slices.IndexFunc(x.report.Modules, func(m site.Module) bool { return m.Dir == s.Module }); i >= 0 {
		return x.report.Modules[i].Policy
	}
	return &allowlist.Policy{}
}

func (o Options) codeStep(s site.Step) codeStep {
	return codeStep{Place: printable(fmt.Sprintf("%s:%d", o.fromDir(s.File), s.Line)), Note: printable(s.Note)}
}

// codeSteps makes one step of those that follow each other on one line.
func (o Options) codeSteps(steps []site.Step) []codeStep {
	var out []codeStep
	for _, s := range steps {
		step := o.codeStep(s)
		if last := len(out) - 1; last >= 0 && out[last].Place == step.Place {
			out[last].Note += ", " + step.Note
			continue
		}
		text, _ := o.sourceLine(s.File, s.Line)
		step.Source = printable(clip(strings.TrimSpace(text), 2*excerptCells))
		out = append(out, step)
	}
	return out
}

// pinned lists what ends an approval of s if it changes.
func pinned(s *site.Site) []string {
	covered := []string{"the call, and where its target comes from"}
	if s.Pinned != "" {
		covered[0] = printable("target: " + s.Pinned)
	}
	for _, check := range s.Key().ChecksMissingFrom(allowlist.Site{}) {
		if slices.Contains(s.Unrecorded, check) {
			check += " (not yet recorded)"
		}
		covered = append(covered, printable("check: "+check))
	}
	return covered
}

// ways returns the commands that would settle s.
func (x explainer) ways(s *site.Site) []step {
	var ways []step
	switch line := x.lines[lineOf(s)]; {
	case s.Forbidden:
		return x.violation(s, line).steps
	case s.Status == site.Violation:
		ways = x.violation(s, line).steps
	case s.Status == site.Debt:
		ways = []step{{"to approve it", x.allowCommand(s, line) + reasonFlag}}
	case len(s.Unrecorded) > 0:
		return []step{{"to record the newer checks", x.allowCommand(s, line) + " --refresh"}}
	default:
		return nil
	}
	for i, d := range triage.Declarations(s) {
		if i == 0 || d.Under == "" { // of the directories, only the innermost
			ways = append(ways, step{"if " + subject(d) + " can always be made again", x.disposableCommand(d)})
		}
	}
	return ways
}

// subject names the data that a declaration is about, in printable words.
func subject(d triage.Declaration) string {
	if d.Under == "" {
		return printable("any file named " + d.Name)
	}
	return printable("all below " + d.Under[strings.LastIndexByte(d.Under, '/')+1:])
}
