// Package argv reads command lines as the programs that they name would, and
// says which of them destroy data.
package argv

import "github.com/destructlint/destructlint/internal/rules"

// A Custom is a command that a policy calls destructive.
type Custom struct {
	Words []string // the program, then words that must follow it
	Rule  rules.ID
}
