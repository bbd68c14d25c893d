package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// GitHub refuses a log that goes past these.
const (
	sarifResultLimit      = 25000
	sarifDescriptionLimit = 1024
)

// sarifLog builds a SARIF log. It leaves out what is only for review, since
// each result becomes an alert that somebody has to close. A changed decision
// is worth that.
func sarifLog(all []finding, r *site.Report, o Options) sarifDocument {
	all = slices.DeleteFunc(all, func(f finding) bool { return f.level == levelNote && f.code != decisionCode })
	invocation := sarifInvocation{ExecutionSuccessful: r.Outcome() != site.Failed, Notifications: []sarifNotification{}}
	if n := len(all) - sarifResultLimit; n > 0 {
		all = all[:sarifResultLimit]
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifText{
			fmt.Sprintf("%s left out: a log holds at most %d", count(n, "result"), sarifResultLimit),
		}})
	}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	described := []sarifRule{}
	for i, fingerprint := range fingerprints(all, o) {
		result := o.sarifResult(all[i], fingerprint)
		result.RuleIndex = slices.IndexFunc(described, func(rule sarifRule) bool { return rule.ID == result.RuleID })
		if result.RuleIndex < 0 {
			result.RuleIndex, described = len(described), append(described, describe(result.RuleID))
		}
		run.Results = append(run.Results, result)
	}
	run.Tool.Driver = sarifDriver{"destructlint", o.Version, described}
	return sarifDocument{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0", Runs: []sarifRun{run},
	}
}

func describe(code string) sarifRule {
	rule, known := rules.Lookup(rules.ID(code))
	if code == decisionCode {
		rule = rules.Rule{
			Summary: "an edit can change what is destroyed, or when",
			Detail:  "The edited code bears on a site of high risk, and no pin covers it. This does not fail the gate.",
			Remedy:  "Read the edit together with the site that the message names.",
		}
	} else if !known {
		rule = rules.Rule{
			Summary: strings.ReplaceAll(code, "-", " "),
			Detail:  "The gate fails for a reason other than an unapproved site: the policy does not fit the code, a change loosens it, or code could not be read.",
			Remedy:  "The message of the result names the cause.",
		}
	}
	return sarifRule{
		ID:               code,
		ShortDescription: sarifText{clip(cmp.Or(rule.Summary, code), sarifDescriptionLimit)},
		FullDescription:  sarifText{clip(cmp.Or(rule.Detail, code), sarifDescriptionLimit)},
		Help:             sarifText{cmp.Or(rule.Remedy, code)},
	}
}

func (o Options) sarifResult(f finding, fingerprint string) sarifResult {
	at := o.sarifLine(f.file, f.line)
	result := sarifResult{
		RuleID: f.code, Level: annotationLevel(f.level), Message: sarifMessage(strings.Join(f.paragraphs(), "\n")),
		PartialFingerprints: map[string]string{"destructlintFinding/v1": fingerprint},
	}
	if f.level == levelNote {
		result.Level = "note"
	}
	if s := f.site; s != nil {
		at.Physical.Region.StartColumn, at.Physical.Region.EndColumn = columns(s)
		result.PartialFingerprints["destructlintPin/v1"] = s.Pin
		result.CodeFlows = o.codeFlows(s, at)
	}
	result.Locations = []sarifLocation{at}
	return result
}

// sarifLine points at the start of a line.
func (o Options) sarifLine(file string, line int) sarifLocation {
	var at sarifLocation
	// A colon in the first segment would read as a scheme.
	at.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: o.fromRoot(file)}).EscapedPath(), ":", "%3A")
	at.Physical.Region = sarifRegion{line, 1, line, 2}
	return at
}

// codeFlows gives the path of the target from its origin, and ends at the site.
func (o Options) codeFlows(s *site.Site, end sarifLocation) []sarifCodeFlow {
	if len(approach(s)) == 0 && chain(s) == "" {
		return nil
	}
	var flow sarifThreadFlow
	for _, step := range approach(s) {
		at := o.sarifLine(step.File, step.Line)
		at.Message = sarifMessage(printable(step.Note))
		flow.Locations = append(flow.Locations, sarifStep{at})
	}
	end.Message = sarifMessage(printable(deed(s)))
	flow.Locations = append(flow.Locations, sarifStep{end})
	return []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
}

// sarifMessage keeps text from being read as a placeholder, "{0}", or as a
// link, "[text](target)".
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}
