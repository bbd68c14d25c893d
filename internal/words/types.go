package words

import (
	"go/types"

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

// holdsWords reports whether a value of the type is text, or plainly keeps a
// list of words: a builder, a command, or a table of them.
func holdsWords(t types.Type) bool {
	const depth = 3
	return flow.IsString(t) || keepsWords(t, depth)
}

func keepsWords(t types.Type, depth int) bool {
	if isWordList(t) || isCmd(t) || isBuffer(t) {
		return true
	}
	if element := elementType(t); element != nil && depth > 0 {
		return keepsWords(element, depth-1)
	}
	const maxFields = 24 // a larger struct is a service, not a builder
	st, ok := underlying(pointee(t)).(*types.Struct)
	if !ok || depth == 0 || st.NumFields() > maxFields {
		return false
	}
	for f := range st.Fields() {
		isScript := flow.IsString(f.Type()) && (isScriptName(f.Name()) || isProgramName(f.Name()))
		if followed := f.Embedded() || pointee(f.Type()) == f.Type() || isCmd(f.Type()); isScript || followed && keepsWords(f.Type(), depth-1) {
			return true
		}
	}
	return false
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
