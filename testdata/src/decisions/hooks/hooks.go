// Package hooks keeps function literals in fields, for tests to replace them.
package hooks

import "os"

func dropTree(dir string, force bool) {
	if force {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func forceDrop(dir string) {
	dropTree(dir, true) // census: fs.remove-all violation
}

type steps struct{ undo, build func(dir string) }

func defaults() steps {
	return steps{
		undo: func(dir string) {
			forceDrop(dir) // census: fs.remove-all violation
		},
		build: func(dir string) {
			if err := os.Chmod(dir, 0o700); err != nil {
				forceDrop(dir) // census: fs.remove-all violation
			}
		},
	}
}

type Job struct{ Dir string }

// To destroy is the purpose of undo. For build it is a way to fail.
func Run(job Job, isNew bool) {
	s := defaults()
	s.build(job.Dir)
	if isNew {
		s.undo(job.Dir) // census: fs.remove-all violation
	}
}
