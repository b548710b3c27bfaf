package emit

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"
)

// A spelling is a constant in Go's own words: its names, operators and literals. C# computes it in the type clr, so it
// is used only if every step fits there. Any other constant is written as its value.
type spelling struct {
	*expression
	clr string
}

var integerRanges = map[string][2]constant.Value{
	"char": span(0, math.MaxUint16), "byte": span(0, math.MaxUint8), "sbyte": span(math.MinInt8, math.MaxInt8),
	"ushort": span(0, math.MaxUint16), "short": span(math.MinInt16, math.MaxInt16),
	"int": span(math.MinInt32, math.MaxInt32), "uint": span(0, math.MaxUint32),
	"long": span(math.MinInt64, math.MaxInt64), "ulong": span(0, math.MaxUint64),
}

func span(low int64, high uint64) [2]constant.Value {
	return [2]constant.Value{constant.MakeInt64(low), constant.MakeUint64(high)}
}

func fits(value constant.Value, clr string) bool {
	limits, ok := integerRanges[clr]
	return ok && value.Kind() == constant.Int && constant.Compare(limits[0], token.LEQ, value) && constant.Compare(value, token.LEQ, limits[1])
}

// firstFitting is empty if none of the types holds the value.
func firstFitting(value constant.Value, candidates ...string) string {
	for _, clr := range candidates {
		if fits(value, clr) {
			return clr
		}
	}
	return ""
}

// spelledAs is nil unless C# can have an expression in its own words.
func (f *function) spelledAs(e ast.Expr, t types.Type) *expression {
	s, ok := f.spell(e)
	value, wanted := f.info.Types[e].Value, f.typeName(t)
	switch _, isWhole := integerRanges[s.clr]; {
	case !ok:
	case isWhole && fits(constant.ToInt(value), wanted) && isInteger(t), s.clr == wanted && !isWhole, s.clr == "string" && isString(t), s.clr == "int" && isFloat(t):
		return f.fitted(s, t)
	}
	return nil
}

func (f *function) spell(e ast.Expr) (s spelling, ok bool) {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.spell(e.X)
	case *ast.BasicLit:
		return spellLiteral(e)
	case *ast.SelectorExpr:
		return f.spell(e.Sel)
	case *ast.Ident:
		object, isConstant := f.info.Uses[e].(*types.Const)
		switch {
		case isConstant && f.locals[object] != nil:
			return spelling{f.locals[object], f.constantType(object)}, true
		case isConstant && isGlobal(object) && f.constantType(object) != "":
			return spelling{named(nil, qualified(object.Pkg(), memberName(object))), f.constantType(object)}, true
		}
	case *ast.CallExpr:
		if f.info.Types[e.Fun].IsType() && isInteger(f.typeOf(e)) == isInteger(f.typeOf(e.Args[0])) && !isFloat(f.typeOf(e)) {
			return f.spell(e.Args[0])
		}
	case *ast.UnaryExpr:
		return f.spellUnary(e)
	case *ast.BinaryExpr:
		return f.spellBinary(e)
	}
	return s, false
}

func spellLiteral(e *ast.BasicLit) (s spelling, ok bool) {
	value := constant.MakeFromLiteral(e.Value, e.Kind, 0)
	switch text := strings.Replace(e.Value, "0X", "0x", 1); e.Kind {
	case token.INT:
		if text[0] == '0' && len(text) > 1 && !strings.ContainsAny(text[1:2], "xb") {
			text = value.String() // C# has no octal
		}
		s = spelling{named(nil, text), firstFitting(value, "int", "uint", "long", "ulong")}
	case token.CHAR:
		if code, _ := constant.Int64Val(value); code < 0xd800 {
			s = spelling{named(nil, quoteCharacter(rune(code))), "char"}
		}
	case token.STRING:
		if text, _ := strconv.Unquote(e.Value); fitsLiteral(text) {
			s = spelling{named(nil, quote(text)), "string"}
		}
	}
	return s, s.clr != ""
}

func (f *function) spellUnary(e *ast.UnaryExpr) (s spelling, ok bool) {
	x, ok := f.spell(e.X)
	if ok && e.Op == token.NOT {
		return spelling{prefixed(nil, "!", x.expression), x.clr}, true
	}
	if !ok || e.Op != token.SUB || x.clr != "int" && x.clr != "long" || !fits(constant.ToInt(f.info.Types[e].Value), x.clr) {
		return s, false
	}
	return spelling{prefixed(nil, "-", x.expression), x.clr}, true
}

func (f *function) spellBinary(e *ast.BinaryExpr) (s spelling, ok bool) {
	value := f.info.Types[e].Value
	if value == nil || value.Kind() > constant.Int || levels[e.Op] == 0 {
		return s, false
	}
	x, xOK := f.spell(e.X)
	y, yOK := f.spell(e.Y)
	switch {
	case !xOK || !yOK:
		return s, false
	case value.Kind() == constant.Bool:
		return spelling{infix(nil, x.expression, e.Op, f.lineBreak(e.OpPos, e.Y.Pos()), y.expression), "bool"}, comparesAsGo(x.clr, e.Op, y.clr)
	case value.Kind() == constant.String:
		if x.clr == "string" && y.clr == "string" && fitsLiteral(constant.StringVal(value)) {
			s.clr = "string"
		}
	case isShift(e.Op):
		if s.clr = promoted(x.clr, x.clr); !fits(value, s.clr) && plainInteger.MatchString(x.text) {
			s.clr = firstFitting(value, "long", "ulong")
			x.expression = named(nil, typedNumber(x.text, s.clr))
		}
		if count := f.bitsOf(e.Y); promoted(y.clr, y.clr) != "int" || count >= 64 || count >= 32 && !strings.HasSuffix(s.clr, "long") {
			return s, false
		}
	case e.Op != token.QUO || f.dividesIntegers(e):
		s.clr = promoted(x.clr, y.clr)
		if strings.HasPrefix(s.clr, "u") && (constant.Sign(f.info.Types[e.X].Value) < 0 || constant.Sign(f.info.Types[e.Y].Value) < 0) {
			return s, false
		}
	}
	s.expression = infix(nil, x.expression, e.Op, f.lineBreak(e.OpPos, e.Y.Pos()), y.expression)
	return s, s.clr == "string" || fits(value, s.clr)
}

// comparesAsGo reports whether C# has a comparison or a logical operator for two constants.
func comparesAsGo(x string, op token.Token, y string) bool {
	if x == "string" || x == "bool" {
		return x == y && levels[op] != relationLevel
	}
	return promoted(x, y) != "" && promoted(x, y) != "ulong"
}

func (f *function) dividesIntegers(e *ast.BinaryExpr) bool {
	x, y := constant.ToInt(f.info.Types[e.X].Value), constant.ToInt(f.info.Types[e.Y].Value)
	return constant.Compare(constant.BinaryOp(x, token.QUO_ASSIGN, y), token.EQL, f.info.Types[e].Value)
}

// promoted is the type in which C# computes with two integer constants that are not negative, or empty for others.
func promoted(x, y string) string {
	_, xWhole := integerRanges[x]
	_, yWhole := integerRanges[y]
	if !xWhole || !yWhole {
		return ""
	}
	for _, clr := range []string{"ulong", "long", "uint"} {
		if x == clr || y == clr {
			if other := x + y; clr[0] == 'u' && (strings.Contains(other, "sbyte") || x == "short" || y == "short") {
				return ""
			}
			return clr
		}
	}
	return "int"
}
