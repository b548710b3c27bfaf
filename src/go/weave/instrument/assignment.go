package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// target is an access.Variable or access.Entry for e, or "" if nothing else can see e.
func (r *rewriter) target(e ast.Expr) string {
	if index := r.mapIndex(e); index != nil {
		return r.entry(index)
	}
	if r.isSharedPlace(e) {
		return hook("At", "&"+r.left(e), label(e))
	}
	return ""
}

// left is place, for names that are not in the source too.
func (r *rewriter) left(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok {
		return name.Name
	}
	return r.place(e)
}

func (r *rewriter) isTarget(e ast.Expr) bool {
	name, isName := e.(*ast.Ident)
	return !(isName && r.info.Uses[name] == nil) && (r.isSharedPlace(e) || r.mapIndex(e) != nil)
}

func (r *rewriter) store(e ast.Expr, value string) string {
	if target := r.target(e); target != "" {
		return target + "." + r.at(e.Pos()) + "Set(" + value + ")"
	}
	return r.left(e) + " = " + value
}

// Even finding a target can fail, which it must not do before the calls on the right.
func (r *rewriter) hoistAssignment(targets, values []ast.Expr, readsTarget bool) string {
	var operands []ast.Expr
	for _, target := range targets {
		if !is[*ast.Ident](target) {
			operands = append(operands, target)
		}
	}
	return r.hoistIfNeeded(readsTarget, append(operands, values...)...)
}

func (r *rewriter) assignment(s *ast.AssignStmt, mayHoist bool) (text string, isSeveral bool) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		return r.update(s, s.Lhs[0], strings.TrimSuffix(s.Tok.String(), "="), s.Rhs[0], mayHoist)
	}
	hasTarget, before := slices.ContainsFunc(s.Lhs, r.isTarget), ""
	if mayHoist {
		before = r.hoistAssignment(s.Lhs, s.Rhs, hasTarget && len(s.Lhs) > 1 && slices.ContainsFunc(s.Lhs, r.hasEffect))
	}
	if len(s.Lhs) == 1 && s.Tok == token.ASSIGN {
		return before + r.at(s.Pos()) + r.store(s.Lhs[0], r.operand(s.Rhs[0])), before != ""
	}
	if hasTarget && s.Tok == token.ASSIGN && !slices.ContainsFunc(slices.Concat(s.Lhs, s.Rhs), r.needsContext) {
		return before + r.inTwoPhases(s.Lhs, s.Rhs), true
	}
	return before + r.at(s.Pos()) + r.parallel(s.Lhs, s.Tok, s.Rhs), before != "" || hasTarget
}

// needsContext reports whether part of e would have another type in a temporary.
func (u *unit) needsContext(e ast.Expr) bool {
	binary, isBinary := e.(*ast.BinaryExpr)
	name, _ := e.(*ast.Ident)
	_, isInstance := u.info.Instances[name]
	isShift := isBinary && (binary.Op == token.SHL || binary.Op == token.SHR) && u.info.Types[binary.X].Value != nil
	isTest := isBinary && binary.Op.Precedence() <= token.EQL.Precedence() && !u.isPlainBool(e)
	return u.info.Types[e].Value == nil &&
		(isInstance || isShift || isTest || !is[*ast.CallExpr](e) && slices.ContainsFunc(u.parts(e), u.needsContext))
}

// inTwoPhases evaluates every operand, and then assigns from left to right, so that a target
// that turns out to be out of reach panics after those before it have been assigned.
func (r *rewriter) inTwoPhases(targets, values []ast.Expr) string {
	var out strings.Builder
	for _, e := range targets {
		r.pinOperands(e, &out)
	}
	var results []string
	for _, e := range values {
		r.pin(e, &out)
		if results = append(results, r.value(e)); len(values) == 1 {
			results = strings.Split(results[0], ", ")
		}
	}
	for i, e := range targets {
		if isStatus := i > 0 && len(values) == 1 && !is[*ast.CallExpr](ast.Unparen(values[0])); isStatus {
			results[i] += " == " + truth(true) // which any boolean type accepts
		}
		out.WriteString(r.at(e.Pos()) + r.store(e, results[i]) + "; ")
	}
	return strings.TrimSuffix(out.String(), "; ")
}

func (r *rewriter) pin(e ast.Expr, out *strings.Builder) {
	if _, isHoisted := r.hoisted[ast.Unparen(e)]; !isHoisted && r.info.Types[e].Value == nil && !r.info.Types[e].IsNil() {
		r.hoistOne(e, out)
	}
}

func (r *rewriter) pinOperands(target ast.Expr, out *strings.Builder) {
	var whole, index ast.Expr
	switch e := ast.Unparen(target).(type) {
	case *ast.StarExpr:
		whole = e.X
	case *ast.IndexExpr:
		whole, index = e.X, e.Index
	case *ast.SelectorExpr:
		if r.info.Selections[e] != nil {
			whole = e.X
		}
	}
	if whole == nil {
		return
	}
	if form := r.shapeOf(whole); form == nil || is[*types.Array](form) || is[*types.Struct](form) {
		r.pinOperands(whole, out)
	} else {
		r.pin(whole, out)
	}
	if index != nil {
		r.pin(index, out)
	}
}

// parallel lets the statement assign to stand-ins, and then stores those one by one.
func (r *rewriter) parallel(targets []ast.Expr, operator token.Token, values []ast.Expr) string {
	var before, after string
	var lefts []string
	for _, e := range targets {
		if !r.isTarget(e) {
			lefts = append(lefts, r.left(e))
			continue
		}
		target := r.temporary()
		before += target + " := " + r.target(e) + "; "
		if operator == token.ASSIGN {
			lefts = append(lefts, target+".Next")
			after += "; " + r.at(e.Pos()) + target + ".Commit()"
			continue
		}
		standIn := r.temporary()
		before += standIn + " := " + target + ".Next; "
		lefts = append(lefts, standIn)
		after += "; " + r.at(e.Pos()) + target + ".Set(" + standIn + ")"
	}
	return before + strings.Join(lefts, ", ") + " " + operator.String() + strings.Join(r.operands(values), ",") + after
}

// update is for x op= value, and for x++ with no value.
func (r *rewriter) update(s ast.Stmt, e ast.Expr, operator string, value ast.Expr, mayHoist bool) (text string, isSeveral bool) {
	var values []ast.Expr
	if value != nil {
		values = append(values, value)
	}
	before, operand := "", "1"
	if mayHoist {
		before = r.hoistAssignment([]ast.Expr{e}, values, r.isTarget(e))
	}
	if value != nil {
		operand = "(" + r.operand(value) + ")"
	}
	before, isSeveral = before+r.at(s.Pos()), before != ""
	target := r.target(e)
	if target == "" {
		return before + r.left(e) + " " + operator + "= " + operand, isSeveral
	}
	if !is[*ast.Ident](e) {
		name := r.temporary()
		before, target, isSeveral = before+name+" := "+target+"; ", name, true
	}
	return before + target + ".Set(" + target + ".Get() " + operator + " " + operand + ")", isSeveral
}
