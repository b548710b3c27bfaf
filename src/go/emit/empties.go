package emit

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A slice of elements of size zero can be longer than any CLR array, so its operations go through GoEmptySlice.

func isEmptySlice(t types.Type) bool {
	return isSlice(t) && sizeOf(elementOf(t)) == 0
}

// sliceOperand is a value to measure, index or cut.
func (f *function) sliceOperand(value ssa.Value) string {
	if isEmptySlice(value.Type()) {
		return call("new GoEmptySlice", f.text(value))
	}
	return f.operand(value)
}

// maker is the function that makes a slice.
func (c *conversion) maker(element types.Type) string {
	if sizeOf(element) == 0 {
		return "GoEmptySlice.Make<" + c.typeName(element) + ">"
	}
	return "Go.Make<" + c.typeName(element) + ">"
}

// emptySliceBuiltin is nil unless the call would write to such a slice.
func (f *function) emptySliceBuiltin(name string, arguments []ssa.Value) *expression {
	if len(arguments) == 0 || !isEmptySlice(arguments[0].Type()) {
		return nil
	}
	slice := f.sliceOperand(arguments[0])
	switch name {
	case "append":
		return effect(slice+".Append<"+f.elementName(arguments[0])+">", f.text(arguments[1]))
	case "copy":
		return effect(slice+".CopyFrom", f.text(arguments[1]))
	case "clear":
		return effect(slice+".CopyFrom", "default")
	}
	return nil
}
