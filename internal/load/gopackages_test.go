package load_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/destructlint/destructlint/analyzers"
	"github.com/destructlint/destructlint/internal/scan"
)

// TestAgreesWithGoPackages holds the command's loader to the go command. Each
// archive in testdata/layouts is a tree, and each line of its comment is a run:
//
//	[KEY=value ...] [in=DIR] [tests] [PATTERN ...]
//
// A file named "link -> target" is a symbolic link. Every Go file gets one site,
// so a file is read if and only if its site is found.
func TestAgreesWithGoPackages(t *testing.T) {
	t.Parallel()
	names, _ := filepath.Glob("testdata/layouts/*.txtar")
	if len(names) == 0 {
		t.Fatal("no layouts")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		root := writeLayout(t, archive)
		for line := range strings.Lines(string(archive.Comment)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				t.Run(filepath.Base(name)+"/"+line, func(t *testing.T) {
					t.Parallel()
					compareLoaders(t, parseRun(root, line))
				})
			}
		}
	}
}

func writeLayout(t *testing.T, archive *txtar.Archive) string {
	links := make(map[string]string)
	var files txtar.Archive
	for i, f := range archive.Files {
		if link, target, ok := strings.Cut(f.Name, " -> "); ok {
			links[link] = target
			continue
		}
		if strings.HasSuffix(f.Name, ".go") {
			f.Data = fmt.Appendf(slices.Clip(f.Data), "\nfunc site%d(fs interface{ RemoveAll(string) error }) { fs.RemoveAll(%q) }\n", i, "data")
		}
		files.Files = append(files.Files, f)
	}
	root := write(t, string(txtar.Format(&files)))
	for link, target := range links {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	return root
}

func parseRun(root, line string) scan.Options {
	opts := scan.Options{Dir: root, Env: environment("CGO_ENABLED=0"), HostOnly: true, NoTests: true}
	for word := range strings.FieldsSeq(line) {
		switch key, value, isSetting := strings.Cut(word, "="); {
		case word == "tests":
			opts.NoTests = false
		case key == "in":
			opts.Dir = filepath.Join(root, value)
		case isSetting:
			opts.Env = append(opts.Env, word)
		default:
			opts.Patterns = append(opts.Patterns, word)
		}
	}
	return opts
}

func compareLoaders(t *testing.T, opts scan.Options) {
	if _, err := exec.LookPath("gcc"); err != nil && slices.Contains(opts.Env[len(environment()):], "CGO_ENABLED=1") {
		t.Skip("go/packages needs a C compiler for this run")
	}
	compiled, reported := viaGoPackages(t, opts)
	for _, opts.Shortcuts = range []bool{false, true} {
		r, err := scan.Run(t.Context(), opts)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "problems", r.Problems, nil)
		var files, sites []string
		for _, s := range r.Sites {
			files, sites = append(files, s.File), append(sites, fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Rule))
		}
		slices.Sort(sites)
		equal(t, "files that are read", files, compiled)
		equal(t, "sites", sites, reported)
	}
}

// viaGoPackages returns the first-party files that go compiles for the run, and
// the sites that the analyzers find in them.
func viaGoPackages(t *testing.T, opts scan.Options) (files, sites []string) {
	config := &packages.Config{Dir: opts.Dir, Env: opts.Env, Tests: !opts.NoTests, Mode: packages.LoadAllSyntax | packages.NeedModule}
	if last := opts.Env[len(opts.Env)-1]; strings.HasPrefix(last, "GOFLAGS=-modfile") { // go/packages trips over it there
		config.Env, config.BuildFlags = opts.Env[:len(opts.Env)-1], []string{strings.TrimPrefix(last, "GOFLAGS=")}
	}
	roots, err := packages.Load(config, opts.Patterns...)
	if err != nil || len(roots) == 0 || packages.PrintErrors(roots) > 0 {
		t.Fatalf("go/packages does not load the layout: %v", err)
	}
	var firstParty []*packages.Package
	compiled, found := make(map[string]bool), make(map[string]bool)
	for p := range packages.Postorder(roots) {
		if p.Module != nil && p.Module.Main && !strings.HasSuffix(p.ID, ".test") {
			firstParty = append(firstParty, p)
			for _, name := range p.GoFiles {
				compiled[name] = true
			}
		}
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzers.New()}, firstParty, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Errorf("%s: %v", action, action.Err)
		}
		for _, d := range action.Diagnostics {
			if at := action.Package.Fset.Position(d.Pos); d.Category != "imported" {
				found[fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, d.Category)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(compiled)), slices.Sorted(maps.Keys(found))
}
