// Package rooted removes files through an os.Root.
package rooted

import "os"

func staged(root *os.Root, name string, data []byte) error {
	part := name + ".part"
	file, err := root.OpenFile(part, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		root.Remove(part) // census: fs.remove violation
		return err
	}
	defer root.Remove(part) // census: fs.remove proven
	if _, err := file.Write(data); err != nil {
		root.Remove(part) // census: fs.remove proven
		return err
	}
	return root.Rename(part, name) // census: fs.rename violation
}

func created(root, other *os.Root) {
	if _, err := root.Create("probe"); err == nil {
		root.Remove("probe")  // census: fs.remove proven
		root.Remove("notes")  // census: fs.remove violation
		other.Remove("probe") // census: fs.remove violation
	}
}

func outsideTheRoot(root *os.Root) {
	if _, err := root.Create("a"); err == nil {
		os.Remove("a") // census: fs.remove violation
	}
	if _, err := os.Create("b"); err == nil {
		root.Remove("b") // census: fs.remove violation
	}
}

func onlyOpened(root *os.Root) {
	if _, err := root.OpenFile("log", os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		root.Remove("log") // census: fs.remove violation
	}
}

func anotherRootSince(root *os.Root) {
	if _, err := root.Create("probe"); err == nil {
		root, _ = root.OpenRoot("sub")
		root.Remove("probe") // census: fs.remove violation
	}
}

func filled(root *os.Root) {
	if _, err := root.Create("spare"); err == nil {
		root.Rename("notes", "spare") // census: fs.rename violation
		root.Remove("spare")          // census: fs.remove violation
	}
}
