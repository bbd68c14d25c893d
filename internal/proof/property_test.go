package proof_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// A step is a piece of a function that works on the path p. "@" stands for the
// rest of the function, and "#" for a number that makes names unique.
type step struct {
	code   string
	effect effect
}

// An effect is what a step does to the safety of p.
type effect int

const (
	keeps    effect = iota
	secures         // p is now created here, or has passed the check
	descends        // safe below a created directory, but no longer the checked value
	spoils          // p may now be the user's
	dooms           // p may be the user's, whatever comes later
)

func creations() []step {
	return []step{
		{`t#, err# := os.MkdirTemp("", "x"); if err# != nil { return }; p = t#; @`, secures},
		{`if t#, err# := os.MkdirTemp(user, "x"); err# == nil { p = t#; @ }`, secures},
		{`p = fresh(); @`, secures},
		{`if os.Mkdir(p, 0o700) != nil { return }; @`, secures},
		{`if err := os.Mkdir(p, 0o700); err != nil { log.Fatal(err) }; @`, secures},
		{`p = filepath.Join(p, "sub"); @`, descends},
		{`p += "/sub"; @`, descends},
	}
}

func checks() []step {
	return []step{
		{`if verify(p) != nil { return }; @`, secures},
		{`if err := verify(p); err == nil { @ }`, secures},
		{`if !owns(p) { panic("no") }; @`, secures},
		{`if cond() && owns(p) { @ }`, secures},
		{`switch { case !owns(p): return }; @`, secures},
		{`p += "/../x"; @`, spoils},
	}
}

// others secure nothing, though many look as if they did.
func others() []step {
	return []step{
		{`log.Print(p); @`, keeps},
		{`q# := p; p = q#; @`, keeps},
		{`if cond() { return }; @`, keeps},
		{`if cond() { @ }`, keeps},
		{`func() { @ }()`, keeps},
		{`defer func() { @ }()`, keeps},
		{`for range 1 { @ }`, keeps},
		{`_ = verify(p); @`, keeps},
		{`if err := verify(p); err != nil { log.Print(err) }; @`, keeps},
		{`if verify(user + "x") != nil { return }; @`, keeps},
		{`if cond() { if !owns(p) { return } }; @`, keeps},
		{`if cond() || owns(p) { @ }`, keeps},
		{`if !owns(p) { @ }`, keeps},
		{`err# := verify(p); err# = nothing(); if err# != nil { return }; @`, keeps},
		{`os.Mkdir(p, 0o700); @`, keeps},
		{`if os.MkdirAll(p, 0o700) != nil { return }; @`, keeps},
		{`if os.Mkdir(p, 0o700) != nil { @ }`, keeps},
		{`if cond() { p = fresh() }; @`, keeps},
		{`p = other(); @`, spoils},
		{`if cond() { p = other() }; @`, spoils},
		{`for cond() { p = filepath.Dir(p) }; @`, spoils},
		{`p = filepath.Join(p, other()); @`, spoils},
		{`p = filepath.Join(p, "a", "..", ".."); @`, spoils},
		{`p += "-old"; @`, spoils},
		{`t#, _ := os.MkdirTemp("", "x"); p = t# + "/etc"; @`, spoils},
		{`p = maybeFresh(); @`, spoils},
		{`set(&p); @`, spoils},
		{`r# := &p; *r# = other(); @`, spoils},
		{`func() { p = other() }(); @`, spoils},
		{`later = func() { p = other() }; later(); @`, spoils},
		{`s# := struct{ path string }{p}; s#.path = other(); p = s#.path; @`, spoils},
		{`defer func() { os.RemoveAll(p) }(); p = other()`, dooms},
		{`for cond() { os.RemoveAll(p); p = other() }`, dooms},
		{`again#: os.RemoveAll(p); p = other(); if cond() { goto again# }`, dooms},
	}
}

const prelude = `package p
import ("log"; "os"; "path/filepath")
var later func()
var _ = filepath.Join
func cond() bool { return len(os.Args) > 1 }
func other() string { return os.Args[1] }
func nothing() error { return nil }
func set(p *string) { *p = other() }
func verify(string) error { return nil }
func owns(string) bool { return cond() }
func fresh() string { d, err := os.MkdirTemp("", "x"); if err != nil { log.Fatal(err) }; return d }
func maybeFresh() string { if cond() { return other() }; return fresh() }
`

const policy = `version = 1
[rules]
disable = ["hazard.*"]
[[guard.check]]
func = "example.com/p.verify"
rules = ["fs.*"]
[[guard.check]]
func = "example.com/p.owns"
rules = ["fs.*"]
`

// A function deletes p once, and is safe or not by construction.
type function struct {
	body string
	safe bool
}

func functions() *rapid.Generator[function] {
	return rapid.Custom(func(t *rapid.T) function {
		securing := rapid.SampledFrom([][]step{creations(), checks()}).Draw(t, "kind")
		anyStep := rapid.OneOf(rapid.SampledFrom(securing), rapid.SampledFrom(others()))
		f := function{body: "@"}
		for i, s := range rapid.SliceOfN(anyStep, 1, 6).Draw(t, "steps") {
			f.body = strings.Replace(f.body, "@", strings.ReplaceAll(s.code, "#", fmt.Sprint(i)), 1)
			if s.effect != keeps && s.effect != descends {
				f.safe = s.effect == secures
			}
			if s.effect == dooms {
				break
			}
		}
		f.body = strings.Replace(f.body, "@", "os.RemoveAll(p)", 1)
		return f
	})
}

func TestNoUnsafeFunctionIsProvenOrRouted(t *testing.T) {
	const count = 2000
	generator, source := functions(), prelude
	var all []function
	for seed := range count {
		all = append(all, generator.Example(seed))
		source += fmt.Sprintf("func f%d(user string) { p := user; _ = p; %s }\n", seed, all[seed].body)
	}
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/p\ngo 1.26\n", "destructlint.toml": policy, "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r, err := scan.Run(t.Context(), scan.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	r.Sites = slices.DeleteFunc(r.Sites, func(s site.Site) bool { return s.Status == site.Off })
	if len(r.Problems) > 0 || len(r.Sites) != count {
		t.Fatalf("%d sites in %d functions; problems: %v", len(r.Sites), count, r.Problems[:min(3, len(r.Problems))])
	}
	safe, settled := 0, make(map[site.Status]int)
	for i, s := range r.Sites {
		if all[i].safe {
			safe++
			settled[s.Status]++
		} else if s.Status != site.Violation {
			t.Errorf("unsafe, but %s (%s): %s", s.Status, s.Proof, all[i].body)
		}
	}
	t.Logf("%d unsafe; %d safe: %v", count-safe, safe, settled)
	// A prover that never proves would pass the test above.
	if settled[site.Proven] < safe/4 || settled[site.Routed] < safe/4 || safe < count/5 || safe > count*4/5 {
		t.Errorf("of %d safe functions among %d, too few were settled: %v", safe, count, settled)
	}
}
