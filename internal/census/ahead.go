package census

import (
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// A searchAhead is the command search in one part of a package, run on another goroutine.
type searchAhead struct {
	done     chan struct{}
	found    commandsByText // nil if the search has panicked
	holdings []holding
}

// SearchAhead finds the command lines of the first build on a second processor, while the
// caller summarises the same parts of the same packages in the same order. It works in a
// twin of the World, so the result does not depend on which of the two is faster.
//
// The caller must call wait before it begins another build.
func (c *Census) SearchAhead(covers func(importPath string, part Part) bool) (wait func()) {
	if c.history == nil {
		return func() {}
	}
	type step struct {
		*Package
		part Part
	}
	var steps []step
	for _, part := range []Part{Production, Tests} {
		for _, pkg := range c.world.Packages() {
			if p := c.packages[pkg]; covers(p.place.ImportPath, part) {
				p.ahead[part] = &searchAhead{done: make(chan struct{})}
				steps = append(steps, step{p, part})
			}
		}
	}
	c.searching.Go(func() {
		defer func() {
			_ = recover() // the caller searches the rest itself, and can report a panic
			for _, s := range steps {
				close(s.ahead[s.part].done)
			}
		}()
		searches := make(map[*Package]*commandSearch)
		for i, twin := range c.world.Twin().Packages() {
			p := c.packages[c.world.Packages()[i]]
			searches[p] = p.newCommandSearch(twin)
		}
		for ; len(steps) > 0; steps = steps[1:] {
			steps[0].ahead[steps[0].part].run(searches[steps[0].Package], steps[0].part)
		}
	})
	return c.searching.Wait
}

func (a *searchAhead) run(search *commandSearch, part Part) {
	search.found = make(commandsByText)
	search.run(part, func(*flow.Decl) bool { return true }, func(_ *flow.Decl, h holding) { a.holdings = append(a.holdings, h) })
	a.found = search.found
	close(a.done)
}

// awaitSearch returns the search that has run ahead in a part. If there is none it
// returns nil, once p's own search is free to run.
func (p *Package) awaitSearch(part Part) *searchAhead {
	if a := p.ahead[part]; a != nil {
		if <-a.done; a.found != nil {
			return a
		}
	}
	p.searching.Wait()
	return nil
}

// searchCommands returns what the search has read of one part.
func (p *Package) searchCommands(part Part) commandsByText {
	if p.history == nil || p.place.NoCommands {
		return nil
	}
	if a := p.awaitSearch(part); a != nil {
		for _, h := range a.holdings {
			p.history.toldFirst[h.said] = true
		}
		return a.found
	}
	p.search.run(part, p.isAffected, func(d *flow.Decl, h holding) { p.noteNews(d, h.obj, h.by, h.said) })
	return p.search.found
}

// commandsOf returns the destructive command lines of d.
func (p *Package) commandsOf(d *flow.Decl) []effect.Effect {
	if p.place.NoCommands {
		return nil
	}
	if a := p.awaitSearch(Part(d.File.Test)); a != nil {
		return a.found[d.Text]
	}
	return p.search.commandsOf(d)
}
