package words

import (
	"go/constant"
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// pointee returns what t points at, or t itself.
func pointee(t types.Type) types.Type {
	if p, ok := underlying(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func isCmd(t types.Type) bool { return t != nil && flow.TypeName(t) == "os/exec.Cmd" }

func isBuffer(t types.Type) bool {
	return t != nil && (flow.TypeName(t) == "strings.Builder" || flow.TypeName(t) == "bytes.Buffer")
}

func isWriter(t types.Type) bool {
	return flow.TypeName(t) == "io.Writer" || flow.TypeName(t) == "io.WriteCloser"
}

// mayHoldWords reports whether values of the type are followed at all. So are
// those that a type error left without one.
func mayHoldWords(t types.Type) bool {
	switch u := underlying(t).(type) {
	case *types.Basic:
		return u.Kind() == types.Invalid || u.Info()&types.IsString != 0
	case *types.Chan:
		return false
	case *types.Interface:
		return !flow.IsError(t) && flow.TypeName(t) != "context.Context"
	}
	return true
}

// isWordList reports whether t is a slice or an array of strings.
func isWordList(t types.Type) bool { return flow.IsString(elementType(t)) }

func isMap(t types.Type) bool {
	_, ok := underlying(t).(*types.Map)
	return ok
}

func elementType(t types.Type) types.Type {
	switch u := underlying(t).(type) {
	case *types.Slice:
		return u.Elem()
	case *types.Array:
		return u.Elem()
	case *types.Map:
		return u.Elem()
	}
	return nil
}

// constantsOf lists the constants of a named string type that the body can name.
func (in *interpreter) constantsOf(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !flow.IsString(t) || named.Obj().Pkg() == nil {
		return ""
	}
	var values []string
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		c, ok := scope.Lookup(name).(*types.Const)
		if ok && types.Identical(c.Type(), t) && c.Val().Kind() == constant.String && (c.Exported() || c.Pkg() == in.Package.Types) {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	return strings.Join(values, " ")
}

// typeOf returns the type of the expression that t is noted as, or the invalid type.
func (in *interpreter) typeOf(t *term) types.Type {
	if t.op == opAs {
		if typ := in.Info.TypeOf(t.expr); typ != nil {
			return typ
		}
	}
	return types.Typ[types.Invalid]
}
