package emit

import (
	"fmt"
	"go/types"
	"slices"
)

// The carriers that the runtime's GoCarriers has.
const (
	maxCarrierLength       = 16
	maxCarrierFields       = 24
	maxFrameworkParameters = 16 // of .NET's own Func and Action
	maxDelegateParameters  = 32
)

var basicNames = map[types.BasicKind]string{
	types.Bool: "bool", types.String: "GoString", types.UnsafePointer: "GoPtr",
	types.Int: "long", types.Int8: "sbyte", types.Int16: "short", types.Int32: "int", types.Int64: "long",
	types.Uint: "ulong", types.Uint8: "byte", types.Uint16: "ushort", types.Uint32: "uint", types.Uint64: "ulong",
	types.Uintptr: "ulong", types.Float32: "float", types.Float64: "double",
	types.Complex64: "GoComplex64", types.Complex128: "GoComplex128",
}

// typeName is the C# type that stores a Go type.
func (c *conversion) typeName(t types.Type) string {
	name, ok := c.spelled[t]
	if !ok {
		c.spelled[t] = placeholder // for an array that is a type argument of its own elements
		name = c.spellType(types.Unalias(t))
		c.spelled[t] = name
	}
	return name
}

func (c *conversion) typeNames(list []types.Type) []string { return mapped(list, c.typeName) }

func mapped(list []types.Type, name func(types.Type) string) []string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = name(t)
	}
	return names
}

func (c *conversion) spellType(t types.Type) string {
	if declared := c.declaredStruct(t); declared != nil {
		return generic(declared.qualified(), c.typeNames(c.spelledWith(t)))
	}
	switch t := t.(type) {
	case *types.Basic:
		return basicNames[basicOf(t).Kind()]
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan:
		return generic(familyOf(t), c.typeArgumentsOf(t))
	case *types.Signature:
		if c.isUntyped(t) {
			return "Delegate"
		}
		return c.delegateName(t)
	case *types.Interface:
		return "GoAny"
	case *types.TypeParam:
		return fmt.Sprintf("T_%d", t.Index())
	case *types.Array:
		return arrayCarrier(c.typeName(t.Elem()), t.Len())
	case *types.Struct:
		return structCarrier(c.typeNames(fieldTypes(t)))
	case *types.Named:
		if !hasOwnInterface(t) {
			return c.typeName(t.Underlying())
		} else if t.Obj().Pkg() == nil {
			return "error"
		}
		return qualified(t.Obj().Pkg(), memberName(t.Obj()))
	}
	panic(fmt.Sprintf("no C# type for %v", t))
}

func familyOf(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Pointer:
		return "GoPtr"
	case *types.Slice:
		return "GoSlice"
	case *types.Map:
		return "GoMap"
	}
	return "GoChan"
}

// hidesPart reports whether t's C# name leaves out some of what Go's tells.
func (c *conversion) hidesPart(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if !hasOwnStruct(t) {
			return !hasOwnInterface(t)
		}
	case *types.Interface:
		return !t.Empty()
	case *types.Chan:
		if t.Dir() != types.SendRecv {
			return true
		}
	case *types.Array:
		if t.Len() > maxCarrierLength {
			return true
		}
	case *types.Struct:
		return t.NumFields() > 0
	}
	return c.isUntyped(t) || slices.ContainsFunc(c.spelledWith(t), c.hidesPart)
}

// typeNote is a comment with a Go type that the C# type does not tell.
func (f *function) typeNote(t types.Type) string {
	if !f.hidesPart(t) {
		return ""
	}
	return " // " + goText(t, f.pkg.Types)
}

func (c *conversion) elementName(container types.Type) string {
	return c.typeName(elementOf(container))
}

func arrayCarrier(element string, length int64) string {
	if length <= maxCarrierLength {
		return fmt.Sprintf("GoArray%d<%s>", length, element)
	}
	return generic("GoArray", []string{element, rows(element, length)})
}

func rows(element string, length int64) string {
	if length <= maxCarrierLength {
		return fmt.Sprintf("GoRow%d<%s>", length, element)
	}
	whole := rows(rows(element, maxCarrierLength), length/maxCarrierLength)
	if length%maxCarrierLength == 0 {
		return whole
	}
	return generic("GoJoin", []string{whole, rows(element, length%maxCarrierLength)})
}

func structCarrier(fields []string) string {
	if len(fields) > maxCarrierFields {
		fields = append(slices.Clone(fields[:maxCarrierFields-1]), structCarrier(fields[maxCarrierFields-1:]))
	}
	return generic("GoStruct", fields)
}

func isPackageLevel(named *types.Named) bool {
	object := named.Obj()
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// hasOwnStruct reports whether t is a struct that a package declares by name.
func hasOwnStruct(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isPackageLevel(named.Origin()) && structOf(named) != nil
}

func (c *conversion) tupleTypeNames(tuple *types.Tuple) []string {
	return c.typeNames(typesOf(tuple))
}

func (c *conversion) resultName(results *types.Tuple) string {
	if results.Len() == 0 {
		return "void"
	}
	return tuple(c.tupleTypeNames(results))
}

func (c *conversion) delegateName(signature *types.Signature) string {
	parameters := c.tupleTypeNames(signature.Params())
	family := ""
	if len(parameters) > maxFrameworkParameters {
		family = "GoWide"
	}
	if signature.Results().Len() == 0 {
		return generic(family+"Action", parameters)
	}
	return generic(family+"Func", append(parameters, c.resultName(signature.Results())))
}
