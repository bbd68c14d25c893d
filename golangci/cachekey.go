package golangci

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/destructlint/destructlint/internal/embedded"
	"github.com/destructlint/destructlint/internal/hidden"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// cacheKey digests everything outside a package and its imports that can change
// the package's verdict.
func cacheKey(ctx context.Context) (string, error) {
	modules, err := load.MainModules(ctx, ".")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	// A plugin built from a clone has no version, so know it by its binary.
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, module := range modules {
		if err := describe(ctx, hash, site.Module{Path: module.Path, Dir: module.Dir}); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
}

func describe(ctx context.Context, w io.Writer, module site.Module) (err error) {
	if module.Policy, module.Text, err = policyfile.Read(module.Dir); err != nil {
		return err
	}
	fmt.Fprintf(w, "%q %q %q\n", module.Dir, module.Text, hidden.In(module.Dir).Ignored)
	if module.Policy.Version >= 2 {
		if err := describeEmbedded(ctx, w, module.Dir); err != nil {
			return err
		}
	}
	now := time.Now()
	for _, entry := range module.Policy.Entries {
		fmt.Fprintln(w, entry.Expired(now))
	}
	problems, err := scan.PolicyProblems(ctx, module)
	for _, p := range problems {
		if p.Kind.IsError() {
			return fmt.Errorf("%s:%d: %s", p.File, p.Line, p.Message)
		}
		fmt.Fprintf(w, "%q\n", p.Message)
	}
	return err
}

// describeEmbedded writes the embedded scripts and migrations, which
// golangci-lint's own key for a package leaves out.
func describeEmbedded(ctx context.Context, w io.Writer, dir string) error {
	paths, err := load.EmbeddedFiles(ctx, dir)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if embedded.MayRead(path) {
			content, err := os.ReadFile(path)
			fmt.Fprintf(w, "%q %x %v\n", path, sha256.Sum256(content), err)
		}
	}
	return nil
}
