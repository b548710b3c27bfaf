package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A usage is what a function does with one of its variables.
type usage struct {
	home             ast.Node // the function, or the body of a range-over-func loop, that declares it
	uses             []*ast.Ident
	addressed        bool
	captured         bool
	changed          bool // after its declaration, in whole or in part
	changedInClosure bool
}

// maxLocalBytes keeps large arrays out of stack frames.
const maxLocalBytes = 256 << 10

// study finds the usage of each variable in a declaration, and the parent of each node.
func (f *function) study(root ast.Node) {
	var visit func(node, parent, home ast.Node)
	visit = func(node, parent, home ast.Node) {
		f.parents[node] = parent
		switch node := node.(type) {
		case *ast.FuncLit:
			home = node
		case *ast.Ident:
			f.studyName(node, home)
		case *ast.CaseClause:
			if variable, ok := f.info.Implicits[node].(*types.Var); ok {
				f.usageOf(variable).home = home
			}
		}
		ast.Inspect(node, func(child ast.Node) bool {
			if child == node {
				return true
			}
			if loop, ok := node.(*ast.RangeStmt); ok && child != nil && child != loop.X && isFunction(f.typeOf(loop.X)) {
				visit(child, node, loop)
			} else if child != nil {
				visit(child, node, home)
			}
			return false
		})
	}
	visit(root, nil, root)
}

func (f *function) usageOf(variable *types.Var) *usage {
	if f.usages[variable] == nil {
		f.usages[variable], f.goNames[localName(variable.Name())] = &usage{}, true
	}
	return f.usages[variable]
}

func (f *function) studyName(name *ast.Ident, home ast.Node) {
	variable, ok := f.info.ObjectOf(name).(*types.Var)
	if !ok || variable.IsField() || isGlobal(variable) {
		return
	}
	u := f.usageOf(variable)
	if f.info.Defs[name] != nil {
		u.home = home
		return
	}
	whole := f.outermostPart(name)
	changes := f.isAssigned(whole)
	u.uses = append(u.uses, name)
	u.addressed = u.addressed || f.isAddressed(whole)
	u.captured = u.captured || home != u.home
	u.changed = u.changed || changes
	u.changedInClosure = u.changedInClosure || changes && home != u.home
}

// outermostPart climbs from a variable to the field or element of it that an expression names.
func (f *function) outermostPart(e ast.Expr) ast.Expr {
	for {
		switch parent := f.parents[e].(type) {
		case *ast.ParenExpr:
			e = parent
		case *ast.SelectorExpr:
			if selection := f.info.Selections[parent]; parent.X != e || selection == nil || selection.Kind() != types.FieldVal || selection.Indirect() {
				return e
			}
			e = parent
		case *ast.IndexExpr:
			if parent.X != e || arrayOf(f.typeOf(e)) == nil {
				return e
			}
			e = parent
		default:
			return e
		}
	}
}

func (f *function) isAssigned(e ast.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *ast.ParenExpr:
		return f.isAssigned(parent)
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, e)
	case *ast.IncDecStmt:
		return true
	case *ast.RangeStmt:
		return e != parent.X
	}
	return false
}

func (f *function) isAddressed(e ast.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		return parent.X == e && arrayOf(f.typeOf(e)) != nil
	case *ast.SelectorExpr:
		if selection := f.info.Selections[parent]; selection != nil && parent.X == e && selection.Kind() == types.MethodVal {
			_, wantsPointer := namedReceiver(receiverType(selection.Obj()))
			return wantsPointer && !isPointer(f.typeOf(e)) && !f.passesEmbeddedPointer(parent)
		}
	}
	return false
}

// passesEmbeddedPointer reports whether a promoted field or method is reached through a pointer that is not written.
func (f *function) passesEmbeddedPointer(e *ast.SelectorExpr) bool {
	t, path := f.typeOf(e.X), f.info.Selections[e].Index()
	if isPointer(t) {
		t = elementOf(t)
	}
	for _, index := range path[:len(path)-1] {
		if t = structOf(t).Field(index).Type(); isPointer(t) {
			return true
		}
	}
	return false
}

func (f *function) callsCanChange(variable *types.Var) bool {
	return isGlobal(variable) || f.usageOf(variable).addressed || f.usageOf(variable).changedInClosure
}

func (f *function) isBoxed(variable *types.Var) bool {
	return f.usageOf(variable).addressed || sizeOf(f.substitute(variable.Type())) > maxLocalBytes
}

// isShared reports whether a variable can be seen after its scope, or by a deferred call.
func (f *function) isShared(variable *types.Var) bool {
	return f.usageOf(variable).captured || f.isBoxed(variable)
}

// localVariable is the variable of this function that an expression is, if it is one.
func (f *function) localVariable(e ast.Expr) *types.Var {
	if name, ok := ast.Unparen(e).(*ast.Ident); ok {
		if variable, ok := f.info.ObjectOf(name).(*types.Var); ok && !isGlobal(variable) {
			return variable
		}
	}
	return nil
}

// fixedVariable is the same, if the variable always has its first value. A return statement changes a result.
func (f *function) fixedVariable(e ast.Expr) *types.Var {
	variable := f.localVariable(e)
	if variable == nil || f.usageOf(variable).changed || f.usageOf(variable).addressed || variable.Kind() == types.ResultVar {
		return nil
	}
	return variable
}

// isFixed reports whether an expression can be evaluated later, or again, with the same value and no panic.
func (f *function) isFixed(e ast.Expr) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && f.builtinCalled(call) == "len" && !isClass(f.typeOf(call.Args[0])) {
		return f.isFixed(call.Args[0])
	}
	return f.isConstant(e) || f.fixedVariable(e) != nil
}

func (f *function) isNotNil(e ast.Expr) bool {
	variable := f.fixedVariable(e)
	for s := f.scope; s != nil && variable != nil; s = s.outer {
		if s.notNil[variable] {
			return true
		}
	}
	return false
}

// definedBy lists the variables that a statement declares in its own block.
func (f *function) definedBy(statement ast.Stmt) (variables []*types.Var) {
	var names []ast.Expr
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		names = statement.Lhs
	case *ast.RangeStmt:
		names = []ast.Expr{statement.Key, statement.Value}
	case *ast.DeclStmt:
		for _, spec := range statement.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				names = append(names, asExpressions(spec.Names)...)
			}
		}
	}
	for _, name := range names {
		if variable := f.definedAt(name); variable != nil {
			variables = append(variables, variable)
		}
	}
	return variables
}

func (f *function) definedAt(e ast.Expr) *types.Var {
	if name, ok := e.(*ast.Ident); ok && name.Name != "_" {
		variable, _ := f.info.Defs[name].(*types.Var)
		return variable
	}
	return nil
}

func asExpressions(names []*ast.Ident) (list []ast.Expr) {
	for _, name := range names {
		list = append(list, name)
	}
	return list
}

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}
