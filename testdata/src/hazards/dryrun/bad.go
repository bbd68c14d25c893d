package dryrun

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"example.com/hazards/lib"
)

type options struct {
	DryRun, Verbose bool
	simulate        bool
}

func tooEarly(p string, dryRun bool) error {
	os.Remove(p + ".sum") // census: hazard.dry-run violation
	if dryRun {
		return nil
	}
	return os.Remove(p)
}

func ignored(p string, dryRun bool) error { return os.RemoveAll(p) } // census: hazard.dry-run violation

func inverted(o options, p string) {
	if o.DryRun {
		os.Remove(p) // census: hazard.dry-run violation
	}
}

func onlyIfVerbose(o options, p string) {
	if o.DryRun && o.Verbose {
		return
	}
	lib.Wipe(p) // census: hazard.dry-run violation
}

func oneCase(o options, kind, repo string) error {
	switch kind {
	case "soft":
		if o.DryRun {
			return nil
		}
		return lib.Git(repo, "clean", "-f")
	default:
		return lib.Git(repo, "reset", "--hard") // census: hazard.dry-run violation
	}
}

func localFlag(p string) {
	n := flag.Bool("dry-run", false, "")
	flag.Parse()
	if *n {
		fmt.Println(p)
	}
	os.Remove(p) // census: hazard.dry-run violation
}

func (o *options) bind(set *flag.FlagSet) { set.BoolVar(&o.simulate, "dry-run", false, "") }

func (o *options) boundField(p string) {
	if o.simulate {
		fmt.Println(p)
	}
	os.Remove(p) // census: hazard.dry-run violation
}

func boundElsewhere(p string) {
	if lib.Preview {
		fmt.Println(p)
	}
	os.Remove(p) // census: hazard.dry-run violation
}

func throughHelper(dir string, dryRun bool) error {
	lib.DropIndex(dir) // census: hazard.dry-run violation
	if dryRun {
		return nil
	}
	return lib.DropIndex(dir)
}

func twoDeep(o options, dir string) error {
	log.Print(o.DryRun)
	return lib.Tidy(dir) // census: hazard.dry-run violation
}

func inCallback(root string, isDryRun bool) error {
	return filepath.WalkDir(root, func(p string, _ fs.DirEntry, _ error) error {
		if isDryRun {
			fmt.Println(p)
		}
		return os.Remove(p) // census: hazard.dry-run violation
	})
}

type cleaner struct{ opts options }

func (c *cleaner) drop(p string) { os.Remove(p + ".lock"); os.Remove(p + ".data") }

func (c *cleaner) run(paths []string) {
	for _, p := range paths {
		c.drop(p) // census: hazard.dry-run violation
		if c.opts.DryRun {
			continue
		}
	}
}

func fromEnvironment(p string) {
	dryRun := os.Getenv("DRY_RUN") != ""
	if dryRun {
		fmt.Println(p)
	}
	os.Remove(p) // census: hazard.dry-run violation
}
