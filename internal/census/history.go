package census

import (
	"maps"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/stores"
)

// A History lets a run skip work. It tells from its text that a declaration can hold no
// site, and it records what each analysed declaration provided to others and depended on,
// so that a later build redoes only what its new files can change.
//
// Builds share the Text of a declaration, so that stands for it. With a nil History every
// declaration is analysed.
type History struct {
	// read are the files that an earlier build has answered for, and reading those of this one.
	read, reading map[*flow.File]bool
	owns          func(*flow.File) bool

	// providers are the declarations that have told something about a name.
	// holders are those of command words.
	providers, holders providers

	// The first build has read these files, and given these summaries to what they use.
	readFirst map[*flow.File]bool
	toldFirst map[statement]bool

	// dependents are the declarations whose proofs rest on something that a build can change.
	dependents map[flow.Dependency][]dependent

	// given counts the sites that earlier builds gave, and giving those of this one.
	given, giving map[siteKey]int

	libraries map[string]bool     // the names of the known functions in the packages that are imported
	imported  map[string]bool     // the paths of those packages
	dryRuns   map[*flow.Text]bool // see mentionsDryRun
	stores    *stores.Prefilter
}

// A statement is one summary of an object, as a digest.
type statement struct {
	object, summary string
}

type dependent struct {
	text *flow.Text
	pkg  string
}

// A siteKey is shared only by the sites of one script.
type siteKey struct {
	span site.Span
	rule rules.ID
}

// NewHistory returns the History of a run that has not begun.
func NewHistory() *History {
	return &History{
		read: make(map[*flow.File]bool), reading: make(map[*flow.File]bool), owns: func(*flow.File) bool { return true },
		providers: make(providers), holders: make(providers), toldFirst: make(map[statement]bool), dependents: make(map[flow.Dependency][]dependent),
		given: make(map[siteKey]int), giving: make(map[siteKey]int),
		libraries: make(map[string]bool), imported: make(map[string]bool), dryRuns: make(map[*flow.Text]bool), stores: stores.NewPrefilter(),
	}
}

// Begin starts a build. owns tells the files that it answers for.
func (h *History) Begin(owns func(*flow.File) bool) {
	if h == nil {
		return
	}
	if h.isFirstBuild() {
		h.readFirst = maps.Clone(h.reading)
	}
	for file := range h.reading {
		h.read[file] = true
	}
	for key, n := range h.giving {
		h.given[key] = max(h.given[key], n)
	}
	clear(h.reading)
	clear(h.giving)
	h.owns = owns
}

func (h *History) isFirstBuild() bool { return h == nil || len(h.read) == 0 }

// isNew reports whether no earlier build has given the sites of d.
func (h *History) isNew(d *flow.Decl) bool {
	return h == nil || h.owns(d.File) || !h.read[d.File] && !d.File.Test
}

// addSite reports whether s is the first of all builds to stand for its site.
func (h *History) addSite(s site.Site) (isFirst bool) {
	if h == nil {
		return true
	}
	key := siteKey{s.Span, s.Rule}
	h.giving[key]++
	return h.giving[key] > h.given[key]
}

func (h *History) addDependencies(d *flow.Decl, dependencies []flow.Dependency) {
	self := dependent{d.Text, d.Package.Types.Path()}
	for _, dependency := range dependencies {
		if h != nil && !slices.Contains(h.dependents[dependency], self) {
			h.dependents[dependency] = append(h.dependents[dependency], self)
		}
	}
}
