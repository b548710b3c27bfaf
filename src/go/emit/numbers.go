package emit

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"heddle/syntax"
)

// The literals of C#.

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// bytesConstant is a ReadOnlySpan over data that never moves.
func bytesConstant(text string) string {
	if utf8.ValidString(text) {
		return quote(text) + "u8"
	}
	if len(text) >= syntax.LongTable {
		return packed("byte", []byte(text))
	}
	bytes := make([]string, len(text))
	for i := range bytes {
		bytes[i] = strconv.Itoa(int(text[i]))
	}
	return "[" + list(bytes) + "]"
}

// fitsLiteral reports whether a C# string can stand for a Go string. An assembly has little room for those.
func fitsLiteral(text string) bool {
	const maxBytes = 1 << 10
	return len(text) <= maxBytes && utf8.ValidString(text)
}

// stringConstant is C# that converts implicitly to a GoString.
func stringConstant(text string) string {
	if fitsLiteral(text) {
		return quote(text)
	}
	return call("Go.Str", bytesConstant(text))
}

// stringValue is the text of a constant as a string, which a rune can be converted to.
func stringValue(value constant.Value) string {
	if value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	code, exact := constant.Int64Val(value)
	if !exact || code != int64(rune(code)) {
		code = utf8.RuneError
	}
	return string(rune(code))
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

// numberLiteral writes a boolean, integer or float. In an instance of a generic
// function the value can still be of another kind, or too wide for the type.
func numberLiteral(value constant.Value, t *types.Basic) string {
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
	text := strconv.FormatFloat(f, 'g', -1, bits)
	if bits == 64 && strings.ContainsAny(text, ".e") {
		return text
	}
	return text + suffix
}
