package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// loop tells the scheduler of each turn of a loop that may be a spin.
func (r *rewriter) loop(s *ast.ForStmt, labels string) string {
	enter, turn := "", ""
	if maySpin, counts := r.classify(s); maySpin {
		enter = hook("EnterLoop") + "; "
		turn = hook("Iterate", r.loopNumber(s), truth(counts))
	}
	var init, cond, post, start string
	if s.Init != nil {
		init = r.inHeader(s.Init)
	}
	switch {
	case s.Cond != nil && turn != "":
		cond = turn + " && (" + r.at(s.Cond.Pos()) + r.condition(s.Cond) + ")"
	case s.Cond != nil:
		cond = r.at(s.Cond.Pos()) + r.condition(s.Cond)
	case turn != "":
		start = turn + "; "
	}
	if s.Post != nil {
		post = r.inHeader(s.Post)
	}
	if reads := r.readsOfCopy(s); reads != "" {
		copying := r.temporary()
		r.function.prologue += "var " + copying + " func(); "
		start += copying + " = func() { " + reads + "}; "
		post = "func() { " + copying + "(); " + post + " }()"
	}
	return enter + labels + r.at(s.Pos()) + "for " + init + "; " + cond + "; " + post + " " + r.turn(s.Body, start)
}

// Each turn's variables are copied for the next, which reads those that the turn has shared.
func (r *rewriter) readsOfCopy(s *ast.ForStmt) (reads string) {
	if !defines(s.Init) || !r.hasOwnLoopVariables(r.file) || s.Post != nil && r.recovers(s.Post) {
		return ""
	}
	for _, e := range s.Init.(*ast.AssignStmt).Lhs {
		if r.isSharedPlace(e) {
			reads += r.at(e.Pos()) + hook("Inspected", "&"+r.original(e), label(e)) + "; "
		}
	}
	return reads
}

// loopNumber is positive, and does not depend on what else is being instrumented.
func (r *rewriter) loopNumber(s *ast.ForStmt) string {
	return strconv.Itoa(int(crc32.ChecksumIEEE([]byte(r.fset.Position(s.Pos()).String()))>>2 + 1))
}

// classify finds loops in which the scheduler sees all that one turn leaves for the next.
// One that counts has private variables too, but none that could bring it nearer to its end.
func (r *rewriter) classify(s *ast.ForStmt) (maySpin, counts bool) {
	if r.function.hasGoto || s.Cond != nil && !r.isPlainBool(s.Cond) || !r.program.isTransparent(r.unit, s) {
		return false, false
	}
	mentions, updates := map[*types.Var]int{}, map[*types.Var]int{}
	var carried []*types.Var
	var sources []ast.Expr
	note := func(target ast.Expr, isUpdate bool, from ...ast.Expr) {
		v := r.root(target)
		if v == nil || r.sharing.isShared(v) || encloses(s.Body, v.Pos()) {
			return
		}
		if carried, sources = append(carried, v), append(sources, from...); isUpdate {
			updates[v]++
		}
	}
	ast.Inspect(s, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			mentions[r.variable(node)]++
		case *ast.IncDecStmt:
			note(node.X, true)
		case *ast.RangeStmt:
			note(node.Key, true)
			note(node.Value, true)
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				if node != s.Init {
					note(target, node.Tok != token.ASSIGN, node.Rhs...)
				}
			}
		}
		return node == nil || node != s.Init
	})
	for _, v := range carried {
		if updates[v] > 0 && mentions[v] > updates[v] {
			return false, false
		}
	}
	feedsBack := func(e ast.Expr) bool { return r.mentionsAny(e, carried, s.Body) }
	return !slices.ContainsFunc(sources, feedsBack), len(carried) > 0
}

// A variable of the body may hold a copy of one that is carried.
func (u *unit) mentionsAny(e ast.Expr, carried []*types.Var, body *ast.BlockStmt) bool {
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok {
			if v := u.variable(name); v != nil && (slices.Contains(carried, v) || encloses(body, v.Pos())) {
				return true
			}
		}
	}
	return false
}

// isTransparent reports whether the code calls nothing that could keep state out of sight.
func (p *program) isTransparent(u *unit, code ast.Node) bool {
	for node := range ast.Preorder(code) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !p.callsTransparent(u, node) {
				return false
			}
		case *ast.RangeStmt:
			if form := u.shapeOf(node.X); form == nil || is[*types.Signature](form) {
				return false
			}
		case *ast.IndexExpr:
			if u.isInUnknownShape(node) && !u.info.Types[node].IsType() {
				return false
			}
		}
	}
	return true
}

func (p *program) callsTransparent(u *unit, call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(u.info, call).(type) {
	case *types.Builtin:
		return true
	case *types.Var:
		literal := u.sharing.literals[callee]
		return literal != nil && !u.sharing.assigned[callee] && !u.sharing.addressed[callee] && p.judge(body{u, literal.Body})
	case *types.Func:
		name := callee.Origin().FullName()
		if known, ok := p.functions[name]; ok {
			return p.judge(known)
		}
		return packagePath(callee) == "sync/atomic" || name == "runtime.Gosched" || name == "testing/weave.Yield" ||
			strings.HasPrefix(name, "(*sync.Mutex).") || strings.HasPrefix(name, "(*sync.RWMutex).")
	}
	return u.info.Types[call.Fun].IsType() || is[*ast.FuncLit](call.Fun)
}

// A recursive function is not transparent, so that a loop is never entered from within itself.
func (p *program) judge(function body) bool {
	verdict, known := p.verdicts[function.block]
	if !known {
		p.verdicts[function.block] = false
		verdict = p.isTransparent(function.unit, function.block)
		p.verdicts[function.block] = verdict
	}
	return verdict
}
