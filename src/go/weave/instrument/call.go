package instrument

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// call is not called now if it is that of a go or defer statement.
func (r *rewriter) call(e *ast.CallExpr, isCalledNow bool) string {
	spreadsResults := len(e.Args) == 1 && is[*types.Tuple](r.info.TypeOf(e.Args[0]))
	callee := typeutil.Callee(r.info, e)
	if builtin, ok := callee.(*types.Builtin); ok && !spreadsResults {
		if text := r.builtin(e, builtin.Name()); text != "" {
			return text
		}
	}
	function, _ := callee.(*types.Func)
	return r.splice(e, func(part ast.Node) string {
		argument := part.(ast.Expr)
		if selector, ok := argument.(*ast.SelectorExpr); ok && argument == e.Fun && function != nil {
			return r.selector(selector, isCalledNow)
		}
		switch {
		case argument == e.Fun || spreadsResults:
		case r.info.Types[e.Fun].IsType():
			return r.converted(argument, r.shapeOf(e))
		case function != nil:
			return r.argument(function, e, argument, isCalledNow)
		}
		return r.value(argument)
	})
}

// Making a string or an array of a slice reads its elements.
func (r *rewriter) converted(e ast.Expr, to types.Type) string {
	if array, ok := to.(*types.Array); ok && r.isSlice(e) {
		return hook("PrefixRead", r.value(e), strconv.FormatInt(array.Len(), 10), label(e))
	}
	if is[*types.Basic](to) && r.isSlice(e) {
		return hook("SliceRead", r.value(e), label(e))
	}
	return r.value(e)
}

func (u *unit) isSlice(e ast.Expr) bool {
	return is[*types.Slice](u.shapeOf(e)) && !u.info.Types[e].IsNil()
}

func (u *unit) isMap(e ast.Expr) bool {
	return is[*types.Map](u.shapeOf(e)) && !u.info.Types[e].IsNil()
}

func (r *rewriter) builtin(e *ast.CallExpr, name string) string {
	if name == "Sizeof" || name == "Alignof" || name == "Offsetof" {
		return r.original(e)
	}
	if len(e.Args) == 0 {
		return ""
	}
	first := e.Args[0]
	on := func(kind, method string, arguments ...string) string {
		return hook(kind, r.operand(first), label(first)) + "." + r.at(e.Lparen) + method + "(" + strings.Join(arguments, ", ") + ")"
	}
	switch isMap, isSlice := r.isMap(first), r.isSlice(first); {
	case name == "len" && isMap:
		return on("Map", "Len")
	case name == "delete" && isMap:
		return on("Map", "Delete", r.operand(e.Args[1]))
	case name == "clear" && isMap:
		return on("Map", "Clear")
	case name == "clear" && isSlice:
		return on("Slice", "Clear")
	case name == "copy" && isSlice:
		return on("Slice", "Copy", r.elements(e.Args[1]), label(e.Args[1]))
	case name == "append" && isSlice && e.Ellipsis.IsValid():
		return on("Slice", "AppendSlice", r.elements(e.Args[1]), label(e.Args[1]))
	case name == "append" && isSlice:
		return on("Slice", "Append", r.operands(e.Args[1:])...)
	case (name == "close" || name == "len") && is[*types.Chan](r.shapeOf(first)):
		return r.original(e.Fun) + "(" + r.channel(first) + ")"
	}
	return ""
}

func (r *rewriter) operands(list []ast.Expr) (texts []string) {
	for _, e := range list {
		texts = append(texts, r.operand(e))
	}
	return texts
}

// elements is a slice, for what may be a string.
func (r *rewriter) elements(e ast.Expr) string {
	if r.isSlice(e) || r.info.Types[e].IsNil() {
		return r.operand(e)
	}
	return hook("Bytes", r.operand(e))
}

func packagePath(function *types.Func) string {
	if function.Pkg() == nil {
		return ""
	}
	return function.Pkg().Path()
}

func isSynchronising(function *types.Func) bool {
	return packagePath(function) == "sync" || packagePath(function) == "sync/atomic"
}

func (r *rewriter) argument(function *types.Func, call *ast.CallExpr, e ast.Expr, isCalledNow bool) string {
	if packagePath(function) == "sync/atomic" && function.Signature().Recv() == nil && e == call.Args[0] && !r.info.Types[e].IsNil() {
		return hook("Own", r.value(e), quoted(strings.TrimPrefix(types.ExprString(e), "&")))
	}
	if use := r.useOfArgument(function, call, e); use != "" && isCalledNow {
		return hook(use, r.value(e), label(e))
	}
	return r.value(e)
}
