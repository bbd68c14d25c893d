package app

import (
	"os"
	"path/filepath"

	"example.com/disposable/paths"
)

// Only the variable calls clearIndex, and this package only calls the variable.
var clearHook = clearIndex

func clearIndex(dir string) {
	os.Remove(filepath.Join(dir, "index")) // census: fs.remove disposable
}

var ExportedHook = clearForAnyone

func clearForAnyone(dir string) {
	os.Remove(filepath.Join(dir, "index")) // census: fs.remove violation
}

var notesHook = clearNotesToo

func clearNotesToo(dir string) {
	os.Remove(filepath.Join(dir, "index")) // census: fs.remove violation
}

var returnedHook = clearLater

func clearLater(dir string) {
	os.Remove(filepath.Join(dir, "index")) // census: fs.remove violation
}

func clearAndReturn(dir string) {
	os.Remove(filepath.Join(dir, "index")) // census: fs.remove violation
}

func Clear() (_, _ func(string)) {
	clearHook(paths.Cache())
	ExportedHook(paths.Cache())
	clearNotesToo(paths.Cache())
	notesHook(paths.Notes())
	hook, plain := returnedHook, clearAndReturn
	hook(paths.Cache())
	plain(paths.Cache())
	return hook, plain
}
