// Package counts finds where code uses one of runtime.MemStats's counts of objects, which the CLR does not keep.
//
// A test runner may note such a count for every test and never look at it. So a count may be kept in the
// package's own integer variables and fields, through any arithmetic. Anything else that reads one is a use.
package counts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/ast/inspector"

	"heddle/source"
)

var counted = []string{"Mallocs", "Frees", "HeapObjects"}

const runtimeName = "heddle_runtime"

type tracer struct {
	info     *types.Info
	editable []*source.File
	holders  map[types.Object]bool // what may hold a count
	exposed  map[types.Object]bool // what could be read without being named
	kept     map[ast.Expr]bool     // operands that are only stored, or stored to
}

// MarkUses makes each use in editable, which are the last of pkg's files, tell the runtime first.
// If it reports a change, the package has to be checked again.
func MarkUses(pkg *source.Package, editable []*source.File) bool {
	t := &tracer{pkg.Info, editable, map[types.Object]bool{}, map[types.Object]bool{}, map[ast.Expr]bool{}}
	for _, selection := range pkg.Info.Selections {
		if field := selection.Obj(); field.Pkg() != nil && field.Pkg().Path() == "runtime" && slices.Contains(counted, field.Name()) {
			t.holders[field] = true
		}
	}
	if len(t.holders) == 0 {
		return false
	}
	var files []*ast.File
	for _, file := range pkg.Files {
		files = append(files, file.Syntax)
	}
	root := inspector.New(files).Root()
	for cursor := range root.Preorder() {
		t.noteExposure(cursor.Node())
	}
	for known := 0; known < len(t.holders); {
		known = len(t.holders)
		for cursor := range root.Preorder() {
			t.followAssignment(cursor.Node())
		}
	}
	changed := false
	for _, file := range editable {
		changed = t.mark(file.Syntax) || changed
	}
	return changed
}

func (t *tracer) variable(expression ast.Expr) types.Object {
	switch expression := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return t.info.ObjectOf(expression)
	case *ast.SelectorExpr:
		return t.info.ObjectOf(expression.Sel)
	}
	return nil
}

func (t *tracer) noteExposure(node ast.Node) {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			t.exposed[t.variable(node.X)], t.kept[ast.Unparen(node.X)] = true, true
		}
	case *ast.IncDecStmt:
		t.kept[ast.Unparen(node.X)] = true
	case *ast.RangeStmt:
		t.kept[node.Key], t.kept[node.Value] = true, true
	case *ast.CompositeLit:
		if literal := t.info.TypeOf(node); literal != nil && !isMap(literal) {
			for _, element := range node.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					t.kept[pair.Key] = true
				}
			}
		}
	}
}

func (t *tracer) followAssignment(node ast.Node) {
	var targets, values []ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		targets, values = node.Lhs, node.Rhs
	case *ast.ValueSpec:
		for _, name := range node.Names {
			targets = append(targets, name)
		}
		values = node.Values
	}
	for i, target := range targets {
		t.kept[ast.Unparen(target)] = true
		if holder := t.variable(target); len(values) == len(targets) && t.canHold(holder) && t.keep(values[i]) {
			t.holders[holder] = true
		}
	}
}

// canHold reports whether every read of the variable names it, in files that are traced.
func (t *tracer) canHold(object types.Object) bool {
	variable, ok := object.(*types.Var)
	return ok && isInteger(variable.Type()) && !t.exposed[variable] && !variable.Exported() && variable.Origin() == variable &&
		variable.Kind() != types.ResultVar && slices.ContainsFunc(t.editable, func(file *source.File) bool {
		return file.Syntax.FileStart <= variable.Pos() && variable.Pos() < file.Syntax.FileEnd
	})
}

// keep notes the counts that an integer is computed from, and reports whether there are any.
func (t *tracer) keep(value ast.Expr) bool {
	if !isInteger(t.info.TypeOf(value)) {
		return false
	}
	switch value := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		left, right := t.keep(value.X), t.keep(value.Y)
		return left || right
	case *ast.CallExpr:
		return t.info.Types[value.Fun].IsType() && t.keep(value.Args[0])
	default:
		t.kept[value] = true
		return t.holders[t.variable(value)]
	}
}

// mark writes x >> runtime.CountIsUsed() for x, which has its type and value in every version of the language.
func (t *tracer) mark(file *ast.File) (changed bool) {
	astutil.Apply(file, nil, func(cursor *astutil.Cursor) bool {
		use, ok := cursor.Node().(ast.Expr)
		if _, inParentheses := use.(*ast.ParenExpr); !ok || inParentheses || t.kept[use] || !t.info.Types[use].IsValue() || !t.holders[t.variable(use)] {
			return true
		}
		at := use.Pos()
		function := &ast.SelectorExpr{X: &ast.Ident{NamePos: at, Name: runtimeName}, Sel: &ast.Ident{NamePos: at, Name: "CountIsUsed"}}
		cursor.Replace(&ast.BinaryExpr{X: use, OpPos: at, Op: token.SHR, Y: &ast.CallExpr{Fun: function, Lparen: at, Rparen: at}})
		changed = true
		return true
	})
	if changed {
		at := file.Name.End()
		spec := &ast.ImportSpec{Name: &ast.Ident{NamePos: at, Name: runtimeName}, Path: &ast.BasicLit{ValuePos: at, Kind: token.STRING, Value: `"runtime"`}}
		file.Decls = append([]ast.Decl{&ast.GenDecl{TokPos: at, Tok: token.IMPORT, Specs: []ast.Spec{spec}}}, file.Decls...)
	}
	return changed
}

func isInteger(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func isMap(t types.Type) bool {
	_, ok := t.Underlying().(*types.Map)
	return ok
}
