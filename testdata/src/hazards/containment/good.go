package containment

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/hazards/lib"
)

func resolvedInHelper(project, p string) error {
	if !lib.ReallyUnder(project, p) {
		return errors.New("outside")
	}
	return os.RemoveAll(p)
}

func resolvedParent(project, p string) error {
	parent, err := filepath.EvalSymlinks(filepath.Dir(p))
	if err != nil || !strings.HasPrefix(parent+"/", project+"/") || !strings.HasPrefix(p, project+"/") {
		return errors.New("outside")
	}
	return os.Remove(p)
}

func singleName(project, name string) error {
	if err := lib.CheckName(name); err != nil {
		return err
	}
	p := filepath.Join(project, name)
	if !lib.Under(project, p) {
		return errors.New("outside")
	}
	return os.RemoveAll(p)
}

func namePrefix(dir, stem string) error {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), stem) {
			os.Remove(filepath.Join(dir, e.Name()))
		}
	}
	return err
}

func ownNames(dir string, paths []string) {
	for _, p := range paths {
		if strings.HasPrefix(p, filepath.Join(dir, "upload-")) {
			os.Remove(p)
		}
	}
}

func onlyForDisplay(project, p string) error {
	shown := p
	if strings.HasPrefix(p, project) {
		shown = p[len(project):]
	}
	if shown == "" {
		return nil
	}
	return os.Remove(p)
}

func protects(keep, p string) error {
	if strings.HasPrefix(p, keep) {
		return nil
	}
	return os.Remove(p)
}

func separatorApart(project, p string) error {
	p, err := filepath.EvalSymlinks(p)
	if err != nil || !strings.HasPrefix(p, project) || p[len(project)] != filepath.Separator {
		return errors.New("outside")
	}
	return os.Remove(p)
}

func confined(root *os.Root, name string) error {
	if !filepath.IsLocal(name) {
		return errors.New("outside")
	}
	return root.Remove(name)
}

func constantPrefix(p string) error {
	p, err := filepath.EvalSymlinks(p)
	if err != nil || !strings.HasPrefix(p, "/tmp/app-") {
		return errors.New("outside")
	}
	return os.RemoveAll(p)
}

func separatorAddedOnce(project, p string) error {
	if !strings.HasSuffix(project, "/") {
		project += "/"
	}
	p, err := filepath.EvalSymlinks(p)
	if err != nil || !strings.HasPrefix(p, project) {
		return errors.New("outside")
	}
	return os.RemoveAll(p)
}
