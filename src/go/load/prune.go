package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"heddle/source"
	"heddle/syntax"
)

// prune takes out whatever fails to type-check in Go that is known to be valid, until the rest passes.
// Such errors come from members that the overlays lack, or from cgo. It returns those that it cannot remove.
func (l *Loader) prune(v *variant, checked *Checked, problems []types.Error) []source.Diagnostic {
	for {
		problems = slices.DeleteFunc(problems, followsFromDropping)
		if len(problems) == 0 {
			return nil
		}
		ours := slices.DeleteFunc(slices.Clone(problems), func(problem types.Error) bool { return !l.isOverlay(problem.Pos) })
		if len(ours) > 0 {
			return l.diagnostics(ours, source.ConverterFault)
		}
		files := slices.Clone(checked.Files)
		editable := files[len(files)-len(v.files):] // the production files are already converted
		for i, file := range editable {
			editable[i] = l.pruneFile(v, checked, file, problems)
		}
		if slices.Equal(files, checked.Files) {
			return l.diagnostics(problems, source.UnsupportedAPI)
		}
		checked.Files = files
		problems = l.runChecker(v, checked.Package)
	}
}

// pruneFile drops the bodies that hold a problem, and the other declarations that do.
func (l *Loader) pruneFile(v *variant, checked *Checked, file *source.File, problems []types.Error) *source.File {
	removed := map[ast.Node]bool{}
	emptied := map[token.Pos]source.Diagnostic{}
	for _, d := range syntax.Declarations(file.Syntax) {
		at := slices.IndexFunc(problems, func(problem types.Error) bool { return holds(d.Node, problem.Pos) })
		if at < 0 {
			continue
		}
		diagnostic := diagnosticAt(l.fset.Position(problems[at].Pos), source.UnsupportedAPI, "heddle's library lacks what this needs: "+problems[at].Msg)
		diagnostic.Declaration = d.Name
		if v.unit.UsesCgo {
			diagnostic.Category, diagnostic.Message = source.Cgo, "only a function with Go types in its signature can be implemented in C#: "+problems[at].Msg
		}
		function, isFunction := d.Node.(*ast.FuncDecl)
		switch inBody := isFunction && function.Body != nil && holds(function.Body, problems[at].Pos); {
		case inBody && v.unit.UsesCgo && !syntax.IsGeneric(function) && d.Name != "init":
			emptied[function.Pos()] = source.Diagnostic{} // a companion implements it
			continue
		case inBody:
			emptied[function.Pos()] = diagnostic
		default:
			removed[d.Node] = true
			if spec, ok := d.Node.(*ast.ValueSpec); ok && len(spec.Values) > 0 {
				_, isConstant := checked.Info.Defs[spec.Names[0]].(*types.Const)
				checked.LostInitialisers[d.Name] = !isConstant
			}
			if v.unit.UsesCgo && isPrivateDetail(d) {
				continue
			}
		}
		checked.Diagnostics = append(checked.Diagnostics, diagnostic)
	}
	if len(removed)+len(emptied) == 0 {
		return file
	}
	pruned := *file
	pruned.Syntax = syntax.Without(file.Syntax, func(d syntax.Declaration) bool { return removed[d.Node] })
	pruned.Syntax = syntax.WithoutBodies(pruned.Syntax, func(function *ast.FuncDecl) bool {
		_, drop := emptied[function.Pos()]
		return drop
	})
	for _, decl := range pruned.Syntax.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && emptied[function.Pos()].Category != "" {
			checked.Unsupported[function] = emptied[function.Pos()]
		}
	}
	return &pruned
}

func holds(node ast.Node, at token.Pos) bool {
	if spec, ok := node.(*ast.ValueSpec); ok && spec.End() < spec.Pos() {
		return at == spec.Pos() // a constant that was given the value of an earlier one
	}
	return node.Pos() <= at && at < node.End()
}

// isPrivateDetail reports whether d can vanish with no effect but on the declarations that name it.
func isPrivateDetail(d syntax.Declaration) bool {
	switch node := d.Node.(type) {
	case *ast.FuncDecl:
		return !node.Name.IsExported()
	case *ast.ValueSpec:
		return !token.IsExported(d.Name) && len(node.Values) == 0
	}
	return !token.IsExported(d.Name)
}
