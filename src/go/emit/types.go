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
	name, ok := c.typeNames[t]
	if !ok {
		name = c.spellType(types.Unalias(t))
		c.typeNames[t] = name
	}
	return name
}

func (c *conversion) spellType(t types.Type) string {
	switch t := t.(type) {
	case *types.Basic:
		return basicNames[basicOf(t).Kind()]
	case *types.Pointer:
		return "GoPtr"
	case *types.Slice:
		return "GoSlice"
	case *types.Map:
		return "GoMap"
	case *types.Chan:
		return "GoChan"
	case *types.Signature:
		return "Delegate"
	case *types.Interface:
		return "GoAny"
	case *types.TypeParam:
		return fmt.Sprintf("T_%d", t.Index())
	case *types.Array:
		return arrayCarrier(c.typeName(t.Elem()), t.Len())
	case *types.Struct:
		return structCarrier(c.variableTypeNames(slices.Collect(t.Fields())))
	case *types.Named:
		return c.spellNamed(t)
	}
	panic(fmt.Sprintf("no C# type for %v", t))
}

func (c *conversion) spellNamed(named *types.Named) string {
	if isDeferStack(named) {
		return "GoDefers"
	}
	if !hasOwnStruct(named) {
		return c.typeName(named.Underlying())
	}
	var arguments []string
	for _, index := range storedParameters(named.Origin()) {
		arguments = append(arguments, c.typeName(named.TypeArgs().At(index)))
	}
	return generic(className(named.Obj().Pkg())+"."+memberName(named.Obj()), arguments)
}

func isDeferStack(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "deferStack" && !named.Obj().Pos().IsValid()
}

func arrayCarrier(element string, length int64) string {
	if length <= maxCarrierLength {
		return fmt.Sprintf("GoArray%d<%s>", length, element)
	}
	whole := arrayCarrier(arrayCarrier(element, maxCarrierLength), length/maxCarrierLength)
	if length%maxCarrierLength == 0 {
		return whole
	}
	return generic("GoJoin", []string{whole, arrayCarrier(element, length%maxCarrierLength)})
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

// hasOwnStruct reports whether t is a C# struct with Go's names, not a carrier.
func hasOwnStruct(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isPackageLevel(named.Origin()) && structOf(named) != nil
}

// storedParameters lists the type parameters that a generic struct holds by value. Only those
// are C# type parameters, since the CLR cannot load a struct that is a type argument of its own field.
func storedParameters(origin *types.Named) (indices []int) {
	var visit func(types.Type)
	visit = func(t types.Type) {
		if parameter, ok := types.Unalias(t).(*types.TypeParam); ok {
			indices = append(indices, parameter.Index())
		} else if array, ok := t.Underlying().(*types.Array); ok {
			visit(array.Elem())
		} else if fields := structOf(t); fields != nil {
			for field := range fields.Fields() {
				visit(field.Type())
			}
		}
	}
	if origin.TypeParams().Len() > 0 {
		visit(origin)
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

func (c *conversion) variableTypeNames(variables []*types.Var) []string {
	names := make([]string, len(variables))
	for i, variable := range variables {
		names[i] = c.typeName(variable.Type())
	}
	return names
}

func (c *conversion) tupleTypeNames(tuple *types.Tuple) []string {
	return c.variableTypeNames(slices.Collect(tuple.Variables()))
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
