package emit

import "go/types"

// liesAsInGo reports whether the CLR gives t Go's layout: it has only numbers, and nothing of size zero that takes room.
func liesAsInGo(t types.Type) bool {
	if array := arrayOf(t); array != nil {
		return sizeOf(array.Elem()) > 0 && liesAsInGo(array.Elem())
	}
	fields := structOf(t)
	if fields == nil {
		return hasInfo(t, types.IsNumeric|types.IsBoolean)
	}
	for field := range fields.Fields() {
		if sizeOf(field.Type()) == 0 || !liesAsInGo(field.Type()) {
			return overlapsMarkers(t)
		}
	}
	return true
}

// overlapsMarkers reports whether t is declared with explicit offsets, so that blank fields of size zero, such as
// noCopy and structs.HostLayout, share the byte that C# gives them with the number that follows.
func overlapsMarkers(t types.Type) bool {
	if !hasOwnStruct(t) || types.Unalias(t).(*types.Named).TypeParams().Len() > 0 {
		return false
	}
	markers, endsInNumber, alignment := 0, false, int64(1)
	for field := range structOf(t).Fields() {
		switch inner := structOf(field.Type()); {
		case sizeOf(field.Type()) > 0 && liesAsInGo(field.Type()):
			endsInNumber, alignment = true, max(alignment, goSizes.Alignof(field.Type()))
		case field.Name() == "_" && (inner != nil && inner.NumFields() <= 1 || arrayOf(field.Type()) != nil) && sizeOf(field.Type()) == 0:
			markers, endsInNumber = markers+1, false
		default:
			return false
		}
	}
	return markers > 0 && endsInNumber && alignment == goSizes.Alignof(t)
}
