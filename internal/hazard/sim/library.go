package sim

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// modelled returns the outcomes of a function whose meaning is known, else nil.
func (c invocation) modelled() []tuple {
	if _, ok := c.callee.(*types.Builtin); ok {
		return c.builtin()
	}
	if c.callee == nil || len(c.args) < len(c.b.Arguments(c.call)) || c.lacksArguments() {
		return nil
	}
	for _, model := range []func() []tuple{c.directories, c.files, c.errors, c.zeros} {
		if out := model(); out != nil {
			return out
		}
	}
	if slices.ContainsFunc(c.args, Value.opaque) {
		return nil
	}
	for _, model := range []func() []tuple{c.paths, c.rewrites, c.tests} {
		if out := model(); out != nil {
			return out
		}
	}
	return nil
}

// lacksArguments reports whether the call has a type error that a model would trip on.
func (c invocation) lacksArguments() bool {
	fn, ok := c.callee.(*types.Func)
	if !ok {
		return true
	}
	need := len(flow.Params(fn.Signature()))
	if fn.Signature().Variadic() {
		need--
	}
	return len(c.args) < need
}

func (c invocation) builtin() []tuple {
	switch {
	case c.name == "panic":
		return []tuple{}
	case len(c.args) == 0:
	case c.name == "len" && (c.args[0].Kind == Zero || c.args[0].literal()):
		return each(number(int64(len(c.args[0].Text))).from(c.args...))
	case c.name == "len" && c.args[0].Kind == List:
		return each(number(int64(len(c.args[0].Elements()))).from(c.args...))
	case c.name == "make":
		if _, isMap := underlying(c.b.Info.TypeOf(c.call)).(*types.Map); isMap || len(c.args) > 1 && c.args[1] == number(0) {
			return each(Value{Kind: Zero})
		}
		return each(c.at(c.call, 0))
	case c.name == "append" && isStrings(c.b.Info.TypeOf(c.call)):
		if elements, ok := c.spread(true); ok {
			return each(c.listOf(elements))
		}
	}
	return each(c.at(c.call, 0).from(c.args...))
}

// spread returns the arguments with the lists among them written out.
func (c invocation) spread(firstIsList bool) (elements []Value, ok bool) {
	for i, arg := range c.args {
		isList := i == 0 && firstIsList || i == len(c.args)-1 && c.call.Ellipsis.IsValid()
		switch {
		case !isList || arg.Kind == List:
			elements = append(elements, arg.Elements()...)
		case arg.Kind != Zero:
			return nil, false
		}
	}
	return elements, true
}

// Home and the other shared directories, as a message names them.
const (
	Home    = "the home directory"
	temp    = "the system's temporary directory"
	cache   = "the cache directory of all programs"
	config  = "the configuration directory of all programs"
	working = "the working directory"
)

func (c invocation) directories() []tuple {
	switch c.name {
	case "os.TempDir":
		return each(c.root(temp))
	case "os.UserHomeDir", "github.com/mitchellh/go-homedir.Dir":
		return c.orFailure(c.root(Home))
	case "os.UserCacheDir":
		return c.orFailure(c.root(cache))
	case "os.UserConfigDir":
		return c.orFailure(c.root(config))
	case "os.Getwd":
		return c.orFailure(c.root(working))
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
		value = c.root(temp)
	case "XDG_CACHE_HOME", "LOCALAPPDATA", "LocalAppData":
		value = c.root(cache)
	case "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA", "AppData":
		value = c.root(config)
	case "PWD":
		value = c.root(working)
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

func (c invocation) errors() []tuple {
	switch c.name {
	case "errors.New", "fmt.Errorf":
		for _, arg := range c.args {
			if arg.Kind == Failure {
				return each(arg)
			}
		}
		return each(Value{Kind: Failure, Text: c.at(c.call, 0).Text})
	case "errors.Is", "errors.As", "os.IsNotExist", "os.IsExist", "os.IsPermission":
		if err := c.args[0]; err.Kind == Zero || err.Kind == Failure && err.Assumed {
			return each(truth(false).from(err))
		}
		if c.args[0].Kind == Unknown { // to be of a class, it must have failed
			return each(c.at(c.call, 0).from(c.args[0]))
		}
	case "Error":
		if len(c.args) == 1 && c.args[0].Kind == Failure && c.args[0].Assumed {
			return each(text("failure").from(c.args...))
		}
	}
	return nil
}

// zeros evaluates the functions that the zero result of a failed call meets.
func (c invocation) zeros() []tuple {
	at := slices.IndexFunc(c.args, func(v Value) bool { return v.Kind == Zero && v.Assumed })
	if at < 0 {
		return nil
	}
	var v Value
	switch c.name {
	case "time.Since":
		v = number(forever)
	case "time.(Time).Sub":
		v = number(int64(at) * forever)
	case "time.(Time).Before", "time.(Time).IsZero":
		v = truth(at == 0)
	case "time.(Time).After":
		v = truth(at == 1)
	default:
		results := Results(c.b, c.call)
		if at > 0 || len(results) != 1 || !inPackage(c.callee, "bytes", "strings", "slices", "maps", "time") {
			return nil
		}
		v = zeroOf(results[0])
	}
	return each(v.from(c.args...))
}
