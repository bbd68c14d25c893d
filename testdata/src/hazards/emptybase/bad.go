package emptybase

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/hazards/lib"
)

func droppedError() error {
	home, _ := os.UserHomeDir()
	return os.RemoveAll(filepath.Join(home, "bin")) // census: hazard.empty-base violation
}

func loggedError() error {
	dir, err := os.UserConfigDir()
	if err != nil {
		log.Print(err)
	}
	return os.RemoveAll(dir + "/app") // census: hazard.empty-base violation
}

func formatted() error { return lib.Wipe(fmt.Sprintf("%s/lib", os.Getenv("PREFIX"))) } // census: hazard.empty-base violation

func expanded() error { return os.RemoveAll(os.ExpandEnv("${PREFIX}/lib")) } // census: hazard.empty-base violation

func lookedUp() error {
	prefix, _ := os.LookupEnv("PREFIX")
	return exec.Command("rm", "-rf", prefix+"/lib").Run() // census: hazard.empty-base violation
}

func throughPackage() error { return os.RemoveAll(filepath.Join(lib.StateDir(), "data")) } // census: hazard.empty-base violation

func hiddenError() error { return os.RemoveAll(filepath.Join(lib.Home(), "data")) } // census: hazard.empty-base violation

func unassigned(kind string) error {
	var root string
	switch kind {
	case "user":
		root = "/home/app"
	case "system":
		root = "/opt/app"
	}
	return os.RemoveAll(root + "/share") // census: hazard.empty-base violation
}

var prefix = os.Getenv("PREFIX")

func global() error { return os.RemoveAll(filepath.Join(prefix, "share")) } // census: hazard.empty-base violation

type app struct{ dataDir string }

func newApp() *app { return &app{dataDir: os.Getenv("APP_DATA")} }

func (a *app) reset() error { return os.RemoveAll(filepath.Join(a.dataDir, "db")) } // census: hazard.empty-base violation

func checkout() error {
	cmd := exec.Command("git", "reset", "--hard") // census: hazard.empty-base violation
	cmd.Dir = os.Getenv("CHECKOUT")
	return cmd.Run()
}

func resolved() error {
	dir, err := filepath.Abs(os.Getenv("OUT"))
	if err != nil {
		return err
	}
	return os.RemoveAll(dir) // census: hazard.empty-base violation
}

func inScript() error { return exec.Command("sh", "-c", "rm -rf "+os.Getenv("PREFIX")+"/lib").Run() } // census: hazard.empty-base violation

func tempFailed() {
	dir, _ := os.MkdirTemp("", "x")
	defer os.RemoveAll(filepath.Join(dir, "src")) // census: hazard.empty-base violation
}

func topLevel() error {
	out, _ := exec.Command("git", "rev-parse", "--show-toplevel").Output()
	return os.RemoveAll(filepath.Join(strings.TrimSpace(string(out)), "build")) // census: hazard.empty-base violation
}
