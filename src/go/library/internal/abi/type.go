//go:build heddle

//heddle:replace
//heddle:use symtab.go

// Package abi shows the C# runtime's type descriptors to Go code.
package abi

import "unsafe"

// A Kind is numbered as the runtime's GoKind is.
type Kind uint8

const (
	Invalid Kind = iota
	Bool
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	Complex64
	Complex128
	Array
	Chan
	Func
	Interface
	Map
	Pointer
	Slice
	String
	Struct
	UnsafePointer
)

type ChanDir int

const (
	InvalidDir ChanDir = iota
	RecvDir
	SendDir
	BothDir
)

// A Descriptor holds a GoType.
type Descriptor = unsafe.Pointer

// A Type is the one view of a descriptor. Sizes and offsets are Go's, unless said otherwise.
type Type struct {
	Descriptor Descriptor
	Size_      uintptr
	Equal      func(a, b unsafe.Pointer) bool // nil if the type is not comparable

	kind  Kind
	align uint8

	// Each of these is worked out on first use. A race only works it out twice,
	// and the flag is written last because a pointer takes two stores.
	hasElem, hasPointer, hasMethods, hasNames, hasZero bool

	elem, pointer       *Type
	fields              []StructField
	methods             []Method
	text, name, pkgPath string
	zero                unsafe.Pointer
}

func TypeOf(value any) *Type { return TypeAt(descriptorOf(value)) }

func TypeFor[T any]() *Type { return TypeOf((*T)(nil)).Elem() }

// TypeAt returns nil for nil.
func TypeAt(d Descriptor) *Type {
	if d == nil {
		return nil
	}
	if t := attached(d); t != nil {
		return t
	}
	return attach(d, describe(d))
}

func describe(d Descriptor) *Type {
	t := &Type{Descriptor: d, kind: Kind(kindOf(d))}
	t.measure()
	if isComparable(d) {
		t.Equal = func(a, b unsafe.Pointer) bool { return equal(d, a, b) }
	}
	return t
}

func (t *Type) Common() *Type    { return t }
func (t *Type) Kind() Kind       { return t.kind }
func (t *Type) Size() uintptr    { return t.Size_ }
func (t *Type) Align() int       { return int(t.align) }
func (t *Type) FieldAlign() int  { return int(t.align) }
func (t *Type) HasName() bool    { return t.named().name != "" }
func (t *Type) Name() string     { return t.named().name }
func (t *Type) PkgPath() string  { return t.named().pkgPath }
func (t *Type) Len() int         { return lengthOf(t.Descriptor) }
func (t *Type) ChanDir() ChanDir { return ChanDir(directionOf(t.Descriptor)) }
func (t *Type) Key() *Type       { return TypeAt(keyOf(t.Descriptor)) }

func (t *Type) named() *Type {
	if !t.hasNames {
		t.name, t.pkgPath = namesOf(t.Descriptor)
		t.hasNames = true
	}
	return t
}

func (t *Type) String() string {
	if t.text == "" {
		t.text = textOf(t.Descriptor)
	}
	return t.text
}

// Elem returns nil for a type with no elements.
func (t *Type) Elem() *Type {
	if !t.hasElem {
		t.elem = TypeAt(elemOf(t.Descriptor))
		t.hasElem = true
	}
	return t.elem
}

func (t *Type) PointerTo() *Type {
	if !t.hasPointer {
		t.pointer = TypeAt(pointerTo(t.Descriptor))
		t.hasPointer = true
	}
	return t.pointer
}

// Implements is false if wanted is not an interface.
func (t *Type) Implements(wanted *Type) bool {
	return wanted.kind == Interface && implements(t.Descriptor, wanted.Descriptor)
}

// DirectlyAssignable reports whether a value can be stored as it is in a variable of type to.
func (t *Type) DirectlyAssignable(to *Type) bool {
	switch {
	case t == to:
		return true
	case t.kind != to.kind, t.HasName() && to.HasName():
		return false
	case t.kind == Chan && t.ChanDir() == BothDir:
		return t.Elem() == to.Elem()
	}
	return underlyingOf(t.Descriptor) == underlyingOf(to.Descriptor)
}

// The collector finds every object, so nothing needs hiding from escape analysis or showing to it.

func NoEscape(p unsafe.Pointer) unsafe.Pointer { return p }
func Escape[T any](value T) T                  { return value }
func EscapeNonString[T any](T)                 {}
func EscapeToResultNonString[T any](value T) T { return value }

func descriptorOf(value any) Descriptor
func attached(d Descriptor) *Type
func attach(d Descriptor, fresh *Type) *Type
func kindOf(d Descriptor) uint8
func isComparable(d Descriptor) bool
func equal(d Descriptor, a, b unsafe.Pointer) bool
func namesOf(d Descriptor) (string, string)
func textOf(d Descriptor) string
func lengthOf(d Descriptor) int
func directionOf(d Descriptor) int
func keyOf(d Descriptor) Descriptor
func elemOf(d Descriptor) Descriptor
func underlyingOf(d Descriptor) Descriptor
func pointerTo(d Descriptor) Descriptor
func implements(d, wanted Descriptor) bool
