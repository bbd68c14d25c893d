package users

import "example.com/programs/vcs"

func otherPackage(r vcs.Repo) {
	r.MoveTo("main", "--hard") // census: git.reset-hard violation
}
