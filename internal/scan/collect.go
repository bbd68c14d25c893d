package scan

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A siteKey identifies a site across builds.
type siteKey struct {
	span site.Span
	rule rules.ID
	nth  int // a script can hold several sites of one rule
}

// collect adds a package's sites and load errors to the run.
func (p *pass) collect(pkg *load.Package, taken *census.Package) {
	p.collectErrors(pkg, taken)
	if !pkg.Unit.Selected {
		return
	}
	for _, file := range pkg.Files {
		if p.build.Owns(file) && p.wanted(pkg.Unit, file) {
			p.read[file.Path] = true
			p.built[pkg.Unit] = p.built[pkg.Unit] || !file.Test && !p.build.Unbuilt
		}
	}
	p.collectSites(pkg, taken)
	if _, known := p.callers[pkg.Unit.Path]; !known && p.modules[pkg.Unit.Module.Dir].Policy.Guard.Routed != nil && !p.build.Unbuilt {
		if call, ok := taken.GuardCall(); ok {
			p.callers[pkg.Unit.Path] = call
		}
	}
}

// collectSites adds the sites of the parts that have been summarised since it was last called.
func (p *pass) collectSites(pkg *load.Package, taken *census.Package) {
	for _, d := range taken.Candidates() {
		if !pkg.Unit.Selected || p.collected[d] || !p.wanted(pkg.Unit, d.File) {
			continue
		}
		p.collected[d] = true
		// An error that only this build sees says that the file is not meant for it.
		if p.build.Owns(d.File) || !p.build.Unbuilt && len(d.Body().Errors) == 0 {
			p.merge(d.File, taken.Sites(d))
		}
	}
}

func (p *pass) wanted(unit *load.Unit, file *flow.File) bool {
	return len(unit.Named) == 0 || slices.Contains(unit.Named, file)
}

func (r *run) isExcluded(m load.Module, path string) bool {
	return slices.ContainsFunc(r.modules[m.Dir].Policy.Exclude, func(x allowlist.Exclusion) bool {
		return filepath.Join(m.Dir, filepath.FromSlash(x.File.Text)) == path
	})
}

// merge keeps one site for all builds: the first one's pin, and the worst status.
func (p *pass) merge(file *flow.File, sites []site.Site) {
	counts := make(map[siteKey]int)
	for _, s := range sites {
		first := siteKey{span: s.Span, rule: s.Rule}
		key := siteKey{s.Span, s.Rule, counts[first]}
		counts[first]++
		old, seen := p.sites[key]
		if !seen {
			if s.Source == "" {
				s.Source = p.line(file, s.Line)
			}
			p.sites[key] = s
			continue
		}
		if s.Status.Rank() > old.Status.Rank() {
			old.Status, old.Proof, old.Doubt = s.Status, s.Proof, s.Doubt
		}
		old.Certain = old.Certain || s.Certain
		for _, place := range s.Places {
			if !slices.ContainsFunc(old.Places, func(other site.Place) bool { return other.Name == place.Name && slices.Equal(other.Under, place.Under) }) {
				old.Places = append(slices.Clip(old.Places), place)
			}
		}
		p.sites[key] = old
	}
}

func (p *pass) line(file *flow.File, n int) string {
	if p.lines.file != file {
		p.lines.file, p.lines.text = file, strings.Split(string(p.workspace.Content(file)), "\n")
	}
	if n < 1 || n > len(p.lines.text) {
		return ""
	}
	return strings.Clone(strings.TrimSuffix(p.lines.text[n-1], "\r"))
}

func (p *pass) collectErrors(pkg *load.Package, taken *census.Package) {
	if p.build.Unbuilt {
		p.collectUnjudged(pkg, taken)
		return
	}
	for _, e := range pkg.Errors {
		p.loadError(pkg.Unit, e.File, e.Line, e.Message)
	}
	for _, d := range taken.Candidates() {
		if p.build.Owns(d.File) {
			for _, e := range d.Body().Errors {
				p.loadError(pkg.Unit, d.File.Path, d.Body().Position(e.Pos).Line, e.Msg)
			}
		}
	}
}

// loadError reports an error in a file that the build owns. A file for another
// platform or tag may have been broken for years without anyone noticing, so the
// policy can excuse it. The sites that can be found in it still count.
func (p *pass) loadError(unit *load.Unit, file string, line int, message string) {
	switch {
	case p.build == p.workspace.Builds()[0] || file == "":
		p.problem(site.LoadError, file, line, message)
	case !p.isExcluded(unit.Module, file):
		p.problem(site.UnbuiltFile, file, line, message+"; this file does not build for "+p.build.Name+", so mend it or name it in an [[exclude]]")
	}
}

// collectUnjudged reports the files that no configuration builds only where an
// error may hide a site.
func (p *pass) collectUnjudged(pkg *load.Package, taken *census.Package) {
	const advice = "; no configuration builds this file, so mend it or name it in an [[exclude]]"
	for _, file := range pkg.Files {
		if !p.build.Owns(file) || !p.wanted(pkg.Unit, file) || p.isExcluded(pkg.Unit.Module, file.Path) {
			continue
		}
		i := slices.IndexFunc(pkg.Errors, func(e load.Error) bool { return e.Syntax && e.File == file.Path })
		if i >= 0 && taken.MayHoldSite(flow.NewText(p.workspace.Content(file))) {
			p.problem(site.UnbuiltFile, file.Path, pkg.Errors[i].Line, "may hold a site but does not parse: "+pkg.Errors[i].Message+advice)
		}
	}
	for _, d := range taken.Candidates() {
		if !p.build.Owns(d.File) || !p.wanted(pkg.Unit, d.File) || p.isExcluded(pkg.Unit.Module, d.File.Path) {
			continue
		}
		if id := taken.Unjudged(d); id != nil {
			p.problem(site.UnbuiltFile, d.File.Path, d.Body().Position(id.Pos()).Line, id.Name+" may be destructive, but its type is unknown"+advice)
		}
	}
}

func (r *run) problem(kind site.ProblemKind, file string, line int, message string) {
	r.report.Problems = append(r.report.Problems, site.Problem{Kind: kind, File: file, Line: line, Message: message})
}

// panicSite names the code that panicked. It must be called from a deferred function.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") || !more {
			return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
		}
	}
}
