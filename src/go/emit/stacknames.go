package emit

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

const rangeBody = "range-over-func yield"

// goNames gives the package and the name that runtime.FuncForPC has for fn.
func (c *conversion) goNames(fn *ssa.Function) (path, name string) {
	pkg, name := outermost(fn).Object().Pkg(), c.goFunctionName(fn)
	if fn.Syntax() == nil && !isBoundMethod(fn) && len(fn.Params) > 0 {
		// A wrapper is named for the type that it is called on, which may only embed the method's own.
		if named, pointer := namedReceiver(fn.Params[0].Type()); named != nil {
			pkg, name = named.Obj().Pkg(), goReceiverName(named, pointer)+"."+fn.Object().Name()
		}
	}
	if pkg == nil {
		return "go:builtin", name // the method of the predeclared error
	}
	return c.packagePath(pkg), name
}

// goFunctionName is the name in Go's stack traces, without the package.
func (c *conversion) goFunctionName(fn *ssa.Function) string {
	if fn.Parent() != nil {
		return c.goClosureName(fn)
	}
	object := fn.Object().(*types.Func)
	name := object.Name()
	if _, ok := c.syntheticNames[object]; ok {
		return "init"
	} else if object.Signature().Recv() == nil && name == "init" {
		return fmt.Sprint("init.", slices.Index(initFunctions(c.sources[object.Pkg()]), object))
	}
	if object.Origin().Signature().TypeParams().Len() > 0 {
		name += "[...]"
	}
	if object.Signature().Recv() != nil {
		name = goReceiverName(receiverOf(object)) + "." + name
	}
	if isBoundMethod(fn) {
		name += "-fm"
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

func (c *conversion) goClosureName(fn *ssa.Function) string {
	parent, ordinal := fn.Parent(), 0
	for _, sibling := range parent.AnonFuncs[:slices.Index(parent.AnonFuncs, fn)+1] {
		if sibling.Synthetic == fn.Synthetic {
			ordinal++
		}
	}
	separator := ".func"
	if fn.Synthetic == rangeBody {
		separator = "-range"
	} else if parent.Parent() != nil && parent.Synthetic != rangeBody {
		separator = "."
	}
	return fmt.Sprint(c.goFunctionName(parent), separator, ordinal)
}
