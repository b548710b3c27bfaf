package emit

import (
	"go/ast"
	"go/types"
	"slices"
)

// A substitution turns the types in a generic function into those of one of its copies. Nil changes nothing.
type substitution struct {
	owner     *conversion
	decl      *ast.FuncDecl
	arguments []types.Type
	known     map[types.Type]types.Type
	locals    map[localKey]*types.Named
}

type localKey struct {
	declared  *types.TypeName
	arguments string
}

// A localType is one that a generic function declares. Each copy of the function has its own.
type localType struct{ outer, own []types.Type }

// typeParametersOf lists those of the receiver, and then the function's own.
func typeParametersOf(function *types.Func) []*types.TypeParam {
	signature := function.Origin().Signature()
	return slices.AppendSeq(slices.Collect(signature.RecvTypeParams().TypeParams()), signature.TypeParams().TypeParams())
}

func (c *conversion) newSubstitution(function *types.Func, decl *ast.FuncDecl, arguments []types.Type) *substitution {
	s := &substitution{owner: c, decl: decl, arguments: arguments, known: map[types.Type]types.Type{}, locals: map[localKey]*types.Named{}}
	for i, parameter := range typeParametersOf(function) {
		s.known[parameter] = arguments[i]
	}
	return s
}

func (s *substitution) substitute(t types.Type) types.Type {
	if s == nil || t == nil {
		return t
	}
	result := s.known[t]
	if result == nil {
		result = s.rebuild(types.Unalias(t))
		s.known[t] = result
	}
	return result
}

func (s *substitution) rebuild(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.TypeParam:
		if argument := s.known[t]; argument != nil {
			return argument
		}
	case *types.Pointer:
		return types.NewPointer(s.substitute(t.Elem()))
	case *types.Slice:
		return types.NewSlice(s.substitute(t.Elem()))
	case *types.Array:
		return types.NewArray(s.substitute(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(s.substitute(t.Key()), s.substitute(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), s.substitute(t.Elem()))
	case *types.Tuple:
		return s.tuple(t)
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, s.tuple(t.Params()), s.tuple(t.Results()), t.Variadic())
	case *types.Struct:
		fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
		for i := range fields {
			field := t.Field(i)
			fields[i], tags[i] = types.NewField(field.Pos(), field.Pkg(), field.Name(), s.substitute(field.Type()), field.Embedded()), t.Tag(i)
		}
		return types.NewStruct(fields, tags)
	case *types.Interface:
		var methods []*types.Func
		for method := range t.Methods() {
			methods = append(methods, types.NewFunc(method.Pos(), method.Pkg(), method.Name(), s.rebuild(method.Type()).(*types.Signature)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	case *types.Named:
		return s.named(t)
	}
	return t
}

func (s *substitution) tuple(t *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for variable := range t.Variables() {
		variables = append(variables, types.NewParam(variable.Pos(), variable.Pkg(), variable.Name(), s.substitute(variable.Type())))
	}
	return types.NewTuple(variables...)
}

func (s *substitution) named(t *types.Named) types.Type {
	var arguments []types.Type
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, s.substitute(argument))
	}
	object := t.Origin().Obj()
	if object.Pos() < s.decl.Pos() || s.decl.End() < object.Pos() {
		if arguments == nil {
			return t
		}
		instance, _ := types.Instantiate(s.owner.instances, t.Origin(), arguments, false)
		return instance
	}
	key := localKey{object, s.owner.identityList(arguments)}
	if s.locals[key] == nil {
		local := types.NewNamed(types.NewTypeName(object.Pos(), object.Pkg(), object.Name(), nil), nil, nil)
		s.locals[key], s.owner.localTypes[local] = local, localType{s.arguments, arguments}
		local.SetUnderlying(s.substitute(t.Underlying()))
	}
	return s.locals[key]
}
