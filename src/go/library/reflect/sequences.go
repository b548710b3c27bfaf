//go:build heddle

package reflect

import (
	"internal/abi"
	"internal/strconv"
	"unsafe"
)

func (v Value) slice() *abi.AnySlice { return abi.SliceAt(v.ptr) }

func sliceValue(t *abi.Type, elements abi.AnySlice, readOnly flag) Value {
	return Value{t, unsafe.Pointer(&elements), readOnly | flagIndir | flag(Slice)}
}

// elements views an array, slice or string.
func (v Value) elements() abi.AnySlice {
	switch v.kind() {
	case Array:
		return unsafe.Slice((*byte)(v.ptr), v.typ_.Len())
	case String:
		return unsafe.Slice(unsafe.StringData(v.String()), len(v.String()))
	}
	return *v.slice()
}

func firstOf(elements abi.AnySlice) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(elements)) }

func (v Value) Len() int {
	if v.kind() == Slice {
		return len(*v.slice())
	}
	return v.lenNonSlice()
}

func (v Value) lenNonSlice() int {
	switch v.kind() {
	case String:
		return len(v.String())
	case Map:
		return maplen(v.pointer())
	case Chan:
		return chanlen(v.pointer())
	}
	return v.arrayLength("reflect.Value.Len")
}

func (v Value) Cap() int {
	if v.kind() == Slice {
		return cap(*v.slice())
	}
	return v.capNonSlice()
}

func (v Value) arrayLength(method string) int {
	switch {
	case v.kind() == Array:
		return v.typ_.Len()
	case v.kind() != Pointer:
		panic(&ValueError{method, v.kind()})
	case v.typ_.Elem().Kind() != abi.Array:
		panic("reflect: call of " + method + " on ptr to non-array Value")
	}
	return v.typ_.Elem().Len()
}

func (v Value) Index(i int) Value {
	kind, t, flags := v.kind(), uint8Type, v.ro()|flagIndir
	switch kind {
	case Slice:
		t, flags = v.typ_.Elem(), flags|flagAddr
	case Array:
		t, flags = v.typ_.Elem(), flags|v.flag&flagAddr
	case String:
	default:
		panic(&ValueError{"reflect.Value.Index", kind})
	}
	elements := v.elements()
	if uint(i) >= uint(len(elements)) {
		panic("reflect: " + kind.String() + " index out of range")
	}
	return Value{t, t.ElementAt(firstOf(elements), i), flags | flag(t.Kind())}
}

func (v Value) bytesSlow() []byte {
	switch kind := v.kind(); {
	case kind != Slice && kind != Array:
		panic(&ValueError{"reflect.Value.Bytes", kind})
	case v.typ_.Elem().Kind() != abi.Uint8:
		panic("reflect.Value.Bytes of non-byte " + kind.String())
	case kind == Array && !v.CanAddr():
		panic("reflect.Value.Bytes of unaddressable byte array")
	}
	return v.elements()
}

func (v Value) SetLen(n int) {
	v.mustBeAssignable()
	v.mustBe(Slice)
	if uint(n) > uint(v.Cap()) {
		panic("reflect: slice length out of range in SetLen")
	}
	*v.slice() = (*v.slice())[:n]
}

func (v Value) SetCap(n int) {
	v.mustBeAssignable()
	v.mustBe(Slice)
	if n < v.Len() || n > v.Cap() {
		panic("reflect: slice capacity out of range in SetCap")
	}
	*v.slice() = (*v.slice())[:v.Len():n]
}

func (v Value) Slice(i, j int) Value {
	if v.kind() != String {
		t := v.slicedType("reflect.Value.Slice")
		return v.cut("reflect.Value.Slice", t, i, j, v.Cap())
	}
	if i < 0 || j < i || j > v.Len() {
		panic("reflect.Value.Slice: string slice index out of bounds")
	}
	part := v.String()[i:j]
	return Value{v.typ_, unsafe.Pointer(&part), v.flag}
}

func (v Value) Slice3(i, j, k int) Value {
	return v.cut("reflect.Value.Slice3", v.slicedType("reflect.Value.Slice3"), i, j, k)
}

func (v Value) slicedType(method string) *abi.Type {
	switch {
	case v.kind() == Slice:
		return v.typ_
	case v.kind() != Array:
		panic(&ValueError{method, v.kind()})
	case !v.CanAddr():
		panic(method + ": slice of unaddressable array")
	}
	return SliceOf(toType(v.typ_.Elem())).common()
}

func (v Value) cut(method string, t *abi.Type, low, high, limit int) Value {
	if low < 0 || high < low || limit < high || limit > v.Cap() {
		panic(method + ": slice index out of bounds")
	}
	first := firstOf(v.elements())
	if low < limit {
		first = t.Elem().ElementAt(first, low)
	}
	return sliceValue(t, unsafe.Slice((*byte)(first), limit-low)[:high-low], v.ro())
}

func (v Value) grow(n int) {
	switch needed := v.Len() + n; {
	case n < 0:
		panic("reflect.Value.Grow: negative len")
	case needed < 0:
		panic("reflect.Value.Grow: slice overflow")
	case needed > v.Cap():
		*v.slice() = v.typ_.Elem().Grow(*v.slice(), needed)
	}
}

func (v Value) extendSlice(n int) Value {
	v.mustBeExported()
	v.mustBe(Slice)
	longer := sliceValue(v.typ_, *v.slice(), 0)
	longer.grow(n)
	*longer.slice() = (*longer.slice())[:v.Len()+n]
	return longer
}

func (v Value) Clear() {
	switch v.kind() {
	case Slice:
		v.typ_.Elem().ClearSlice(*v.slice())
	case Map:
		clearMap(v.pointer())
	default:
		panic(&ValueError{"reflect.Value.Clear", v.kind()})
	}
}

func Copy(dst, src Value) int {
	switch dst.kind() {
	case Array:
		dst.mustBeAssignable()
	case Slice:
		dst.mustBeExported()
	default:
		panic(&ValueError{"reflect.Copy", dst.kind()})
	}
	t := dst.typ_.Elem()
	fromString := src.kind() == String && t.Kind() == abi.Uint8
	if !fromString && src.kind() != Array && src.kind() != Slice {
		panic(&ValueError{"reflect.Copy", src.kind()})
	}
	src.mustBeExported()
	if !fromString {
		typesMustMatch("reflect.Copy", toType(t), toType(src.typ_.Elem()))
	}
	return t.CopySlice(dst.elements(), src.elements())
}

func MakeSlice(typ Type, len, cap int) Value {
	switch {
	case typ.common().Kind() != abi.Slice:
		panic("reflect.MakeSlice of non-slice type")
	case len < 0:
		panic("reflect.MakeSlice: negative len")
	case cap < 0:
		panic("reflect.MakeSlice: negative cap")
	case len > cap:
		panic("reflect.MakeSlice: len > cap")
	}
	return sliceValue(typ.common(), typ.common().Elem().MakeSlice(len, cap), 0)
}

func SliceAt(typ Type, p unsafe.Pointer, n int) Value {
	return sliceValue(SliceOf(typ).common(), unsafe.Slice((*byte)(typ.common().View(p)), n), 0)
}

func Swapper(slice any) func(i, j int) {
	v := ValueOf(slice)
	if v.kind() != Slice {
		panic(&ValueError{"Swapper", v.kind()})
	}
	return v.typ_.Elem().Swapper(*v.slice())
}

func cvtSliceArrayPtr(v Value, t Type) Value {
	v.mustFill("pointer to array", t.Elem().Len())
	return Value{t.common(), firstOf(*v.slice()), v.flag&flagRO | flag(Pointer)}
}

func cvtSliceArray(v Value, t Type) Value {
	v.mustFill("array", t.Len())
	array := owning(t.common(), t.common().New(), v.flag&flagRO)
	v.typ_.Elem().CopySlice(array.elements(), *v.slice())
	return array
}

func (v Value) mustFill(what string, length int) {
	if v.Len() < length {
		panic("reflect: cannot convert slice with length " + strconv.Itoa(v.Len()) + " to " + what + " with length " + strconv.Itoa(length))
	}
}
