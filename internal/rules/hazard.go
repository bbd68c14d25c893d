package rules

import "slices"

// The rules for known data-loss bugs.
const (
	SharedRoot         ID = "hazard.shared-root"
	ParentDir          ID = "hazard.parent-dir"
	UncheckedName      ID = "hazard.unchecked-name"
	EmptyBase          ID = "hazard.empty-base"
	LexicalContainment ID = "hazard.lexical-containment"
	BarePrefix         ID = "hazard.bare-prefix"
	FollowsLink        ID = "hazard.follows-link"
	DestroyFirst       ID = "hazard.destroy-first"
	ForeignCleanup     ID = "hazard.foreign-cleanup"
	ForcedFallback     ID = "hazard.forced-fallback"
	FailOpen           ID = "hazard.fail-open"
	DryRun             ID = "hazard.dry-run"
	FalseReport        ID = "hazard.false-report"
	IgnoredCheck       ID = "hazard.ignored-check"
	UnreadSwitch       ID = "hazard.unread-switch"
	UntrackedReset     ID = "hazard.untracked-reset"
	OpenPrefix         ID = "hazard.open-prefix"
	EmptyFilter        ID = "hazard.empty-filter"
	SharedFlush        ID = "hazard.shared-flush"
	AllNamespaces      ID = "hazard.all-namespaces"
)

func hazardRules() []Rule {
	return slices.Concat(targetHazards(), linkHazards(), orderHazards(), consentHazards(), storeHazards())
}
