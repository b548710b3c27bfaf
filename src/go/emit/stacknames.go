package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// goFunctionName is the name in Go's stack traces, without the package.
func (c *conversion) goFunctionName(function *types.Func) string {
	name := function.Name()
	if function.Signature().Recv() == nil && name == "init" {
		return fmt.Sprint("init.", slices.Index(initFunctions(c.sources[function.Pkg()]), function))
	}
	if function.Signature().TypeParams().Len() > 0 {
		name += "[...]"
	}
	if function.Signature().Recv() != nil {
		name = goReceiverName(receiverOf(function)) + "." + name
	}
	return name
}

func goReceiverName(named *types.Named, pointer bool) string {
	if named == nil {
		return "interface"
	}
	name := named.Obj().Name()
	if named.TypeParams().Len() > 0 {
		name += "[...]"
	}
	if pointer {
		return "(*" + name + ")"
	}
	return name
}

// nameClosures numbers the function literals and range-over-func bodies within a function, as Go's compiler does.
func (f *function) nameClosures(body ast.Node, outer string, inLiteral bool) {
	literals, loops, separator := 0, 0, ".func"
	if inLiteral {
		separator = "."
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			literals++
			f.closureNames[node] = fmt.Sprint(outer, separator, literals)
			f.nameClosures(node.Body, f.closureNames[node], true)
			return false
		case *ast.RangeStmt:
			if isFunction(f.typeOf(node.X)) {
				ast.Inspect(node.X, visit)
				loops++
				f.closureNames[node] = fmt.Sprint(outer, "-range", loops)
				f.nameClosures(node.Body, f.closureNames[node], false)
				return false
			}
		}
		return true
	}
	ast.Inspect(body, visit)
}
