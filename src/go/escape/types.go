package escape

import (
	"go/types"
	"slices"
)

func is[T types.Type](t types.Type) bool {
	_, ok := t.(T)
	return ok
}

func holdsPointers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return isString(t) || isUnsafePointer(t)
	case *types.Array:
		return holdsPointers(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return holdsPointers(field.Type()) })
	}
	return true
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

func isUnsafePointer(t types.Type) bool { return t == types.Typ[types.UnsafePointer] }

func isInterface(t types.Type) bool {
	return types.IsInterface(t) && !is[*types.TypeParam](types.Unalias(t))
}

// mayBe asks about an underlying type. A type parameter may be anything that its constraint does not rule out.
func mayBe(t types.Type, matches func(types.Type) bool) bool {
	if !is[*types.TypeParam](types.Unalias(t)) {
		return matches(t.Underlying())
	}
	return allows(t, matches)
}

func allows(constraint types.Type, matches func(types.Type) bool) bool {
	switch constraint := constraint.Underlying().(type) {
	case *types.Interface:
		return !slices.ContainsFunc(slices.Collect(constraint.EmbeddedTypes()), func(part types.Type) bool { return !allows(part, matches) })
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(constraint.Terms()), func(term *types.Term) bool { return allows(term.Type(), matches) })
	default:
		return matches(constraint)
	}
}

func copiesText(from, to types.Type) bool {
	if isString(to) {
		return !isString(from) && !types.IsInterface(from)
	}
	return isString(from) && is[*types.Slice](to.Underlying())
}

// pointersToElements is the least that are followed in indexing a value.
func pointersToElements(t types.Type) int {
	if mayBe(t, is[*types.Array]) {
		return 0
	}
	return 1
}

// pointersTo counts those that are followed from an operand to its field, or to what its method gets. Taking an address is -1.
func pointersTo(selection *types.Selection) (count int) {
	holder, path := selection.Recv(), selection.Index()
	method, isMethod := selection.Obj().(*types.Func)
	if isMethod {
		path = path[:len(path)-1]
	}
	for _, index := range path {
		if pointer, ok := holder.Underlying().(*types.Pointer); ok {
			holder, count = pointer.Elem(), count+1
		}
		holder = holder.Underlying().(*types.Struct).Field(index).Type()
	}
	if isMethod && is[*types.Pointer](holder.Underlying()) {
		count++
	}
	if isMethod && is[*types.Pointer](method.Signature().Recv().Type().Underlying()) {
		count--
	}
	return count
}
