package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func isBlank(e ast.Expr) bool {
	name, isName := e.(*ast.Ident)
	return e == nil || isName && name.Name == "_"
}

// assignsShared reports whether each turn writes e where another goroutine could see it.
func (r *rewriter) assignsShared(s *ast.RangeStmt, e ast.Expr) bool {
	return !isBlank(e) && (s.Tok == token.ASSIGN || !r.hasOwnLoopVariables(r.file)) &&
		(r.isSharedPlace(e) || r.mapIndex(e) != nil)
}

func (r *rewriter) ranging(s *ast.RangeStmt) string {
	reads := !isBlank(s.Value)
	elements := quoted(types.ExprString(s.X) + "[...]")
	form := r.shapeOf(s.X)
	switch {
	case is[*types.Map](form):
		return r.withCursor(s, hook("Map", r.operand(s.X), elements)+".Range()")
	case is[*types.Slice](form) && (reads || r.assignsShared(s, s.Key)):
		return r.withCursor(s, hook("Slice", r.operand(s.X), elements)+".Range("+truth(reads)+")")
	case is[*types.Pointer](form) && reads:
		return r.withCursor(s, hook("Slice", "("+r.operand(s.X)+")[:]", elements)+".Range("+truth(true)+")")
	case is[*types.Chan](form):
		return r.withRange(s, r.channel(s.X))
	case is[*types.Array](form) && !reads:
		return r.withRange(s, r.place(s.X))
	}
	return r.withRange(s, r.value(s.X))
}

// A three-clause loop shares or copies its variables just as the range statement did.
func (r *rewriter) withCursor(s *ast.RangeStmt, start string) string {
	cursor := r.temporary()
	declared, stores := []string{cursor, "_", "_"}, ""
	for i, e := range []ast.Expr{s.Key, s.Value} {
		if isBlank(e) {
			continue
		}
		value := cursor + []string{".Key", ".Value"}[i]
		if s.Tok == token.DEFINE {
			declared[i+1] = r.original(e)
		}
		if r.assignsShared(s, e) {
			stores += r.store(e, value) + "; "
		} else {
			stores += r.left(e) + " = " + value + "; "
		}
	}
	return "for " + strings.Join(declared, ", ") + " := " + start + "; " + r.at(s.Pos()) + cursor + ".Next(); " + r.turn(s.Body, stores)
}

// turn is a loop's body, with statements before it.
func (r *rewriter) turn(body *ast.BlockStmt, before string) string {
	return block(before, r.at(body.Pos())+r.statement(body))
}

func (r *rewriter) withRange(s *ast.RangeStmt, over string) string {
	// A constant takes its type from the variable, so that has to stay.
	usesStandIns := s.Tok == token.ASSIGN && r.info.Types[s.X].Value == nil &&
		(r.assignsShared(s, s.Key) || r.assignsShared(s, s.Value))
	var lefts []string
	operator, stores := s.Tok.String(), ""
	for _, e := range []ast.Expr{s.Key, s.Value} {
		switch {
		case e == nil:
		case usesStandIns && !isBlank(e):
			lefts, operator = append(lefts, r.temporary()), ":="
			stores += r.store(e, lefts[len(lefts)-1]) + "; "
		default:
			lefts = append(lefts, r.original(e))
			if r.assignsShared(s, e) && is[*ast.Ident](e) {
				stores += hook("Written", "&"+r.original(e), label(e)) + "; "
			}
		}
	}
	header := "for "
	if lefts != nil {
		header += strings.Join(lefts, ", ") + " " + operator
	}
	return header + " range " + r.at(s.X.Pos()) + over + " " + r.turn(s.Body, stores)
}
