package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// descriptor is an expression for the GoType of t.
func (c *conversion) descriptor(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return "GoType." + kindName(t)
	case *types.Interface:
		if t.NumMethods() == 0 {
			return "GoType.Any"
		}
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return "GoType.Error"
		}
		if isPackageLevel(t) && t.TypeArgs().Len() == 0 {
			return qualified(t.Obj().Pkg(), descriptorName(t))
		}
	}
	name, fresh := c.types.member(c.identity(t), hintFrom("a "+typeWords(t, c.own[0].Types)))
	if fresh != "" {
		c.later(func() {
			text := c.makeDescriptor(t)
			c.types.add("internal static GoType %s => field ??= %s;", fresh, text)
		})
	}
	return name
}

func (c *conversion) descriptorList(list []types.Type) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = c.descriptor(t)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

var channelDirections = map[types.ChanDir]string{types.SendRecv: "Both", types.SendOnly: "Send", types.RecvOnly: "Receive"}

func (c *conversion) makeDescriptor(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return c.descriptor(t.Elem()) + ".Pointer"
	case *types.Slice:
		return c.descriptor(t.Elem()) + ".Slice"
	case *types.Array:
		return fmt.Sprintf("%s.Array(%d)", c.descriptor(t.Elem()), t.Len())
	case *types.Chan:
		return fmt.Sprintf("%s.Chan(GoChanDirection.%s)", c.descriptor(t.Elem()), channelDirections[t.Dir()])
	case *types.Map:
		return call("GoType.MapOf", c.descriptor(t.Key()), c.descriptor(t.Elem()))
	case *types.Signature:
		return call("GoType.FuncOf", c.descriptorList(typesOf(t.Params())), c.descriptorList(typesOf(t.Results())), fmt.Sprint(t.Variadic()))
	case *types.Struct:
		return c.structDescriptor(t) + c.methodTable(t)
	case *types.Interface:
		return c.interfaceDescriptor(t)
	case *types.Named:
		return c.namedDescriptor(t)
	}
	return c.descriptor(t)
}

func (c *conversion) structDescriptor(t *types.Struct) string {
	fields := make([]string, t.NumFields())
	for i := range fields {
		field, path := t.Field(i), ""
		if !field.Exported() {
			path = c.packagePath(field.Pkg())
		}
		arguments := []string{quote(field.Name()), quote(path), c.descriptor(field.Type())}
		if t.Tag(i) != "" {
			arguments = append(arguments, stringConstant(t.Tag(i)))
		}
		if field.Embedded() {
			arguments = append(arguments, "Embedded: true")
		}
		fields[i] = call("new", arguments...)
	}
	return "GoType.StructOf([" + list(fields) + "])"
}

func (c *conversion) interfaceDescriptor(t *types.Interface) string {
	var methods []string
	var signatures []types.Type
	for _, method := range sortedMethods(slices.Collect(t.Methods())) {
		methods = append(methods, call("new", quote(c.selectorKey(method))))
		signatures = append(signatures, method.Type())
	}
	return fmt.Sprintf("GoType.InterfaceOf([%s], () => %s)", list(methods), c.descriptorList(signatures))
}

func (c *conversion) namedDescriptor(t *types.Named) string {
	clr, underlying := "null", ""
	if hasOwnStruct(t) {
		clr = call("typeof", c.typeName(t))
	}
	if fields := structOf(t); fields != nil {
		underlying = c.structDescriptor(fields)
	} else {
		underlying = c.makeDescriptor(t.Underlying())
	}
	return call("GoType.Named", quote(c.identity(t)), quote(c.packagePath(t.Obj().Pkg())), quote(c.reflectName(t)),
		"GoKind."+kindName(t), clr, "\n    () => "+underlying) + c.methodTable(t)
}

func kindName(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if isUnsafePointer(t) {
			return "UnsafePointer"
		}
		name := types.Typ[basicOf(t).Kind()].Name()
		return strings.ToUpper(name[:1]) + name[1:]
	case *types.Signature:
		return "Func"
	default:
		return strings.TrimPrefix(fmt.Sprintf("%T", t), "*types.")
	}
}
