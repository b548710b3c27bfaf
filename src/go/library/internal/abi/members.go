//go:build heddle

package abi

import "unsafe"

type StructField struct {
	Name, PkgPath, Tag string // PkgPath is empty if the name is exported
	Typ                *Type
	Embedded           bool
	Offset             uintptr
}

type Method struct {
	Name, PkgPath string
}

type FuncType struct {
	InCount, OutCount uint16
	Ins, Outs         []*Type
	Variadic          bool
}

func (f *FuncType) In(i int) *Type  { return f.Ins[i] }
func (f *FuncType) Out(i int) *Type { return f.Outs[i] }

type MapType struct {
	Key, Elem *Type
	Hasher    func(key unsafe.Pointer, seed uintptr) uintptr
}

type StructType struct{ Fields []StructField }

type ArrayType struct {
	Elem *Type
	Len  uintptr
}

func (t *Type) Fields() []StructField   { return t.fields }
func (t *Type) StructType() *StructType { return &StructType{t.fields} }
func (t *Type) ArrayType() *ArrayType   { return &ArrayType{t.Elem(), uintptr(t.Len())} }

// Methods lists all of an interface's methods, and the exported ones of any other type.
func (t *Type) Methods() []Method {
	if !t.hasMethods {
		var methods []Method
		for i := range methodCount(t.Descriptor) {
			if name, pkgPath := methodAt(t.Descriptor, i); pkgPath == "" || t.kind == Interface {
				methods = append(methods, Method{name, pkgPath})
			}
		}
		t.methods = methods
		t.hasMethods = true
	}
	return t.methods
}

func (t *Type) NumMethod() int { return len(t.Methods()) }

// MethodType has no receiver.
func (t *Type) MethodType(i int) *Type { return TypeAt(methodTypeAt(t.Descriptor, i)) }

func (t *Type) FuncType() *FuncType {
	parameters, results, variadic := signatureOf(t.Descriptor)
	return &FuncType{uint16(len(parameters)), uint16(len(results)), typesAt(parameters), typesAt(results), variadic}
}

func (t *Type) MapType() *MapType {
	key := t.Key()
	return &MapType{key, t.Elem(), key.Hash}
}

func typesAt(descriptors []Descriptor) []*Type {
	types := make([]*Type, len(descriptors))
	for i, d := range descriptors {
		types[i] = TypeAt(d)
	}
	return types
}

// measure gives the type the size and alignment that it has in 64-bit Go.
func (t *Type) measure() {
	switch t.kind {
	case Bool, Int8, Uint8:
		t.Size_, t.align = 1, 1
	case Int16, Uint16:
		t.Size_, t.align = 2, 2
	case Int32, Uint32, Float32:
		t.Size_, t.align = 4, 4
	case Complex64:
		t.Size_, t.align = 8, 4
	case Complex128, String, Interface:
		t.Size_, t.align = 16, 8
	case Slice:
		t.Size_, t.align = 24, 8
	case Array:
		t.Size_, t.align = t.Elem().Size_*uintptr(t.Len()), t.Elem().align
	case Struct:
		t.layOutFields()
	default:
		t.Size_, t.align = 8, 8
	}
}

func (t *Type) layOutFields() {
	t.align = 1
	t.fields = make([]StructField, fieldCount(t.Descriptor))
	endsEmpty := false
	for i := range t.fields {
		name, pkgPath, tag, d, embedded := fieldAt(t.Descriptor, i)
		typ := TypeAt(d)
		offset := roundUp(t.Size_, typ.align)
		t.fields[i] = StructField{name, pkgPath, tag, typ, embedded, offset}
		t.Size_, t.align, endsEmpty = offset+typ.Size_, max(t.align, typ.align), typ.Size_ == 0
	}
	// Go pads so that the address of an empty last field stays inside the struct.
	if endsEmpty && t.Size_ > 0 {
		t.Size_++
	}
	t.Size_ = roundUp(t.Size_, t.align)
}

func roundUp(size uintptr, align uint8) uintptr {
	return (size + uintptr(align) - 1) &^ (uintptr(align) - 1)
}

func fieldCount(d Descriptor) int
func fieldAt(d Descriptor, i int) (string, string, string, Descriptor, bool)
func methodCount(d Descriptor) int
func methodAt(d Descriptor, i int) (string, string)
func methodTypeAt(d Descriptor, i int) Descriptor
func signatureOf(d Descriptor) ([]Descriptor, []Descriptor, bool)
