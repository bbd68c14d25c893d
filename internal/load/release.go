package load

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// CheckRelease returns an error if the go command, whose GOVERSION is given, is
// of a later release than the parser and type checker that are linked in.
func CheckRelease(goVersion string) error {
	ours, theirs := release(runtime.Version()), release(goVersion)
	if ours == "" || version.Compare(theirs, ours) <= 0 {
		return nil
	}
	return fmt.Errorf("destructlint was built with %s and cannot read code for %s, which is in use here: install it again with %[2]s", ours, theirs)
}

// release turns "go1.27.3 X:arenas" into "go1.27", and what is no version into "".
func release(goVersion string) string {
	word, _, _ := strings.Cut(strings.TrimPrefix(goVersion, "devel "), " ")
	return version.Lang(word)
}

// CheckRelease is CheckRelease for the go command of the workspace.
func (w *Workspace) CheckRelease() error { return CheckRelease(w.tool.vars.GOVERSION) }
