package sim

import (
	"go/ast"
	"go/types"

	"github.com/destructlint/destructlint/internal/flow"
)

// Home and the other shared directories, as a message names them.
const (
	Home    = "the home directory"
	Temp    = "the system's temporary directory"
	cache   = "the cache directory of all programs"
	config  = "the configuration directory of all programs"
	Working = "the working directory"
)

func (c invocation) directories() []tuple {
	switch c.name {
	case "os.TempDir":
		return each(c.root(Temp))
	case "os.UserHomeDir", "github.com/mitchellh/go-homedir.Dir":
		return c.orFailure(c.root(Home))
	case "os.UserCacheDir":
		return c.orFailure(c.root(cache))
	case "os.UserConfigDir":
		return c.orFailure(c.root(config))
	case "os.Getwd":
		return c.orFailure(c.root(Working))
	case "os.MkdirTemp", "io/ioutil.TempDir":
		return c.orFailure(c.made())
	case "os.CreateTemp", "io/ioutil.TempFile":
		return []tuple{{c.made(), c.at(c.call, 1)}}
	case "testing.(*common).TempDir", "testing.(TB).TempDir":
		return each(c.made())
	case "os.(*File).Name":
		if c.OriginOf(c.args[0].Text) == Made {
			return each(c.args[0])
		}
	case "os.Getenv":
		return each(c.environment()...)
	case "os.LookupEnv":
		values := c.environment()
		out := []tuple{{values[0], truth(true)}}
		if len(values) > 1 {
			out = append(out, tuple{values[1], truth(false).assumed()})
		}
		return out
	case "flag.String", "flag.(*FlagSet).String":
		if fallback := c.args[len(c.args)-2]; fallback.Kind == Text && fallback.Text != "" && c.attends(c.call) {
			return each(c.result(0, types.Typ[types.String]), fallback)
		}
	}
	return nil
}

// made returns a temporary path. Its symbol keeps the directory that it is in.
func (c invocation) made() Value {
	symbol := Symbol{Origin: Made, Node: c.call}
	if len(c.args) == 2 {
		symbol.Base = c.args[0].Text
	}
	return text(c.intern(symbolKey{owner: c.calls, node: c.call}, symbol))
}

// environment returns the value of a variable, and then its absence if that
// matters and the function neither sets nor tests the variable elsewhere.
func (c invocation) environment() []Value {
	name := c.args[0].Text
	value := c.unknown(symbolKey{owner: "$" + name}, Symbol{Origin: Input, Label: flow.Quote(c.call), Type: types.Typ[types.String]})
	switch name {
	case "HOME", "USERPROFILE":
		value = c.root(Home)
	case "TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR":
		value = c.root(Temp)
	case "XDG_CACHE_HOME", "LOCALAPPDATA", "LocalAppData":
		value = c.root(cache)
	case "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA", "AppData":
		value = c.root(config)
	case "PWD":
		value = c.root(Working)
	}
	if !c.attends(c.call) || value.Assumed && !c.Roots || c.settledElsewhere(name) {
		return []Value{value}
	}
	return []Value{value, blank(flow.Quote(c.call) + " may be unset")}
}

func (c invocation) settledElsewhere(variable string) bool {
	for n := range ast.Preorder(c.b.Syntax) {
		if other, ok := n.(*ast.CallExpr); ok && other.Pos() < c.call.Pos() && len(other.Args) > 0 {
			if name, ok := c.b.String(other.Args[0]); ok && name == variable {
				return true
			}
		}
	}
	return false
}

// files notes what a call learns of the file system.
func (c invocation) files() []tuple {
	if len(c.args) == 0 || !c.attends(c.call) {
		return nil
	}
	path := Clean(c.args[0].Text)
	noted := func(fact Fact) []tuple {
		out := c.unfollowed()[:1]
		out[0][0] = out[0][0].noting(Note{Fact: fact, Path: path})
		return out
	}
	switch c.name {
	case "os.Stat", "os.Lstat":
		info := c.at(c.call, 0)
		if c.name == "os.Lstat" {
			info = info.noting(Note{Fact: Resolved, Path: path})
		}
		return []tuple{
			{info.noting(Note{Fact: Present, Path: path}), {Kind: Zero}},
			{info.noting(Note{Fact: Absent, Path: path}), {Kind: Failure, Text: c.at(c.call, 1).Text}},
		}
	case "os.MkdirAll":
		return noted(Ensured)
	case "os.Mkdir", "os.ReadDir", "io/ioutil.ReadDir":
		return noted(Claimed)
	case "os.SameFile", "os.OpenRoot", "os.OpenInRoot":
		return noted(Resolved)
	case "path/filepath.EvalSymlinks", "os.Readlink":
		target := c.args[0].noting(Note{Fact: Resolved, Path: path})
		if c.name == "os.Readlink" {
			target = c.at(c.call, 0).from(target)
		}
		_, last := Split(path)
		target.Followed = c.OriginOf(last) == Listed
		return []tuple{{target, c.at(c.call, 1)}}
	}
	return nil
}
