package vettool

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// refuseOverlay returns an error if go's -overlay has put another file in the
// place of a first-party one. The passes find a package's module and policy by
// its files, and take a file that is not named *.go for the build's own.
func refuseOverlay(configFile string) error {
	var config unitchecker.Config
	data, _ := os.ReadFile(configFile)
	if json.Unmarshal(data, &config) != nil || config.ModulePath == "" || config.ModuleVersion != "" {
		return nil // unitchecker reports a file that it cannot read
	}
	work := filepath.Dir(filepath.Dir(configFile)) + string(filepath.Separator) // cgo writes there
	for _, name := range config.GoFiles {
		base := filepath.Base(name)
		inPlace := filepath.Dir(name) == config.Dir && strings.HasSuffix(base, ".go") && base[0] != '_'
		if !inPlace && !strings.HasPrefix(name, work) {
			return fmt.Errorf("-overlay puts %s into %s, and destructlint judges only files that are in place: run without that flag", name, config.ImportPath)
		}
	}
	return nil
}
