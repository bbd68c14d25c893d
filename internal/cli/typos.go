package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/destructlint/destructlint/internal/spell"
)

// misspeltCommand catches a first argument that is no package pattern but is
// close to a command.
func (a *app) misspeltCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 || strings.ContainsAny(args[0], "./") {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if nearest, ok := spell.Nearest(args[0], names); ok {
		return fmt.Errorf("unknown command %q; did you mean %q?", args[0], nearest)
	}
	return nil
}

func misspeltFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if nearest, ok := spell.Nearest(unknown.GetSpecifiedName(), names); ok && unknown.GetSpecifiedShortnames() == "" {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
}

// oneOf returns an error that names the choices unless value is among them.
func oneOf(what, value string, choices ...string) error {
	for _, choice := range choices {
		if value == choice {
			return nil
		}
	}
	if nearest, ok := spell.Nearest(value, choices); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, value, nearest)
	}
	if what == "rule" {
		return fmt.Errorf("unknown %s %q; \"destructlint explain\" lists them", what, value)
	}
	return fmt.Errorf("unknown %s %q; use one of %s", what, value, strings.Join(choices, ", "))
}
