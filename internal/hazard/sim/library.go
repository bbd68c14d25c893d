package sim

import (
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
		v.Blank = c.args[0].Blank
	}
	return each(v.from(c.args...))
}
