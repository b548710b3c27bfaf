package instrument

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Result has the new text of each file, by its path.
type Result struct {
	Files    map[string][]byte
	Warnings []string
}

// Tests instruments the user's code in every test program that can run a model, or in all. config
// must select a shadow GOROOT. What does not compile is left for the go command to report.
func Tests(config packages.Config, patterns []string, all bool) (*Result, error) {
	config.Tests = true
	config.Mode = packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports |
		packages.NeedDeps | packages.NeedModule | packages.NeedExportFile | packages.NeedTypesSizes | packages.NeedForTest
	roots, err := packages.Load(&config, patterns...)
	if err != nil {
		return nil, err
	}
	result := &Result{Files: map[string][]byte{}}
	p := &program{map[string]body{}, map[*ast.BlockStmt]bool{}, map[string]bool{}}
	fset := token.NewFileSet()
	owners, sources := map[*ast.File]*unit{}, map[string][]byte{}
	for _, chosen := range choose(roots, all) {
		u, err := p.check(fset, chosen.Package, sources)
		if err != nil {
			return nil, fmt.Errorf("cannot instrument %s: %w", chosen.PkgPath, err)
		}
		for i, file := range u.files {
			path := chosen.CompiledGoFiles[i]
			_, taken := result.Files[path]
			if !taken && slices.Contains(chosen.GoFiles, path) && (!chosen.testsOnly || strings.HasSuffix(path, "_test.go")) {
				result.Files[path], owners[file] = nil, u
				p.add(u, file)
			}
		}
		for _, path := range chosen.GoFiles {
			if !slices.Contains(chosen.CompiledGoFiles, path) {
				result.Warnings = append(result.Warnings, path+" uses cgo, so its memory accesses are only checked for races")
			}
		}
	}
	for file, u := range owners {
		path := fset.File(file.FileStart).Name()
		result.Files[path] = u.rewrite(file, sources[path])
	}
	slices.Sort(result.Warnings)
	result.Warnings = slices.Compact(result.Warnings)
	return result, nil
}

// A program is all the code that is instrumented.
type program struct {
	functions map[string]body // by full name
	verdicts  map[*ast.BlockStmt]bool
	changed   map[string]bool // package variables that are assigned or addressed, by full name
}

type body struct {
	*unit
	block *ast.BlockStmt
}

func (p *program) add(u *unit, file *ast.File) {
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && !forbidsCalls(function) {
			p.functions[u.info.Defs[function.Name].(*types.Func).FullName()] = body{u, function.Body}
		}
	}
}

type choice struct {
	*packages.Package
	testsOnly bool // the scheduler itself uses the package
}

func closure(roots ...*packages.Package) map[string]*packages.Package {
	found := map[string]*packages.Package{}
	for pkg := range packages.Postorder(roots) {
		found[pkg.ID] = pkg
	}
	return found
}

// choose puts the variant of a package that has its tests first, since that sees every assignment.
func choose(roots []*packages.Package, all bool) (chosen []choice) {
	wanted := map[string]choice{}
	for _, root := range roots {
		tested, isProgram := strings.CutSuffix(root.ID, ".test")
		if !isProgram {
			continue
		}
		needed := closure(root)
		var scheduler map[string]*packages.Package
		isExplored := all
		for _, pkg := range needed {
			if pkg.PkgPath == "internal/heddle/scheduler" {
				scheduler = closure(pkg)
			}
			isExplored = isExplored || pkg.PkgPath == "testing/weave" || pkg.PkgPath == "testing/synctest"
		}
		for _, pkg := range needed {
			isTested := pkg.PkgPath == tested || pkg.PkgPath == tested+"_test"
			if isExplored && pkg != root && pkg.ExportFile != "" && isEditable(pkg, isTested) {
				wanted[pkg.ID] = choice{pkg, scheduler[pkg.ID] != nil || pkg.PkgPath == "testing/synctest"}
			}
		}
	}
	return slices.SortedFunc(maps.Values(wanted), func(a, b choice) int {
		if more := len(b.GoFiles) - len(a.GoFiles); more != 0 {
			return more
		}
		return strings.Compare(a.ID, b.ID)
	})
}

// The go command allows no overlay in the module cache.
func isEditable(pkg *packages.Package, isTested bool) bool {
	if module := pkg.Module; module != nil {
		return module.Main || module.Replace != nil && module.Replace.Version == ""
	}
	return isTested
}

func (p *program) check(fset *token.FileSet, pkg *packages.Package, sources map[string][]byte) (*unit, error) {
	u := &unit{program: p, fset: fset, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}}
	for _, path := range pkg.CompiledGoFiles {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(fset, path, source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		sources[path], u.files = source, append(u.files, file)
	}
	config := types.Config{Sizes: pkg.TypesSizes, Importer: importerOf(fset, pkg)}
	if module := pkg.Module; module != nil {
		config.GoVersion = "go1.16" // what a go.mod means that does not say
		if module.GoVersion != "" {
			config.GoVersion = "go" + module.GoVersion
		}
	}
	var err error
	if u.pkg, err = config.Check(pkg.PkgPath, fset, u.files, u.info); err != nil {
		return nil, err
	}
	u.sharing = findSharing(u)
	return u, nil
}

type importFunc func(path string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

func importerOf(fset *token.FileSet, pkg *packages.Package) types.Importer {
	exports := map[string]string{}
	for _, imported := range pkg.Imports {
		exports[imported.PkgPath] = imported.ExportFile
	}
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		if exports[path] == "" {
			return nil, errors.New("it was not compiled")
		}
		return os.Open(exports[path])
	})
	return importFunc(func(path string) (*types.Package, error) {
		if imported := pkg.Imports[path]; imported != nil {
			path = imported.PkgPath // which differs for a vendored package
		}
		return compiled.Import(path)
	})
}
