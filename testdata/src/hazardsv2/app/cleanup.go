package app

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hazardsv2/boxes"
)

func undoesExisting(dir string) {
	if err := boxes.Create(dir); err != nil {
		os.Remove(dir) // census: hazard.foreign-cleanup violation
	}
}

func looksFirst(dir string) {
	if boxes.Taken(dir) {
		return
	}
	if err := boxes.Create(dir); err != nil {
		os.Remove(dir)
	}
}

func cannotFailSo(dir string) {
	if err := boxes.Ensure(dir); err != nil {
		os.Remove(dir)
	}
}

func Worktree(dir string, fill func(string) error) error {
	if err := exec.Command("git", "worktree", "add", dir).Run(); err != nil {
		return err
	}
	if err := fill(dir); err != nil {
		os.RemoveAll(dir)
		return err
	}
	return nil
}

func OneCause(dir string, fill, seal func(string) error) error {
	if err := fill(dir); err != nil {
		os.RemoveAll(dir) // census: hazard.foreign-cleanup violation
		return err
	}
	if err := seal(dir); err != nil {
		os.RemoveAll(dir)
		return err
	}
	return nil
}

func listens(address string) bool {
	conn, err := net.Dial("unix", address)
	return err == nil && conn.Close() == nil
}

func staleSocket(address string) {
	if !listens(address) {
		os.Remove(address)
	}
}

func stalePid(dir string) {
	if pid, _ := os.ReadFile(filepath.Join(dir, "app.pid")); len(pid) == 0 {
		os.Remove(filepath.Join(dir, "app.pid"))
	}
}

func stopOn(err error) {
	if err != nil {
		panic(err)
	}
}

func Refused(name string) {
	if !filepath.IsLocal(name) || name != filepath.Base(name) || name == "." {
		stopOn(errors.New("no name"))
	}
	os.RemoveAll(filepath.Join("sites", name))
}

func countsFailures(names []string) {
	var left []string
	for _, name := range names {
		if err := os.Remove(name); err != nil {
			left = append(left, name)
		}
	}
	fmt.Println("removed", len(names)-len(left))
}

func twice(name string) {
	os.Remove(name)
	if err := os.Remove(name); err == nil {
		fmt.Println("removed", name)
	}
}
