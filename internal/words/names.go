package words

import (
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
)

// Where no code can be read, names are the only evidence of what becomes of
// some words. Each list holds parts of identifiers, as argv.Mentions splits them.
const (
	runNames = "run runf exec execf execute executor runner command commandf cmd cmdf git sh shell bash ssh sudo spawn launch " +
		"start invoke call do eval system popen output process script"

	quietNames = "print printf println sprint sprintf sprintln fprint fprintf fprintln log logf logger logging logrus zap zerolog slog klog glog " +
		"debug debugf debugw info infof infow warn warnf warnw warning warningf error errorf errorw errors err fatal fatalf panic panicf " +
		"trace tracef wrap wrapf show display render echo say tell notify report confirm ask prompt toast alert " +
		"equal equals contains has is match matches compare diff assert require expect expected want on called " +
		"help usage example examples hint hints tip label labels title description desc describe summary message msg text doc docs " +
		"suggest suggestion suggestions advice remedy explain explanation instructions tooltip placeholder preview color style " +
		"deny denied denylist blocked blocklist blacklist forbidden banned dangerous destructive risky unsafe " +
		"allowed allowlist whitelist permitted valid known pattern patterns keywords aliases completions choices " +
		"metric metrics audit tags strings marshal encode json"

	scriptNames  = "cmd cmds command commands cmdline script scripts shell sh bash run exec line snippet hook entrypoint"
	listNames    = "args argv arguments flags options opts params parameters words"
	programNames = "program prog bin binary exe executable tool cmd command subcommand subcmd verb action"
	labelNames   = "id label title desc description op operation step reason message msg stdin input env host user container image pod namespace format"
)

// A bearing is what a name says of the words that its holder gets.
type bearing int

const (
	unclear bearing = iota
	runs
	speaks // it prints, logs, compares or lists them
)

// bearingOf lets the first telling part decide: LogCommand speaks, and
// RunWithLog runs.
func bearingOf(name string) bearing {
	switch part := argv.FirstMention(name, runNames+" "+quietNames); {
	case part == "":
		return unclear
	case strings.Contains(" "+runNames+" ", " "+part+" "):
		return runs
	}
	return speaks
}

func isRunName(name string) bool { return bearingOf(name) == runs }

// isQuietName reports whether a function or field so named holds text that is
// only for reading: any telling part says so, as in CommandHelp.
func isQuietName(name string) bool {
	return name == "String" || name == "GoString" || argv.Mentions(name, quietNames)
}

func isScriptName(name string) bool { return argv.Mentions(name, scriptNames) && !isQuietName(name) }

func isProgramName(name string) bool { return argv.Mentions(name, programNames) && !isQuietName(name) }

func isListName(name string) bool {
	return argv.Mentions(name, listNames+" "+scriptNames) && !isQuietName(name)
}

func isDirName(name string) bool { return argv.Mentions(name, argv.DirectoryNames) }
