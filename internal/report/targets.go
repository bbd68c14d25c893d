package report

import (
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// targetPath places a site in a tree: first the kind of store, then the elements
// of its target. "<home>/.app/<os.Args[1]>" gives Files, <home>, .app, <os.Args[1]>.
func targetPath(s *site.Site) []string {
	path, target := []string{storeName(s.Rule.Family())}, triage.ByTarget.Of(s)
	depth, start := 0, 0
	for i, c := range target {
		switch {
		case c == '<':
			depth++
		case c == '>' && depth > 0:
			depth--
		case depth == 0 && strings.HasPrefix(target[i:], " or "): // the first alternative stands for all
			return append(path, target[start:i])
		case depth == 0 && c == '/' && i > start && i+1 < len(target):
			path, start = append(path, target[start:i]), i+1
		}
	}
	return append(path, target[start:])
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
