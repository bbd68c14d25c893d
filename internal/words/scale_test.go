package words

import (
	"fmt"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/argv"
)

// manyCommands each hold n commands, of which no two are the same.
func manyCommands(n int) map[string]string {
	each := func(format string) string {
		var out strings.Builder
		for i := range n {
			fmt.Fprintf(&out, "\n"+format, i)
		}
		return out.String() + "\n"
	}
	return map[string]string{
		"calls":   "func f() {" + each(`git("", "branch", "-D", "b%d")`) + "}",
		"locals":  "func f(on []bool) {" + each(`a%d := []string{"branch", "b%[1]d"}; if on[%[1]d] { a%[1]d = append(a%[1]d, "-D") }; git("", a%[1]d...)`) + "}",
		"cases":   "func f(n int) { switch n {" + each(`case %d: exec.Command("git", "branch", "-D", "b%[1]d").Run()`) + "} }",
		"choices": "func f(n int) { var args []string; switch n {" + each(`case %d: args = []string{"branch", "-D", "b%[1]d"}`) + `}; git("", args...) }`,
		"rows":    "func f() { for _, args := range [][]string{" + each(`{"branch", "-D", "b%d"},`) + `} { git("", args...) } }`,
		"table":   "var table = [][]string{" + each(`{"branch", "-D", "b%d"},`) + `}; func f() { for _, args := range table { git("", args...) } }`,
		"structs": "type step struct{ name string; args []string }; func f() { for _, s := range []step{" +
			each(`{"s%d", []string{"branch", "-D", "b%[1]d"}},`) + `} { git("", s.args...) } }`,
		"map":      "func f(key string) { git(``, map[string][]string{" + each(`"k%d": {"branch", "-D", "b%[1]d"},`) + "}[key]...) }",
		"queue":    "func f() { var q [][]string" + each(`q = append(q, []string{"branch", "-D", "b%d"})`) + `for _, args := range q { git("", args...) } }`,
		"returned": "func f() [][]string { return [][]string{" + each(`{"git", "branch", "-D", "b%d"},`) + "} }",
		"scripts":  "func f() { for _, s := range []string{" + each(`"git branch -D b%d",`) + "} { sh(s) } }",
		"script":   "func f() { sh(`" + each("git branch -D b%d") + "`) }",
		"builder":  "func f() { var b strings.Builder" + each(`b.WriteString("git branch -D b%d\n")`) + "sh(b.String()) }",
	}
}

func expectCommands(t testing.TB, source string, n int) {
	meanings := make(map[string]bool)
	found := effectsOf(t, source)
	for _, e := range found {
		meanings[e.Command.Meaning] = true
	}
	if len(found) != n || len(meanings) != n {
		t.Errorf("%d effects with %d meanings, want %d", len(found), len(meanings), n)
	}
}

// These tables are larger than maxSize, and than the budget for loops.
func TestEachRowOfALargeTableIsASite(t *testing.T) {
	const n = 3000
	sources := manyCommands(n)
	for _, name := range []string{"choices", "table", "structs", "map", "queue", "scripts"} {
		t.Run(name, func(t *testing.T) { expectCommands(t, sources[name], n) })
	}
}

func TestLongFunctionsKeepTheirVariables(t *testing.T) {
	const n = 400
	source := strings.Replace(manyCommands(n)["locals"], "{", `{ l := &line{[]string{"push"}}; add := l.when; c := exec.Command("git", "clean", "-f"); _ = c`, 1)
	expectCommands(t, strings.TrimSuffix(source, "}")+`l2 := add(true, "-f"); git("", l2.args...) }`, n+2)
}

// What is found beyond a bound is uncertain, and a new word changes its meaning.
func TestBeyondTheBounds(t *testing.T) {
	for name, source := range map[string]string{
		"list": `func f() { args := []string{"branch", "-D", "NAME"}` + strings.Repeat("; args = append(args, args...)", 20) + `; git("", args...) }`,
		"structs": `type step struct{ args []string }; func f() { steps := []step{{[]string{"branch", "-D", "NAME"}}}` +
			strings.Repeat("; steps = append(steps, steps...)", 20) + `; for _, s := range steps { git("", s.args...) } }`,
	} {
		before, after := effectsOf(t, source), effectsOf(t, strings.Replace(source, `"NAME"`, `"NAME", "main"`, 1))
		if len(before) == 0 || len(after) == 0 || before[0].Certain || before[0].Command.Meaning == after[0].Command.Meaning {
			t.Errorf("%s: got %+v, and then %+v", name, before, after)
		}
	}
}

func TestDeepCodeHidesNothing(t *testing.T) {
	for name, source := range map[string]string{
		"wrappers": `func w0(how string) { git("", "reset", how) }` + "\n" + repeated(20, `func w%[2]d(how string) { w%[1]d(how) }`) + `func f() { w20("--hard") }`,
		"loops":    `func f() { args := []string{"git", "push"}; for { for { for { for { sh("true"); args = append(args, "-f") } } } } }`,
		"fields":   `type n struct{ a *n; args []string }; func f(v *n) { v.a.a.a.a.a.a.a.a.args = []string{"git", "push", "-f"} }`,
	} {
		if found := effectsOf(t, source); len(found) != 1 {
			t.Errorf("%s: %d effects", name, len(found))
		}
	}
}

// These words lie beyond maxHops, maxStructSize, or the size of a generated table.
func TestBoundsHideNoCommand(t *testing.T) {
	custom := argv.Custom{Words: []string{"store", "sync", "--wipe"}, Rule: "custom.wipe"}
	far := repeated(6, `func w%[2]d(how string) { w%[1]d(how) }`)
	var padding string
	for i := range 40 {
		padding += fmt.Sprintf(`if len(how) == %d { s += "export A%[1]d=" + how + "; " };`, i)
	}
	for name, source := range map[string]string{
		"far option": `func w0(how string) { exec.Command("store", "sync", "all", how).Run() }` + "\n" + far + `func f() { w6("--wipe") }`,
		"far verb in a long script": `func w0(how string) { s := ""; ` + padding + ` sh(s + "helm " + how + " web") }` + "\n" + far +
			`func f() { w6("uninstall") }`,
		"large struct": `type step struct{ args []string }; func f() { steps := []step{{[]string{"store", "sync", "--wipe"}}}` +
			strings.Repeat("; steps = append(steps, steps...)", 9) + `; for _, s := range steps { exec.Command(s.args[0], s.args[1:]...).Run() } }`,
		"nested loops": `func words(list []string) (all []string) { for _, a := range list { for _, b := range list[1:] { for _, c := range list[2:] { all = append(all, a, b, c) } } }; return all }` +
			`; func f() { git("", words([]string{` + strings.Repeat(`"x", `, 200) + `"reset", "--hard"})...) }`,
		"generated table": `var verbs = map[string]string{"a": "uninstall", "b": "` + strings.Repeat("x", 300<<10) + `"}` +
			`; func f(key string) { exec.Command("helm", verbs[key], "web").Run() }`,
	} {
		if len(effectsOf(t, source, custom)) == 0 {
			t.Errorf("%s: no effect", name)
		}
	}
}

func TestMeaningCoversALongShellVariable(t *testing.T) {
	source := `func f() { sh("FILES='` + strings.Repeat("x/", 10<<10) + `LAST'; rm -rf \"$FILES/y\"") }`
	before, after := effectsOf(t, source), effectsOf(t, strings.Replace(source, "LAST", "..", 1))
	if len(before) != 1 || len(after) != 1 || before[0].Command.Meaning == after[0].Command.Meaning {
		t.Fatal("the end of the value is no part of the meaning")
	}
	if before[0].Command.Text != after[0].Command.Text {
		t.Error("the text of a version 1 pin has changed")
	}
}

func benchmarkEveryFunction(b *testing.B, source string) {
	for b.Loop() {
		finder, p := load(b, source)
		for _, d := range p.Decls {
			finder.Find(d.Body())
			finder.Summarize(d.Objects[0])
		}
	}
}

// BenchmarkCallersOfALongScript has a script with many optional parts that starts a
// container and destroys nothing, below a long chain of calls.
func BenchmarkCallersOfALongScript(b *testing.B) {
	benchmarkEveryFunction(b, `func w0(command string, on []bool) { s := "";`+
		repeated(200, `if on[%d] { s += "export A%d='" + command + "' && " }`)+`sh(s + "docker exec -it box " + command) }`+"\n"+
		repeated(50, `func w%[2]d(command string, on []bool) { w%[1]d(command, on); w%[1]d(command + " --again", on) }`))
}

func BenchmarkRecursion(b *testing.B) {
	benchmarkEveryFunction(b, repeated(50, `func w%[1]d(args ...string) { git("", args...); w%[2]d(append(args, "--try=%[1]d")...) }`)+
		`func w50(args ...string) { w0(args...) }; func f() { w0("clean", "-f") }`)
}

func BenchmarkManyCommands(b *testing.B) {
	for _, n := range []int{600, 6000} {
		for name, source := range manyCommands(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					expectCommands(b, source, n)
				}
			})
		}
	}
}
