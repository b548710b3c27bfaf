//go:build heddle

package reflect

import (
	"internal/abi"
	"internal/bytealg"
)

// Go's version orders each pair of pointers by address, which here would give every object a lasting number.
func deepValueEqual(a, b Value, visited map[visit]bool) bool {
	if a.typ_ != b.typ_ || a.typ_ == nil {
		return a.typ_ == b.typ_
	}
	switch a.kind() {
	case Func:
		return a.IsNil() && b.IsNil()
	case Array:
		return elementsEqual(a, b, visited)
	case Struct:
		for i := range a.NumField() {
			if !deepValueEqual(a.Field(i), b.Field(i), visited) {
				return false
			}
		}
		return true
	case Interface:
		return deepValueEqual(a.Elem(), b.Elem(), visited)
	case Pointer, Slice, Map:
		return referentsEqual(a, b, visited)
	case Chan, UnsafePointer:
		return a.pointer() == b.pointer()
	}
	return a.typ_.Equal(a.ptr, b.ptr)
}

func referentsEqual(a, b Value, visited map[visit]bool) bool {
	switch {
	case a.IsNil() || b.IsNil():
		return a.IsNil() == b.IsNil()
	case a.kind() != Pointer && a.Len() != b.Len():
		return false
	case a.UnsafePointer() == b.UnsafePointer():
		return true
	}
	// Only what holds references can be part of a cycle. A pair that is met again is taken to be equal.
	if kind := a.typ_.Elem().Kind(); kind > abi.Complex128 && kind != abi.String {
		pair := visit{a.ptr, b.ptr, a.Type()}
		if a.kind() != Slice {
			pair.a1, pair.a2 = a.pointer(), b.pointer()
		}
		if visited[pair] {
			return true
		}
		visited[pair] = true
	}
	switch a.kind() {
	case Pointer:
		return deepValueEqual(a.Elem(), b.Elem(), visited)
	case Slice:
		return elementsEqual(a, b, visited)
	}
	for entries := a.MapRange(); entries.Next(); {
		if !deepValueEqual(entries.Value(), b.MapIndex(entries.Key()), visited) {
			return false
		}
	}
	return true
}

func elementsEqual(a, b Value, visited map[visit]bool) bool {
	if a.typ_.Elem().Kind() == abi.Uint8 {
		return bytealg.Equal(a.elements(), b.elements())
	}
	for i := range a.Len() {
		if !deepValueEqual(a.Index(i), b.Index(i), visited) {
			return false
		}
	}
	return true
}
