package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"heddle/counts"
	"heddle/source"
	"heddle/syntax"
)

// Checked is the outcome of type-checking one variant of a package.
type Checked struct {
	*source.Package // nil if it failed
	Diagnostics     []source.Diagnostic
}

func failed(problems []source.Diagnostic) *Checked {
	return &Checked{Diagnostics: problems}
}

// A variant is a set of files to check as one package.
type variant struct {
	unit       *Unit
	files      []*source.File
	withBodies bool
	base       *Checked // the production package, when files adds tests to it
	importer   func(path string) *Checked

	// original checks the same files against Go's own library, to learn whose fault an error is.
	original func(pristine *Loader) *Checked
}

// Package type-checks a production package, once.
func (l *Loader) Package(path string) *Checked {
	u := l.units[path]
	u.once.Do(func() {
		u.checked = failed([]source.Diagnostic{{Category: source.ConverterFault, Message: "the loader stopped while checking " + path}})
		withBodies := l.needsBodies(path)
		files, problems := l.parse(u, withBodies)
		if len(problems) > 0 {
			u.checked = failed(problems)
			return
		}
		u.checked = l.check(&variant{
			unit: u, files: l.name(files, nil), withBodies: withBodies, importer: l.Package,
			original: func(pristine *Loader) *Checked { return pristine.Package(path) },
		})
	})
	return u.checked
}

func (l *Loader) check(v *variant) *Checked {
	pkg := &source.Package{Fset: l.fset, Files: v.files, LongTables: &l.longTables, Unsupported: map[*ast.FuncDecl]source.Diagnostic{}, LostInitialisers: map[string]bool{}}
	for _, file := range v.files {
		l.longTables.Shorten(file.Syntax)
	}
	checked := &Checked{Package: pkg}
	needs := v.unit.Needs
	if v.base != nil {
		pkg.Files = slices.Concat(v.base.Files, v.files)
		maps.Copy(pkg.Unsupported, v.base.Unsupported)
		for _, imported := range v.base.Imports {
			needs = sorted(append(slices.Clone(needs), imported.Types.Path()))
		}
	}
	if err := describe(v, pkg); err != nil {
		return failed([]source.Diagnostic{{Category: source.GoError, Message: err.Error()}})
	}
	for _, imported := range inParallel(needs, v.importer) {
		if imported.Package == nil {
			return imported
		}
		pkg.Imports = append(pkg.Imports, imported.Package)
	}

	problems := l.runChecker(v, pkg)
	if !v.withBodies || v.unit.Standard {
		problems = slices.DeleteFunc(problems, followsFromDropping)
	}
	if len(problems) > 0 && (l.dataDir == "" || v.original == nil) {
		return failed(l.diagnostics(problems, source.GoError))
	}
	if len(problems) > 0 && !v.unit.Standard {
		if original := v.original(l.pristine()); original.Package == nil {
			return original
		}
	}
	if faults := l.prune(v, checked, problems); len(faults) > 0 {
		return failed(faults)
	}
	if l.dataDir != "" && v.original != nil {
		l.rewrite(v, pkg)
	}
	if v.unit.Standard && l.dataDir != "" && (v.withBodies || l.needsBodies(v.unit.Path)) {
		pkg.Locals = l.escapes.Study(syntaxOf(pkg), pkg.Info, l.isOverlay)
	}
	if v.withBodies && l.dataDir != "" {
		if problems := l.readEmbeds(v.unit, pkg); len(problems) > 0 {
			return failed(problems)
		}
	}
	return checked
}

// rewrite makes the changes to v's own files that need their types.
func (l *Loader) rewrite(v *variant, pkg *source.Package) {
	own := pkg.Files[len(pkg.Files)-len(v.files):]
	marked := v.unit.Path != "runtime" && counts.MarkUses(pkg, own)
	path := pkg.Types.Path()
	if v.base == nil && pkg.Types.Name() == "main" && len(v.unit.Tests()) == 0 {
		path = "main"
	}
	if linked := v.withBodies && l.LinkerValues.Apply(pkg, path, own); marked || linked {
		l.runChecker(v, pkg) // at worst, an import is no longer used
	}
}

// describe adds what the type checker does not know of a package.
func describe(v *variant, pkg *source.Package) (err error) {
	pkg.Standard, pkg.Overlaid = v.unit.Standard, v.unit.Standard && v.unit.patched != nil
	if v.base != nil {
		pkg.Overlaid, pkg.AssemblyData = v.base.Overlaid, v.base.AssemblyData
	}
	if !v.withBodies {
		pkg.LocalTypes = v.unit.locals
		return nil
	}
	for _, file := range pkg.Files {
		pkg.LocalTypes = append(pkg.LocalTypes, syntax.LocalTypes(file.Syntax)...)
	}
	if v.base == nil {
		pkg.AssemblyData, err = filledByAssembly(v.unit)
	}
	return err
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// runChecker fills in pkg's Types and Info, and returns the errors.
func (l *Loader) runChecker(v *variant, pkg *source.Package) []types.Error {
	var problems []types.Error
	config := &types.Config{
		GoVersion:   l.Language(v.unit),
		Sizes:       types.SizesFor("gc", l.catalog.Go.Arch),
		FakeImportC: l.dataDir == "",
		Error:       func(err error) { problems = append(problems, err.(types.Error)) },
		Importer: importerFunc(func(written string) (*types.Package, error) {
			if written == "unsafe" {
				return types.Unsafe, nil
			}
			path := cmp.Or(v.unit.resolved[written], standardPath(written))
			for _, imported := range pkg.Imports {
				if imported.Types.Path() == path {
					return imported.Types, nil
				}
			}
			if path == "runtime" && l.units[path] != nil && l.Package(path).Package != nil {
				return l.Package(path).Types, nil // package counts adds it where a MemStats comes from another import
			}
			return nil, fmt.Errorf("the go command does not list it as an import of %s", v.unit.Path)
		}),
	}
	pkg.Types = types.NewPackage(v.unit.Path, v.unit.Name)
	pkg.Info = &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	_ = types.NewChecker(config, l.fset, pkg.Types, pkg.Info).Files(syntaxOf(pkg)) // config.Error has them all

	// A line that starts with a tab only says more about the error before it.
	return slices.DeleteFunc(problems, func(problem types.Error) bool { return strings.HasPrefix(problem.Msg, "\t") })
}

func syntaxOf(pkg *source.Package) (files []*ast.File) {
	for _, file := range pkg.Files {
		files = append(files, file.Syntax)
	}
	return files
}

// Language is the Go version whose rules u is compiled by.
func (l *Loader) Language(u *Unit) string {
	if u.Module == nil || u.Standard {
		return l.catalog.Go.Language()
	}
	return "go" + cmp.Or(u.Module.GoVersion, "1.16") // what the go command assumes of a go.mod that does not say
}

// followsFromDropping recognises the complaints about code whose bodies or declarations the loader took out.
func followsFromDropping(problem types.Error) bool {
	unusedImport := strings.Contains(problem.Msg, " imported ") && strings.HasSuffix(problem.Msg, "and not used")
	noBody := strings.HasSuffix(problem.Msg, "missing function body") || strings.HasSuffix(problem.Msg, "must have a body")
	return problem.Soft && (unusedImport || noBody)
}

func (l *Loader) diagnostics(problems []types.Error, category source.Category) []source.Diagnostic {
	var found []source.Diagnostic
	for _, problem := range problems {
		found = append(found, diagnosticAt(l.fset.Position(problem.Pos), category, problem.Msg))
	}
	return found
}
