package emit

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// A clause is a case of a switch or select.
type clause struct {
	pos, end token.Pos
	body     []ast.Stmt
	test     func() *expression // nil for the default
	labels   []string           // its case labels, if they are constants
	isText   bool               // they are strings, which "goto case" cannot name
	start    func()             // declares its variables
}

func clausesOf(body *ast.BlockStmt, describe func(*ast.CaseClause, *clause)) (clauses []*clause) {
	for i, statement := range body.List {
		c := &clause{pos: statement.Pos(), end: body.Rbrace, start: func() {}}
		if i+1 < len(body.List) {
			c.end = body.List[i+1].Pos()
		}
		if syntax, ok := statement.(*ast.CaseClause); ok {
			c.body = syntax.Body
			describe(syntax, c)
		}
		clauses = append(clauses, c)
	}
	return clauses
}

// anyOf joins the tests of one clause.
func (f *function) anyOf(list []ast.Expr, test func(ast.Expr) *expression) func() *expression {
	if list == nil {
		return nil
	}
	return func() *expression {
		whole := test(list[0])
		for i, e := range list[1:] {
			lead := f.lead(list[i].End(), e.Pos())
			whole = infix(whole.t, whole, token.LOR, lead, test(e))
		}
		return whole
	}
}

func (f *function) writeSwitch(s *ast.SwitchStmt) {
	tag := f.literalOf(constant.MakeBool(true), boolType)
	if s.Tag != nil {
		f.orderAll(s.Tag.Pos(), s.Tag)
		tag = f.expression(s.Tag)
		if f.hasConstantCases(s) {
			subject := tag.variable().text
			if isString(tag.t) {
				subject = call("Go.Chars", tag.text)
			}
			f.writeSections(s, subject, clausesOf(s.Body, func(syntax *ast.CaseClause, c *clause) {
				c.isText = isString(tag.t)
				for _, e := range syntax.List {
					c.labels = append(c.labels, f.constant(e, tag.t).within(unaryLevel))
				}
			}))
			return
		}
		if variable := f.localVariable(s.Tag); variable == nil || f.callsCanChange(variable) {
			tag = f.kept(s.Tag.Pos(), nameFor(s.Tag), tag)
		}
	}
	test := func(e ast.Expr) *expression {
		if s.Tag == nil && !types.IsInterface(f.typeOf(e)) {
			return f.condition(e)
		}
		return f.ordered([]ast.Expr{e}, func() *expression { return f.equality(token.EQL, tag, f.expression(e)) })
	}
	f.writeClauses(s, clausesOf(s.Body, func(syntax *ast.CaseClause, c *clause) { c.test = f.anyOf(syntax.List, test) }))
}

// hasConstantCases reports whether C# can switch on the tag itself.
func (f *function) hasConstantCases(s *ast.SwitchStmt) bool {
	t := f.typeOf(s.Tag)
	if !isInteger(t) && !isString(t) || t != f.info.TypeOf(s.Tag) {
		return false
	}
	for _, clause := range s.Body.List {
		if slices.ContainsFunc(clause.(*ast.CaseClause).List, func(e ast.Expr) bool { return !f.suitsLabel(e, t) }) {
			return false
		}
	}
	return true
}

// longestLabel is how many bytes of a string the runtime's Go.Chars tells apart.
const longestLabel = 63

func (f *function) suitsLabel(e ast.Expr, t types.Type) bool {
	if !f.isConstant(e) || !isString(t) {
		return f.isConstant(e)
	}
	text := stringValue(f.info.Types[e].Value)
	return len(text) <= longestLabel && !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) && f.constant(e, t).constant
}

func (f *function) writeTypeSwitch(s *ast.TypeSwitchStmt) {
	var guard ast.Expr
	if definition, ok := s.Assign.(*ast.AssignStmt); ok {
		guard = definition.Rhs[0]
	} else {
		guard = s.Assign.(*ast.ExprStmt).X
	}
	subject := ast.Unparen(guard).(*ast.TypeAssertExpr).X
	f.orderAll(guard.Pos(), subject)
	value := f.expression(subject)
	if f.localVariable(subject) == nil {
		value = f.kept(guard.Pos(), nameFor(subject), value)
	}
	f.writeClauses(s, clausesOf(s.Body, func(syntax *ast.CaseClause, c *clause) {
		c.test = f.anyOf(syntax.List, func(e ast.Expr) *expression {
			if f.info.Types[e].IsNil() {
				return at(equalityLevel, boolType, "%s == nil", value.operand())
			}
			return primary(boolType, "%s.Is(%s)", f.anyOperand(value), f.descriptor(f.typeOf(e)))
		})
		if variable, ok := f.info.Implicits[syntax].(*types.Var); ok && f.usageOf(variable).uses != nil {
			c.start = func() {
				if t := f.substitute(variable.Type()); types.IsInterface(t) {
					f.declare(c.pos, variable, value)
				} else {
					f.declare(c.pos, variable, primary(t, "%s.Value<%s>()", f.anyOperand(value), f.typeName(t)))
				}
			}
		}
	}))
}

// writeClauses writes if and else where that is all that the clauses mean.
func (f *function) writeClauses(s ast.Stmt, clauses []*clause) {
	defaultIndex := slices.IndexFunc(clauses, func(c *clause) bool { return c.test == nil })
	if defaultIndex >= 0 && defaultIndex < len(clauses)-1 || frameHas(s, func(node ast.Node) bool {
		branch, ok := node.(*ast.BranchStmt)
		return ok && branch.Label == nil && branch.Tok != token.CONTINUE && f.targetOf(branch) == s
	}) {
		f.writeSections(s, "true", clauses)
		return
	}
	f.enclosed(&breakable{statement: s, isChain: true}, func() {
		for i, c := range clauses {
			f.writeCommentsBefore(c.pos)
			switch {
			case c.test != nil:
				f.perhaps(func() { f.write(c.pos, "%sif (%s)", strings.Repeat("else ", min(i, 1)), c.test().text) })
			case i > 0:
				f.write(c.pos, "else")
			}
			f.writeBraced(token.NoPos, func() { f.writeClause(c) })
		}
	})
}

// A comment at a clause's end is its own if it is indented, and otherwise the next one's.
func (f *function) writeClause(c *clause) {
	c.start()
	f.last = token.NoPos
	f.writeStatements(c.body)
	f.writeCommentsWithin(c.pos, c.end)
}

func (f *function) writeSections(s ast.Stmt, tag string, clauses []*clause) {
	b := &breakable{statement: s}
	f.enclosed(b, func() {
		f.write(s.Pos(), "switch (%s)", tag)
		f.writeBraced(s.End()-1, func() {
			entry := ""
			for i, c := range clauses {
				f.writeCommentsBefore(c.pos)
				f.writeCaseLabel(c)
				if entry != "" {
					f.lines = append(f.lines, entry+":")
				}
				if entry = ""; i+1 < len(clauses) && endsWith(c.body, token.FALLTHROUGH) {
					b.fallthroughStatement, entry = f.fallInto(clauses[i+1])
				}
				f.writeSection(c)
			}
		})
	})
}

func (f *function) writeCaseLabel(c *clause) {
	switch {
	case c.labels != nil:
		f.write(c.pos, "case %s:", strings.Join(c.labels, " or "))
	case c.test != nil:
		f.perhaps(func() { f.write(c.pos, "case true when %s:", c.test().variable().text) })
	default:
		f.write(c.pos, "default:")
	}
}

// fallInto gives the statement that enters a clause, and the label that this needs there, if any.
func (f *function) fallInto(c *clause) (statement, label string) {
	switch {
	case len(c.labels) == 1 && !c.isText:
		return "goto case " + c.labels[0] + ";", ""
	case c.labels == nil && c.test == nil:
		return "goto default;", ""
	}
	label = uniqueName(f.labelNames, "fallthrough")
	return "goto " + label + ";", label
}

func (f *function) writeSection(c *clause) {
	lines, declares := f.scoped(func() {
		f.writeClause(c)
		if !endsWith(c.body, token.RETURN, token.BREAK, token.CONTINUE, token.GOTO, token.FALLTHROUGH) && !f.endsInPanic(c.body) {
			f.lines = append(f.lines, "break;")
		}
	})
	text := strings.Join(lines, "\n")
	if declares {
		text = braces(lines, token.NoPos)
	}
	f.lines = append(f.lines, indentation+indented(text))
}

func (f *function) endsInPanic(body []ast.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	statement, ok := body[len(body)-1].(*ast.ExprStmt)
	return ok && is[*ast.CallExpr](statement.X) && f.builtinCalled(statement.X.(*ast.CallExpr)) == "panic"
}

func endsWith(body []ast.Stmt, keywords ...token.Token) bool {
	if len(body) == 0 {
		return false
	}
	switch last := body[len(body)-1].(type) {
	case *ast.EmptyStmt:
		return endsWith(body[:len(body)-1], keywords...)
	case *ast.LabeledStmt:
		return endsWith([]ast.Stmt{last.Stmt}, keywords...)
	case *ast.BranchStmt:
		return slices.Contains(keywords, last.Tok)
	case *ast.ReturnStmt:
		return slices.Contains(keywords, token.RETURN)
	}
	return false
}
