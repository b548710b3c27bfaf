package escape

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
)

// A tracer builds the graph of one declaration.
type tracer struct {
	*graph
	study    *study
	subject  *function
	literals map[*types.Var]*ast.FuncLit
	frame    frame
	closures []closure // the literals around the code at hand
}

// A frame is the declaration, or a function literal.
type frame struct {
	results  []sink
	deferred sink
	jumps    bool // a goto may run a statement any number of times within one lifetime
}

type closure struct {
	value *location
	life  *lifetime
}

func (t *tracer) typeOf(e ast.Expr) types.Type { return t.study.info.TypeOf(e) }

// function returns the locations in which the caller gets the results. Those of a literal are the heap.
func (t *tracer) function(signature *types.Signature, body *ast.BlockStmt, value *location) (returned []*location) {
	for range signature.Results().Len() {
		if value == nil {
			returned = append(returned, t.newLocation())
		} else {
			returned = append(returned, t.heap)
		}
	}
	outer := t.frame
	t.frame = frame{jumps: t.jumpsBack(body)}
	t.enterBody(body)
	t.frame.deferred = sink{to: t.newLocation()}
	if value != nil {
		t.closures = append(t.closures, closure{value, t.life})
	}
	for _, parameter := range parametersOf(signature) {
		t.locationOf(parameter)
	}
	for i := range returned {
		result := t.locationOf(signature.Results().At(i))
		sink{to: returned[i]}.take(result)
		t.frame.results = append(t.frame.results, sink{to: result})
	}
	t.statement(body)
	if value != nil {
		t.closures = t.closures[:len(t.closures)-1]
	}
	t.leave()
	t.frame = outer
	return returned
}

func (t *tracer) jumpsBack(body *ast.BlockStmt) (found bool) {
	ast.Inspect(body, func(node ast.Node) bool {
		jump, isJump := node.(*ast.BranchStmt)
		found = found || isJump && jump.Tok == token.GOTO && t.study.info.Uses[jump.Label].Pos() < jump.Pos()
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

func (t *tracer) enterBody(body *ast.BlockStmt) {
	if t.frame.jumps {
		body = nil
	}
	t.enter(body)
}

func (t *tracer) statements(list ...ast.Stmt) {
	for _, statement := range list {
		t.statement(statement)
	}
}

func (t *tracer) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil, *ast.EmptyStmt, *ast.BranchStmt:
	case *ast.BlockStmt:
		t.statements(s.List...)
	case *ast.LabeledStmt:
		t.statement(s.Stmt)
	case *ast.DeclStmt:
		t.declaration(s.Decl.(*ast.GenDecl))
	case *ast.ExprStmt:
		t.value(s.X, nowhere)
	case *ast.SendStmt:
		t.value(s.Chan, nowhere)
		t.value(s.Value, t.forever())
	case *ast.IncDecStmt:
		t.target(s.X)
	case *ast.AssignStmt:
		t.assignment(s.Lhs, s.Rhs) // s += x may give x itself
	case *ast.GoStmt:
		t.postponed(s.Call, t.forever())
	case *ast.DeferStmt:
		t.postponed(s.Call, t.frame.deferred)
	case *ast.ReturnStmt:
		t.values(s.Results, t.frame.results)
	case *ast.IfStmt:
		t.statement(s.Init)
		t.value(s.Cond, nowhere)
		t.statements(s.Body, s.Else)
	case *ast.SwitchStmt:
		t.statement(s.Init)
		t.value(s.Tag, nowhere)
		t.statement(s.Body)
	case *ast.CaseClause:
		t.discard(s.List...)
		t.statements(s.Body...)
	case *ast.TypeSwitchStmt:
		t.typeSwitch(s)
	case *ast.SelectStmt:
		t.statement(s.Body)
	case *ast.CommClause:
		t.statement(s.Comm)
		t.statements(s.Body...)
	case *ast.ForStmt:
		t.forLoop(s)
	case *ast.RangeStmt:
		t.rangeLoop(s)
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
}

func (t *tracer) declaration(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && group.Tok == token.VAR {
			var names []ast.Expr
			for _, name := range spec.Names {
				names = append(names, name)
			}
			t.assignment(names, spec.Values)
		}
	}
}

func (t *tracer) assignment(left, right []ast.Expr) {
	var sinks []sink
	for _, e := range left {
		sinks = append(sinks, t.target(e))
	}
	t.values(right, sinks)
}

// target evaluates the operands of a place that is assigned, or declares a variable.
func (t *tracer) target(place ast.Expr) sink {
	switch e := ast.Unparen(place).(type) {
	case nil:
		return nowhere
	case *ast.Ident:
		if e.Name == "_" {
			return nowhere
		}
		if declared := t.study.info.Defs[e]; declared != nil {
			return sink{to: t.locationOf(declared)}
		}
		if local := t.use(e); local != nil {
			return sink{to: local}
		}
	case *ast.SelectorExpr:
		if selection := t.study.info.Selections[e]; selection != nil && pointersTo(selection) == 0 {
			return t.target(e.X)
		}
		t.value(e, nowhere)
	case *ast.IndexExpr:
		t.value(e.Index, t.forever()) // a map keeps its key
		if is[*types.Array](t.typeOf(e.X).Underlying()) {
			return t.target(e.X)
		}
		t.value(e.X, nowhere)
	default:
		t.value(e, nowhere)
	}
	return t.forever()
}

// use finds a variable's location, and lets the literals that capture it have its address.
func (t *tracer) use(name *ast.Ident) *location {
	variable, _ := t.study.info.Uses[name].(*types.Var)
	local := t.variable(variable)
	for _, around := range t.closures {
		if local != nil && !local.life.isWithin(around.life) {
			sink{around.value, -1}.take(local)
		}
	}
	return local
}

func (t *tracer) typeSwitch(s *ast.TypeSwitchStmt) {
	t.statement(s.Init)
	subject := t.newLocation()
	switch guard := s.Assign.(type) {
	case *ast.ExprStmt:
		t.value(guard.X.(*ast.TypeAssertExpr).X, nowhere)
	case *ast.AssignStmt:
		t.value(guard.Rhs[0].(*ast.TypeAssertExpr).X, sink{to: subject})
	}
	for _, clause := range s.Body.List {
		if variable := t.study.info.Implicits[clause]; variable != nil {
			sink{to: t.locationOf(variable)}.take(subject)
		}
		t.statements(clause.(*ast.CaseClause).Body...)
	}
}

// The variables of a header carry values from one iteration to the next, but are made anew for each.
func (t *tracer) forLoop(s *ast.ForStmt) {
	t.enter(nil)
	t.statement(s.Init)
	t.value(s.Cond, nowhere)
	t.statement(s.Post)
	t.enterBody(s.Body)
	t.statement(s.Body)
	t.leave()
	t.leave()
}

func (t *tracer) rangeLoop(s *ast.RangeStmt) {
	over := t.newLocation()
	t.value(s.X, sink{to: over})
	t.enter(nil)
	if t.renewsVariables(s) {
		t.enterBody(s.Body)
	}
	t.target(s.Key)
	t.target(s.Value).following(pointersToElements(t.typeOf(s.X))).take(over)
	if !t.renewsVariables(s) {
		t.enterBody(s.Body)
	}
	t.statement(s.Body)
	t.leave()
	t.leave()
}

func (t *tracer) renewsVariables(s *ast.RangeStmt) bool {
	for file, language := range t.study.info.FileVersions {
		if file.FileStart <= s.Pos() && s.Pos() < file.FileEnd {
			return language == "" || version.Compare(language, "go1.22") >= 0
		}
	}
	return false
}
