package report

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

type qualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// codeQuality builds GitLab's Code Quality report.
func codeQuality(all []finding, o Options) []qualityIssue {
	severity := map[level]string{levelNote: "info", levelWarning: "minor", levelError: "major", levelHazard: "critical"}
	issues := make([]qualityIssue, len(all))
	for i, fingerprint := range fingerprints(all, o) {
		f, issue := all[i], &issues[i]
		issue.Description = printable(f.code) + ": " + strings.Join(f.paragraphs(), "; ")
		issue.CheckName, issue.Fingerprint, issue.Severity = f.code, fingerprint, severity[f.level]
		issue.Location.Path, issue.Location.Lines.Begin = o.fromRoot(f.file), f.line
	}
	return issues
}

// fingerprints names each finding in a way that outlasts edits to other lines.
// Twins are numbered, or a reader would fold them into one.
func fingerprints(all []finding, o Options) []string {
	seen := make(map[string]int)
	names := make([]string, len(all))
	for i, f := range all {
		identity := []string{f.code, o.fromRoot(f.file), f.title}
		if s := f.site; s != nil {
			identity = []string{f.code, o.fromRoot(f.file), string(s.Rule), s.Func, s.Pin}
		}
		key := fmt.Sprintf("%q", identity)
		seen[key]++
		names[i] = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, key, seen[key])))
	}
	return names
}
