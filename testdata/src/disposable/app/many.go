package app

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/disposable/paths"
)

func severalNames() {
	for _, name := range []string{"a", "b", "c"} {
		os.RemoveAll(filepath.Join(paths.Cache(), name)) // census: fs.remove-all disposable
	}
}

func oneClimbsOut() {
	for _, name := range []string{"a", "b", "z/../../notes"} {
		os.RemoveAll(filepath.Join(paths.Cache(), name)) // census: fs.remove-all violation
	}
}

func fromAnotherPackage(kind int, name string) {
	os.RemoveAll(paths.Part(kind))                            // census: fs.remove-all disposable
	os.RemoveAll(filepath.Join(paths.Part(kind), "old"))      // census: fs.remove-all disposable
	os.RemoveAll(filepath.Join(paths.Part(kind), name))       // census: fs.remove-all violation
	os.RemoveAll(filepath.Join(paths.Part(kind), "..", "..")) // census: fs.remove-all violation
	os.RemoveAll(strings.ToUpper(paths.Part(kind)))           // census: fs.remove-all violation
	os.RemoveAll("/backup" + paths.Part(kind))                // census: fs.remove-all violation
}

// Each alternative fits one of three declarations.
func drop(path string) {
	os.Remove(path) // census: fs.remove disposable
}

func dropAll(name string) {
	drop(filepath.Join(paths.Cache(), "index"))   // census: fs.remove disposable
	drop(filepath.Join(paths.Logs(), name))       // census: fs.remove disposable
	drop(filepath.Join(paths.Run(), name+".pid")) // census: fs.remove disposable
}

func dropAny(path string) {
	os.Remove(path) // census: fs.remove violation
}

func dropNotesToo() {
	dropAny(filepath.Join(paths.Cache(), "index")) // census: fs.remove disposable
	dropAny(filepath.Join(paths.Logs(), "today"))  // census: fs.remove disposable
	dropAny(filepath.Join(paths.Notes(), "todo"))  // census: fs.remove violation
}

func pidFiles() {
	for _, name := range []string{"a.pid", "b.pid", "c.pid"} {
		path := filepath.Join(paths.Run(), name)
		os.Remove(path)                        // census: fs.remove disposable
		os.Remove(path + ".db")                // census: fs.remove violation
		os.Remove(filepath.Join(path, "data")) // census: fs.remove violation
	}
}
