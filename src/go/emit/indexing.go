package emit

import (
	"go/ast"
	"go/types"
	"maps"
	"reflect"
)

// In f()[g()], where f gives an array or a string, go/ssa calls g first. Each such expression is therefore handed
// to it as a call of a built-in function, which no Go code can call with two arguments.
const indexingBuiltin = "imag"

// withOrderedIndexing leaves its arguments as they are, since other conversions share them.
func withOrderedIndexing(files []*ast.File, info *types.Info) ([]*ast.File, *types.Info) {
	r := &indexRewriter{info: info, wrong: map[ast.Node]bool{}}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, around []ast.Node) bool {
			if r.isMisordered(node) {
				for _, outer := range append(around, node) {
					r.wrong[outer] = true
				}
			}
			return true
		})
	}
	if len(r.wrong) == 0 {
		return files, info
	}
	own := *info
	own.Types, own.Uses, own.Selections = maps.Clone(info.Types), maps.Clone(info.Uses), maps.Clone(info.Selections)
	own.Implicits, own.FileVersions = maps.Clone(info.Implicits), maps.Clone(info.FileVersions)
	r.info = &own
	return r.rewrite(reflect.ValueOf(files)).Interface().([]*ast.File), r.info
}

type indexRewriter struct {
	info  *types.Info
	wrong map[ast.Node]bool // such expressions, and all that is around them
}

func (r *indexRewriter) isMisordered(node ast.Node) bool {
	index, ok := node.(*ast.IndexExpr)
	if !ok {
		return false
	}
	whole := r.info.Types[index]
	return whole.IsValue() && !whole.Assignable() && callsOrReceives(r.info, index.X) && callsOrReceives(r.info, index.Index) &&
		!isFunction(r.info.TypeOf(index.X))
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func (r *indexRewriter) rewrite(part reflect.Value) reflect.Value {
	if part.Kind() == reflect.Slice && !part.IsNil() {
		copied := reflect.MakeSlice(part.Type(), part.Len(), part.Len())
		for i := range part.Len() {
			copied.Index(i).Set(r.rewrite(part.Index(i)))
		}
		return copied
	}
	node, ok := part.Interface().(ast.Node)
	if !ok || !r.wrong[node] {
		return part
	}
	copied := reflect.New(reflect.TypeOf(node).Elem())
	for i := range copied.Elem().NumField() {
		copied.Elem().Field(i).Set(r.rewrite(reflect.ValueOf(node).Elem().Field(i)))
	}
	made := copied.Interface().(ast.Node)
	if r.isMisordered(node) {
		made = r.asCall(made.(*ast.IndexExpr), r.info.TypeOf(node.(ast.Expr)))
	}
	r.inherit(made, node)
	return reflect.ValueOf(made)
}

func (r *indexRewriter) asCall(index *ast.IndexExpr, element types.Type) ast.Expr {
	variable := func(t types.Type) *types.Var { return types.NewParam(index.Pos(), nil, "", t) }
	parameters := types.NewTuple(variable(r.info.TypeOf(index.X)), variable(r.info.TypeOf(index.Index)))
	name := &ast.Ident{NamePos: index.Pos(), Name: indexingBuiltin}
	r.info.Uses[name] = types.Universe.Lookup(indexingBuiltin)
	r.info.Types[name] = types.TypeAndValue{Type: types.NewSignatureType(nil, nil, nil, parameters, types.NewTuple(variable(element)), false)}
	return &ast.CallExpr{Fun: name, Lparen: index.Lbrack, Args: []ast.Expr{index.X, index.Index}, Rparen: index.Rbrack}
}

func (r *indexRewriter) inherit(made, original ast.Node) {
	switch original := original.(type) {
	case *ast.File:
		r.info.FileVersions[made.(*ast.File)] = r.info.FileVersions[original]
	case *ast.CaseClause:
		if implicit := r.info.Implicits[original]; implicit != nil {
			r.info.Implicits[made] = implicit
		}
	case ast.Expr:
		if known, ok := r.info.Types[original]; ok {
			r.info.Types[made.(ast.Expr)] = known
		}
		if selector, ok := original.(*ast.SelectorExpr); ok && r.info.Selections[selector] != nil {
			r.info.Selections[made.(*ast.SelectorExpr)] = r.info.Selections[selector]
		}
	}
}
