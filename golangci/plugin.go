// Package golangci registers destructlint as a golangci-lint module plugin.
// Import it for that effect.
package golangci

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/destructlint/destructlint/analyzers"
)

func init() { register.Plugin("destructlint", newPlugin) }

type plugin struct{}

func newPlugin(settings any) (register.LinterPlugin, error) {
	if _, err := register.DecodeSettings[struct{}](settings); err != nil {
		return nil, errors.Join(errors.New("destructlint takes no settings; its policy is destructlint.toml"), err)
	}
	return plugin{}, nil
}

// BuildAnalyzers puts a digest of the policies into the name of the pass that
// owns the facts. golangci-lint keys its caches of facts and issues on the
// passes' names, so without that it would go on passing code whose entry is gone.
func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	key, err := cacheKey(context.Background())
	if err != nil {
		return []*analysis.Analyzer{failing(err)}, nil
	}
	reporter := analyzers.New()
	finder := reporter.Requires[0]
	finder.Name += "_" + key
	dropRelated(reporter)
	// Only the passes that are returned count toward the key of the issues.
	return []*analysis.Analyzer{finder, reporter}, nil
}

// dropRelated keeps the related positions of a diagnostic from golangci-lint,
// which would count each of them as an issue of its own.
func dropRelated(a *analysis.Analyzer) {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		plain := *pass
		plain.Report = func(d analysis.Diagnostic) {
			d.Related = nil
			pass.Report(d)
		}
		return run(&plain)
	}
}

// failing returns a pass that only fails. golangci-lint builds the passes of a
// plugin that is not enabled too, and an error then would stop its other linters.
// The name never repeats, so that no cached verdict stands in for the error.
func failing(err error) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "destructlint_" + rand.Text(),
		Doc:  "report why destructlint cannot run",
		Run:  func(*analysis.Pass) (any, error) { return nil, err },
	}
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
