package report

import (
	"slices"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// splitTarget divides a target at each separator that is outside angle brackets.
func splitTarget(target, separator string) []string {
	var parts []string
	depth, start := 0, 0
	for i, c := range target {
		switch end := i + len(separator); {
		case c == '<':
			depth++
		case c == '>' && depth > 0:
			depth--
		case depth == 0 && i > start && end < len(target) && target[i:end] == separator:
			parts, start = append(parts, target[start:i]), end
		}
	}
	return append(parts, target[start:])
}

func alternatives(target string) []string { return splitTarget(target, " or ") }

// mainAlternative stands for a target where there is room for only one. One that
// says where it starts tells more than a relative path.
func mainAlternative(s *site.Site) string {
	all := alternatives(triage.ByTarget.Of(s))
	return all[max(0, slices.IndexFunc(all, func(path string) bool { return path[0] == '<' || path[0] == '/' }))]
}

// targetPath places a site in a tree: first the kind of store, then the elements
// of its target. "<home>/.app/<os.Args[1]>" gives Files, <home>, .app, <os.Args[1]>.
func targetPath(s *site.Site) []string {
	return append([]string{storeName(s.Rule.Family())}, splitTarget(mainAlternative(s), "/")...)
}

// shortTarget is the target for a line of a list.
func shortTarget(s *site.Site) string {
	if len(alternatives(s.Target)) > 1 {
		return mainAlternative(s) + " or …"
	}
	return mainAlternative(s)
}

func storeName(family rules.Family) string {
	switch family {
	case rules.FS, rules.Shell, rules.Guard, rules.Hazard:
		return "Files"
	case rules.Git:
		return "Git"
	case rules.SQL:
		return "Databases"
	case rules.Object:
		return "Object stores"
	case rules.Kube:
		return "Kubernetes"
	case rules.Container:
		return "Containers"
	case rules.KV:
		return "Key-value stores"
	case rules.Infra:
		return "Infrastructure"
	}
	return "Other"
}
