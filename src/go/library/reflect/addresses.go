//go:build heddle

package reflect

import (
	"internal/abi"
	"unsafe"
)

// Here addresses cross between this package, which uses the CLR's offsets, and code that uses Go's.

func (v Value) Pointer() uintptr { return abi.AddressOf(v.address("reflect.Value.Pointer")) }

func (v Value) UnsafePointer() unsafe.Pointer { return v.address("reflect.Value.UnsafePointer") }

func (v Value) address(method string) unsafe.Pointer {
	switch v.kind() {
	case Chan, Map, UnsafePointer:
		return v.pointer()
	case Pointer:
		return v.typ_.Elem().Expose(v.pointer())
	case Func:
		if v.flag&flagMethod != 0 {
			v = makeMethodValue(method, v)
		}
		return codeOf(v.pointer())
	case Slice:
		return v.typ_.Elem().Expose(unsafe.Pointer(unsafe.SliceData(*v.slice())))
	case String:
		return unsafe.Pointer(unsafe.StringData(v.String()))
	}
	panic(&ValueError{method, v.kind()})
}

func (v Value) UnsafeAddr() uintptr {
	switch {
	case v.typ_ == nil:
		panic(&ValueError{"reflect.Value.UnsafeAddr", Invalid})
	case !v.CanAddr():
		panic("reflect.Value.UnsafeAddr of unaddressable value")
	}
	return abi.AddressOf(v.typ_.Expose(v.ptr))
}

func NewAt(typ Type, p unsafe.Pointer) Value {
	return Value{PointerTo(typ).common(), typ.common().View(p), flag(Pointer)}
}
