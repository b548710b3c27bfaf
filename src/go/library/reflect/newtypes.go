//go:build heddle

package reflect

import (
	"internal/abi"
	"strconv"
)

const (
	maxSize        = ^uintptr(0)
	structTooLarge = "reflect.StructOf: struct size would exceed virtual address space"
)

func SliceOf(t Type) Type { return toType(abi.TypeAt(sliceOf(t.common().Descriptor))) }

func ArrayOf(length int, elem Type) Type {
	if length < 0 {
		panic("reflect: negative length passed to ArrayOf")
	}
	if size := elem.common().Size(); size > 0 && uintptr(length) > maxSize/size {
		panic("reflect.ArrayOf: array size would exceed virtual address space")
	}
	return toType(abi.TypeAt(arrayOf(elem.common().Descriptor, length)))
}

func ChanOf(dir ChanDir, t Type) Type {
	if t.common().Size() >= 1<<16 {
		panic("reflect.ChanOf: element size too large")
	}
	if dir < RecvDir || dir > BothDir {
		panic("reflect.ChanOf: invalid dir")
	}
	return toType(abi.TypeAt(chanOf(t.common().Descriptor, int(dir))))
}

func MapOf(key, elem Type) Type {
	if key.common().Equal == nil {
		panic("reflect.MapOf: invalid key type " + key.common().String())
	}
	return toType(abi.TypeAt(mapOf(key.common().Descriptor, elem.common().Descriptor)))
}

func FuncOf(in, out []Type, variadic bool) Type {
	if variadic && (len(in) == 0 || in[len(in)-1].common().Kind() != abi.Slice) {
		panic("reflect.FuncOf: last arg of variadic func must be slice")
	}
	if len(in)+len(out) > 128 {
		panic("reflect.FuncOf: too many arguments")
	}
	return toType(signatureType(each(in, Type.common), each(out, Type.common), variadic))
}

func signatureType(in, out []*abi.Type, variadic bool) *abi.Type {
	descriptor := func(t *abi.Type) abi.Descriptor { return t.Descriptor }
	return abi.TypeAt(funcOf(each(in, descriptor), each(out, descriptor), variadic))
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func StructOf(fields []StructField) Type {
	var (
		size     uintptr
		pkgPath  string
		promotes bool
		names    = map[string]bool{}
		made     = make([]abi.Descriptor, len(fields))
	)
	for i, field := range fields {
		checkField(i, field)
		if names[field.Name] && field.Name != "_" {
			panic("reflect.StructOf: duplicate field " + field.Name)
		}
		names[field.Name] = true
		if pkgPath == "" {
			pkgPath = field.PkgPath
		} else if field.PkgPath != "" && field.PkgPath != pkgPath {
			panic("reflect.StructOf: fields with different PkgPath " + pkgPath + " and " + field.PkgPath)
		}
		typ := field.Type.common()
		if field.Anonymous {
			checkEmbedded(typ, i, len(fields))
			promotes = promotes || typ.NumMethod() > 0
		}
		size = sizeAfter(size, typ)
		made[i] = newField(field.Name, field.PkgPath, string(field.Tag), typ.Descriptor, field.Anonymous)
	}
	t := abi.TypeAt(structOf(made, promotes))
	if t.Size() < size {
		panic(structTooLarge)
	}
	return toType(t)
}

func checkField(i int, field StructField) {
	numbered, quoted := "reflect.StructOf: field "+strconv.Itoa(i), `reflect.StructOf: field "`+field.Name+`"`
	switch {
	case field.Name == "":
		panic(numbered + " has no name")
	case !isValidFieldName(field.Name):
		panic(numbered + " has invalid name")
	case field.Type == nil:
		panic(numbered + " has no type")
	case field.Anonymous && field.PkgPath != "":
		panic(quoted + " is anonymous but has PkgPath set")
	case field.PkgPath == "" && (field.Name[0] == '_' || 'a' <= field.Name[0] && field.Name[0] <= 'z'):
		panic(quoted + " is unexported but missing PkgPath")
	}
}

func checkEmbedded(t *abi.Type, i, fieldCount int) {
	switch {
	case t.Kind() == abi.Pointer && (t.Elem().Kind() == abi.Pointer || t.Elem().Kind() == abi.Interface):
		panic("reflect.StructOf: illegal embedded field type " + t.String())
	case t.Kind() == abi.Interface || t.NumMethod() == 0:
	case i > 0:
		panic("reflect: embedded type with methods not implemented if type is not first field")
	case fieldCount > 1 && t.Kind() == abi.Pointer:
		panic("reflect: embedded type with methods not implemented if there is more than one field")
	case fieldCount > 1 && t.IsDirectIface():
		panic("reflect: embedded type with methods not implemented for non-pointer type")
	}
}

func sizeAfter(size uintptr, field *abi.Type) uintptr {
	padding := -size & uintptr(field.Align()-1)
	if padding > maxSize-size || field.Size() > maxSize-size-padding {
		panic(structTooLarge)
	}
	return size + padding + field.Size()
}

func sliceOf(elem abi.Descriptor) abi.Descriptor
func arrayOf(elem abi.Descriptor, length int) abi.Descriptor
func chanOf(elem abi.Descriptor, direction int) abi.Descriptor
func mapOf(key, elem abi.Descriptor) abi.Descriptor
func funcOf(parameters, results []abi.Descriptor, variadic bool) abi.Descriptor
func newField(name, pkgPath, tag string, typ abi.Descriptor, embedded bool) abi.Descriptor
func structOf(fields []abi.Descriptor, promotesMethods bool) abi.Descriptor
