package libraries

import (
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
)

func worktree(w *git.Worktree, given *git.ResetOptions, force bool) {
	w.Reset(&git.ResetOptions{Mode: git.HardReset}) // census: git.reset-hard
	w.Reset(&git.ResetOptions{Mode: git.SoftReset})
	w.Reset(&git.ResetOptions{})
	w.Reset(given)                                 // census: git.reset-hard
	w.Clean(&git.CleanOptions{})                   // census: git.clean
	w.Checkout(&git.CheckoutOptions{Force: force}) // census: git.checkout-force
	w.Checkout(&git.CheckoutOptions{Branch: "main"})
	w.Restore(&git.RestoreOptions{Worktree: true}) // census: git.restore
	w.Restore(&git.RestoreOptions{Staged: true})

	var later git.CheckoutOptions
	later.Force = true
	w.Checkout(&later) // census: git.checkout-force

	plain := &git.CheckoutOptions{}
	plain.Create = true
	w.Checkout(plain)
}

func remote(r *git.Repository, branch string) {
	r.Push(&git.PushOptions{RemoteName: "origin"})
	r.Push(&git.PushOptions{Force: true})                                              // census: git.push-force
	r.Push(&git.PushOptions{RefSpecs: []config.RefSpec{"+refs/heads/a:refs/heads/a"}}) // census: git.push-force
	r.Push(&git.PushOptions{RefSpecs: []config.RefSpec{config.RefSpec(":" + branch)}}) // census: git.push-delete
	r.Push(&git.PushOptions{RefSpecs: []config.RefSpec{config.RefSpec(branch + ":" + branch)}})
	r.Storer.RemoveReference("refs/heads/a") // census: git.ref-delete
}
