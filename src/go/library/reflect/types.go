//go:build heddle

package reflect

import (
	"internal/abi"
	"unsafe"
)

type (
	uncommonType  struct{}
	interfaceType struct{ abi.Type }
	structType    struct{ abi.Type }
)

func (t *rtype) uncommon() *uncommonType { return nil }
func (t *rtype) String() string          { return t.t.String() }
func (t *rtype) Name() string            { return t.t.Name() }
func (t *rtype) PkgPath() string         { return t.t.PkgPath() }
func (t *rtype) NumMethod() int          { return t.t.NumMethod() }
func (t *rtype) ptrTo() *abi.Type        { return t.t.PointerTo() }

func (t *rtype) ChanDir() ChanDir { return ChanDir(t.expect(Chan, "ChanDir").ChanDir()) }
func (t *rtype) Len() int         { return t.expect(Array, "Len").Len() }
func (t *rtype) Key() Type        { return toType(t.expect(Map, "Key").Key()) }
func (t *rtype) NumField() int    { return len(t.expect(Struct, "NumField").Fields()) }
func (t *rtype) In(i int) Type    { return toType(t.expect(Func, "In").FuncType().In(i)) }
func (t *rtype) Out(i int) Type   { return toType(t.expect(Func, "Out").FuncType().Out(i)) }
func (t *rtype) NumIn() int       { return len(t.expect(Func, "NumIn").FuncType().Ins) }
func (t *rtype) NumOut() int      { return len(t.expect(Func, "NumOut").FuncType().Outs) }
func (t *rtype) IsVariadic() bool { return t.expect(Func, "IsVariadic").FuncType().Variadic }

func (t *rtype) expect(kind Kind, method string) *abi.Type {
	if t.Kind() != kind {
		panic("reflect: " + method + " of non-" + kind.String() + " type " + t.String())
	}
	return &t.t
}

func (t *rtype) Method(i int) Method {
	if t.Kind() == Interface {
		return (*interfaceType)(unsafe.Pointer(t)).Method(i)
	}
	if uint(i) >= uint(t.NumMethod()) {
		panic("reflect: Method index out of range")
	}
	signature := t.t.MethodType(i).FuncType()
	withReceiver := signatureType(append([]*abi.Type{&t.t}, signature.Ins...), signature.Outs, signature.Variadic)
	name := t.t.Methods()[i].Name
	pkg, receiver := receiverName(t)
	expression := makeFunc(withReceiver, pkg, receiver+"."+name, func(in []Value) []Value { return in[0].Method(i).invoke(in[1:]) })
	return Method{Name: name, Type: toType(withReceiver), Func: expression, Index: i}
}

// receiverName spells a type as the names of its methods do.
func receiverName(t Type) (pkg, name string) {
	if t.Kind() == Pointer {
		pkg, name = receiverName(t.Elem())
		return pkg, "(*" + name + ")"
	}
	for i, letter := range t.Name() {
		if letter == '[' {
			return t.PkgPath(), t.Name()[:i] + "[...]"
		}
	}
	return t.PkgPath(), t.Name()
}

func (t *interfaceType) Method(i int) Method {
	if uint(i) >= uint(t.NumMethod()) {
		return Method{}
	}
	method := t.Methods()[i]
	return Method{Name: method.Name, PkgPath: method.PkgPath, Type: toType(t.MethodType(i)), Index: i}
}

func (t *interfaceType) NumMethod() int { return t.Type.NumMethod() }

func (t *rtype) MethodByName(name string) (Method, bool) {
	if i := methodIndex(&t.t, name); i >= 0 {
		return t.Method(i), true
	}
	return Method{}, false
}

func methodIndex(t *abi.Type, name string) int {
	for i, method := range t.Methods() {
		if method.Name == name {
			return i
		}
	}
	return -1
}

func (t *structType) Field(i int) StructField {
	if uint(i) >= uint(len(t.Fields())) {
		panic("reflect: Field index out of bounds")
	}
	f := &t.Fields()[i]
	return StructField{f.Name, f.PkgPath, toType(f.Typ), StructTag(f.Tag), f.Offset, []int{i}, f.Embedded}
}

func (t *structType) FieldByName(name string) (StructField, bool) {
	for i := range t.Fields() {
		if t.Fields()[i].Name == name {
			return t.Field(i), true
		}
	}
	return t.FieldByNameFunc(func(other string) bool { return other == name })
}

// An embedding is a struct at some depth of another, and one of the paths to it.
type embedding struct {
	typ       *abi.Type
	path      []int
	ambiguous bool // there is another path as short
}

// FieldByNameFunc finds the shallowest match, which has to be the only one at its depth.
func (t *structType) FieldByNameFunc(match func(string) bool) (found StructField, ok bool) {
	seen := map[*abi.Type]bool{&t.Type: true}
	for level := []embedding{{typ: &t.Type}}; len(level) > 0 && !ok; level = deeper(level, seen) {
		for _, outer := range level {
			for i, field := range outer.typ.Fields() {
				if !match(field.Name) {
					continue
				}
				if ok || outer.ambiguous {
					return StructField{}, false
				}
				found, ok = toRType(outer.typ).Field(i), true
				found.Index = outer.pathTo(i)
			}
		}
	}
	return found, ok
}

func (e embedding) pathTo(field int) []int { return append(e.path[:len(e.path):len(e.path)], field) }

func deeper(level []embedding, seen map[*abi.Type]bool) (next []embedding) {
	places := map[*abi.Type]int{}
	for _, outer := range level {
		for i, field := range outer.typ.Fields() {
			inner := field.Typ
			if inner.Kind() == abi.Pointer {
				inner = inner.Elem()
			}
			if !field.Embedded || inner.Kind() != abi.Struct {
				continue
			}
			if place, again := places[inner]; again {
				next[place].ambiguous = true
			} else if !seen[inner] {
				seen[inner], places[inner] = true, len(next)
				next = append(next, embedding{inner, outer.pathTo(i), outer.ambiguous})
			}
		}
	}
	return next
}

func implements(wanted, t *abi.Type) bool        { return t.Implements(wanted) }
func directlyAssignable(to, from *abi.Type) bool { return from.DirectlyAssignable(to) }

func haveIdenticalUnderlyingType(a, b *abi.Type, cmpTags bool) bool {
	if a == b || a.Kind() != b.Kind() {
		return a == b
	}
	switch a.Kind() {
	case abi.Array, abi.Chan, abi.Pointer, abi.Slice:
		return a.Len() == b.Len() && a.ChanDir() == b.ChanDir() && haveIdenticalType(a.Elem(), b.Elem(), cmpTags)
	case abi.Map:
		return haveIdenticalType(a.Key(), b.Key(), cmpTags) && haveIdenticalType(a.Elem(), b.Elem(), cmpTags)
	case abi.Interface:
		return a.NumMethod() == 0 && b.NumMethod() == 0
	case abi.Func:
		f, g := a.FuncType(), b.FuncType()
		same := func(x, y *abi.Type) bool { return haveIdenticalType(x, y, cmpTags) }
		return f.Variadic == g.Variadic && pairwise(f.Ins, g.Ins, same) && pairwise(f.Outs, g.Outs, same)
	case abi.Struct:
		return pairwise(a.Fields(), b.Fields(), func(x, y abi.StructField) bool {
			return x.Name == y.Name && x.PkgPath == y.PkgPath && x.Embedded == y.Embedded &&
				(!cmpTags || x.Tag == y.Tag) && haveIdenticalType(x.Typ, y.Typ, cmpTags)
		})
	}
	return true
}

func pairwise[T any](a, b []T, same func(T, T) bool) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !same(a[i], b[i]) {
			return false
		}
	}
	return true
}
