package report

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

type jsonCensus struct {
	Version  int                 `json:"version"`
	Sites    []jsonSite          `json:"sites"`
	Problems []jsonProblem       `json:"problems"`
	Notes    []string            `json:"notes"`
	Counts   map[site.Status]int `json:"counts"`
	Coverage jsonCoverage        `json:"coverage"`
}

type jsonSite struct {
	Rule      rules.ID    `json:"rule"`
	Status    site.Status `json:"status"`
	File      string      `json:"file"`
	Line      int         `json:"line"`
	Column    int         `json:"column"`
	EndLine   int         `json:"end_line"`
	EndColumn int         `json:"end_column"`
	Package   string      `json:"package"`
	Func      string      `json:"func"`
	Call      string      `json:"call"`
	Pin       string      `json:"pin"`
	Checks    []string    `json:"checks"`
	Certain   bool        `json:"certain"`
	Via       []string    `json:"via"`
	Reason    string      `json:"reason"`
	Message   string      `json:"message"`
	Target    string      `json:"target"`
	Origin    site.Origin `json:"origin"`
	Risk      site.Risk   `json:"risk"`
	From      []jsonStep  `json:"from"`

	Group      string     `json:"group,omitempty"`
	RiskReason string     `json:"risk_reason,omitempty"`
	Deciders   []jsonStep `json:"deciders,omitempty"`
	Owner      string     `json:"owner,omitempty"`
	Expires    string     `json:"expires,omitempty"`
	Proof      string     `json:"proof,omitempty"`
	Doubt      string     `json:"doubt,omitempty"`
	Lapse      string     `json:"lapse,omitempty"`
	Former     *jsonEntry `json:"former,omitempty"`
	Unrecorded []string   `json:"unrecorded,omitempty"`
	Forbidden  bool       `json:"forbidden,omitempty"`
	Fixable    bool       `json:"fixable,omitempty"`
}

type jsonStep struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

type jsonEntry struct {
	Kind   allowlist.Kind `json:"kind"`
	Line   int            `json:"line"`
	Func   string         `json:"func"`
	Rule   string         `json:"rule"`
	Call   string         `json:"call"`
	Pin    string         `json:"pin"`
	Reason string         `json:"reason"`
}

type jsonProblem struct {
	Kind    site.ProblemKind `json:"kind"`
	File    string           `json:"file"`
	Line    int              `json:"line"`
	Message string           `json:"message"`
}

type jsonCoverage struct {
	Packages      int      `json:"packages"`
	Files         int      `json:"files"`
	Builds        []string `json:"builds"`
	Narrowed      bool     `json:"narrowed"`
	NestedModules []string `json:"nested_modules"`
	Excluded      []string `json:"excluded"`
}

func censusJSON(r *site.Report, o Options) jsonCensus {
	c := r.Coverage
	census := jsonCensus{
		Version: 1, Sites: []jsonSite{}, Problems: []jsonProblem{}, Notes: []string{}, Counts: map[site.Status]int{},
		Coverage: jsonCoverage{
			Packages: c.Packages, Files: c.Files, Builds: orEmpty(c.Builds), Narrowed: c.Narrowed,
			NestedModules: o.allFromDir(c.NestedModules), Excluded: o.allFromDir(c.Excluded),
		},
	}
	for i := range r.Sites {
		census.Sites = append(census.Sites, *o.siteJSON(&r.Sites[i]))
	}
	for _, p := range r.Problems {
		census.Problems = append(census.Problems, jsonProblem{p.Kind, o.fromDir(p.File), p.Line, p.Message})
	}
	for _, n := range r.Notes {
		census.Notes = append(census.Notes, o.place(o.problem(n))+": "+n.Message)
	}
	for _, status := range site.Statuses() {
		census.Counts[status] = r.Count(status)
	}
	return census
}

func (o Options) siteJSON(s *site.Site) *jsonSite {
	if s == nil {
		return nil
	}
	out := &jsonSite{
		Rule: s.Rule, Status: s.Status,
		File: o.fromDir(s.File), Line: s.Line, Column: s.Column, EndLine: s.EndLine, EndColumn: s.EndColumn,
		Package: s.Package, Func: s.Func, Call: s.Call, Pin: s.Pin, Checks: orEmpty(s.Checks),
		Certain: s.Certain, Via: orEmpty(s.Via), Message: headline(s),
		Target: s.Target, Origin: s.Origin, Risk: s.Risk, RiskReason: s.Why,
		From: o.stepsJSON(s.From), Deciders: o.stepsJSON(s.Deciders),
		Proof: s.Proof, Doubt: s.Doubt, Lapse: s.Lapse, Former: entryJSON(s.Former),
		Unrecorded: s.Unrecorded, Forbidden: s.Forbidden, Fixable: s.Fix != nil,
	}
	if e := s.Entry; e != nil {
		out.Reason, out.Owner, out.Expires = e.Reason, e.Owner, day(e.Expires)
	}
	return out
}

func (o Options) stepsJSON(steps []site.Step) []jsonStep {
	out := make([]jsonStep, len(steps))
	for i, s := range steps {
		out[i] = jsonStep{o.fromDir(s.File), s.Line, s.Note}
	}
	return out
}

func entryJSON(e *allowlist.Entry) *jsonEntry {
	if e == nil {
		return nil
	}
	return &jsonEntry{e.Kind, e.Line, e.Func, e.Rule, e.Call, e.Pin, e.Reason}
}

func orEmpty(list []string) []string {
	if list == nil {
		return []string{}
	}
	return list
}

func writeJSON(w io.Writer, document any) error {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	// "##[" can stand only inside a string, where the escape means the same
	// to a parser and nothing to a GitHub runner.
	_, err := w.Write(bytes.ReplaceAll(buf.Bytes(), []byte("##["), []byte(`##\u005b`)))
	return err
}
