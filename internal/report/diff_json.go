package report

import "github.com/destructlint/destructlint/internal/diff"

type jsonDiff struct {
	jsonCensus
	Base struct {
		Ref    string `json:"ref"`
		Commit string `json:"commit"`
	} `json:"base"`
	SiteChanges     []jsonSiteChange  `json:"site_changes"`
	EntryChanges    []jsonEntryChange `json:"entry_changes"`
	DecisionChanges []jsonDecision    `json:"decision_changes"`
	GuardChanges    []jsonGuardEdit   `json:"guard_changes"`
	Loosenings      []jsonLoosening   `json:"loosenings"`
	Accepted        bool              `json:"loosening_accepted"`
	DebtBefore      int               `json:"debt_before"`
	DebtAfter       int               `json:"debt_after"`
	Adopted         []string          `json:"adopted"`
	Upgrades        []jsonUpgrade     `json:"upgrades"`
}

type jsonSiteChange struct {
	Change diff.Verb `json:"change"`
	Before *jsonSite `json:"before,omitempty"`
	After  *jsonSite `json:"after,omitempty"`
}

type jsonEntryChange struct {
	Change     diff.EntryVerb `json:"change"`
	File       string         `json:"file"`
	Before     *jsonEntry     `json:"before,omitempty"`
	After      *jsonEntry     `json:"after,omitempty"`
	Site       *jsonSite      `json:"site,omitempty"`
	LostChecks []string       `json:"lost_checks"`
}

type jsonDecision struct {
	Change     diff.Verb `json:"change"`
	File       string    `json:"file"`
	Line       int       `json:"line"`
	Message    string    `json:"message"`
	Site       *jsonSite `json:"site"`
	OtherSites int       `json:"other_sites"`
}

type jsonUpgrade struct {
	Module string `json:"module"`
	Exact  bool   `json:"exact"`
}

type jsonGuardEdit struct {
	Change diff.Verb `json:"change"`
	Name   string    `json:"name"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
}

type jsonLoosening struct {
	Kind    diff.LooseningKind `json:"kind"`
	File    string             `json:"file"`
	Line    int                `json:"line"`
	Message string             `json:"message"`
	Site    *jsonSite          `json:"site,omitempty"`
}

func diffJSON(d *diff.Result, o Options) jsonDiff {
	out := jsonDiff{
		jsonCensus:  censusJSON(d.Head, o),
		SiteChanges: []jsonSiteChange{}, EntryChanges: []jsonEntryChange{}, GuardChanges: []jsonGuardEdit{},
		Loosenings: []jsonLoosening{}, Accepted: d.Accepted, DebtBefore: d.DebtBefore, DebtAfter: d.DebtAfter,
		Adopted: []string{}, DecisionChanges: []jsonDecision{}, Upgrades: []jsonUpgrade{},
	}
	out.Notes = append(out.Notes, d.Notes...)
	out.Base.Ref, out.Base.Commit = d.Ref, d.Commit
	for _, c := range d.Sites {
		out.SiteChanges = append(out.SiteChanges, jsonSiteChange{c.Verb, o.siteJSON(c.Before), o.siteJSON(c.After)})
	}
	for _, c := range d.Entries {
		out.EntryChanges = append(out.EntryChanges, jsonEntryChange{
			c.Verb, o.fromDir(c.File), entryJSON(c.Before), entryJSON(c.After), o.siteJSON(c.Site), orEmpty(c.Lost),
		})
	}
	for _, c := range d.Decisions {
		out.DecisionChanges = append(out.DecisionChanges, jsonDecision{c.Verb, o.fromDir(c.File), c.Line, o.decisionMessage(c), o.siteJSON(c.Site), c.Others})
	}
	for _, u := range d.Upgrades {
		out.Upgrades = append(out.Upgrades, jsonUpgrade{u.Module.Path, u.Exact})
	}
	for _, e := range d.Guard {
		out.GuardChanges = append(out.GuardChanges, jsonGuardEdit{e.Verb, e.Name, o.fromDir(e.File), e.Line})
	}
	for _, l := range d.Loosenings {
		out.Loosenings = append(out.Loosenings, jsonLoosening{l.Kind, o.fromDir(l.File), l.Line, l.Message, o.siteJSON(l.Site)})
	}
	for _, m := range d.Adopted {
		out.Adopted = append(out.Adopted, m.Path)
	}
	return out
}
