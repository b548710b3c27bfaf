package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// identity spells a type so that two are identical just when their spellings are, in any assembly.
func (c *conversion) identity(t types.Type) string {
	text, ok := c.identities[t]
	if !ok {
		text = speller{c, true}.spell(t)
		c.identities[t] = text
	}
	return text
}

func (c *conversion) identityList(list []types.Type) string {
	return speller{c, true}.spellAll(list, ",")
}

// reflectName is what reflect's String gives for a named type.
func (c *conversion) reflectName(named *types.Named) string {
	return named.Obj().Pkg().Name() + "." + named.Obj().Name() + speller{c, false}.typeArguments(named)
}

// packagePath is the path that a package has at run time.
func (c *conversion) packagePath(pkg *types.Package) string {
	if c.purpose == program && pkg == c.own[0].Types {
		return "main"
	}
	return pkg.Path()
}

// selectorKey is what the runtime's GoSelector numbers.
func (c *conversion) selectorKey(method *types.Func) string {
	return speller{c, true}.memberName(method) + " " + c.identity(method.Type())
}

// A speller writes types as Go's linker names them, and if exact, tells local types of one name apart.
type speller struct {
	*conversion
	exact bool
}

func (s speller) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[basicOf(t).Kind()].String()
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Chan:
		return s.channel(t)
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		return s.structure(t)
	case *types.Interface:
		var methods []string
		for _, method := range sortedMethods(slices.Collect(t.Methods())) {
			methods = append(methods, s.memberName(method)+s.signature(method.Signature()))
		}
		return braced("interface", methods)
	case *types.Named:
		return s.named(t)
	case *types.TypeParam:
		return t.Obj().Name()
	}
	panic(fmt.Sprintf("cannot spell %v", t))
}

func (s speller) spellAll(list []types.Type, separator string) string {
	texts := make([]string, len(list))
	for i, t := range list {
		texts[i] = s.spell(t)
	}
	return strings.Join(texts, separator)
}

func (s speller) channel(t *types.Chan) string {
	element := s.spell(t.Elem())
	if t.Dir() == types.SendRecv && strings.HasPrefix(element, "<-") {
		element = "(" + element + ")"
	}
	return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + element
}

func typesOf(tuple *types.Tuple) (list []types.Type) {
	for variable := range tuple.Variables() {
		list = append(list, variable.Type())
	}
	return list
}

func (s speller) signature(t *types.Signature) string {
	var parameters []string
	for i, parameter := range typesOf(t.Params()) {
		text := s.spell(parameter)
		if t.Variadic() && i == t.Params().Len()-1 {
			text = "..." + strings.TrimPrefix(text, "[]")
		}
		parameters = append(parameters, text)
	}
	text, results := call("", parameters...), s.spellAll(typesOf(t.Results()), ", ")
	switch t.Results().Len() {
	case 0:
		return text
	case 1:
		return text + " " + results
	}
	return text + " (" + results + ")"
}

func (s speller) structure(t *types.Struct) string {
	fields := make([]string, t.NumFields())
	for i := range fields {
		field := t.Field(i)
		if fields[i] = s.spell(field.Type()); !field.Embedded() {
			fields[i] = s.memberName(field) + " " + fields[i]
		} else if s.exact || !field.Exported() || !strings.HasSuffix(fields[i], "."+field.Name()) {
			fields[i] = s.memberName(field) + " = " + fields[i]
		}
		if t.Tag(i) != "" {
			fields[i] += " " + strconv.Quote(t.Tag(i))
		}
	}
	return braced("struct", fields)
}

func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

func (s speller) memberName(member types.Object) string {
	if member.Exported() {
		return member.Name()
	}
	return s.packagePath(member.Pkg()) + "." + member.Name()
}

func (s speller) named(t *types.Named) string {
	object := t.Obj()
	if object.Pkg() == nil {
		return object.Name()
	}
	text := s.packagePath(object.Pkg()) + "." + object.Name() + s.typeArguments(t)
	if !isPackageLevel(t.Origin()) && s.exact {
		text += "·" + s.position(object.Pos()).String()
	} else if !isPackageLevel(t.Origin()) {
		text += fmt.Sprint("·", slices.Index(s.sources[object.Pkg()].LocalTypes, object.Pos())+1)
	}
	return text
}

// typeArguments includes those of the function that a local type is declared in.
func (s speller) typeArguments(t *types.Named) string {
	var groups []string
	local := s.localTypes[t]
	for _, group := range [][]types.Type{local.outer, local.own, slices.Collect(t.TypeArgs().Types())} {
		if len(group) > 0 {
			groups = append(groups, s.spellAll(group, ","))
		}
	}
	if groups == nil {
		return ""
	}
	return "[" + strings.Join(groups, ";") + "]"
}

// sortedMethods puts methods in reflect's order.
func sortedMethods(methods []*types.Func) []*types.Func {
	slices.SortFunc(methods, func(a, b *types.Func) int {
		switch {
		case a.Exported() && !b.Exported():
			return -1
		case b.Exported() && !a.Exported():
			return 1
		case a.Name() != b.Name():
			return strings.Compare(a.Name(), b.Name())
		}
		return strings.Compare(a.Id(), b.Id())
	})
	return methods
}
