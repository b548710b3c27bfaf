package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"
)

// hasOwnVariables reports whether each iteration of a loop has its own variables, as from Go 1.22.
func (f *function) hasOwnVariables(loop ast.Stmt) bool {
	language := f.info.FileVersions[fileAt(f.pkg, loop.Pos()).Syntax]
	return language == "" || version.Compare(language, "go1.22") >= 0
}

// writeLoop writes a loop whose header, and whatever comes before that, has a block to itself.
func (f *function) writeLoop(b *breakable, write func()) {
	b.isLoop = true
	f.enclosed(b, func() {
		lines, _ := f.scoped(write)
		if len(lines) > 2 {
			lines = []string{braces(lines, token.NoPos)}
		}
		f.lines = append(f.lines, lines...)
	})
}

// writeLoopBody writes a body between the statements that start and end an iteration.
func (f *function) writeLoopBody(b *breakable, body *ast.BlockStmt, start func(), tail []string) {
	f.writeBraced(body.Rbrace, func() {
		f.withLender(body, func() {
			start()
			f.writeBlock(body)
		})
		if b.continueLabel != "" {
			f.lines = append(f.lines, b.continueLabel+": ;")
		}
		f.lines = append(f.lines, tail...)
	})
}

func (f *function) writeFor(s *ast.ForStmt) {
	b := &breakable{statement: s}
	var renewed []*types.Var
	if f.hasOwnVariables(s) {
		renewed = slices.DeleteFunc(f.definedBy(s.Init), func(variable *types.Var) bool { return !f.isShared(variable) })
	}
	f.writeLoop(b, func() {
		init := f.writeInit(s.Init)
		if slices.ContainsFunc(renewed, func(variable *types.Var) bool { return !f.isOnlyCounter(s, variable) }) {
			f.writeRenewingFor(b, s, init, renewed)
			return
		}
		condition := ""
		if s.Cond != nil {
			condition = f.condition(s.Cond).text
		}
		post, tail := f.post(s.Post)
		switch b.hasTail = tail != nil; {
		case init != "" || post != "":
			f.write(s.Pos(), "for (%s;%s;%s)", init, spaced(condition), spaced(post))
		case condition != "":
			f.write(s.Pos(), "while (%s)", condition)
		default:
			f.write(s.Pos(), "while (true)")
		}
		f.writeLoopBody(b, s.Body, func() {
			for _, variable := range renewed {
				f.declare(s.Pos(), variable, f.locals[variable])
			}
		}, tail)
	})
}

func spaced(text string) string {
	if text == "" {
		return ""
	}
	return " " + text
}

// writeInit returns a loop's first statement if a header can hold it, and otherwise writes it.
func (f *function) writeInit(init ast.Stmt) string {
	lines := f.capture(func() { f.writeStatement(init) })
	if clause, ok := asClause(lines); ok && len(lines) == 1 {
		return clause
	}
	f.lines = append(f.lines, lines...)
	return ""
}

func asClause(lines []string) (string, bool) {
	clauses := make([]string, len(lines))
	for i, line := range lines {
		clause, isStatement := strings.CutSuffix(unmarked(line), ";")
		if clauses[i] = clause; !isStatement || strings.HasPrefix(clause, "throw ") {
			return "", false
		}
	}
	return strings.Join(clauses, ", "), true
}

// post gives a loop's last statement for its header, or else as a block for the end of its body.
func (f *function) post(post ast.Stmt) (clause string, tail []string) {
	lines, declares := f.scoped(func() { f.writeStatement(post) })
	if clause, ok := asClause(lines); ok && !declares {
		return clause, nil
	}
	return "", []string{braces(lines, token.NoPos)}
}

// isOnlyCounter reports whether only a loop's header changes a variable, and only its body shares it.
func (f *function) isOnlyCounter(s *ast.ForStmt, variable *types.Var) bool {
	return !f.isBoxed(variable) && !slices.ContainsFunc(f.usageOf(variable).uses, func(use *ast.Ident) bool {
		node := ast.Node(use)
		for ; f.parents[node] != s; node = f.parents[node] {
			if is[*ast.FuncLit](node) && use.Pos() < s.Body.Lbrace {
				return true
			}
		}
		return node == s.Body && f.isAssigned(f.outermostPart(use))
	})
}

// writeRenewingFor starts each iteration with new variables, which have the values that the last one left.
func (f *function) writeRenewingFor(b *breakable, s *ast.ForStmt, init string, renewed []*types.Var) {
	if init != "" {
		f.write(s.Pos(), "%s;", init)
	}
	carried := make([]*expression, len(renewed))
	for i, variable := range renewed {
		carried[i] = f.kept(s.Pos(), variable.Name()+"Next", f.locals[variable])
	}
	started := f.helperName("started")
	f.write(s.Pos(), "for (bool %s = false; ; %[1]s = true)", started)
	b.hasTail = true
	f.writeBraced(s.Body.Rbrace, func() {
		for i, variable := range renewed {
			f.declare(s.Pos(), variable, carried[i])
		}
		if s.Post != nil {
			f.write(s.Pos(), "if (%s)", started)
			f.writeBraced(token.NoPos, func() { f.writeStatement(s.Post) })
		}
		if s.Cond != nil {
			f.write(s.Pos(), "if (%s) break;", negated(f.condition(s.Cond)).text)
		}
		f.writeStatement(s.Body)
		if b.continueLabel != "" {
			f.lines = append(f.lines, b.continueLabel+": ;")
		}
		for i, variable := range renewed {
			f.write(s.Pos(), "%s = %s;", carried[i].text, f.locals[variable].text)
		}
	})
}
