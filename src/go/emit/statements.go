package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

func (f *function) writeBlock(block *ast.BlockStmt) {
	f.last = block.Lbrace
	f.writeStatements(block.List)
	f.writeCommentsBefore(block.Rbrace)
}

func (f *function) writeStatements(list []ast.Stmt) {
	afterLabel := false
	for i, statement := range list {
		f.writeCommentsBefore(statement.Pos())
		f.keepGap(statement.Pos())
		for labelled, ok := statement.(*ast.LabeledStmt); ok; labelled, ok = statement.(*ast.LabeledStmt) {
			afterLabel = f.writeLabel(labelled) || afterLabel
			statement = labelled.Stmt
		}
		if postponed, ok := statement.(*ast.DeferStmt); ok && f.defers == "" {
			f.writeWithFinally(postponed, list[i+1:])
			return
		}
		// A goto can declare a variable anew, and C# makes a new one for closures only on entering its block.
		// A closure also keeps alive all that others capture from a block, which a test of the collector would see.
		if _, isLoop := statement.(*ast.RangeStmt); (afterLabel || f.watchesCollector) && !isLoop && f.anyCaptured(f.definedBy(statement)) {
			f.writeBraced(token.NoPos, func() {
				f.writeStatement(statement)
				f.writeCommentAfter(statement.End())
				f.writeStatements(list[i+1:])
			})
			return
		}
		f.writeStatement(statement)
		f.writeCommentAfter(statement.End())
	}
}

func (f *function) anyCaptured(variables []*types.Var) bool {
	return slices.ContainsFunc(variables, func(variable *types.Var) bool { return f.usageOf(variable).captured })
}

func (f *function) writeStatement(statement ast.Stmt) {
	if statement != nil {
		f.statement = statement
	}
	switch s := statement.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.writeBraced(s.Rbrace, func() { f.writeBlock(s) })
	case *ast.DeclStmt:
		f.writeDeclaration(s.Decl.(*ast.GenDecl))
	case *ast.ExprStmt:
		pos := f.callPosition(s.X)
		f.orderAll(pos, s.X)
		f.write(pos, "%s;", f.expression(s.X).text)
	case *ast.SendStmt:
		f.orderAll(s.Pos(), s.Chan, s.Value)
		channel := f.container(s.Chan)
		f.write(s.Pos(), "%s.Send(%s);", channel.operand(), f.valueAs(s.Value, elementOf(channel.t)).text)
	case *ast.IncDecStmt:
		f.writeUpdate(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], nil)
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			f.writeAssignment(s.Lhs, s.TokPos, s.Rhs)
		} else {
			f.writeUpdate(s.Lhs[0], s.Tok+token.ADD-token.ADD_ASSIGN, s.Rhs[0])
		}
	case *ast.GoStmt:
		f.writePostponed(s.Pos(), s.Call, "Goroutine.Start")
	case *ast.DeferStmt:
		f.writeDefer(s)
	case *ast.ReturnStmt:
		f.writeReturn(s)
	case *ast.BranchStmt:
		f.writeBranch(s)
	case *ast.IfStmt:
		f.afterInit(s.Init, func() { f.writeIf(s) })
	case *ast.SwitchStmt:
		f.afterInit(s.Init, func() { f.writeSwitch(s) })
	case *ast.TypeSwitchStmt:
		f.afterInit(s.Init, func() { f.writeTypeSwitch(s) })
	case *ast.SelectStmt:
		f.writeSelect(s)
	case *ast.ForStmt:
		f.writeFor(s)
	case *ast.RangeStmt:
		f.writeRange(s)
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
}

func (f *function) writeDeclaration(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		f.writeCommentsBefore(spec.Pos())
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			f.lines = append(f.lines, f.quoted(spec.Pos(), "type ", spec))
		case *ast.ValueSpec:
			if group.Tok == token.CONST {
				f.declareConstants(spec)
			} else if spec.Values != nil {
				f.writeAssignment(asExpressions(spec.Names), spec.Values[0].Pos(), spec.Values)
			} else {
				for _, name := range spec.Names {
					if variable := f.definedAt(name); variable != nil {
						f.declare(name.Pos(), variable, nil)
					}
				}
			}
		}
		f.writeCommentAfter(spec.End())
	}
}

// afterInit writes the statement that starts an if or a switch before it, as C# has no place for one.
func (f *function) afterInit(init ast.Stmt, write func()) {
	variables := f.definedBy(init)
	both := func() {
		f.writeStatement(init)
		write()
	}
	if f.anyCaptured(variables) {
		f.writeBraced(token.NoPos, both)
		return
	}
	both()
	f.release(variables)
}

func (f *function) writeIf(s *ast.IfStmt) {
	f.orderAll(s.Cond.Pos(), s.Cond)
	f.write(s.Cond.Pos(), "if (%s)", f.expression(s.Cond).text)
	if s.Else == nil {
		f.writeGuarded(s.Body, func() { f.writeBlock(s.Body) })
		return
	}
	for {
		f.writeBraced(s.Body.Rbrace, func() { f.writeBlock(s.Body) })
		next, chained := s.Else.(*ast.IfStmt)
		if !chained || next.Init != nil {
			break
		}
		s = next
		f.perhaps(func() { f.write(s.Cond.Pos(), "else if (%s)", f.condition(s.Cond).text) })
	}
	if s.Else != nil {
		f.write(s.Else.Pos(), "else")
		if block, ok := s.Else.(*ast.BlockStmt); ok {
			f.writeStatement(block)
		} else {
			f.writeBraced(token.NoPos, func() { f.writeStatement(s.Else) })
		}
	}
}

// writeGuarded writes the body of an if with no else, with no braces if it is one plain line.
func (f *function) writeGuarded(body *ast.BlockStmt, write func()) {
	header := f.lines[len(f.lines)-1]
	lines, declares := f.scoped(write)
	if len(lines) == 1 && len(body.List) == 1 && !declares && !strings.Contains(header+lines[0], "\n") && isPlain(body.List[0]) {
		f.lines = append(f.lines, indentation+lines[0])
	} else {
		f.lines = append(f.lines, braces(lines, body.Rbrace))
	}
}

func isPlain(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.ExprStmt, *ast.AssignStmt, *ast.IncDecStmt, *ast.ReturnStmt, *ast.BranchStmt, *ast.SendStmt:
		return true
	}
	return false
}

// walkFrame visits the nodes of a body, but not those of the function literals in it.
func walkFrame(body ast.Node, visit func(ast.Node)) {
	ast.Inspect(body, func(node ast.Node) bool {
		if _, isLiteral := node.(*ast.FuncLit); isLiteral || node == nil {
			return false
		}
		visit(node)
		return true
	})
}

func frameHas(body ast.Node, matches func(ast.Node) bool) (found bool) {
	walkFrame(body, func(node ast.Node) { found = found || matches(node) })
	return found
}

func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}
