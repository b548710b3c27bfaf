//go:build heddle

//heddle:replace

// Package reflectlite is the little of reflect that errors, sort and context use.
package reflectlite

import (
	"internal/abi"
	"unsafe"
)

type Kind = abi.Kind

const (
	Ptr       = abi.Pointer
	Interface = abi.Interface
)

type Type interface {
	Kind() Kind
	String() string
	Comparable() bool
	Elem() Type
	Implements(Type) bool
	AssignableTo(Type) bool
}

type rtype struct{ *abi.Type }

func TypeOf(value any) Type {
	if value == nil {
		return nil
	}
	return rtype{abi.TypeOf(value)}
}

func (t rtype) Comparable() bool            { return t.Equal != nil }
func (t rtype) Elem() Type                  { return rtype{t.Type.Elem()} }
func (t rtype) Implements(wanted Type) bool { return t.Type.Implements(wanted.(rtype).Type) }

func (t rtype) AssignableTo(to Type) bool {
	return t.DirectlyAssignable(to.(rtype).Type) || t.Implements(to)
}

// A Value is what an interface holds, or the variable that Elem found.
type Value struct {
	typ  *abi.Type
	data unsafe.Pointer
}

func ValueOf(value any) Value { return Value{abi.TypeOf(value), abi.Unpack(value)} }

func (v Value) Type() Type { return rtype{v.typ} }

// IsNil and Elem take a pointer from ValueOf.
func (v Value) IsNil() bool { return v.data == nil }
func (v Value) Elem() Value { return Value{v.typ.Elem(), v.data} }

// Set stores an assignable value from ValueOf in a variable from Elem.
func (v Value) Set(x Value) {
	switch {
	case v.typ.Kind() == Interface:
		*(*any)(v.data) = x.typ.Pack(x.data, false)
	case v.typ.IsDirectIface():
		v.typ.SetWord(v.data, x.data)
	default:
		v.typ.Copy(v.data, x.data)
	}
}

func (v Value) Len() int {
	if v.typ != nil && v.typ.Kind() == abi.Array {
		return v.typ.Len()
	}
	return len(v.slice("reflect.Value.Len"))
}

func Swapper(slice any) func(i, j int) {
	v := ValueOf(slice)
	elements := v.slice("Swapper")
	return v.typ.Elem().Swapper(elements)
}

func (v Value) slice(method string) abi.AnySlice {
	if v.typ == nil {
		panic(&ValueError{method, abi.Invalid})
	}
	if v.typ.Kind() != abi.Slice {
		panic(&ValueError{method, v.typ.Kind()})
	}
	return *abi.SliceAt(v.data)
}

type ValueError struct {
	Method string
	Kind   Kind
}

func (e *ValueError) Error() string {
	names := [...]string{
		"zero", "bool", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64",
		"uintptr", "float32", "float64", "complex64", "complex128", "array", "chan", "func", "interface", "map", "ptr",
		"slice", "string", "struct", "unsafe.Pointer",
	}
	return "reflect: call of " + e.Method + " on " + names[e.Kind] + " Value"
}
