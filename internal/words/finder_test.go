package words

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// Which code is a site is tested by the module testdata/src/commands. These
// tests are about what an effect says, and about bounds.

const prelude = `package p

import ("fmt"; "os/exec"; "strings")

var _, _ = fmt.Sprint, strings.Join

func git(dir string, args ...string) error {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	return cmd.Run()
}

func sh(script string) error { return exec.Command("sh", "-c", script).Run() }

type line struct{ args []string }

func (l *line) when(ok bool, word string) *line {
	if ok {
		l.args = append(l.args, word)
	}
	return l
}

func (l *line) either(ok bool, yes, no string) *line { return l.when(ok, yes).when(!ok, no) }

func deletion(force bool) string {
	if !force {
		return "-d"
	}
	return "-D"
}

type runner interface{ Run(label string, args ...string) }

type repo struct{ dir string }

func (r repo) git(args ...string) { git(r.dir, args...) }

func cache(home string) string { return home + "/.cache" }
`

var standard = sync.OnceValue(importer.Default)

// load type-checks the prelude and source, type errors or not.
func load(t testing.TB, source string, custom ...argv.Custom) (*Finder, *flow.Package) {
	t.Helper()
	fset, content := token.NewFileSet(), []byte(prelude+source)
	file, err := parser.ParseFile(fset, "p.go", content, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{Importer: standard(), Error: func(error) {}}
	pkg, _ := config.Check("example.com/p", fset, []*ast.File{file}, info)
	p := flow.NewWorld(fset, nil).Add(pkg, flow.DeclsOf(fset, &flow.File{Path: "p.go"}, file, content, info))
	return NewFinder(p, custom, 2), p
}

// effectsOf returns the effects of the function named f.
func effectsOf(t testing.TB, source string, custom ...argv.Custom) []effect.Effect {
	t.Helper()
	finder, p := load(t, source, custom...)
	return finder.Find(p.World.DeclOf(p.Types.Scope().Lookup("f")).Body())
}

func quoteAll(exprs []ast.Expr) (quoted []string) {
	for _, e := range exprs {
		quoted = append(quoted, flow.Quote(e))
	}
	return quoted
}

func describe(e effect.Effect) string {
	at := "nil"
	if e.At != nil {
		at = flow.Quote(e.At.Fun)
	}
	text := fmt.Sprintf("%s; in %v; dirs %v; at %s; targets %v", e.Command.Text, quoteAll(e.Command.Inputs), quoteAll(e.Command.Dirs), at, quoteAll(e.Targets))
	if e.Partial {
		text += " partial"
	}
	if e.Recursive {
		text += " recursive"
	}
	return text
}

func TestEffects(t *testing.T) {
	for body, want := range map[string]string{
		`git(a, "reset", "--hard", b)`:                                                          "git reset --hard …; in [b]; dirs [a]; at git; targets [a]",
		`exec.Command("sudo", "git", "-C", a, "reset", "--hard", b).Run()`:                      `git reset --hard …; in [b]; dirs [a]; at exec.Command("sudo", "git", "-C", a, "reset", "--hard", b).Run; targets [a]`,
		`sh("cd " + a + " && git reset --hard " + b)`:                                           "git reset --hard …; in [b]; dirs [a]; at sh; targets [a] partial",
		`r.Run(a, "reset", "--hard", b)`:                                                        "git reset --hard …; in [b]; dirs [a]; at r.Run; targets [] partial",
		`p.git("reset", "--hard")`:                                                              "git reset --hard; in []; dirs [p]; at p.git; targets [] partial",
		`git("", "clean", "-f")`:                                                                "git clean -f; in []; dirs []; at git; targets [] partial",
		`git(strings.TrimSuffix(a, b), "clean", "-f")`:                                          "git clean -f; in []; dirs [strings.TrimSuffix(a, b)]; at git; targets [strings.TrimSuffix(a, b)]",
		`do := func(d, w string) { git(d, "clean", w) }; do(b, "-f")`:                           "git clean -f; in []; dirs [b]; at do; targets [b]",
		`git(a, (&line{[]string{"push"}}).when(ok, "-f").when(!ok, b).args...)`:                 "git push [-f] […]; in [b ok]; dirs [a]; at git; targets [a] partial",
		`w := "-d"; if ok { w = "-D" }; git(a, "branch", w, fmt.Sprintf("x/%s-%d", b, len(a)))`: "git branch (-D|-d) x/…-…; in [b len(a)]; dirs [a]; at git; targets [a]",
		`c := exec.Command("rm", "-r", a, cache(b)); c.Run()`:                                   "rm -r … …; in [a cache(b)]; dirs []; at c.Run; targets [a cache(b)] recursive",
		`c := exec.Command("rm", list...); c.Run()`:                                             "rm …; in [list]; dirs []; at c.Run; targets [list]",
		`c := exec.Command("rm", "-r", "."); c.Dir = a; c.Run()`:                                "rm -r .; in []; dirs [a]; at c.Run; targets [] partial recursive",
		`sh("rm " + a + "/*")`:                                                                  "rm …/*; in [a]; dirs []; at sh; targets [] partial",
		`return []string{"git", "-C", a, "stash", "drop"}`:                                      "git stash drop; in []; dirs [a]; at nil; targets [a] partial",
		`undefined.Exec(ctx, "git", "clean", "-f", a)`:                                          "git clean -f …; in [a]; dirs []; at undefined.Exec; targets [] partial",
	} {
		found := effectsOf(t, "func f(a, b string, ok bool, list []string, r runner, p repo) []string { "+body+"; return nil }")
		if len(found) != 1 {
			t.Errorf("%s: %d effects", body, len(found))
		} else if got := describe(found[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestMeaningOfEffects(t *testing.T) {
	for body, want := range map[string]string{
		`git(a, "branch", "-q", "x/"+b, "--force", "-d")`:                                      `git branch -d -f x/… [b]; branch … ["x/" + b]; by ["-d"]`,
		`sh("git stash drop -q " + b)`:                                                         `git stash drop … [b]; stash entry … [b]; by ["git stash drop -q "]`,
		`exec.Command("rm", "-vrf", "--", a).Run()`:                                            `rm -f -r … [a]; by ["rm"]`,
		`w := "-d"; if ok { w = "-D" } else if a == b { w = "-fd" }; git(a, "branch", w, "x")`: `git branch (-D|-d|-d -f) x []; branch x []; by ["-D" "-fd"]`,
		`git(a, (&line{[]string{"clean"}}).when(ok, "-f").args...)`:                            `git clean [-f] []; untracked files []; by ["-f"] if ok is true`,
		`git(a, (&line{[]string{"branch"}}).either(a == b, "-d", "-D").args...)`:               `git branch [-D] [-d] []; branch []; by ["-D"] if a == b is false`,
		`git(a, "branch", deletion(ok), b)`:                                                    `git branch (-D|-d) … [b]; branch … [b]; by [deletion(ok)] if ok is true`,
		`git(a, (&line{[]string{"clean"}}).when(ok, "-f").when(!ok, "--force").args...)`:       `git clean [-f] [-f] []; untracked files []; by ["--force" "-f"]`,
	} {
		found := effectsOf(t, "func f(a, b string, ok bool) { "+body+" }")
		if len(found) != 1 {
			t.Errorf("%s: %d effects", body, len(found))
			continue
		}
		c := found[0].Command
		got := fmt.Sprintf("%s %v; ", c.Meaning, quoteAll(c.Operands))
		if s := found[0].Subject; s != nil {
			got += fmt.Sprintf("%s %v; ", s.Text, quoteAll(s.Names))
		}
		got += fmt.Sprint("by ", slices.Sorted(slices.Values(quoteAll(c.Deciding))))
		for _, s := range c.Switches {
			got += fmt.Sprintf(" if %s is %v", flow.Quote(s.Expr), s.Value)
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestOptionalAndSparingWords(t *testing.T) {
	const dry = `if ok { args = append(args, "-n") }; `
	for body, want := range map[string]string{
		dry + `git(a, args...)`: `-n by "-n"; ok is false`,
		dry + `fmt.Println(args); args = append(args, a); git(a, args...)`:                        `-n by "-n"; ok is false`,
		`if !ok || a == "" { args = append(args, "--dry-run") }; git(a, args...)`:                 `-n by "--dry-run"; ok is true; a == "" is false`,
		`if ok { args = append(args, "-q") } else { args = append(args, "-n") }; git(a, args...)`: `-n by "-n"; ok is true`,
		`if ok { args = append(args, "-x") }; git(a, args...)`:                                    `-x by "-x"`,
		`git(a, (&line{args}).when(ok, "-n").args...)`:                                            `-n by "-n" if ok`,

		// The condition is not enough to spare the files.
		`if ok && a == "" { args = append(args, "-n") }; git(a, args...)`:      `-n by "-n"`,
		`if a == "" { ` + dry + `}; git(a, args...)`:                           `-n by "-n"`,
		`real := args; ` + dry + `if a == "" { args = real }; git(a, args...)`: `-n by "-n"`,
		`git(a, args...); ` + dry + `git(a, args...)`:                          `-n by "-n"`,
		dry + `args = append(args, "--no-dry-run"); git(a, args...)`:           `-n by "-n"`,
	} {
		found := effectsOf(t, `func f(a string, ok bool) { args := []string{"clean", "-f"}; `+body+" }")
		if len(found) != 1 {
			t.Errorf("%s: %d effects", body, len(found))
			continue
		}
		var got []string
		for _, w := range found[0].Command.Optional {
			text := w.Text + " by " + flow.Quote(w.Expr)
			for _, s := range w.Switches {
				text += " if " + flow.Quote(s.Expr)
			}
			got = append(got, text)
		}
		for _, s := range found[0].Command.Switches {
			got = append(got, fmt.Sprintf("%s is %v", flow.Quote(s.Expr), s.Value))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestChain(t *testing.T) {
	found := effectsOf(t, `func f(p repo) { args := []string{"clean"}; p.git(append(args, "-f")...) }`)
	if len(found) != 1 {
		t.Fatalf("%d effects", len(found))
	}
	if got, want := strings.Join(found[0].Via, " "), "p.(repo).git p.git os/exec.Command"; got != want {
		t.Errorf("via %s, want %s", got, want)
	}
	if got, want := flow.Quote(found[0].Node), `append(args, "-f")`; got != want {
		t.Errorf("node %s, want %s", got, want)
	}
}

func TestWhichSummariesHoldCommands(t *testing.T) {
	finder, p := load(t, `
func reset(args ...string) { git("", append([]string{"reset"}, args...)...) }
func verb() string         { return "clean" }
func whole()               { git("", "reset", "--hard") }
func status(path string)   { git("", "status", path) }
var table = [][]string{{"stash", "drop"}}`)
	for name, want := range map[string]bool{"reset": true, "verb": true, "table": true, "whole": false, "status": false, "git": false} {
		if _, got := finder.Summarize(p.Types.Scope().Lookup(name)); got != want {
			t.Errorf("%s: holdsCommand is %v", name, got)
		}
	}
}

func TestZeroingAParameter(t *testing.T) {
	found := effectsOf(t, `func (l *line) clear() { *l = line{} }
func f() { l := &line{[]string{"clean", "-n"}}; l.clear(); git("", l.when(true, "clean").when(true, "-f").args...) }`)
	if len(found) != 1 || found[0].Command.Text != "git clean [-f]" {
		t.Errorf("got %+v", found)
	}
}

func repeated(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format+"\n", i, i+1)
	}
	return out.String()
}

// largePrograms each hold one command, with n of something that would take
// forever if paths were tried one by one.
func largePrograms(n int) map[string]string {
	const start, end = `func f(on []bool, s string) { args := []string{"push"}` + "\n", `; git("", append(args, "-f")...) }`
	return map[string]string{
		"optional words": start + repeated(n, `if on[%d] { args = append(args, "-o%d") }`) + end,
		"builder": `func f(on []bool) { l := &line{[]string{"push"}}` + "\n" + repeated(n, `l.when(on[%d], "-o%d")`) +
			`git("", l.when(on[0], "-f").args...) }`,
		"before or after": start + repeated(n, `if on[%d] { args = append(args, "-q") } else { args = append([]string{"-c", "x=%d"}, args...) }`) + end,
		"doubling":        start + repeated(n, `args = append(args, args...) // %d %d`) + end,
		"nested loops":    start + repeated(n/8, `for range on[%d:%d] { args = append(args, "-q")`) + strings.Repeat("}", n/8) + end,
		"nested tables":   start + repeated(n/8, `for _, w := range []string{"-o%d", "-o%d"} { s = w`) + strings.Repeat("}", n/8) + end,
		"optional script": `func f(on []bool) { s := "git push"` + "\n" + repeated(n, `if on[%d] { s += " -o%d" }`) + `sh(s + " -f") }`,
		"doubling script": `func f() { s := "git push -f\n"` + "\n" + repeated(n, `s += s // %d %d`) + `sh(s) }`,
		"closures": `func f() { c0 := func(args ...string) { git("", args...) }` + "\n" +
			repeated(n/8, `c%[2]d := func(args ...string) { c%[1]d(args...); c%[1]d(args...) }`) + fmt.Sprintf(`c%d("push", "-f") }`, n/8),
		"ladder": `func w0(args ...string) { git("", args...) }` + "\n" +
			repeated(n/8, `func w%[2]d(args ...string) { w%[1]d(args...); w%[1]d(append(args, "-o%[2]d")...) }`) + fmt.Sprintf(`func f() { w%d("push", "-f") }`, n/8),
		"cycle": repeated(n, `func w%d(args ...string) { w%d(append(args, "-q")...) }`) +
			fmt.Sprintf(`func w%d(args ...string) { git("", args...); w0(args...) }; func f() { w0("push", "-f") }`, n),
		"nested structs": "type tree struct{ a, b *tree; v any; args []string }\n" +
			`func f(on []bool) { t := tree{args: []string{"git", "push", "-f"}}` + "\n" +
			repeated(n, `if on[%d] { t = tree{v: []tree{t, t}} } // %d`) + "kept = t }; var kept tree",
	}
}

func TestLargePrograms(t *testing.T) {
	for name, source := range largePrograms(300) {
		t.Run(name, func(t *testing.T) {
			found := effectsOf(t, source)
			forces := 0
			for _, e := range found {
				if e.Rule == "git.push-force" {
					forces++
				}
			}
			if forces == 0 || forces != len(found) {
				t.Fatalf("%d effects, of which %d force a push", len(found), forces)
			}
			if isExact := name == "optional words" || name == "builder"; isExact && (forces > 1 || !found[0].Certain) {
				t.Errorf("%d effects, certain: %v", forces, found[0].Certain)
			}
		})
	}
}

func BenchmarkLargePrograms(b *testing.B) {
	for _, n := range []int{200, 800} {
		for name, source := range largePrograms(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					effectsOf(b, source)
				}
			})
		}
	}
}

// TestTypeErrors drops each word of a function in turn, which leaves its types
// broken in many ways.
func TestTypeErrors(t *testing.T) {
	const body = `l := &line{ args : [] string { "git" , "clean" } } ; m := map [ string ] [] string { "k" : l . args } ; ` +
		`for _ , w := range m [ a ] { l . when ( ok , w + "x" ) } ; var b strings . Builder ; fmt . Fprintf ( & b , "rm %s" , a ) ; ` +
		`g := func ( v ... string ) ( int , error ) { return 1 , git ( a , v ... ) } ; _ , _ = g ( l . args [ 1 : ] ... ) ; ` +
		`switch v := any ( g ) . ( type ) { case int : _ = v } ; copy ( l . args , m [ "k" ] ) ; sh ( b . String ( ) )`
	tokens, read := strings.Fields(body), 0
	for i := range tokens {
		for _, instead := range []string{"", "missing", "nil", "3"} {
			source := "func f(a string, ok bool) { " + strings.Join(tokens[:i], " ") + " " + instead + " " + strings.Join(tokens[i+1:], " ") +
				"\n" + `exec.Command("git", "stash", "drop").Run() }`
			if _, err := parser.ParseFile(token.NewFileSet(), "", prelude+source, 0); err != nil {
				continue
			}
			read++
			if found := effectsOf(t, source); len(found) == 0 || found[len(found)-1].Rule != "git.stash-drop" {
				t.Errorf("lost the last command of %s", source)
			}
		}
	}
	if read < 100 {
		t.Errorf("only %d bodies parse", read)
	}
}
