// Package fix routes calls to the guard, as guard.replace says.
package fix

import "github.com/destructlint/destructlint/internal/site"

// Suggest gives a Fix to each violation that guard.replace can mend.
func Suggest(module site.Module, sites []site.Site) {}
