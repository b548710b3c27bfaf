package load

import (
	"errors"
	"go/ast"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"heddle/source"
	"heddle/syntax"
	"heddle/weave/divert"
)

const hostFile = "go2cs_test_host.go"

// parse returns u's files, with the bodies of generic functions only unless withBodies is set.
func (l *Loader) parse(u *Unit, withBodies bool) ([]*ast.File, []source.Diagnostic) {
	files, problems := slices.Clone(u.patched), u.problems
	if files == nil && len(problems) == 0 {
		files, problems = l.parseAll(u.Sources, nil)
	}
	for i := range files {
		if !withBodies && u.patched == nil {
			syntax.EmptyTables(files[i])
		}
		if !withBodies {
			u.locals = append(u.locals, syntax.LocalTypes(files[i])...)
			files[i] = syntax.WithoutBodies(files[i], func(decl *ast.FuncDecl) bool { return !syntax.IsGeneric(decl) })
		}
		if u.UsesCgo && l.dataDir != "" {
			files[i] = syntax.WithoutImports(files[i], func(spec *ast.ImportSpec) bool { return syntax.ImportPath(spec) == "C" })
		}
	}
	return files, problems
}

func (l *Loader) parseAll(paths []string, hooks divert.Hooks) (files []*ast.File, problems []source.Diagnostic) {
	type result struct {
		file *ast.File
		err  error
	}
	for _, parsed := range inParallel(paths, func(path string) result {
		file, err := l.parseFile(path, hooks)
		return result{file, err}
	}) {
		if list, ok := errors.AsType[scanner.ErrorList](parsed.err); ok {
			for _, problem := range list {
				problems = append(problems, diagnosticAt(problem.Pos, source.GoError, problem.Msg))
			}
		} else if parsed.err != nil {
			problems = append(problems, source.Diagnostic{Category: source.GoError, Message: parsed.err.Error()})
		} else {
			files = append(files, parsed.file)
		}
	}
	return files, problems
}

func diagnosticAt(at token.Position, category source.Category, message string) source.Diagnostic {
	return source.Diagnostic{Category: category, Message: message, File: at.Filename, Line: at.Line, Column: at.Column}
}

// name gives each file a name that is not among taken, and whose C# cannot be mistaken for a companion or metadata.
func (l *Loader) name(files []*ast.File, taken []*source.File) []*source.File {
	used := map[string]bool{"package_info.go": true, "package_test_info.go": true, hostFile: true}
	for _, file := range taken {
		used[file.Name] = true
	}
	var named []*source.File
	for _, file := range files {
		name := filepath.Base(l.fset.File(file.FileStart).Name())
		isTest := strings.HasSuffix(name, "_test.go")
		if strings.HasSuffix(name, "_impl.go") {
			name = strings.TrimSuffix(name, ".go") + "_.go"
		}
		for used[name] {
			name = "_" + name // the go command ignores such files, so none has this name
		}
		used[name] = true
		named = append(named, &source.File{Name: name, Syntax: file, IsTest: isTest})
	}
	return named
}
