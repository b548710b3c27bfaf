package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"sync"
)

// LongTable is the number of elements from which a literal costs too much to handle one by one.
const LongTable = 1 << 14

// LongTables keeps the elements that Shorten has taken out of literals.
type LongTables struct{ elements sync.Map }

// Shorten gives each long list of plain integers only its last, with its index. That changes no type,
// and spares the type checker hundreds of bytes for each. It changes file itself.
func (t *LongTables) Shorten(file *ast.File) {
	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok || len(literal.Elts) < LongTable || !isRowOfIntegers(literal.Type) || slices.ContainsFunc(literal.Elts, isNoInteger) {
			continue
		}
		t.elements.Store(literal, literal.Elts)
		last := literal.Elts[len(literal.Elts)-1]
		index := &ast.BasicLit{ValuePos: last.Pos(), Kind: token.INT, Value: strconv.Itoa(len(literal.Elts) - 1)}
		literal.Elts = []ast.Expr{&ast.KeyValueExpr{Key: index, Colon: last.Pos(), Value: last}}
	}
}

// ElementsOf gives a literal's elements as they were written.
func (t *LongTables) ElementsOf(literal *ast.CompositeLit) []ast.Expr {
	if taken, ok := t.elements.Load(literal); ok {
		return taken.([]ast.Expr)
	}
	return literal.Elts
}

func isRowOfIntegers(t ast.Expr) bool {
	row, ok := t.(*ast.ArrayType)
	if !ok {
		return false
	}
	name, ok := types.Universe.Lookup(types.ExprString(row.Elt)).(*types.TypeName)
	if !ok {
		return false
	}
	basic, ok := name.Type().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func isNoInteger(element ast.Expr) bool {
	literal, ok := element.(*ast.BasicLit)
	return !ok || literal.Kind != token.INT && literal.Kind != token.CHAR
}
