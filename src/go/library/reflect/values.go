//go:build heddle

package reflect

import (
	"internal/abi"
	"unsafe"
)

// As in Go, a Value's ptr is the variable if flagIndir is set, and otherwise the value's one word.

func unsafe_New(t *abi.Type) unsafe.Pointer              { return t.New() }
func typedmemmove(t *abi.Type, to, from unsafe.Pointer)  { t.Copy(to, from) }
func ifaceE2I(_ *abi.Type, value any, to unsafe.Pointer) { *(*any)(to) = value }
func packIfaceValueIntoEmptyIface(v Value) any           { return *(*any)(v.ptr) }
func escapes(any)                                        {}
func (v Value) typ() *abi.Type                           { return v.typ_ }

// owning makes a Value of a variable that nothing will change.
func owning(t *abi.Type, variable unsafe.Pointer, readOnly flag) Value {
	if t.IsDirectIface() {
		return Value{t, t.Word(variable), readOnly | flag(t.Kind())}
	}
	return Value{t, variable, readOnly | flag(t.Kind()) | flagIndir}
}

func copyVal(t *abi.Type, readOnly flag, variable unsafe.Pointer) Value {
	if t.IsDirectIface() {
		return owning(t, variable, readOnly)
	}
	duplicate := t.New()
	t.Copy(duplicate, variable)
	return owning(t, duplicate, readOnly)
}

// variable returns a place to read the value from.
func (v Value) variable() unsafe.Pointer {
	if v.flag&flagIndir != 0 {
		return v.ptr
	}
	place := v.typ_.New()
	v.storeAt(place)
	return place
}

func (v Value) storeAt(to unsafe.Pointer) {
	switch {
	case v.flag&flagIndir != 0:
		v.typ_.Copy(to, v.ptr)
	case v.ptr == nil: // also what assignTo makes of a nil interface
		v.typ_.Clear(to)
	default:
		v.typ_.SetWord(to, v.ptr)
	}
}

func (v Value) pointer() unsafe.Pointer {
	if v.flag&flagIndir != 0 {
		return v.typ_.Word(v.ptr)
	}
	return v.ptr
}

func unpackEface(value any) Value {
	t := abi.TypeOf(value)
	switch {
	case t == nil:
		return Value{}
	case t.IsDirectIface():
		return Value{t, abi.Unpack(value), flag(t.Kind())}
	}
	return Value{t, abi.Unpack(value), flag(t.Kind()) | flagIndir}
}

func packEface(v Value) any {
	if v.typ_.IsDirectIface() {
		return v.typ_.Pack(v.pointer(), false)
	}
	return v.typ_.Pack(v.ptr, v.flag&flagAddr != 0)
}

func TypeAssert[T any](v Value) (T, bool) {
	if v.flag == 0 {
		panic(&ValueError{"reflect.TypeAssert", Invalid})
	}
	if v.flag&flagRO != 0 {
		panic("reflect.TypeAssert: cannot return value obtained from unexported field or method")
	}
	asserted, ok := valueInterface(v, false).(T)
	return asserted, ok
}

func Zero(typ Type) Value {
	if typ == nil {
		panic("reflect: Zero(nil)")
	}
	return owning(typ.common(), typ.common().Zero(), 0)
}

func (v Value) abiTypeSlow() *abi.Type {
	switch {
	case v.flag == 0:
		panic(&ValueError{"reflect.Value.Type", Invalid})
	case v.flag&flagMethod != 0:
		return v.typ_.MethodType(v.methodIndex())
	}
	return v.typ_
}

func (v Value) Elem() Value {
	switch v.kind() {
	case Interface:
		held := unpackEface(*(*any)(v.ptr))
		if held.IsValid() {
			held.flag |= v.ro()
		}
		return held
	case Pointer:
		target, t := v.pointer(), v.typ_.Elem()
		if target == nil {
			return Value{}
		}
		return Value{t, target, v.flag&flagRO | flagIndir | flagAddr | flag(t.Kind())}
	}
	panic(&ValueError{"reflect.Value.Elem", v.kind()})
}

func (v Value) NumField() int {
	v.mustBe(Struct)
	return len(v.typ_.Fields())
}

func (v Value) Field(i int) Value {
	if v.kind() != Struct {
		panic(&ValueError{"reflect.Value.Field", v.kind()})
	}
	fields := v.typ_.Fields()
	if uint(i) >= uint(len(fields)) {
		panic("reflect: Field index out of range")
	}
	field := &fields[i]
	flags := v.flag&(flagStickyRO|flagAddr) | flagIndir | flag(field.Typ.Kind())
	switch {
	case field.PkgPath == "":
	case field.Embedded:
		flags |= flagEmbedRO
	default:
		flags |= flagStickyRO
	}
	return Value{field.Typ, v.typ_.FieldAt(v.ptr, i), flags}
}

func (v Value) Set(x Value) {
	v.mustBeAssignable()
	x.mustBeExported()
	x.assignTo("reflect.Set", v.typ_, nil).storeAt(v.ptr)
}

func (v Value) SetZero() {
	v.mustBeAssignable()
	v.typ_.Clear(v.ptr)
}

func (v Value) IsNil() bool {
	switch v.kind() {
	case Chan, Func, Map, Pointer, UnsafePointer:
		return v.flag&flagMethod == 0 && v.pointer() == nil
	case Interface:
		return *(*any)(v.ptr) == nil
	case Slice:
		return *v.slice() == nil
	}
	panic(&ValueError{"reflect.Value.IsNil", v.kind()})
}

func (v Value) IsZero() bool {
	switch v.kind() {
	case Invalid:
		panic(&ValueError{"reflect.Value.IsZero", Invalid})
	case Chan, Func, Interface, Map, Pointer, Slice, UnsafePointer:
		return v.IsNil()
	}
	if v.typ_.Equal != nil {
		return v.typ_.Equal(v.ptr, v.typ_.Zero())
	}
	for i, field := range v.typ_.Fields() {
		if field.Name != "_" && !v.Field(i).IsZero() {
			return false
		}
	}
	for i := range v.typ_.Len() {
		if !v.Index(i).IsZero() {
			return false
		}
	}
	return true
}

func (v Value) InterfaceData() [2]uintptr {
	v.mustBe(Interface)
	held := *(*any)(v.ptr)
	return [2]uintptr{uintptr(unsafe.Pointer(abi.TypeOf(held))), uintptr(abi.Unpack(held))}
}
