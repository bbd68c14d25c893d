package app

import (
	"os"

	"example.com/disposable/paths"
)

// No name leads out of a root, so none needs trust.
func inCache(name string) {
	if root, err := os.OpenRoot(paths.Cache()); err == nil {
		root.RemoveAll(name) // census: fs.remove-all disposable
	}
}

func inEither(name string, notes bool) {
	root, _ := os.OpenRoot(paths.Cache())
	if notes {
		root, _ = os.OpenRoot(paths.Notes())
	}
	root.RemoveAll(name) // census: fs.remove-all violation
}

func inNotes() {
	if root, err := os.OpenRoot(paths.Notes()); err == nil {
		root.RemoveAll(paths.Cache()) // census: fs.remove-all violation
	}
}
