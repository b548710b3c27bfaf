package emit

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"strings"
)

// A scope is a C# block. C# lets no local hide another, even one that is declared later, so such a name gets a number.
type scope struct {
	outer  *scope
	lambda bool            // its names may be those of the blocks around it
	names  map[string]bool // of its own locals
	inner  map[string]bool // of those in the blocks within it
	notNil map[*types.Var]bool

	// spare holds the variables of finished if and switch statements, which serve again for the same name and type.
	spare    map[spareKey]string
	borrowed []func()
}

type spareKey struct{ name, typeName string }

func (f *function) openScope() {
	f.scope = &scope{outer: f.scope, names: map[string]bool{}, inner: map[string]bool{}, notNil: map[*types.Var]bool{}, spare: map[spareKey]string{}}
}

func (f *function) closeScope() {
	closed := f.scope
	for _, giveBack := range closed.borrowed {
		giveBack()
	}
	if f.scope = closed.outer; f.scope != nil && !closed.lambda {
		maps.Copy(f.scope.inner, closed.names)
		maps.Copy(f.scope.inner, closed.inner)
	}
}

func (f *function) isTaken(name string) bool {
	for s := f.scope; s != nil; s = s.outer {
		if s.names[name] {
			return true
		}
	}
	return f.scope.inner[name]
}

// newName gives a local its Go name, with a number if that is taken here.
func (f *function) newName(name string) string {
	if escaped := localName(name); !f.isTaken(escaped) {
		return f.claim(escaped)
	}
	return f.helperName(name)
}

// temporary names a value that has no name in Go.
func (f *function) temporary(hint string) string {
	f.output.Temporaries++
	if keywords[hint] || types.Universe.Lookup(hint) != nil || !token.IsIdentifier(hint) || hint == "_" {
		hint = "value"
	} else if f.pkg.Types.Scope().Lookup(hint) != nil {
		hint += "Result"
	}
	return f.helperName(hint)
}

// helperName finds a name that is free here, and that none of the function's variables has in Go.
func (f *function) helperName(hint string) string {
	name, stem := localName(hint), basicPlane(hint)
	if strings.ContainsAny(stem[len(stem)-1:], "0123456789") {
		stem += "_"
	}
	for n := 2; f.isTaken(name) || f.goNames[name]; n++ {
		name = localName(fmt.Sprint(stem, n))
	}
	return f.claim(name)
}

func (f *function) claim(name string) string {
	f.scope.names[name], f.hidden[name], f.hidden["@"+name] = true, true, true
	return name
}

// bind makes a name the C# local of a variable.
func (f *function) bind(variable *types.Var, name string) *expression {
	e := inLocal(f.substitute(variable.Type()), name)
	if f.isBoxed(variable) {
		e = behind(e.t, named(types.NewPointer(e.t), name))
	}
	e.asWords = f.wordPointers[variable]
	f.locals[variable] = e
	return e
}

// nameVariable finds a variable its C# local, and reports whether that has yet to be declared.
func (f *function) nameVariable(variable *types.Var) (name string, isNew bool) {
	key := spareKey{variable.Name(), f.typeName(f.substitute(variable.Type()))}
	for s := f.scope; s != nil && !f.isShared(variable); s = s.outer {
		if name = s.spare[key]; name != "" {
			delete(s.spare, key)
			f.scope.borrowed = append(f.scope.borrowed, func() { s.spare[key] = name })
			f.bind(variable, name)
			return name, false
		}
		if s.lambda {
			break
		}
	}
	name = f.newName(variable.Name())
	f.bind(variable, name)
	return name, true
}

// release lets later statements of this block use the locals of variables whose Go scope has ended.
func (f *function) release(variables []*types.Var) {
	for _, variable := range variables {
		if local := f.locals[variable]; local != nil && !f.isShared(variable) && local.callable == "" {
			f.scope.spare[spareKey{variable.Name(), f.typeName(local.t)}] = local.text
		}
	}
}

// declare writes a variable's declaration. With no initial value it is zero.
func (f *function) declare(pos token.Pos, variable *types.Var, initial *expression) {
	t := f.substitute(variable.Type())
	if initial != nil {
		initial = f.assignable(initial, t)
		f.wordPointers[variable] = initial.asWords && isPointer(t)
	}
	name, isNew := f.nameVariable(variable)
	if initial == nil {
		initial = f.zero(t)
	}
	switch {
	case f.isBoxed(variable):
		f.write(pos, "var %s = %s;", name, f.newVariable(variable, initial).text)
	case !isNew:
		f.write(pos, "%s = %s;", name, initial.text)
	case initial.loose != "" || initial.constant:
		f.write(pos, "%s %s = %s;", f.typeName(t), name, initial.text)
	default:
		f.write(pos, "var %s = %s;", name, initial.text)
	}
}

// receive names what C# itself declares and fills, such as a parameter. If that cannot be the variable, then
// arrive declares the variable as a copy.
func (f *function) receive(pos token.Pos, variable *types.Var, copied bool) (name string, arrive func()) {
	if !copied {
		if f.scope.lambda && variable.Kind() == types.ParamVar && !f.scope.names[localName(variable.Name())] {
			name = f.claim(localName(variable.Name())) // it may hide a local, as it does in Go
		} else {
			name = f.newName(variable.Name())
		}
		f.bind(variable, name)
		return name, func() {}
	}
	name = f.helperName(variable.Name() + "Value")
	return name, func() { f.declare(pos, variable, inLocal(f.substitute(variable.Type()), name)) }
}
