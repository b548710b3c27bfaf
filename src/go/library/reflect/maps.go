//go:build heddle

package reflect

import (
	"internal/abi"
	"unsafe"
)

func makemap(t *abi.Type, hint int) unsafe.Pointer { return newMap(t.Descriptor, hint) }

func (v Value) MapIndex(key Value) Value {
	v.mustBe(Map)
	key = key.assignTo("reflect.Value.MapIndex", v.typ_.Key(), nil)
	found := mapaccess(v.typ_.Descriptor, v.pointer(), key.variable())
	if found == nil {
		return Value{}
	}
	return copyVal(v.typ_.Elem(), (v.flag | key.flag).ro(), found)
}

func (v Value) SetMapIndex(key, elem Value) {
	v.mustBe(Map)
	v.mustBeExported()
	key.mustBeExported()
	key = key.assignTo("reflect.Value.SetMapIndex", v.typ_.Key(), nil)
	if !elem.IsValid() {
		mapdelete(v.typ_.Descriptor, v.pointer(), key.variable())
		return
	}
	elem.mustBeExported()
	elem = elem.assignTo("reflect.Value.SetMapIndex", v.typ_.Elem(), nil)
	elem.storeAt(mapassign(v.pointer(), key.variable()))
}

func (v Value) MapKeys() []Value {
	v.mustBe(Map)
	keys := make([]Value, 0, v.Len())
	for entries := v.MapRange(); entries.Next(); {
		keys = append(keys, entries.Key())
	}
	return keys
}

func (v Value) MapRange() *MapIter {
	v.mustBe(Map)
	return &MapIter{m: v}
}

type MapIter struct {
	m          Value
	entries    unsafe.Pointer // nil before the first Next
	key, value unsafe.Pointer // nil after the last
}

func (iter *MapIter) Reset(v Value) {
	if v.IsValid() {
		v.mustBe(Map)
	}
	*iter = MapIter{m: v}
}

func (iter *MapIter) Next() bool {
	switch {
	case !iter.m.IsValid():
		panic("MapIter.Next called on an iterator that does not have an associated map Value")
	case iter.entries == nil:
		iter.entries = startRange(iter.m.pointer())
	default:
		iter.mustBeOnEntry("MapIter.Next")
	}
	iter.key, iter.value = nextEntry(iter.entries)
	return iter.key != nil
}

func (iter *MapIter) Key() Value {
	iter.mustBeOnEntry("MapIter.Key")
	return copyVal(iter.m.typ_.Key(), iter.m.ro(), iter.key)
}

func (iter *MapIter) Value() Value {
	iter.mustBeOnEntry("MapIter.Value")
	return copyVal(iter.m.typ_.Elem(), iter.m.ro(), iter.value)
}

func (v Value) SetIterKey(iter *MapIter) {
	iter.mustBeOnEntry("reflect: Value.SetIterKey")
	v.mustBeAssignable()
	iter.m.mustBeExported()
	iter.Key().assignTo("reflect.MapIter.SetKey", v.typ_, nil).storeAt(v.ptr)
}

func (v Value) SetIterValue(iter *MapIter) {
	iter.mustBeOnEntry("reflect: Value.SetIterValue")
	v.mustBeAssignable()
	iter.m.mustBeExported()
	iter.Value().assignTo("reflect.MapIter.SetValue", v.typ_, nil).storeAt(v.ptr)
}

func (iter *MapIter) mustBeOnEntry(method string) {
	if iter.entries == nil {
		panic(method + " called before Next")
	}
	if iter.key == nil {
		panic(method + " called on exhausted iterator")
	}
}

func newMap(t abi.Descriptor, hint int) unsafe.Pointer
func maplen(m unsafe.Pointer) int
func clearMap(m unsafe.Pointer)
func mapaccess(t abi.Descriptor, m, key unsafe.Pointer) unsafe.Pointer
func mapdelete(t abi.Descriptor, m, key unsafe.Pointer)

// mapassign returns the key's variable.
func mapassign(m, key unsafe.Pointer) unsafe.Pointer

func startRange(m unsafe.Pointer) unsafe.Pointer
func nextEntry(entries unsafe.Pointer) (unsafe.Pointer, unsafe.Pointer)
