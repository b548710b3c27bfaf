// Package escape finds the storage that nothing points at once its function call or loop iteration is over.
package escape

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"
)

// Locals has the set of such storage for the body of each function or loop. A member is a *types.Var
// whose address is taken, an ast.Expr that allocates, a Box or a Gathering.
type Locals map[*ast.BlockStmt]map[any]bool

// A Box holds an argument that is converted to an interface.
type Box struct{ Argument ast.Expr }

// A Gathering is the slice of a call's variadic arguments.
type Gathering struct{ Call *ast.CallExpr }

// A Library knows what the functions of the packages studied so far keep of their arguments.
// It may study several packages at a time, each after its imports.
type Library struct {
	summaries sync.Map // by the position of the function's name, which all variants of a package share
}

// A summary has a leak for the receiver, if there is one, and for each parameter.
type summary []leak

// A leak says how many pointers are followed from an argument to what is kept for good, and to what each result holds.
type leak struct {
	toHeap    int
	toResults []int
}

const never = 1 << 20

// A study is that of one package. Functions that call each other start with no leaks, and are studied until none is added.
type study struct {
	*Library
	info      *types.Info
	functions map[token.Pos]*function
	outdated  []*function
}

type function struct {
	decl    *ast.FuncDecl
	summary summary
	locals  Locals
	callers []*function
}

// Study takes a function with no body to keep all its arguments, unless it has a //go:noescape line that is trusted.
func (l *Library) Study(files []*ast.File, info *types.Info, trusts func(token.Pos) bool) Locals {
	s := &study{Library: l, info: info, functions: map[token.Pos]*function{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && (decl.Body != nil || saysNoEscape(decl) && trusts(decl.Pos())) {
				s.add(decl)
			}
		}
	}
	for len(s.outdated) > 0 {
		next := s.outdated[0]
		s.outdated = s.outdated[1:]
		s.update(next)
	}
	locals := Locals{}
	for at, f := range s.functions {
		l.summaries.LoadOrStore(at, f.summary)
		maps.Copy(locals, f.locals)
	}
	return locals
}

func saysNoEscape(decl *ast.FuncDecl) bool {
	return decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(line *ast.Comment) bool { return line.Text == "//go:noescape" })
}

func (s *study) add(decl *ast.FuncDecl) {
	signature := s.info.Defs[decl.Name].Type().(*types.Signature)
	f := &function{decl: decl}
	for range parametersOf(signature) {
		f.summary = append(f.summary, leak{never, slices.Repeat([]int{never}, signature.Results().Len())})
	}
	s.functions[decl.Name.Pos()] = f
	if decl.Body != nil {
		s.outdated = append(s.outdated, f)
	}
}

func (s *study) update(f *function) {
	signature := s.info.Defs[f.decl.Name].Type().(*types.Signature)
	t := &tracer{graph: newGraph(), study: s, subject: f, literals: calledLiterals(s.info, f.decl.Body)}
	results := t.function(signature, f.decl.Body, nil)
	f.locals = t.locals()
	grew := false
	lower := func(known *int, depths map[*location]int, parameter *types.Var) {
		if depth, reached := depths[t.variable(parameter)]; reached && max(depth, 0) < *known {
			*known, grew = max(depth, 0), true
		}
	}
	for i, result := range results {
		depths := reach([]*location{result})
		for j, parameter := range parametersOf(signature) {
			lower(&f.summary[j].toResults[i], depths, parameter)
		}
		for held, depth := range depths {
			if depth < 0 {
				t.forever().take(held) // a leak cannot say that a result points at the argument
			}
		}
	}
	depths := reach([]*location{t.heap})
	for j, parameter := range parametersOf(signature) {
		lower(&f.summary[j].toHeap, depths, parameter)
	}
	for _, caller := range f.callers {
		if grew && !slices.Contains(s.outdated, caller) {
			s.outdated = append(s.outdated, caller)
		}
	}
}

// summaryOf is nil for a function of which nothing is known.
func (s *study) summaryOf(callee *types.Func, caller *function) summary {
	at := callee.Origin().Pos()
	if own := s.functions[at]; own != nil {
		if !slices.Contains(own.callers, caller) {
			own.callers = append(own.callers, caller)
		}
		return own.summary
	}
	if known, ok := s.summaries.Load(at); ok {
		return known.(summary)
	}
	return nil
}

func parametersOf(signature *types.Signature) []*types.Var {
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		return append([]*types.Var{signature.Recv()}, parameters...)
	}
	return parameters
}
