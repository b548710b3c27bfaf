package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

func (f *function) writeSelect(s *ast.SelectStmt) {
	// Go evaluates these operands strictly in order, so if one needs statements, each gets its own.
	separately := slices.ContainsFunc(s.Body.List, func(statement ast.Stmt) bool {
		o := &ordering{function: f, line: f.lineOf(s.Pos())}
		o.visitAll(operandsOf(statement.(*ast.CommClause).Comm)...)
		return o.moved != nil
	})
	chosen, blocks := f.helperName("selected"), true
	var cases []*expression
	clauses := clausesOf(s.Body, nil)
	for i, c := range clauses {
		syntax := s.Body.List[i].(*ast.CommClause)
		if c.body = syntax.Body; syntax.Comm == nil {
			blocks = false
			continue
		}
		c.labels = []string{fmt.Sprint(len(cases))}
		cases = append(cases, f.selectCase(syntax.Comm, separately))
		if assignment, ok := syntax.Comm.(*ast.AssignStmt); ok {
			c.start = func() { f.assignSelected(assignment, chosen) }
		}
	}
	f.write(s.Pos(), "var %s = GoChan.Select([%s], block: %t);", chosen, joined(cases), blocks)
	if len(clauses) == 0 {
		f.write(s.Pos(), "throw new System.Diagnostics.UnreachableException();")
		return
	}
	if blocks {
		clauses[len(clauses)-1].labels = nil // so that C# sees that one is taken
	}
	f.writeSections(s, chosen+".Index", clauses)
}

// operandsOf lists the channel of a select's case, and what it sends.
func operandsOf(communication ast.Stmt) []ast.Expr {
	switch s := communication.(type) {
	case *ast.SendStmt:
		return []ast.Expr{s.Chan, s.Value}
	case *ast.AssignStmt:
		return []ast.Expr{ast.Unparen(s.Rhs[0]).(*ast.UnaryExpr).X}
	case *ast.ExprStmt:
		return []ast.Expr{ast.Unparen(s.X).(*ast.UnaryExpr).X}
	}
	return nil
}

func (f *function) selectCase(communication ast.Stmt, separately bool) *expression {
	var operands []*expression
	for _, e := range operandsOf(communication) {
		if separately {
			f.orderAll(e.Pos(), e)
			operands = append(operands, f.kept(e.Pos(), nameFor(e), f.expression(e)))
		} else {
			operands = append(operands, f.expression(e))
		}
	}
	if channel := operands[0]; len(operands) > 1 {
		return called(nil, f.opened(channel).operand()+".SendCase", f.assignable(operands[1], elementOf(channel.t)).text)
	}
	return called(nil, operands[0].operand()+".ReceiveCase")
}

func (f *function) assignSelected(s *ast.AssignStmt, chosen string) {
	t := elementOf(f.typeOf(operandsOf(s)[0]))
	values := []*expression{primary(t, "Go.Received<%s>(%s.Received)", f.typeName(t), chosen)}
	if len(s.Lhs) > 1 {
		values = append(values, at(relationLevel, types.Typ[types.UntypedBool], "%s.Received is not null", chosen))
	}
	f.assignReceived(s.Pos(), s.Lhs, values)
}
