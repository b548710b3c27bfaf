package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// statement rewrites one that stands in a list, so it may become several.
func (r *rewriter) statement(node ast.Node) string {
	switch s := node.(type) {
	case *ast.ExprStmt, *ast.SendStmt, *ast.IncDecStmt, *ast.AssignStmt:
		text, isSeveral := r.simple(s.(ast.Stmt), true)
		if assignment, ok := s.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
			return text + r.firstWrites(assignment.Lhs)
		} else if isSeveral {
			return "{ " + text + " }"
		}
		return text
	case *ast.DeclStmt:
		return r.localDeclaration(s.Decl.(*ast.GenDecl))
	case *ast.GoStmt:
		return block(r.hoistWithin(s.Call), r.at(s.Pos())+"go "+r.call(s.Call, false))
	case *ast.DeferStmt:
		return block(r.hoistWithin(s.Call), r.at(s.Pos())+"defer "+r.call(s.Call, false))
	case *ast.ReturnStmt:
		return r.returning(s)
	case *ast.IfStmt:
		return r.branching(s)
	case *ast.ForStmt:
		return r.loop(s, "")
	case *ast.LabeledStmt:
		if loop, ok := s.Stmt.(*ast.ForStmt); ok {
			return r.loop(loop, r.between(s.Pos(), loop.Pos()))
		}
	case *ast.RangeStmt:
		return r.ranging(s)
	case *ast.SwitchStmt:
		return r.withHeader(s, s.Init, nil)
	case *ast.TypeSwitchStmt:
		return r.withHeader(s, s.Init, s.Assign)
	case *ast.CommClause:
		return r.communication(s)
	case ast.Expr:
		if name, ok := s.(*ast.Ident); ok && is[*types.Label](r.info.ObjectOf(name)) {
			return name.Name
		}
		return r.value(s)
	}
	return r.splice(node, r.statement)
}

func block(before, statement string) string {
	if before == "" {
		return statement
	}
	return "{ " + before + statement + " }"
}

func (r *rewriter) simple(statement ast.Stmt, mayHoist bool) (text string, isSeveral bool) {
	before := ""
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return r.assignment(s, mayHoist)
	case *ast.IncDecStmt:
		return r.update(s, s.X, s.Tok.String()[:1], nil, mayHoist)
	case *ast.SendStmt:
		if mayHoist {
			before = r.hoistIfNeeded(false, s.Chan, s.Value)
		}
		text = r.channel(s.Chan) + " <-" + r.operand(s.Value)
	case *ast.ExprStmt:
		if mayHoist {
			before = r.hoistWithin(s.X)
		}
		text = r.value(s.X)
	}
	return before + r.at(statement.Pos()) + text, before != ""
}

// inHeader rewrites a simple statement that has to stay one.
func (r *rewriter) inHeader(s ast.Stmt) string {
	if r.recovers(s) {
		return r.original(s)
	}
	text, isSeveral := r.simple(s, !defines(s))
	if isSeveral {
		return "func() { " + text + " }()"
	}
	return text
}

func defines(s ast.Stmt) bool {
	assignment, ok := s.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE
}

func (r *rewriter) withHeader(s, init, guard ast.Stmt) string {
	return r.splice(s, func(part ast.Node) string {
		switch part {
		case init:
			return r.inHeader(init)
		case guard:
			return r.splice(guard, func(e ast.Node) string {
				if is[*ast.Ident](e) {
					return r.original(e)
				}
				return r.child(e)
			})
		}
		return r.statement(part)
	})
}

func (r *rewriter) branching(s *ast.IfStmt) string {
	init, isSeveral := "", false
	if s.Init != nil {
		init, isSeveral = r.simple(s.Init, true)
	}
	text := r.splice(s, func(part ast.Node) string {
		switch {
		case part == s.Init && isSeveral:
			return ""
		case part == s.Init:
			return init
		case part == s.Cond:
			return r.condition(s.Cond)
		}
		return r.statement(part)
	})
	if isSeveral {
		return "{ " + init + "; " + r.at(s.Pos()) + text + " }"
	}
	return text
}

func (r *rewriter) localDeclaration(decl *ast.GenDecl) string {
	if decl.Tok != token.VAR {
		return r.original(decl)
	}
	var statements []string
	for _, each := range decl.Specs {
		spec := each.(*ast.ValueSpec)
		before := r.hoistIfNeeded(false, spec.Values...)
		statements = append(statements, before+"var "+r.at(spec.Pos())+r.splice(spec, func(part ast.Node) string {
			if slices.Contains(spec.Values, part.(ast.Expr)) {
				return r.child(part)
			}
			return r.original(part)
		}))
	}
	return strings.Join(statements, "; ")
}

// firstWrites shows the values that shared numbers and strings start with.
func (r *rewriter) firstWrites(names []ast.Expr) (text string) {
	for _, each := range names {
		v, _ := r.info.Defs[each.(*ast.Ident)].(*types.Var)
		if r.sharing.isShared(v) && r.sharing.captured[v] && is[*types.Basic](v.Type().Underlying()) {
			text += "; " + r.at(each.Pos()) + hook("Written", "&"+v.Name(), label(each))
		}
	}
	return text
}

// A return statement writes the named results just before the deferred calls run.
func (r *rewriter) returning(s *ast.ReturnStmt) string {
	before := r.hoistIfNeeded(false, s.Results...)
	if len(s.Results) > 0 {
		for _, result := range r.function.sharedResults {
			before += r.at(s.Pos()) + "defer " + hook("Written", result) + "; "
		}
	}
	return block(before, r.at(s.Pos())+r.splice(s, r.child))
}

func (r *rewriter) communication(clause *ast.CommClause) string {
	text := "default: "
	if assignment, ok := clause.Comm.(*ast.AssignStmt); ok && assignment.Tok == token.ASSIGN {
		var names []string
		stores := ""
		for _, target := range assignment.Lhs {
			names = append(names, r.temporary())
			stores += r.store(target, names[len(names)-1]) + "; "
		}
		text = "case " + strings.Join(names, ", ") + " :=" + r.operand(assignment.Rhs[0]) + ": " + stores
	} else if clause.Comm != nil {
		operation, _ := r.simple(clause.Comm, false)
		text = "case " + operation + ": "
	}
	for _, s := range clause.Body {
		text += r.at(s.Pos()) + r.statement(s) + "; "
	}
	return text
}
