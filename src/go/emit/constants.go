package emit

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"strings"
)

// constantType is the C# type of a named constant, or empty if it has none.
func (c *conversion) constantType(object *types.Const) string {
	basic, value := object.Type().Underlying().(*types.Basic), object.Val()
	switch {
	case value.Kind() == constant.Unknown || basic.Info()&types.IsComplex != 0:
		return ""
	case basic.Info()&types.IsString != 0 && fitsLiteral(constant.StringVal(value)):
		return "string"
	case basic.Kind() == types.UntypedInt || basic.Kind() == types.UntypedRune:
		return firstFitting(value, "int", "long", "ulong")
	case basic.Kind() == types.UntypedFloat:
		if rounded, _ := constant.Float64Val(value); math.IsInf(rounded, 0) {
			return ""
		}
	}
	return c.typeName(basic)
}

// declareConstant gives a constant's declaration, without modifiers, or a comment if C# cannot have it.
func (f *function) declareConstant(spec *ast.ValueSpec, index int, name func() string) (text string, declared bool) {
	object := f.info.Defs[spec.Names[index]].(*types.Const)
	clr := f.constantType(object)
	if clr == "" || clr == "GoString" && !isGlobal(object) {
		return "// const " + object.Name() + " = " + printable(object.Val().String()), false
	}
	t := object.Type()
	for _, kind := range []types.BasicKind{types.Int32, types.Int64, types.Uint64} {
		if basicNames[kind] == clr {
			t = types.Typ[kind]
		}
	}
	value := f.literalOf(object.Val(), t)
	if index < len(spec.Values) && f.info.Types[spec.Values[index]].Value != nil && !mentionsIota(f.info, spec.Values[index]) {
		if spelled := f.spelledAs(spec.Values[index], t); spelled != nil && spelled.constant {
			value = spelled
		}
	}
	if clr == "GoString" {
		return "static GoString " + name() + " => " + value.text + ";", true
	}
	return "const " + clr + " " + name() + " = " + value.text + ";", true
}

// The checker keeps one value for such an expression, though each constant that repeats it has its own.
func mentionsIota(info *types.Info, e ast.Expr) bool {
	return frameHas(e, func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		return ok && info.Uses[name] == types.Universe.Lookup("iota")
	})
}

func (f *function) declareConstants(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if name.Name == "_" {
			continue
		}
		text, _ := f.declareConstant(spec, i, func() string {
			f.locals[f.info.Defs[name]] = named(nil, f.newName(name.Name))
			return f.locals[f.info.Defs[name]].text
		})
		f.write(name.Pos(), "%s", text)
	}
}

// constant is a constant expression as a value of type t.
func (f *function) constant(e ast.Expr, t types.Type) *expression {
	if types.IsInterface(t) {
		t = f.typeOf(e)
	}
	if spelled := f.spelledAs(e, t); spelled != nil {
		return spelled
	}
	return f.literalOf(f.info.Types[e].Value, t)
}

func (f *function) number(n int64, t types.Type) *expression {
	return f.literalOf(constant.MakeInt64(n), t)
}

func (f *function) one(t types.Type) *expression { return f.number(1, t) }

func (f *function) literalOf(value constant.Value, t types.Type) *expression {
	basic := basicOf(t)
	switch {
	case isString(t) && fitsLiteral(stringValue(value)):
		return f.fitted(spelling{primary(t, "%s", quote(stringValue(value))), "string"}, t)
	case isString(t):
		return named(t, stringConstant(stringValue(value)))
	case isUnsafePointer(t):
		return named(t, call("GoAddress.ToPointer", numberLiteral(value, types.Typ[types.Uintptr])))
	case basic.Info()&types.IsComplex != 0:
		part := types.Typ[types.Float64]
		if basic.Kind() == types.Complex64 {
			part = types.Typ[types.Float32]
		}
		return named(t, call("new "+f.typeName(basic), numberLiteral(constant.Real(value), part), numberLiteral(constant.Imag(value), part)))
	}
	text, clr := numberLiteral(value, basic), f.typeName(basic)
	if isInteger(t) {
		magnitude := constant.MakeFromLiteral(strings.TrimPrefix(text, "-"), token.INT, 0)
		if clr = firstFitting(magnitude, "int", "uint", "long", "ulong"); text[0] == '-' && clr != "int" {
			clr = firstFitting(constant.UnaryOp(token.SUB, magnitude, 0), "int", "long")
		}
	}
	literal := primary(t, "%s", text)
	if text[0] == '-' {
		literal.level = unaryLevel
	}
	return f.fitted(spelling{literal, clr}, t)
}

var plainInteger = regexp.MustCompile(`^-?[0-9][0-9a-fA-FxX_]*$`)

// fitted makes a constant of one C# type usable as a Go value of type t, which holds it.
func (f *function) fitted(s spelling, t types.Type) *expression {
	e, wanted := s.as(t), f.typeName(t)
	e.constant, e.repeatable = s.clr != "GoString", true
	switch converts := map[string]string{"char": "ushort int uint long ulong", "uint": "long ulong", "long": "ulong"}[s.clr]; {
	case s.clr == wanted:
	case s.clr == "string":
		e.loose = call("Go.Str", e.text)
	case s.clr == "int" || strings.Contains(" "+converts+" ", " "+wanted+" "):
		e.loose = f.cast(t, e).text
		if plainInteger.MatchString(e.text) && isInteger(t) && sizeOf(t) >= 4 {
			e.loose = typedNumber(e.text, wanted)
		}
	default:
		narrow := f.cast(t, e)
		if narrow.constant = true; s.clr == "char" && isInteger(t) {
			narrow.widened = e
		}
		e = narrow
	}
	if !isString(t) {
		e.numbers = []string{e.text}
	}
	return e
}
