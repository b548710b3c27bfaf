package emit

import (
	"fmt"
	"go/types"
	"strings"
)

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

// firstFieldDistance is how far a pointer moves between a struct and its first field, either way, or empty
// for other types. Go gives the two one address, but the CLR may put another field first.
func (c *conversion) firstFieldDistance(from, to types.Type) string {
	if offsets := c.offsetsToFirst(from, to); offsets != nil {
		return strings.Join(offsets, " + ")
	}
	if offsets := c.offsetsToFirst(to, from); offsets != nil {
		return "-" + strings.Join(offsets, " - ")
	}
	return ""
}

func (c *conversion) offsetsToFirst(whole, part types.Type) []string {
	var outers []types.Type
	for !types.Identical(whole, part) {
		if structOf(whole) == nil || structOf(whole).NumFields() == 0 {
			return nil
		}
		outers, whole = append(outers, whole), structOf(whole).Field(0).Type()
	}
	var offsets []string
	for _, outer := range outers {
		offsets = append(offsets, c.descriptor(outer)+".FieldOffsets[0]")
	}
	return offsets
}

// canView reports whether a variable of one type can be read as another, with the meaning that it has in Go.
func (c *conversion) canView(actual, view types.Type) bool {
	return liesAsInGo(actual) && liesAsInGo(view) || isSlice(actual) && isString(view) ||
		c.startsWith(actual, view) || c.startsWith(view, actual)
}

// startsWith reports whether whole is laid out as part, or has it first where the CLR has no choice of order.
func (c *conversion) startsWith(whole, part types.Type) bool {
	if c.layout(whole) == c.layout(part) {
		return true
	}
	if array := arrayOf(whole); array != nil {
		other := arrayOf(part)
		return c.startsWith(array.Elem(), part) || other != nil && c.layout(array.Elem()) == c.layout(other.Elem())
	}
	fields := structOf(whole)
	return fields != nil && fields.NumFields() == 1 && c.startsWith(fields.Field(0).Type(), part)
}

func (c *conversion) layout(t types.Type) string {
	if array := arrayOf(t); array != nil {
		return fmt.Sprintf("[%d]%s", array.Len(), c.layout(array.Elem()))
	}
	if fields := structOf(t); fields != nil {
		var parts []string
		if overlapsMarkers(t) {
			parts = append(parts, "explicit")
		}
		for field := range fields.Fields() {
			parts = append(parts, c.layout(field.Type()))
		}
		return call("", parts...)
	}
	if hasInfo(t, types.IsInteger|types.IsFloat|types.IsBoolean) {
		return fmt.Sprint(sizeOf(t))
	}
	return c.erasedName(t)
}
