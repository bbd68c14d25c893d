package scan

import (
	"context"
	"slices"

	"github.com/destructlint/destructlint/internal/infer"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

// inferDependencies adds the sinks of third-party code to those that the policies
// must hold. Only the commands that write them pay for reading that code.
func (r *run) inferDependencies(ctx context.Context) (err error) {
	if !r.Infer || !slices.ContainsFunc(r.report.Modules, func(m site.Module) bool { return m.Policy.Version >= 2 }) {
		return nil
	}
	if r.report.Dependencies = r.Dependencies; r.Dependencies == nil {
		r.Progress("reading dependencies")
		r.report.Dependencies, err = infer.Dependencies(ctx, load.Options{Dir: r.Dir, Env: r.Env, Patterns: r.Patterns, HostOnly: r.HostOnly, Overlay: r.Overlay})
	}
	r.addInferred(r.report.Dependencies)
	return err
}
