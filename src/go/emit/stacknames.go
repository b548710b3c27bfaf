package emit

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

const rangeBody = "range-over-func yield"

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
		name = goReceiverName(object) + "." + name
	}
	if isBoundMethod(fn) {
		name += "-fm"
	}
	return name
}

func goReceiverName(method *types.Func) string {
	named, pointer := receiverOf(method)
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
