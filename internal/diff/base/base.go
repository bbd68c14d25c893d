// Package base writes a merge base out as files and takes its census, without
// changing the repository's work tree, index or refs.
package base

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// A checkout is a commit's files in a temporary directory. They lie there under
// the work tree's whole path, so that "../" has somewhere to lead.
type checkout struct {
	repository
	commitID string
	tree     []file
	temp     string
	notes    []string
}

func (c *checkout) copyOf(original string) string {
	return filepath.Join(c.temp, strings.TrimPrefix(original, filepath.VolumeName(original)))
}

func (c *checkout) originalOf(copied string) string {
	return diff.Move(copied, c.copyOf(c.root), c.root)
}

// Compare scans the work tree and its merge base with ref, and says what lies
// between them. The directory of opts must be free of links.
func Compare(ctx context.Context, ref string, opts scan.Options) (*diff.Result, error) {
	opts.Env, opts.Cache = Environment(opts.Env), load.NewCache()
	repo, err := openRepository(ctx, opts.Dir, opts.Env)
	if err != nil {
		return nil, err
	}
	commit, err := repo.mergeBase(ctx, ref)
	if err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp("", "destructlint-base-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	c := &checkout{repository: repo, commitID: commit}
	if err := c.write(ctx, temp); err != nil {
		return nil, fmt.Errorf("cannot write out the merge base %.12s: %w", commit, err)
	}
	headOpts := opts
	headOpts.Change = func(modules []site.Module, files []string) *scan.Change { return c.change(ctx, modules, files) }
	head, err := scan.Run(ctx, headOpts)
	if err != nil {
		return nil, err
	}
	pairs := c.pairs(ctx, head.Modules)
	census := c.census(ctx, pairs, opts, c.revision(head))
	if head, err = rereadHead(ctx, head, pairs, headOpts); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return diff.Compare(diff.Base{
		Ref: ref, Commit: commit, Pairs: pairs, Census: census,
		Root: c.copyOf(c.root), WorkTree: c.root, Notes: c.notes,
	}, head), nil
}

func (c *checkout) write(ctx context.Context, temp string) (err error) {
	if temp, err = filepath.Abs(temp); err != nil {
		return err
	}
	if c.temp, err = filepath.EvalSymlinks(temp); err != nil {
		return err
	}
	if c.tree, err = c.files(ctx, c.commitID); err != nil {
		return err
	}
	return c.writeTree(ctx, c.tree, c.copyOf(c.root))
}

// census scans the copy. What does not load is noted and left out.
func (c *checkout) census(ctx context.Context, pairs []diff.Pair, opts scan.Options, head *scan.Revision) *site.Report {
	if !slices.ContainsFunc(pairs, func(p diff.Pair) bool { return !p.New }) {
		return &site.Report{}
	}
	opts, err := c.options(ctx, pairs, opts)
	var report *site.Report
	if err == nil {
		opts.Other = head
		report, err = scan.Run(ctx, opts)
	}
	if err != nil {
		c.noteGap("does not load", err.Error())
		return &site.Report{}
	}
	if i := slices.IndexFunc(report.Problems, func(p site.Problem) bool { return p.Kind.IsError() }); i >= 0 {
		c.noteGap("loads only in part", report.Problems[i].Message)
	}
	return c.upgrade(report, pairs, func(adjust func(*scan.Options)) (*site.Report, error) {
		adjusted := opts
		adjust(&adjusted)
		return scan.Run(ctx, adjusted)
	})
}

// options turns those of the head's scan into those of the copy's.
func (c *checkout) options(ctx context.Context, pairs []diff.Pair, opts scan.Options) (scan.Options, error) {
	work, err := c.surround(ctx, opts.Dir)
	if err != nil {
		return opts, err
	}
	dir := c.copyOf(opts.Dir)
	opts.Overlay = make(map[string][]byte)
	for _, p := range pairs {
		if len(pairs) == 1 && diff.Within(opts.Dir, p.After.Dir) {
			dir = diff.Move(opts.Dir, p.After.Dir, p.Before.Dir)
		}
		text := p.Before.Text
		if text == nil && p.After.Policy.Version >= 2 {
			// Sites can be compared only under one version, and with the same inferred sinks.
			inferred, _ := judge.InferredChanges(nil, p.After.Policy.Sinks)
			if text, err = allowlist.Edit(nil, allowlist.Change{Version: p.After.Policy.Version, AddSinks: inferred}); err != nil {
				return opts, err
			}
		}
		if text != nil {
			opts.Overlay[policyfile.Path(p.Before.Dir)] = text
		}
	}
	opts.Patterns = slices.Clone(opts.Patterns)
	for i, pattern := range opts.Patterns {
		if filepath.IsAbs(pattern) {
			opts.Patterns[i] = c.copyOf(pattern)
		}
	}
	opts.Dir, opts.Env = dir, append(slices.Clone(opts.Env), "GOWORK="+work, "PWD="+dir)
	return opts, nil
}

func (c *checkout) noteGap(extent, cause string) {
	c.note("the base %s, so some sites shown as added may be old; the verdict does not rest on them (%s)", extent, c.firstLine(cause))
}

// firstLine shortens a message about the copy, and takes the temporary directory out of it.
func (c *checkout) firstLine(message string) string {
	message, _, _ = strings.Cut(message, "\n")
	return strings.NewReplacer(c.copyOf(c.root)+string(filepath.Separator), "", c.temp, "").Replace(message)
}
