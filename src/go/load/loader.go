package load

import (
	"fmt"
	"go/build"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"heddle/catalog"
	"heddle/escape"
	"heddle/ldflags"
	"heddle/overlay"
	"heddle/source"
	"heddle/syntax"
)

// HostImports are the packages that every test host imports.
var HostImports = []string{"internal/heddle/testmain", "testing"}

// A Loader holds one process's units. Resolve comes first; after it, all methods may run at the same time.
type Loader struct {
	// Instrumented has weave's version of each file that has one. Set it before Resolve.
	Instrumented map[string]string
	// LinkerValues become the initialisers of their variables.
	LinkerValues ldflags.Values

	catalog        *catalog.Catalog
	dataDir        string // empty for a loader of Go as it stands, with no overlays
	overlayContext *build.Context
	fset           *token.FileSet
	units          map[string]*Unit
	needsBodies    func(path string) bool
	pristine       func() *Loader
	longTables     syntax.LongTables
	escapes        escape.Library
}

// New returns a loader that keeps function bodies in the packages that needsBodies accepts.
func New(c *catalog.Catalog, dataDir string, needsBodies func(path string) bool) *Loader {
	l := &Loader{
		catalog: c, dataDir: dataDir, overlayContext: c.Go.Context(overlay.Tag),
		fset: token.NewFileSet(), units: map[string]*Unit{}, needsBodies: needsBodies,
	}
	l.pristine = sync.OnceValue(func() *Loader {
		plain := New(c, "", needsBodies)
		paths := slices.DeleteFunc(slices.Collect(maps.Keys(l.units)), l.existsOnlyAsOverlay)
		if err := plain.Resolve(paths); err != nil {
			panic(err)
		}
		return plain
	})
	return l
}

// Unit returns nil for a package that Resolve has not reached.
func (l *Loader) Unit(path string) *Unit {
	return l.units[path]
}

// Resolve describes the packages at paths, their tests if the catalog lists them, and all that these import.
func (l *Loader) Resolve(paths []string) error {
	for wave := slices.Clone(paths); len(wave) > 0; {
		wave = slices.DeleteFunc(sorted(wave), func(path string) bool { return l.units[path] != nil })
		if err := l.catalog.Require(slices.DeleteFunc(slices.Clone(wave), l.existsOnlyAsOverlay)); err != nil {
			return err
		}
		units := inParallel(wave, l.describe)
		wave = nil
		for _, u := range units {
			l.units[u.Path] = u
			wave = append(wave, u.Needs...)
			wave = append(wave, l.TestNeeds(u)...)
		}
	}
	l.cutCycles()
	return nil
}

// TestNeeds returns the other packages that u's tests and their host import.
func (l *Loader) TestNeeds(u *Unit) []string {
	needs := []string{}
	for _, tests := range u.tests {
		needs = append(needs, tests.Needs...)
	}
	if len(u.tests) > 0 && l.dataDir != "" {
		needs = append(needs, HostImports...)
	}
	return slices.DeleteFunc(sorted(needs), func(path string) bool { return path == u.Path })
}

func (l *Loader) existsOnlyAsOverlay(path string) bool {
	if l.dataDir == "" || !strings.HasPrefix(path, "internal/heddle/") && !strings.HasPrefix(path, catalog.Weave) {
		return false
	}
	names, _ := fs.Glob(os.DirFS(l.libraryDir(path)), "*.go")
	return len(names) > 0
}

func (l *Loader) describe(path string) *Unit {
	listed := l.catalog.Package(path)
	if l.existsOnlyAsOverlay(path) {
		listed = &catalog.Package{Path: path, Standard: true}
	} else if listed == nil {
		listed = &catalog.Package{Path: path, Errors: []source.Diagnostic{{Category: source.GoError, Message: "the go command does not list " + path}}}
	}
	u := l.newUnit(listed, listed)
	for _, tests := range listed.Variants()[1:] {
		u.tests = append(u.tests, l.newUnit(tests, listed))
	}
	if u.Standard && u.patched != nil && len(u.tests) > 0 && u.tests[0].Path == path {
		l.forgetDropped(u, u.tests[0])
	}
	return u
}

// The go command lists a package's imports among those of its own tests. One that the overlay drops may import the package.
func (l *Loader) forgetDropped(u, tests *Unit) {
	if tests.patched != nil {
		return
	}
	needed := slices.Clone(u.Needs)
	files, _ := l.parseAll(tests.Sources, nil) // a mistake shows when they are checked
	for _, file := range files {
		for _, spec := range file.Imports {
			needed = append(needed, tests.resolved[syntax.ImportPath(spec)])
		}
	}
	tests.Needs = slices.DeleteFunc(tests.Needs, func(path string) bool {
		return !slices.Contains(needed, path) && slices.Contains(slices.Collect(maps.Values(u.Imports)), path)
	})
}

// cutCycles marks the units whose overlays close an import cycle. The go command has cut all others.
func (l *Loader) cutCycles() {
	done := map[string]bool{}
	var visit func(chain []string)
	visit = func(chain []string) {
		u := l.units[chain[len(chain)-1]]
		for _, next := range u.Needs {
			if at := slices.Index(chain, next); at >= 0 {
				u.Needs = nil
				u.problems = append(u.problems, source.Diagnostic{Category: source.ConverterFault,
					Message: fmt.Sprintf("the library's overlays make an import cycle: %s, %s", strings.Join(chain[at:], ", "), next)})
				break
			}
			if !done[next] {
				visit(append(chain, next))
			}
		}
		done[u.Path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(l.units)) {
		if !done[path] {
			visit([]string{path})
		}
	}
}

// Closure returns the units at paths and all that they import, dependencies first.
func (l *Loader) Closure(paths []string) []*Unit {
	var order []*Unit
	seen := map[string]bool{}
	var visit func(paths []string)
	visit = func(paths []string) {
		for _, path := range paths {
			if !seen[path] {
				seen[path] = true
				visit(l.units[path].Needs)
				order = append(order, l.units[path])
			}
		}
	}
	visit(paths)
	return order
}

// inParallel is a map that runs its calls at the same time, and panics in the caller if one of them does.
func inParallel[In, Out any](inputs []In, work func(In) Out) []Out {
	outputs := make([]Out, len(inputs))
	panics := make([]any, len(inputs))
	var group sync.WaitGroup
	for i, input := range inputs {
		group.Go(func() {
			defer func() { panics[i] = recover() }()
			outputs[i] = work(input)
		})
	}
	group.Wait()
	for _, value := range panics {
		if value != nil {
			panic(value)
		}
	}
	return outputs
}
