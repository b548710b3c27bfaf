package emit

import (
	"go/types"
	"slices"
)

// C# cannot name a type that is made of itself, as "type state func() state" is, and the CLR cannot load a pointer to
// an array that is too large to exist. Such a type is stored without its elements' types, and opened for each use.

const (
	placeholder   = "GoUntyped"
	maxTypedBytes = 100 << 20
)

// partsOf lists the types that a pointer, slice, map, channel or function refers to.
func partsOf(t types.Type) []types.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Chan:
		return []types.Type{elementOf(t)}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case *types.Signature:
		return append(typesOf(t.Params()), typesOf(t.Results())...)
	}
	return nil
}

// spelledWith lists the types whose C# names are within t's, if that has them all.
func (c *conversion) spelledWith(t types.Type) []types.Type {
	switch {
	case hasOwnStruct(t):
		return slices.Collect(types.Unalias(t).(*types.Named).TypeArgs().Types())
	case arrayOf(t) != nil:
		return []types.Type{elementOf(t)}
	case structOf(t) != nil && c.declaredStruct(t) == nil:
		return fieldTypes(t)
	}
	return partsOf(t)
}

func fieldTypes(t types.Type) (list []types.Type) {
	for field := range structOf(t).Fields() {
		list = append(list, field.Type())
	}
	return list
}

func (c *conversion) isUntyped(t types.Type) bool {
	t = t.Underlying()
	untyped, known := c.untyped[t]
	if !known {
		signature, _ := t.(*types.Signature)
		parts := partsOf(t)
		untyped = signature != nil && signature.Params().Len() > maxDelegateParameters || slices.ContainsFunc(parts, isHuge) || c.leadTo(parts, t, map[string]bool{})
		c.untyped[t] = untyped
	}
	return untyped
}

func (c *conversion) leadTo(parts []types.Type, goal types.Type, seen map[string]bool) bool {
	return slices.ContainsFunc(parts, func(part types.Type) bool {
		if named, ok := types.Unalias(part).(*types.Named); ok {
			if seen[c.identity(named)] {
				return false
			}
			seen[c.identity(named)] = true
		}
		return types.Identical(part.Underlying(), goal) || c.leadTo(c.spelledWith(part), goal, seen)
	})
}

func isHuge(t types.Type) bool { return storedBytes(t) > maxTypedBytes }

// storedBytes is about what the CLR needs for a value.
func storedBytes(t types.Type) (bytes float64) {
	const widestReference = 24
	switch {
	case arrayOf(t) != nil:
		bytes = float64(arrayOf(t).Len()) * storedBytes(elementOf(t))
	case structOf(t) != nil:
		for _, field := range fieldTypes(t) {
			bytes += storedBytes(field)
		}
	case hasInfo(t, types.IsNumeric|types.IsBoolean):
		bytes = float64(sizeOf(t))
	default:
		bytes = widestReference
	}
	return max(bytes, 1)
}

// typeArgumentsOf names the parts of a pointer, slice, map or channel as its C# type has them.
func (c *conversion) typeArgumentsOf(t types.Type) []string {
	if c.isUntyped(t) {
		return slices.Repeat([]string{placeholder}, len(partsOf(t)))
	}
	return c.typeNames(partsOf(t))
}

// opened is a value with its elements' types, to index, follow or call.
func (c *conversion) opened(value *expression) *expression {
	switch {
	case !c.isUntyped(value.t):
		return value
	case isFunction(value.t):
		return called(value.t, "Go.As<"+c.delegateName(value.t.Underlying().(*types.Signature))+">", value.exact())
	}
	return withArguments(value, value.t, c.typeNames(partsOf(value.t)))
}

// closed is a pointer, slice, map or channel that has just been made, as its type is stored.
func (c *conversion) closed(value *expression) *expression {
	if value.t == nil || isFunction(value.t) || !c.isUntyped(value.t) {
		return value
	}
	return withArguments(value, value.t, c.typeArgumentsOf(value.t))
}

func withArguments(value *expression, t types.Type, arguments []string) *expression {
	e := called(t, generic(value.operand()+".Cast", arguments))
	e.repeatable, e.lead, e.asWords = value.repeatable, value.lead, value.asWords && isPointer(t)
	return e
}

// erasedName is a C# type that is laid out as t's, and names only the structs that it holds by value.
func (c *conversion) erasedName(t types.Type) string {
	switch {
	case isPointer(t):
		return "GoPtr"
	case isSlice(t):
		return "GoSlice"
	case isFunction(t):
		return "Delegate"
	case isClass(t):
		return generic(familyOf(t), slices.Repeat([]string{placeholder}, len(partsOf(t))))
	case isInterface(t):
		return "GoAny"
	case arrayOf(t) != nil:
		return arrayCarrier(c.erasedName(elementOf(t)), arrayOf(t).Len())
	case hasOwnStruct(t):
		named := types.Unalias(t).(*types.Named)
		arguments := slices.Repeat([]string{placeholder}, named.TypeArgs().Len())
		for i := range arguments {
			if contains(named.Origin(), func(part types.Type) bool { return types.Unalias(part) == named.TypeParams().At(i) }) {
				arguments[i] = c.erasedName(named.TypeArgs().At(i))
			}
		}
		return generic(c.declaredStruct(t).qualified(), arguments)
	case structOf(t) != nil && c.declaredStruct(t) == nil:
		return structCarrier(mapped(fieldTypes(t), c.erasedName))
	}
	return c.typeName(t)
}

// closesCycle reports whether a field keeps the CLR from loading its struct, which it does by leading back to it
// in the names of value types. Only pointers, slices, maps and channels of the struct itself are harmless.
func (c *conversion) closesCycle(holder, field types.Type) bool {
	own, seen := c.declaredStruct(holder), map[declaredStruct]bool{}
	var leadsBack, isHarmful func(types.Type) bool
	throughField := func(t types.Type) bool { return !isFunction(t) && leadsBack(t) }
	leadsBack = func(t types.Type) bool {
		if c.isUntyped(t) {
			return false
		}
		if other := c.declaredStruct(t); other != nil && other.pkg == own.pkg && !seen[*other] {
			if *other == *own {
				return true
			}
			if seen[*other] = true; slices.ContainsFunc(fieldTypes(originOf(t)), throughField) {
				return true
			}
		}
		return slices.ContainsFunc(c.spelledWith(t), leadsBack)
	}
	isHarmful = func(t types.Type) bool {
		if parts := partsOf(t); parts != nil && !isFunction(t) && !c.isUntyped(t) {
			return slices.ContainsFunc(parts, isHarmful)
		}
		return c.typeName(t) != c.typeName(holder) && leadsBack(t)
	}
	return !isFunction(field) && c.erasedName(field) != c.typeName(field) && isHarmful(field)
}

func originOf(t types.Type) types.Type {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Origin()
	}
	return t
}
