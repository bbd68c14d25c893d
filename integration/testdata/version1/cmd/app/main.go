// Command app is linted and never run.
package main

import (
	"flag"

	"example.com/version1/store"
	"example.com/version1/vcs"
)

func main() {
	dirty := flag.Bool("dirty", true, "the work tree has changes")
	flag.Parse()
	finish(vcs.Git{Repo: "."}, flag.Arg(0), *dirty)
	store.Discard(flag.Arg(1) + "/scratch")
}

func finish(b vcs.Backend, name string, dirty bool) error {
	if dirty {
		return nil
	}
	return b.RemoveWorktree("worktrees/"+name, true)
}
