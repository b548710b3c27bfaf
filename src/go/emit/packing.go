package emit

import (
	"encoding/base64"
	"encoding/binary"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"heddle/syntax"
)

// C#'s compiler needs kilobytes of memory for each element of a literal, so a long table of integers is written in base64.

// packed is a ReadOnlySpan of the element type over these bytes.
func packed(element string, data []byte) string {
	const bytesPerLine = 90
	lines := []string{`"""`}
	for line := range slices.Chunk(data, bytesPerLine) {
		lines = append(lines, base64.StdEncoding.EncodeToString(line))
	}
	return call("Go.Unpacked<"+element+">", indented(strings.Join(append(lines, `"""u8`), "\n")))
}

// packedRow is nil unless a slice or array literal is a long list of constant integers.
func (f *function) packedRow(e *ast.CompositeLit, t types.Type) *expression {
	elements := f.pkg.LongTables.ElementsOf(e)
	if len(elements) < syntax.LongTable {
		return nil
	}
	var data []byte
	for _, element := range elements {
		value := f.info.Types[element].Value
		if literal, ok := element.(*ast.BasicLit); ok {
			value = constant.MakeFromLiteral(literal.Value, literal.Kind, 0)
		}
		if value == nil || !isInteger(elementOf(t)) {
			if len(e.Elts) < len(elements) {
				panic("a long table whose elements are named like integers, and are none")
			}
			return nil
		}
		data = binary.LittleEndian.AppendUint64(data, integerBits(value))[:len(data)+int(sizeOf(elementOf(t)))]
	}
	f.takeBefore(e.Rbrace)
	name := f.elementName(t)
	if arrayOf(t) != nil {
		return called(t, generic("Go.Array", []string{f.typeName(t), name}), packed(name, data))
	}
	return called(t, "GoSlice.Gather", packed(name, data))
}
