package falsereport

import (
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hazards/lib"
	"example.com/hazards/safefs"
)

func bare(p string) {
	os.Remove(p) // census: hazard.false-report violation
	fmt.Println("Deleted " + p)
}

func noName(dir string) {
	_ = lib.Wipe(dir) // census: hazard.false-report violation
	fmt.Println("Workspace removed.")
}

func byName(dir, name string) {
	p := filepath.Join(dir, name+".json")
	os.Remove(p) // census: hazard.false-report violation
	slog.Info("deleted profile", "name", name)
}

func onlyLogged(p string) {
	if err := os.RemoveAll(p); err != nil { // census: hazard.false-report violation
		log.Print(err)
	}
	log.Printf("%s has been removed", p)
}

func counted(paths []string) {
	n := 0
	for _, p := range paths {
		os.Remove(p) // census: hazard.false-report violation
		n++
	}
	fmt.Printf("removed %d files\n", n)
}

func branch(repo, name string) {
	exec.Command("git", "-C", repo, "branch", "-D", name).Run() // census: hazard.false-report violation
	fmt.Fprintf(os.Stderr, "deleted branch %s\n", name)
}

func verdictDropped(p string) error {
	if _, err := safefs.Discard(p); err != nil { // census: hazard.false-report violation
		return err
	}
	log.Printf("removed %s", p)
	return nil
}

func inLoop(w io.Writer, entries []os.DirEntry, dir string) {
	for _, e := range entries {
		_ = os.RemoveAll(filepath.Join(dir, e.Name()+".d")) // census: hazard.false-report violation
		fmt.Fprintf(w, "Removed: %s\n", e.Name())
	}
}

func returned(p string) string {
	os.Remove(p) // census: hazard.false-report violation
	return fmt.Sprintf("%s deleted", p)
}

func afterLoop(paths []string) {
	for _, p := range paths {
		os.Remove(p) // census: hazard.false-report violation
	}
	fmt.Printf("removed %d files\n", len(paths))
}

type account struct{ token string }

func (a *account) logOut() {
	os.Remove(a.token) // census: hazard.false-report violation
	a.token = ""
	log.Print("credentials removed")
}
