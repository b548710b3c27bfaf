package instrument

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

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
	"slices": {"Compact", "CompactFunc", "Delete", "DeleteFunc", "Replace", "Reverse", "Sort", "SortFunc", "SortStableFunc"},
	"sort":   {"Float64s", "Ints", "Slice", "SliceStable", "Sort", "Stable", "Strings"},
}

// These read their other maps and slices too. To the rest, one may be a mere element.
var joiningFunctions = []string{"Compare", "CompareFunc", "Concat", "Copy", "Equal", "EqualFunc"}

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

// useOfArgument does the same for an argument of a function.
func (u *unit) useOfArgument(function *types.Func, call *ast.CallExpr, e ast.Expr) string {
	path, name, isFirst := packagePath(function), function.Name(), e == call.Args[0]
	if function.Signature().Recv() != nil {
		return ""
	}
	if isFirst && (path == "fmt" && strings.HasPrefix(name, "Fprint") || path == "io" && name == "WriteString") {
		return u.useOfWriter(e)
	}
	writers, known := writingFunctions[path]
	isSpread := call.Ellipsis.IsValid() && e == call.Args[len(call.Args)-1]
	use := "Read"
	switch {
	case !known || !isFirst && !isSpread && !slices.Contains(joiningFunctions, name):
		return ""
	case isFirst && slices.Contains(writers, name):
		use = "Written"
	case isFirst && name == "Insert":
		use = "Extended"
	}
	switch {
	case u.isSlice(e):
		return "Slice" + use
	case u.isMap(e):
		return "Map" + use
	}
	return ""
}

func (u *unit) useOfWriter(e ast.Expr) string {
	if _, known := readingMethods[types.TypeString(u.info.TypeOf(e), nil)]; known {
		return "Written"
	}
	if types.IsInterface(u.info.TypeOf(e)) && !u.info.Types[e].IsNil() {
		return "WrittenTo"
	}
	return ""
}

// mayYieldElsewhere reports whether e is an iterator, and not one that is known to stay on its goroutine.
func (u *unit) mayYieldElsewhere(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		maker := typeutil.StaticCallee(u.info, call)
		if maker != nil && slices.Contains([]string{"bytes", "maps", "slices", "strings"}, packagePath(maker)) {
			return false
		}
	}
	return is[*types.Signature](u.shapeOf(e))
}
