package emit

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"
)

// bytesConstant is a ReadOnlySpan over the assembly's data.
func bytesConstant(text string) string {
	if utf8.ValidString(text) {
		return quote(text) + "u8"
	}
	bytes := make([]string, len(text))
	for i := range bytes {
		bytes[i] = strconv.Itoa(int(text[i]))
	}
	return "[" + list(bytes) + "]"
}

func stringConstant(text string) string {
	if text == "" {
		return "default(GoString)"
	}
	return call("Go.Str", bytesConstant(text))
}

// constantString is the text of a string constant. go/ssa leaves the conversion of a rune constant undone.
func constantString(value ssa.Value) (string, bool) {
	c, ok := value.(*ssa.Const)
	if !ok || !isString(c.Type()) {
		return "", false
	}
	if c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	code, exact := constant.Int64Val(c.Value)
	if !exact || code != int64(rune(code)) {
		code = utf8.RuneError
	}
	return string(rune(code)), true
}

func (c *conversion) constant(value *ssa.Const) *expression {
	e := &expression{repeatable: true, primary: true}
	basic := basicOf(value.Type())
	if text, ok := constantString(value); ok {
		e.text = stringConstant(text)
	} else if value.Value == nil {
		e.text = call("default", c.typeName(value.Type()))
	} else if basic.Info()&types.IsComplex != 0 {
		part := types.Typ[types.Float64]
		if basic.Kind() == types.Complex64 {
			part = types.Typ[types.Float32]
		}
		e.text = call("new "+c.typeName(basic), number(constant.Real(value.Value), part), number(constant.Imag(value.Value), part))
	} else if isUnsafePointer(basic) {
		e.text = call("GoAddress.ToPointer", number(value.Value, types.Typ[types.Uintptr]))
	} else {
		e.numbers = []string{number(value.Value, basic)}
		e.text = typedNumber(e.numbers[0], c.typeName(basic))
		e.primary = e.text[0] != '-' && e.text[0] != '('
	}
	return e
}

// typedNumber gives a literal exactly its C# type.
func typedNumber(literal, typeName string) string {
	switch typeName {
	case "long":
		return literal + "L"
	case "ulong":
		return literal + "UL"
	case "uint":
		return literal + "U"
	case "byte", "sbyte", "short", "ushort":
		return "(" + typeName + ")" + literal
	}
	return literal
}

// number writes a boolean, integer or float. In an instance of a generic
// function the value can still be of another kind, or too wide for the type.
func number(value constant.Value, t *types.Basic) string {
	switch {
	case t.Info()&types.IsBoolean != 0:
		return value.String()
	case t.Kind() == types.Float32:
		f, _ := constant.Float32Val(constant.Real(value))
		return floatLiteral(float64(f), 32, "float", "F")
	case t.Kind() == types.Float64:
		f, _ := constant.Float64Val(constant.Real(value))
		return floatLiteral(f, 64, "double", "D")
	}
	unused := 64 - 8*sizeOf(t)
	bits := integerBits(value) << unused
	if isUnsigned(t) {
		return strconv.FormatUint(bits>>unused, 10)
	}
	return strconv.FormatInt(int64(bits)>>unused, 10)
}

func integerBits(value constant.Value) uint64 {
	whole := constant.ToInt(value)
	if whole.Kind() != constant.Int {
		f, _ := constant.Float64Val(constant.Real(value))
		return uint64(int64(f))
	}
	bits, _ := constant.Uint64Val(constant.BinaryOp(whole, token.AND, constant.MakeUint64(math.MaxUint64)))
	return bits
}

func floatLiteral(f float64, bits int, typeName, suffix string) string {
	switch {
	case math.IsInf(f, 1):
		return typeName + ".PositiveInfinity"
	case math.IsInf(f, -1):
		return typeName + ".NegativeInfinity"
	case f == 0:
		return "0" + suffix // a constant is never negative zero
	}
	return strconv.FormatFloat(f, 'g', -1, bits) + suffix
}

// constantInteger is the value of an integer constant, as bits.
func constantInteger(value ssa.Value) (uint64, bool) {
	c, ok := value.(*ssa.Const)
	if !ok || !isInteger(c.Type()) {
		return 0, false
	}
	return integerBits(c.Value), true
}
