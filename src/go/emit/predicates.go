package emit

import "go/types"

// Questions about Go's types.

var (
	goSizes  = types.SizesFor("gc", "amd64")
	intType  = types.Typ[types.Int]
	boolType = types.Typ[types.Bool]
	anyType  = types.Universe.Lookup("any").Type()
)

// basicOf is nil unless t is a basic type. An untyped one takes its default.
func basicOf(t types.Type) *types.Basic {
	basic, _ := types.Default(t.Underlying()).(*types.Basic)
	return basic
}

func structOf(t types.Type) *types.Struct {
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

func arrayOf(t types.Type) *types.Array {
	array, _ := t.Underlying().(*types.Array)
	return array
}

func mapOf(t types.Type) *types.Map {
	table, _ := t.Underlying().(*types.Map)
	return table
}

// elementOf is what a pointer, slice, array, map or channel holds.
func elementOf(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic := basicOf(t)
	return basic != nil && basic.Info()&info != 0
}

func isString(t types.Type) bool   { return hasInfo(t, types.IsString) }
func isInteger(t types.Type) bool  { return hasInfo(t, types.IsInteger) }
func isUnsigned(t types.Type) bool { return hasInfo(t, types.IsUnsigned) }
func isFloat(t types.Type) bool    { return hasInfo(t, types.IsFloat) }

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

func isUnsafePointer(t types.Type) bool {
	basic := basicOf(t)
	return basic != nil && basic.Kind() == types.UnsafePointer
}

// isClass reports whether t is stored as a CLR reference.
func isClass(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Map, *types.Chan, *types.Signature:
		return true
	}
	return false
}

// contains reports whether a value of type t is, or has a field or element that is, of a matching type.
func contains(t types.Type, matches func(types.Type) bool) bool {
	if array := arrayOf(t); array != nil && contains(array.Elem(), matches) {
		return true
	}
	if fields := structOf(t); fields != nil {
		for field := range fields.Fields() {
			if contains(field.Type(), matches) {
				return true
			}
		}
	}
	return matches(t)
}

func sizeOf(t types.Type) int64 {
	return goSizes.Sizeof(types.Default(t))
}
