// Package analyzers offers destructlint as go/analysis passes.
//
// A driver that caches results must also key them on destructlint.toml and on
// the date, or it will pass code that it should fail. The destructlint command
// and package golangci see to that for go vet and golangci-lint.
package analyzers

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// New returns the pass that judges sites against the policy and reports. It
// requires one other pass, which finds the sites and owns all facts.
func New() *analysis.Analyzer {
	sites := &analysis.Analyzer{
		Name:       "destructlint_sites",
		Doc:        "find the places where code can destroy data",
		FactTypes:  []analysis.Fact{new(summaries), new(importFact)},
		ResultType: reflect.TypeFor[*finding](),
		Run:        new(finder).run,
	}
	return &analysis.Analyzer{
		Name: "destructlint",
		Doc: "report code that can destroy data and is not guarded, proven or approved\n\n" +
			"Each call or command line that deletes, replaces or discards data must go through the guard, " +
			"touch only what the code has just created, or have an entry in destructlint.toml.",
		URL:      "https://github.com/destructlint/destructlint",
		Requires: []*analysis.Analyzer{sites},
		Run: func(pass *analysis.Pass) (any, error) {
			return nil, judgePackage(pass, pass.ResultOf[sites].(*finding))
		},
	}
}
