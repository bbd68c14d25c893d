package integration

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/rules"
)

// unchecked lists the packages of the packs that no fixture requires: the former
// import paths of libraries that are checked, and three that only write a file.
func unchecked() []string {
	return strings.Fields(`
		gopkg.in/src-d/go-billy gopkg.in/src-d/go-billy/util gopkg.in/src-d/go-git
		github.com/go-redis/redis github.com/boltdb/bolt go.etcd.io/etcd/clientv3
		github.com/docker/docker/pkg/ioutils github.com/creachadair/atomicfile tailscale.com/atomicfile`)
}

// TestPacksMatchLibraries holds the names and argument positions of each sink to
// the source of its library, for every system. It compiles nothing.
func TestPacksMatchLibraries(t *testing.T) {
	t.Parallel()
	sources := newLibrarySources(t)
	for _, pack := range packs.Load().Packs {
		t.Run(pack.Name, func(t *testing.T) {
			for _, sink := range pack.Sinks {
				if _, known := rules.Lookup(sink.Rule); !known {
					t.Errorf("%s: unknown rule %q", sink.Functions, sink.Rule)
				}
				if declared := sources.read(t, sink.Packages); declared != nil {
					checkSink(t, sink, declared)
				}
			}
			for _, function := range pack.Functions {
				// Most of these are in the standard library. No fixture requires the rest for their sake.
				if !slices.ContainsFunc(function.Packages, func(path string) bool { return len(sources.files(path)) == 0 }) {
					checkNames(t, function.Callees, sources.read(t, function.Packages))
				}
			}
			for _, memory := range pack.Memory {
				sources.read(t, memory.Packages).require(t, memory.Functions...)
			}
			if b := pack.Builder; len(b.And) > 0 && pack.Sinks[0].Marker == "" {
				sources.read(t, pack.Packages).require(t, slices.Concat(b.Tables, b.And, b.Or, b.ByKey, []string{b.AllowAll, b.SoftDelete, b.HardDelete})...)
			}
		})
	}
}

// checkNames wants each name to be a function, a method or a package variable.
func checkNames(t *testing.T, callees packs.Callees, declared *declarations) {
	for _, name := range callees.Functions {
		if len(declared.functions[name]) == 0 && !declared.names[name] {
			t.Errorf("%s is not declared in %s", name, callees.Packages)
		}
	}
}

func checkSink(t *testing.T, sink packs.Sink, declared *declarations) {
	if sink.Marker != "" { // the fixtures hold such code
		declared.require(t, sink.Marker)
		return
	}
	for _, c := range sink.When {
		declared.require(t, c.Option, c.Is, c.Mentions, c.WithoutFlag)
	}
	if holes := strings.Count(sink.Subject, "…"); sink.Subject != "" && sink.Reads == "" && holes != len(sink.Targets) {
		t.Errorf("%s: the subject has %d names for %d targets", sink.Functions, holes, len(sink.Targets))
	}
	checkNames(t, sink.Callees, declared)
	for _, name := range sink.Functions {
		for _, fn := range declared.functions[name] {
			if !slices.Contains(sink.Pack.Except, fn.receiver) {
				checkTargets(t, name, sink, fn.params, declared)
			}
		}
	}
}

func checkTargets(t *testing.T, name string, sink packs.Sink, params []ast.Expr, declared *declarations) {
	var targets, paths []int
	for _, target := range sink.Targets {
		if target.Position == 0 {
			continue
		}
		if targets = append(targets, target.Position); target.Position > len(params) {
			t.Errorf("%s has no argument %d", name, target.Position)
			continue
		}
		typ := strings.TrimPrefix(types.ExprString(params[target.Position-1]), "*")
		if strings.HasSuffix(typ, ".Context") || strings.Contains(typ, "Option") || typ == "bool" {
			t.Errorf("argument %d of %s is a %s, which names nothing", target.Position, name, typ)
		}
		for _, field := range target.Fields {
			declared.require(t, typ+"."+field)
		}
	}
	for i, param := range params {
		if typ := types.ExprString(param); typ == "string" || typ == "*uint16" {
			paths = append(paths, i+1)
		}
	}
	// A path that is left out would let a proof pass on the others alone.
	if sink.Rule.Family() == rules.FS && !slices.Equal(targets, paths) {
		t.Errorf("the paths of %s are the arguments %d, not %d", name, paths, targets)
	}
}
