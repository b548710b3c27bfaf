// Package load lays the library's overlays over a catalog's packages, and parses and type-checks the result.
package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"heddle/catalog"
	"heddle/overlay"
	"heddle/source"
	"heddle/syntax"
)

// A Unit is a production package, or one kind of its tests, as it is converted.
type Unit struct {
	*catalog.Package
	Sources    []string // Go files, overlays last
	Companions []string
	Inputs     []string // every file that the conversion reads
	InputDirs  []string // the folders of the library that it looks in
	Needs      []string // the packages that it imports, sorted, without unsafe

	resolved map[string]string // each import as written, and its package
	patched  []*ast.File       // parsed already, if there is an overlay
	locals   []token.Pos       // of the local types in the bodies that were dropped
	problems []source.Diagnostic
	tests    []*Unit

	once    sync.Once
	checked *Checked
}

// Tests returns the units of the package's test files: same-package ones first.
func (u *Unit) Tests() []*Unit {
	return u.tests
}

func (l *Loader) libraryDir(path string) string {
	return filepath.Join(l.dataDir, "src", "go", "library", filepath.FromSlash(path))
}

// newUnit describes listed, which is production itself or one kind of its tests.
func (l *Loader) newUnit(listed, production *catalog.Package) *Unit {
	u := &Unit{Package: listed, Sources: listed.Files, resolved: listed.Imports, problems: slices.Clone(listed.Errors)}
	isTests := listed != production
	if l.dataDir != "" && production.Dir != "" {
		u.Companions = CompanionsIn(production.Dir, isTests)
	}
	ours := filepath.Join(l.dataDir, "runtime-cs", "companions", filepath.FromSlash(production.Path))
	for _, companion := range CompanionsIn(ours, isTests) {
		if l.dataDir != "" && l.catalog.Go.MatchesName(strings.TrimSuffix(filepath.Base(companion), "_impl.cs")+".go") {
			u.Companions = append(u.Companions, companion)
		}
	}
	if l.dataDir != "" && listed.Standard {
		u.InputDirs = []string{l.libraryDir(production.Path), ours}
		if err := l.applyOverlay(u, l.libraryDir(production.Path), isTests); err != nil {
			u.problems = append(u.problems, source.Diagnostic{Category: source.ConverterFault, Message: err.Error()})
		}
	}
	l.noteInstrumented(u)
	u.Inputs = sorted(slices.Concat(u.Inputs, u.Sources, u.Companions, u.EmbedFiles, assemblyFiles(u)))
	needs := slices.Collect(maps.Values(u.resolved))
	if u.Name == "main" && !isTests {
		needs = append(needs, "runtime") // as Go links it, for its kinds of error
	}
	u.Needs = slices.DeleteFunc(sorted(needs), func(path string) bool { return path == "unsafe" })
	return u
}

// CompanionsIn lists the companions in dir: those of test files, or the others.
func CompanionsIn(dir string, ofTests bool) []string {
	var found []string
	names, _ := fs.Glob(os.DirFS(dir), "*_impl.cs")
	for _, name := range names {
		if strings.HasSuffix(name, "_test_impl.cs") == ofTests && !strings.HasPrefix(name, ".") {
			found = append(found, filepath.Join(dir, name))
		}
	}
	return found
}

func (l *Loader) applyOverlay(u *Unit, dir string, isTests bool) error {
	testPackage := ""
	if isTests {
		testPackage = u.Name
	}
	o, err := overlay.Read(l.fset, l.overlayContext, dir, testPackage)
	if o == nil {
		return err
	}
	hooks, err := l.divertOverlay(o)
	if err != nil {
		return err
	}
	o.Expand(map[string]string{"$GOVERSION": l.catalog.Go.Version})
	u.Inputs, u.Sources = o.Inputs, o.Originals(u.Dir, u.Files)
	originals, problems := l.parseAll(u.Sources, hooks)
	u.problems = append(u.problems, problems...)
	if err := hooks.Check(); err != nil {
		return fmt.Errorf("weave cannot hook %s: %w", u.Path, err)
	}
	if u.Name == "" {
		u.Name = o.Files[0].Name.Name
	}
	for _, file := range o.Files {
		u.Sources = append(u.Sources, l.fset.File(file.FileStart).Name())
	}
	u.resolved = map[string]string{}
	for _, file := range append(o.Patch(l.fset, originals), o.Files...) {
		file = syntax.WithoutUnusedImports(file, standardName)
		u.patched = append(u.patched, file)
		for _, spec := range file.Imports {
			u.resolved[syntax.ImportPath(spec)] = standardPath(syntax.ImportPath(spec))
		}
	}
	if isTests {
		return l.requireTestsKept(u.Files, u.patched, o)
	}
	return nil
}

// standardName is the name of a package that the standard library imports.
func standardName(importPath string) string {
	return path.Base(strings.TrimSuffix(importPath, "/v2"))
}

func standardPath(written string) string {
	if first, _, _ := strings.Cut(written, "/"); strings.Contains(first, ".") {
		return "vendor/" + written
	}
	return written
}

// isOverlay reports whether at lies in one of the library's files.
func (l *Loader) isOverlay(at token.Pos) bool {
	file := l.fset.File(at)
	return l.dataDir != "" && file != nil && strings.HasPrefix(file.Name(), l.libraryDir("")+string(filepath.Separator))
}

func sorted(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
