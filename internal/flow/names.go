package flow

import (
	"go/types"
	"strings"
)

// Origin returns obj as it is declared, without type arguments.
func Origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

// Name spells obj as the policy does: "os.RemoveAll", "os.(*Root).Remove" or
// "io/fs.(DirEntry).Name". It is empty for nil, and bare for a builtin, a local
// variable or a field.
func Name(obj types.Object) string {
	if obj == nil {
		return ""
	}
	if _, isFunc := obj.(*types.Func); obj.Pkg() == nil || !isFunc && !IsGlobal(obj) {
		return obj.Name()
	}
	return ImportPath(obj.Pkg()) + "." + LocalName(obj)
}

// LocalName is Name without the package.
func LocalName(obj types.Object) string {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return obj.Name()
	}
	recv, star := types.Unalias(fn.Signature().Recv().Type()), ""
	if pointer, ok := recv.(*types.Pointer); ok {
		recv, star = types.Unalias(pointer.Elem()), "*"
	}
	name := "interface"
	if named, ok := recv.(*types.Named); ok {
		name = named.Obj().Name()
	}
	return "(" + star + name + ")." + obj.Name()
}

// ShortName is Name with the package's name in place of its path.
func ShortName(obj types.Object) string {
	if name := Name(obj); !strings.Contains(name, ".") {
		return name
	}
	return obj.Pkg().Name() + "." + LocalName(obj)
}

// Canonical removes the parentheses and star from a Name, so that "p.(*T).M",
// "p.(T).M" and "p.T.M" compare equal.
func Canonical(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '(' || r == ')' || r == '*' {
			return -1
		}
		return r
	}, name)
}

// ImportPath returns the path by which pkg is imported. It differs from
// pkg.Path for the packages that the Go distribution vendors.
func ImportPath(pkg *types.Package) string {
	path := strings.TrimPrefix(pkg.Path(), "cmd/vendor/")
	return strings.TrimPrefix(path, "vendor/")
}

// IsGlobal reports whether obj is declared at the top level of a package.
func IsGlobal(obj types.Object) bool {
	return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// IsInterfaceMethod reports whether obj is a method of an interface.
func IsInterfaceMethod(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	return ok && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

// TypeName returns "path.Name" for a named type or a pointer to one, else "".
func TypeName(t types.Type) string {
	switch obj := typeNameOf(t); {
	case obj == nil:
		return ""
	case obj.Pkg() == nil:
		return obj.Name()
	default:
		return ImportPath(obj.Pkg()) + "." + obj.Name()
	}
}

func typeNameOf(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// IsError reports whether t is the error interface.
func IsError(t types.Type) bool {
	obj := typeNameOf(t)
	return obj != nil && obj.Pkg() == nil && obj.Name() == "error"
}

// IsString reports whether t is a string type.
func IsString(t types.Type) bool { return hasInfo(t, types.IsString) }

// IsBool reports whether t is a boolean type.
func IsBool(t types.Type) bool { return hasInfo(t, types.IsBoolean) }

// IsInteger reports whether t is an integer type.
func IsInteger(t types.Type) bool { return hasInfo(t, types.IsInteger) }

func hasInfo(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// SignatureString spells a signature with full import paths, and without the
// names of parameters.
func SignatureString(sig *types.Signature) string {
	list := func(tuple *types.Tuple) []string {
		var names []string
		for v := range tuple.Variables() {
			names = append(names, types.TypeString(types.Unalias(v.Type()), ImportPath))
		}
		return names
	}
	params := list(sig.Params())
	if sig.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(list(sig.Results()), ", ") + ")"
}
