package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A breakable is a loop, switch or select that is being written.
type breakable struct {
	statement ast.Stmt
	isLoop    bool
	isChain   bool // written as if and else, which C#'s break passes by
	hasTail   bool // statements follow the body, which C#'s continue would skip

	breakLabel, continueLabel string // made on first use
	fallthroughStatement      string

	// The body of a range-over-func loop is a lambda. It leaves by noting an exit, which is taken after the call.
	state string
	exits []func()
}

func (f *function) enclosed(b *breakable, write func()) {
	f.around = append(f.around, b)
	write()
	f.around = f.around[:len(f.around)-1]
	if b.breakLabel != "" {
		f.lines = append(f.lines, b.breakLabel+": ;")
	}
}

func (f *function) labelOf(label types.Object) string {
	if f.labels[label] == "" {
		f.labels[label] = uniqueName(f.labelNames, escapeLocal(label.Name()))
	}
	return f.labels[label]
}

// writeLabel writes a label if a goto names it.
func (f *function) writeLabel(s *ast.LabeledStmt) bool {
	label := f.info.Defs[s.Label]
	if !frameHas(f.body, func(node ast.Node) bool {
		branch, ok := node.(*ast.BranchStmt)
		return ok && branch.Tok == token.GOTO && f.info.Uses[branch.Label] == label
	}) {
		return false
	}
	for s := f.scope; s != nil; s = s.outer {
		clear(s.notNil)
	}
	f.write(s.Pos(), "%s: ;", f.labelOf(label))
	return true
}

// targetOf is the statement that a break, continue or fallthrough belongs to.
func (f *function) targetOf(s *ast.BranchStmt) ast.Node {
	for node := f.parents[s]; ; node = f.parents[node] {
		switch node := node.(type) {
		case *ast.LabeledStmt:
			if s.Label != nil && f.info.Defs[node.Label] == f.info.Uses[s.Label] {
				return node.Stmt
			}
		case *ast.ForStmt, *ast.RangeStmt:
			if s.Label == nil {
				return node
			}
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if s.Label == nil && s.Tok != token.CONTINUE {
				return node
			}
		}
	}
}

func (f *function) writeBranch(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		label := f.info.Uses[s.Label]
		isInside := func(b *breakable) bool { return b.statement.Pos() <= label.Pos() && label.Pos() < b.statement.End() }
		if body := f.rangeBody(); body != nil && !isInside(body) {
			f.writeExit(s.Pos(), body, func() { f.writeBranch(s) })
		} else {
			f.write(s.Pos(), "goto %s;", f.labelOf(label))
		}
		return
	}
	statement := f.targetOf(s)
	index := slices.IndexFunc(f.around, func(b *breakable) bool { return b.statement == statement })
	b, within := f.around[index], f.around[index+1:]
	switch body := f.rangeBody(); {
	case slices.Contains(within, body):
		f.writeExit(s.Pos(), body, func() { f.writeBranch(s) })
	case s.Tok == token.FALLTHROUGH:
		f.write(s.Pos(), "%s", b.fallthroughStatement)
	case b.state != "" && s.Tok == token.BREAK:
		f.write(s.Pos(), "return %s.Break();", b.state)
	case b.state != "":
		f.write(s.Pos(), "return %s.Continue();", b.state)
	case s.Tok == token.BREAK && !b.isChain && !slices.ContainsFunc(within, func(inner *breakable) bool { return !inner.isChain }):
		f.write(s.Pos(), "break;")
	case s.Tok == token.BREAK:
		f.writeGoto(s, &b.breakLabel, "after")
	case !b.hasTail && !slices.ContainsFunc(within, func(inner *breakable) bool { return inner.isLoop }):
		f.write(s.Pos(), "continue;")
	default:
		f.writeGoto(s, &b.continueLabel, "next")
	}
}

func (f *function) writeGoto(s *ast.BranchStmt, label *string, prefix string) {
	if s.Label == nil {
		f.output.ExtraGotos++
	} else {
		prefix += "_" + basicPlane(s.Label.Name)
	}
	if *label == "" {
		*label = uniqueName(f.labelNames, prefix)
	}
	f.write(s.Pos(), "goto %s;", *label)
}

// rangeBody is the innermost range-over-func loop around the statement at hand.
func (f *function) rangeBody() *breakable {
	for _, b := range slices.Backward(f.around) {
		if b.state != "" {
			return b
		}
	}
	return nil
}

func (f *function) writeExit(pos token.Pos, body *breakable, afterwards func()) {
	body.exits = append(body.exits, afterwards)
	f.write(pos, "return %s.Leave(%d);", body.state, len(body.exits))
}

func (f *function) returnsFromIterator() bool {
	return frameHas(f.body, func(node ast.Node) bool {
		loop, ok := node.(*ast.RangeStmt)
		return ok && isFunction(f.typeOf(loop.X)) && frameHas(loop.Body, is[*ast.ReturnStmt])
	})
}

func (f *function) writeReturn(s *ast.ReturnStmt) {
	pos := s.Pos()
	if len(s.Results) == 0 {
		f.writeBareReturn(pos)
		return
	}
	if len(s.Results) == 1 && f.callPosition(s.Results[0]) != s.Results[0].Pos() {
		pos = f.callPosition(s.Results[0])
	}
	results := f.signature.Results()
	f.order(pos, func(o *ordering) {
		if given := f.typeOf(s.Results[0]); isTuple(given) && !slices.EqualFunc(typesOf(given.(*types.Tuple)), typesOf(results), f.isStoredAlike) {
			o.visitResults(s.Results[0])
		} else {
			o.visitAll(s.Results...)
		}
	})
	values := f.values(s.Pos(), s.Results)
	for i := 0; i < len(values) && len(values) == results.Len(); i++ {
		values[i] = f.assignable(values[i], results.At(i).Type())
	}
	switch {
	case f.sharesResults || f.rangeBody() != nil:
		targets := make([]target, len(f.results))
		for i, result := range f.results {
			targets[i].place = result
		}
		f.assign(pos, targets, values, true)
		f.writeBareReturn(pos)
	case f.defers != "":
		f.write(pos, "return %s.Run(%s = %s);", f.defers, tupleOf(f.results), tupleOf(values))
	default:
		f.write(pos, "return %s;", tupleOf(values))
	}
}

// writeBareReturn returns whatever the results hold.
func (f *function) writeBareReturn(pos token.Pos) {
	if body := f.rangeBody(); body != nil {
		f.writeExit(pos, body, func() { f.writeBareReturn(pos) })
		return
	}
	if f.defers != "" {
		f.write(pos, "%s.Run();", f.defers)
	}
	if f.results == nil {
		f.write(pos, "return;")
	} else {
		f.write(pos, "return %s;", tupleOf(f.results))
	}
}
