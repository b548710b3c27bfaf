package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
)

// sharing finds the variables that two goroutines could use, with one of them writing.
type sharing struct {
	*unit
	assigned  map[*types.Var]bool // after its declaration
	addressed map[*types.Var]bool
	captured  map[*types.Var]bool
	literals  map[*types.Var]*ast.FuncLit // what it was declared as
}

func findSharing(u *unit) *sharing {
	s := &sharing{u, map[*types.Var]bool{}, map[*types.Var]bool{}, map[*types.Var]bool{}, map[*types.Var]*ast.FuncLit{}}
	for _, file := range u.files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			s.visit(file, node, stack)
			return true
		})
	}
	for _, changed := range []map[*types.Var]bool{s.assigned, s.addressed} {
		for v := range changed {
			if isGlobal(v) {
				u.program.changed[fullName(v)] = true
			}
		}
	}
	return s
}

func (s *sharing) visit(file *ast.File, node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.Ident:
		s.noteCapture(node, stack)
	case *ast.FuncType:
		if node.Results != nil {
			for _, field := range node.Results.List {
				for _, name := range field.Names {
					s.assigned[s.variable(name)] = true
				}
			}
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if name, ok := target.(*ast.Ident); !ok || s.info.Defs[name] == nil {
				s.noteAssignment(file, target, node, stack)
			} else if literal, ok := node.Rhs[min(i, len(node.Rhs)-1)].(*ast.FuncLit); ok {
				s.literals[s.variable(name)] = literal
			}
		}
	case *ast.IncDecStmt:
		s.noteAssignment(file, node.X, node, stack)
	case *ast.RangeStmt:
		if node.Tok == token.ASSIGN || !s.hasOwnLoopVariables(file) {
			s.assigned[s.root(node.Key)], s.assigned[s.root(node.Value)] = true, true
		}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			s.addressed[s.root(node.X)] = true
		}
	case *ast.SliceExpr:
		if is[*types.Array](s.shapeOf(node.X)) {
			s.addressed[s.root(node.X)] = true
		}
	case *ast.SelectorExpr:
		if selection := s.info.Selections[node]; selection != nil && hasPointerReceiver(selection) &&
			!is[*types.Pointer](s.shapeOf(node.X)) {
			s.addressed[s.root(node.X)] = true
		}
	}
}

func hasPointerReceiver(selection *types.Selection) bool {
	return selection.Kind() == types.MethodVal &&
		is[*types.Pointer](types.Unalias(selection.Obj().(*types.Func).Signature().Recv().Type()))
}

// A loop's post statement changes the next turn's copy, which nothing has captured yet.
func (s *sharing) noteAssignment(file *ast.File, target ast.Expr, statement ast.Stmt, stack []ast.Node) {
	v := s.root(target)
	loop, inLoop := stack[len(stack)-1].(*ast.ForStmt)
	if v != nil && !(inLoop && loop.Post == statement && encloses(loop, v.Pos()) && s.hasOwnLoopVariables(file)) {
		s.assigned[v] = true
	}
}

func encloses(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

// A function literal that is called or deferred on the spot stays on its goroutine. The body of
// a loop over an iterator is a function too, which the iterator could call from anywhere.
func (s *sharing) noteCapture(name *ast.Ident, stack []ast.Node) {
	v, ok := s.info.Uses[name].(*types.Var)
	if !ok {
		return
	}
	for i, node := range stack {
		if loop, ok := node.(*ast.RangeStmt); ok && s.mayYieldElsewhere(loop.X) && encloses(loop.Body, name.Pos()) && !encloses(loop, v.Pos()) {
			s.captured[v] = true
		}
		if !is[*ast.FuncLit](node) || encloses(node, v.Pos()) {
			continue
		}
		if call, ok := stack[i-1].(*ast.CallExpr); !ok || call.Fun != node || is[*ast.GoStmt](stack[i-2]) {
			s.captured[v] = true
		}
	}
}

func (u *unit) variable(name *ast.Ident) *types.Var {
	if v, ok := u.info.ObjectOf(name).(*types.Var); ok && !v.IsField() && v.Name() != "_" {
		return v
	}
	return nil
}

// root is the variable that e is a part of, or nil if a pointer, a slice or a map lies between.
func (u *unit) root(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return u.variable(e)
	case *ast.SelectorExpr:
		if selection := u.info.Selections[e]; selection == nil {
			return u.variable(e.Sel)
		} else if selection.Kind() == types.FieldVal && !selection.Indirect() {
			return u.root(e.X)
		}
	case *ast.IndexExpr:
		if is[*types.Array](u.shapeOf(e.X)) {
			return u.root(e.X)
		}
	}
	return nil
}

func (s *sharing) isShared(v *types.Var) bool {
	switch {
	case v == nil:
		return false
	case s.addressed[v]:
		return true
	case !isGlobal(v):
		return s.assigned[v] && s.captured[v]
	}
	// Sentinel errors are compared everywhere, so an error counts only if some package changes it.
	if types.Identical(v.Type(), types.Universe.Lookup("error").Type()) {
		return s.program.changed[fullName(v)]
	}
	return s.assigned[v] || v.Exported()
}

func isGlobal(v *types.Var) bool { return v != nil && v.Parent() == v.Pkg().Scope() }

func fullName(v *types.Var) string { return v.Pkg().Path() + "." + v.Name() }

// isSharedPlace reports whether e is a variable, or part of one, that others could reach.
func (u *unit) isSharedPlace(e ast.Expr) bool {
	if v := u.root(e); v != nil {
		return u.sharing.isShared(v)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return u.info.Types[e].Addressable()
	case *ast.SelectorExpr, *ast.IndexExpr:
		return u.info.Types[e].Addressable() && !u.isInUnknownShape(e)
	}
	return false
}

// An index of a type parameter with several shapes is addressable in some of them only.
func (u *unit) isInUnknownShape(e ast.Expr) bool {
	index, ok := e.(*ast.IndexExpr)
	return ok && u.shapeOf(index.X) == nil
}

func (u *unit) mapIndex(e ast.Expr) *ast.IndexExpr {
	if index, ok := ast.Unparen(e).(*ast.IndexExpr); ok && is[*types.Map](u.shapeOf(index.X)) {
		return index
	}
	return nil
}
