package stores

import (
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing"
)

func stagedWork(w *git.Worktree) {
	w.Checkout(&git.CheckoutOptions{Branch: "main"}) // census: git.reset-merge
	w.Checkout(&git.CheckoutOptions{Force: true})    // census: git.checkout-force
	w.Checkout(&git.CheckoutOptions{Keep: true})
	w.Pull(&git.PullOptions{})                       // census: git.reset-merge
	w.Reset(&git.ResetOptions{Mode: git.MergeReset}) // census: git.reset-merge
}

func commits(r *git.Repository, branch string, hash plumbing.Hash) {
	r.DeleteTag("v1")                                                      // census: git.tag-delete
	r.Prune(git.PruneOptions{Handler: nil})                                // census: git.prune
	r.Storer.SetReference(plumbing.NewHashReference("refs/heads/a", hash)) // census: git.ref-update
	r.Storer.SetReference(plumbing.NewSymbolicReference(plumbing.HEAD, "refs/heads/a"))

	local := config.RefSpec(branch + ":refs/heads/" + branch)
	r.Fetch(&git.FetchOptions{RefSpecs: []config.RefSpec{"+refs/*:refs/*"}})   // census: git.fetch-force
	r.Fetch(&git.FetchOptions{RefSpecs: []config.RefSpec{local}, Force: true}) // census: git.fetch-force
	r.Fetch(&git.FetchOptions{RefSpecs: []config.RefSpec{local}})
	r.Fetch(&git.FetchOptions{RefSpecs: []config.RefSpec{"+refs/heads/*:refs/remotes/origin/*"}})
}
