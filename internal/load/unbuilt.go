package load

import (
	"cmp"
	"slices"
)

// unbuiltBuilds makes a build for each port that the files would need, if they
// were built at all.
func (p *planner) unbuiltBuilds(members []member) []*Build {
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.Path, b.Path) })
	var order []port
	byPort := make(map[port][]member)
	for _, m := range members {
		port := p.nearestPort(m.source)
		if byPort[port] == nil {
			order = append(order, port)
		}
		byPort[port] = append(byPort[port], m)
	}
	var builds []*Build
	for _, port := range order {
		b := p.w.newBuild(config{host: p.w.host, port: port}, byPort[port])
		b.Unbuilt, b.groups = true, make(map[string][][]*source)
		grouped := make(map[*source]bool)
		for _, m := range byPort[port] {
			if !grouped[m.source] {
				files := p.filesToTypeWith(m, b, grouped)
				b.groups[m.unit.Path] = append(b.groups[m.unit.Path], files)
			}
		}
		builds = append(builds, b)
	}
	return builds
}

// nearestPort returns the port nearest to the host under which some setting of
// the other tags would build s, or else the host's.
func (p *planner) nearestPort(s *source) port {
	free := s.tags(func(tag string) bool { return !systems[tag] && !processors[tag] && tag != "unix" })
	candidates := slices.Clone(p.ports())
	slices.SortStableFunc(candidates, func(a, b port) int { return p.distance(a) - p.distance(b) })
	for _, port := range candidates {
		if slices.ContainsFunc(subsets(free), func(flips []string) bool { return config{p.w.host, port, flips}.builds(s) }) {
			return port
		}
	}
	return p.w.host.port
}

// filesToTypeWith returns m and the files to type it with. Of two declarations of a
// name the first wins, so they are in order of importance: m, the unbuilt files
// that agree with it, the package as it is built, and what is still missing.
func (p *planner) filesToTypeWith(m member, b *Build, grouped map[*source]bool) []*source {
	o := p.outlines[m.unit]
	var files []*source
	taken, declared := make(map[*source]bool), make(map[*symbol]bool)
	add := func(s *source) {
		files, taken[s] = append(files, s), true
		for _, sym := range o.of[s].declares {
			declared[sym] = true
		}
	}
	visible := func(s *source) bool { return s.pkg == m.pkg && !taken[s] && (m.Test || !s.Test) }
	fits := func(s *source) bool {
		return visible(s) && !slices.ContainsFunc(o.of[s].declares, func(sym *symbol) bool { return declared[sym] })
	}
	add(m.source)
	grouped[m.source] = true
	isProgram := m.pkg == "main" && slices.ContainsFunc(o.of[m.source].declares, func(sym *symbol) bool { return sym.name == "main" })
	for _, s := range o.files {
		if b.owned[s.File] && !grouped[s] && fits(s) && sameConstraint(s, m.source) {
			add(s)
			grouped[s] = true
		}
	}
	for _, s := range o.files {
		if !isProgram && !b.owned[s.File] && b.config.builds(s) && (fits(s) || visible(s) && !s.Constrained) {
			add(s)
		}
	}
	for i := 0; i < len(files); i++ {
		if !isProgram && !files[i].Constrained && i > 0 {
			continue // the package as it is built has what that file needs
		}
		for _, sym := range mentions(files[i], o.scopes[m.pkg]) {
			if !declared[sym] && o.uses(files[i], sym) {
				if j := slices.IndexFunc(sym.files, fits); j >= 0 {
					add(sym.files[j])
				}
			}
		}
	}
	return files
}

func sameConstraint(a, b *source) bool {
	return a.when != nil && b.when != nil && a.when.String() == b.when.String()
}
