package containment

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/hazards/lib"
)

func byRel(project, p string) error {
	rel, err := filepath.Rel(project, p)
	if err != nil || strings.HasPrefix(rel, "..") {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation
}

func byLocal(project, name string) error {
	if !filepath.IsLocal(name) {
		return errors.New("outside")
	}
	return os.Remove(filepath.Join(project, name)) // census: hazard.lexical-containment violation
}

func byHelper(project, p string) error {
	if lib.Under(project, p) {
		return lib.Wipe(p) // census: hazard.lexical-containment violation
	}
	return nil
}

func inside(project, p string) (string, error) {
	p, err := filepath.Abs(p)
	if err != nil {
		return "", err
	}
	if p != project && !strings.HasPrefix(p, project+"/") {
		return "", errors.New("outside")
	}
	return p, nil
}

func byResolver(project, p string) error {
	p, err := inside(project, p)
	if err != nil {
		return err
	}
	return exec.Command("rm", "-rf", p).Run() // census: hazard.lexical-containment violation
}

func joined(project, name string) error {
	p := filepath.Join(project, name)
	ok := strings.HasPrefix(p, filepath.Clean(project)+string(os.PathSeparator))
	if !ok {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation
}

func onlyBaseResolved(project, p string) error {
	project, err := filepath.EvalSymlinks(project)
	if err != nil || !strings.HasPrefix(p, project+"/") {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation
}

func both(project, p string) error {
	if !strings.HasPrefix(p, project) {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation; hazard.bare-prefix violation
}

func bareInHelper(project, p string) error {
	real, err := filepath.EvalSymlinks(p)
	if err != nil {
		return err
	}
	if !lib.StartsWith(project, real) {
		return errors.New("outside")
	}
	return os.Remove(real) // census: hazard.bare-prefix violation
}

func bareAfterJoin(project, p string) error {
	real, err := filepath.EvalSymlinks(p)
	if err != nil || !strings.HasPrefix(real, filepath.Join(project, "out")+"") {
		return errors.New("outside")
	}
	return os.RemoveAll(real) // census: hazard.bare-prefix violation
}

func byCutPrefix(project, p string) error {
	if _, ok := strings.CutPrefix(p, project+"/"); !ok {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation
}

func constantBase(p string) error {
	if !strings.HasPrefix(filepath.Clean(p), "/srv/data/") {
		return errors.New("outside")
	}
	return os.RemoveAll(p) // census: hazard.lexical-containment violation
}

func bareBeforeWrite(project, p string) error {
	p, err := filepath.EvalSymlinks(p)
	if err != nil || !strings.HasPrefix(p, project) {
		return errors.New("outside")
	}
	return os.WriteFile(p, nil, 0o600) // census: hazard.bare-prefix violation
}

func bareBeforeGit(pool, repo string) error {
	repo, err := filepath.EvalSymlinks(repo)
	if err != nil || !strings.HasPrefix(repo, pool) {
		return errors.New("outside")
	}
	return lib.Git(repo, "reset", "--hard") // census: hazard.bare-prefix violation
}

type jail struct{ root string }

func (j jail) holds(p string) bool { return strings.HasPrefix(p, j.root) }

func (j jail) drop(p string) error {
	p, err := filepath.EvalSymlinks(p)
	if err == nil && j.holds(p) {
		return os.RemoveAll(p) // census: hazard.bare-prefix violation
	}
	return err
}
