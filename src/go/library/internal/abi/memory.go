//go:build heddle

package abi

import "unsafe"

// Values lie in the CLR's memory by its own rules, so Go's sizes and offsets must never be used to reach one.

// IsDirectIface reports whether a value is one word: a pointer, or the object that is a map, channel or function.
func (t *Type) IsDirectIface() bool {
	return 1<<t.kind&(1<<Pointer|1<<UnsafePointer|1<<Map|1<<Chan|1<<Func) != 0
}

// Word reads a variable of a one-word type.
func (t *Type) Word(variable unsafe.Pointer) unsafe.Pointer {
	if t.kind == Pointer || t.kind == UnsafePointer {
		return *(*unsafe.Pointer)(variable)
	}
	return loadObject(variable)
}

// Unpack returns an interface's word, or else a variable with its value, which must not be changed.
func Unpack(value any) unsafe.Pointer

// Pack undoes Unpack. A variable that may change is copied.
func (t *Type) Pack(data unsafe.Pointer, mayChange bool) any {
	return pack(t.Descriptor, data, mayChange)
}

func (t *Type) New() unsafe.Pointer             { return allocate(t.Descriptor) }
func (t *Type) Copy(to, from unsafe.Pointer)    { move(t.Descriptor, to, from) }
func (t *Type) Clear(variable unsafe.Pointer)   { erase(t.Descriptor, variable) }
func (t *Type) SetWord(to, word unsafe.Pointer) { storeWord(t.Descriptor, to, word) }

func (t *Type) Hash(variable unsafe.Pointer, seed uintptr) uintptr {
	return hash(t.Descriptor, variable, seed)
}

// Zero returns a shared variable that must not be changed.
func (t *Type) Zero() unsafe.Pointer {
	if !t.hasZero {
		t.zero = t.New()
		t.hasZero = true
	}
	return t.zero
}

// FieldAt finds a field in a struct of this type.
func (t *Type) FieldAt(variable unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(variable, storedOffset(t.Descriptor, i))
}

// ElementAt finds one in a row of values of this type.
func (t *Type) ElementAt(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, i*storedSize(t.Descriptor))
}

// Locate finds the innermost field or element that Go would put at an offset in the variable.
func (t *Type) Locate(variable unsafe.Pointer, offset uintptr) unsafe.Pointer {
	if t.kind == Array {
		elem := t.Elem()
		return elem.Locate(elem.ElementAt(variable, int(offset/elem.Size_)), offset%elem.Size_)
	}
	for i, field := range t.fields {
		if field.Offset <= offset && offset < field.Offset+field.Typ.Size_ {
			return field.Typ.Locate(t.FieldAt(variable, i), offset-field.Offset)
		}
	}
	return variable
}

// Expose gives code outside the overlays an unsafe.Pointer to a variable of this type, and View takes one back.
func (t *Type) Expose(variable unsafe.Pointer) unsafe.Pointer { return expose(t.Descriptor, variable) }
func (t *Type) View(pointer unsafe.Pointer) unsafe.Pointer    { return view(t.Descriptor, pointer) }

// AddressOf is the uintptr that such code gets from an unsafe.Pointer.
func AddressOf(pointer unsafe.Pointer) uintptr

// An AnySlice is a slice of any type: every slice is stored alike, with its length and capacity counted in elements.
// It may be measured, and cut at its end; all else takes the element's type.
type AnySlice = []byte

// SliceAt views a variable of any slice type.
func SliceAt(variable unsafe.Pointer) *AnySlice

func (t *Type) MakeSlice(length, capacity int) AnySlice {
	return makeSlice(t.Descriptor, length, capacity)
}

func (t *Type) CopySlice(to, from AnySlice) int { return copySlice(t.Descriptor, to, from) }
func (t *Type) ClearSlice(slice AnySlice)       { clearSlice(t.Descriptor, slice) }

// Grow gives the slice the capacity that append would, keeping all that lies within the old one.
func (t *Type) Grow(slice AnySlice, needed int) AnySlice {
	return growSlice(t.Descriptor, slice, needed, t.Size_)
}

// Swapper is reflect.Swapper for a slice of this type's values.
func (t *Type) Swapper(slice AnySlice) func(i, j int) {
	d := t.Descriptor
	return func(i, j int) {
		if uint(i) >= uint(len(slice)) || uint(j) >= uint(len(slice)) {
			panic("reflect: slice index out of range")
		}
		swap(d, slice, i, j)
	}
}

func loadObject(variable unsafe.Pointer) unsafe.Pointer
func storeWord(d Descriptor, to, word unsafe.Pointer)
func pack(d Descriptor, data unsafe.Pointer, mayChange bool) any
func allocate(d Descriptor) unsafe.Pointer
func move(d Descriptor, to, from unsafe.Pointer)
func erase(d Descriptor, variable unsafe.Pointer)
func hash(d Descriptor, variable unsafe.Pointer, seed uintptr) uintptr
func storedOffset(d Descriptor, field int) int
func expose(d Descriptor, variable unsafe.Pointer) unsafe.Pointer
func view(d Descriptor, pointer unsafe.Pointer) unsafe.Pointer
func storedSize(d Descriptor) int
func makeSlice(d Descriptor, length, capacity int) AnySlice
func copySlice(d Descriptor, to, from AnySlice) int
func clearSlice(d Descriptor, slice AnySlice)
func growSlice(d Descriptor, slice AnySlice, needed int, goSize uintptr) AnySlice
func swap(d Descriptor, slice AnySlice, i, j int)

// Overlap reports whether two rows of variables, each given by its first and last, share one.
//
//go:noescape
func Overlap(firstA, lastA, firstB, lastB unsafe.Pointer) bool
