package load

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// Builds returns the host's build, and then a few more that between them own
// every file of the selected units. Those that are Unbuilt come last.
func (w *Workspace) Builds() []*Build {
	if w.builds != nil {
		return w.builds
	}
	p := planner{w: w, outlines: make(map[*Unit]*outline)}
	var onHost, elsewhere []member
	for _, u := range w.units {
		for _, s := range w.read(u) {
			switch m := (member{u, s}); {
			case !u.Selected || !u.includes(s):
			case w.host.config().builds(s) && m.belongs():
				onHost = append(onHost, m)
			case !w.opts.HostOnly:
				elsewhere = append(elsewhere, m)
			}
		}
	}
	w.builds = []*Build{w.newBuild(w.host.config(), onHost)}
	w.builds[0].first = true
	p.outlineAll(elsewhere)
	unbuilt := p.cover(elsewhere)
	for _, d := range p.pending {
		w.builds = append(w.builds, w.newBuild(config{w.host, d.ports[0], d.flips}, d.members))
	}
	w.builds = append(w.builds, p.unbuiltBuilds(unbuilt)...)
	for i, next := range w.builds[1:] {
		w.builds[i].next = next
		next.claim()
	}
	return w.builds
}

func (w *Workspace) newBuild(c config, members []member) *Build {
	b := &Build{Name: c.String(), w: w, config: c, owned: make(map[*flow.File]bool)}
	roots := make(map[string]bool)
	for _, m := range members {
		b.owned[m.File], roots[m.unit.Path] = true, true
	}
	b.Roots = slices.Sorted(maps.Keys(roots))
	return b
}

// A member is a file with its unit.
type member struct {
	unit *Unit
	*source
}

func (m member) belongs() bool { return m.pkg == m.unit.Name || m.isExternal(m.unit.Name) }

type planner struct {
	w        *Workspace
	outlines map[*Unit]*outline
	pending  []*pendingBuild
}

// A choice is a setting of the switches, with ports that are equally good.
type choice struct {
	flips []string
	ports []port
}

// A pendingBuild is a build whose port is still open.
type pendingBuild struct {
	choice
	members []member
}

// cover puts each file in a pending build, those with the fewest choices first,
// and returns those that fit in none.
func (p *planner) cover(members []member) (unbuilt []member) {
	choices := make(map[*source][]choice)
	for _, m := range members {
		if m.belongs() {
			choices[m.source] = p.choices(m)
		}
	}
	portCount := func(m member) (n int) {
		for _, c := range choices[m.source] {
			n += len(c.ports)
		}
		return n
	}
	slices.SortStableFunc(members, func(a, b member) int { return portCount(a) - portCount(b) })
	for _, m := range members {
		switch options := choices[m.source]; {
		case len(options) == 0:
			unbuilt = append(unbuilt, m)
		case !slices.ContainsFunc(p.pending, func(d *pendingBuild) bool { return p.join(d, m, options) }):
			p.pending = append(p.pending, &pendingBuild{options[0], []member{m}})
		}
	}
	slices.SortStableFunc(p.pending, func(a, b *pendingBuild) int {
		return cmp.Or(len(a.flips)-len(b.flips), slices.Index(ports, a.ports[0])-slices.Index(ports, b.ports[0]))
	})
	return unbuilt
}

// choices returns the best ways to build the file: those under which its package
// is most nearly whole, and among them those nearest to the host. There are none
// if the file itself is never whole.
func (p *planner) choices(m member) []choice {
	o := p.outlines[m.unit]
	own := m.tags(isSwitch)
	best := p.bestOf(m, subsets(own))
	if len(best) > 0 && o.nameErrors(config{p.w.host, best[0].ports[0], best[0].flips}).total == 0 {
		return best
	}
	// It may count on a tag that it does not name.
	settings := subsets(own)
	for _, tag := range o.switches {
		for _, flips := range subsets(own) {
			if !slices.Contains(own, tag) {
				settings = append(settings, union(flips, []string{tag}))
			}
		}
	}
	return p.bestOf(m, settings)
}

func (p *planner) bestOf(m member, settings [][]string) []choice {
	var best []choice
	var least []int
	isWorse := func(cost []int) bool { return least != nil && slices.Compare(cost, least) > 0 }
	for _, flips := range settings {
		for _, port := range p.ports() {
			c := config{p.w.host, port, flips}
			cost := []int{0, p.distance(port), len(flips)}
			if isWorse(cost) || !c.builds(m.source) {
				continue
			}
			nameErrors := p.outlines[m.unit].nameErrors(c)
			if cost[0] = nameErrors.total; isWorse(cost) || nameErrors.files[m.source] {
				continue
			}
			if slices.Compare(cost, least) != 0 {
				best, least = nil, cost
			}
			if len(best) == 0 || !slices.Equal(best[len(best)-1].flips, flips) {
				best = append(best, choice{flips: flips})
			}
			best[len(best)-1].ports = append(best[len(best)-1].ports, port)
		}
	}
	return best
}

func (p *planner) ports() []port {
	if slices.Contains(ports, p.w.host.port) {
		return ports
	}
	return append([]port{p.w.host.port}, ports...)
}

// distance keeps a file from a port that its authors may never have tried, when
// it also builds on a likelier one.
func (p *planner) distance(to port) int {
	switch {
	case to == p.w.host.port:
		return 0
	case to.os == p.w.host.port.os:
		return 1
	case to.os == "linux" || to.os == "darwin" || to.os == "windows":
		return 2
	case to.os == "android" || to.os == "ios" || !unixSystems[to.os]:
		return 4
	}
	return 3
}

// join adds m to the pending build, if that leaves no file of either worse off.
func (p *planner) join(d *pendingBuild, m member, options []choice) bool {
	for _, option := range options {
		flips := union(d.flips, option.flips)
		shared := slices.DeleteFunc(slices.Clone(d.ports), func(port port) bool {
			return !slices.Contains(option.ports, port) ||
				!p.keeps(port, option.flips, flips, []member{m}) || !p.keeps(port, d.flips, flips, d.members)
		})
		if len(shared) > 0 {
			d.choice, d.members = choice{flips, shared}, append(d.members, m)
			return true
		}
	}
	return false
}

// keeps reports whether the files build as well after a change of switches.
func (p *planner) keeps(port port, from, to []string, members []member) bool {
	before, after := config{p.w.host, port, from}, config{p.w.host, port, to}
	return slices.Equal(from, to) || !slices.ContainsFunc(members, func(m member) bool {
		o := p.outlines[m.unit]
		return !after.builds(m.source) || o.nameErrors(after).total > o.nameErrors(before).total
	})
}

// mostTags is the number of tags up to which every setting of them is tried.
const mostTags = 8

// subsets returns the subsets of sorted tags, the smaller first. Of very many
// tags it returns those that hold, or lack, at most one.
func subsets(tags []string) [][]string {
	all := [][]string{nil}
	if len(tags) > mostTags {
		for i := range tags {
			all = append(all, tags[i:i+1], slices.Delete(slices.Clone(tags), i, i+1))
		}
		return append(all, tags)
	}
	for mask := uint(1); mask < 1<<len(tags); mask++ {
		var subset []string
		for rest := mask; rest != 0; rest &= rest - 1 {
			subset = append(subset, tags[bits.TrailingZeros(rest)])
		}
		all = append(all, subset)
	}
	slices.SortStableFunc(all, func(a, b []string) int { return len(a) - len(b) })
	return all
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
