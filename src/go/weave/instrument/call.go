package instrument

import (
	"go/ast"
	"go/types"
	"slices"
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
			if r.isSlice(argument) && is[*types.Basic](r.shapeOf(e)) {
				return hook("SliceRead", r.value(argument), label(argument))
			}
		case function != nil && argument == e.Args[0]:
			return r.firstArgument(function, argument, isCalledNow)
		}
		return r.value(argument)
	})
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

// The standard library is not instrumented, so the commonest of its uses of the caller's memory
// are known by name. These types are not safe for concurrent use, but for the methods listed.
var readingMethods = map[string][]string{
	"*bufio.Reader":        {"Buffered", "Size"},
	"*bufio.Scanner":       {"Bytes", "Err", "Text"},
	"*bufio.Writer":        {"Available", "Buffered", "Size"},
	"*bytes.Buffer":        {"Available", "AvailableBuffer", "Bytes", "Cap", "Len", "Peek", "String"},
	"*container/list.List": {"Back", "Front", "Len"},
	"*strings.Builder":     {"Cap", "Len", "String"},
}

// Other functions of these packages only read their first argument.
var writingFunctions = map[string][]string{
	"maps":   {"Copy", "DeleteFunc", "Insert"},
	"slices": {"Compact", "CompactFunc", "Delete", "DeleteFunc", "Reverse", "Sort", "SortFunc", "SortStableFunc"},
	"sort":   {"Float64s", "Ints", "Slice", "SliceStable", "Strings"},
}

// useOfReceiver names the hook that stands for a call of the method, if one does.
func useOfReceiver(method *types.Func) string {
	readers, known := readingMethods[types.TypeString(method.Signature().Recv().Type(), nil)]
	switch {
	case !known:
		return ""
	case slices.Contains(readers, method.Name()):
		return "Inspected"
	}
	return "Written"
}

// useOfFirst does the same for the first argument of a function.
func (u *unit) useOfFirst(function *types.Func, argument ast.Expr) string {
	path, name := packagePath(function), function.Name()
	if function.Signature().Recv() != nil {
		return ""
	}
	if path == "fmt" && strings.HasPrefix(name, "Fprint") || path == "io" && name == "WriteString" {
		if _, known := readingMethods[types.TypeString(u.info.TypeOf(argument), nil)]; known {
			return "Written"
		}
	}
	writers, known := writingFunctions[path]
	use := "Read"
	if slices.Contains(writers, name) {
		use = "Written"
	}
	switch {
	case known && u.isSlice(argument):
		return "Slice" + use
	case known && u.isMap(argument):
		return "Map" + use
	}
	return ""
}

func (r *rewriter) firstArgument(function *types.Func, argument ast.Expr, isCalledNow bool) string {
	if packagePath(function) == "sync/atomic" && function.Signature().Recv() == nil && !r.info.Types[argument].IsNil() {
		return hook("Own", r.value(argument), quoted(strings.TrimPrefix(types.ExprString(argument), "&")))
	}
	if use := r.useOfFirst(function, argument); use != "" && isCalledNow {
		return hook(use, r.value(argument), label(argument))
	}
	return r.value(argument)
}
