package app // want `stale-entry: destructlint.toml:9: .* app.gone is stale`

import "os"

func clean(dir string) error {
	return os.RemoveAll(dir + "/out") // want `^fs.remove-all: `
}
