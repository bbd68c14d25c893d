package command

import (
	"flag"
	"os"
)

func ignoresFlag(flags *flag.FlagSet) {
	flags.Bool("dry-run", false, "change nothing")
	os.Remove(flags.Arg(0)) // census: hazard.unread-switch violation
	os.Remove(flags.Arg(1))
}
