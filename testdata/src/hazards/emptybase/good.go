package emptybase

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"example.com/hazards/lib"
)

func wholePath() error { return os.RemoveAll(os.Getenv("OUT")) }

func withDefault() error { return os.RemoveAll(filepath.Join(lib.StateDirOrDefault(), "data")) }

func testedApart() error {
	if os.Getenv("PREFIX") == "" {
		return errors.New("no prefix")
	}
	return os.RemoveAll(filepath.Join(os.Getenv("PREFIX"), "lib"))
}

func mustBeAbsolute() error {
	dir := filepath.Join(os.Getenv("PREFIX"), "lib")
	if !filepath.IsAbs(dir) {
		return errors.New("no prefix")
	}
	return os.RemoveAll(dir)
}

func present() error {
	prefix, ok := os.LookupEnv("PREFIX")
	if !ok || len(prefix) == 0 {
		return errors.New("no prefix")
	}
	return os.RemoveAll(prefix + "/lib")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func fatal() error {
	home, err := os.UserHomeDir()
	check(err)
	return os.RemoveAll(filepath.Join(home, ".app"))
}

func assignedEverywhere(system bool) error {
	var root string
	if system {
		root = "/opt/app"
	} else {
		root = "/home/app"
	}
	return os.RemoveAll(root + "/share")
}

type server struct{ spoolDir string }

func newServer() (*server, error) {
	s := &server{spoolDir: os.Getenv("SPOOL")}
	if s.spoolDir == "" {
		return nil, errors.New("no spool")
	}
	return s, nil
}

func (s *server) reset() error { return os.RemoveAll(filepath.Join(s.spoolDir, "queue")) }

func under(home string) string {
	if home == "" {
		return ""
	}
	return filepath.Join(home, "sessions")
}

func echoed(home string) error { return os.RemoveAll(filepath.Join(under(home), "old")) }

func suffix() error { return os.Remove(os.Getenv("PROGRAM") + ".exe") }
