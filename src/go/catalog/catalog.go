// Package catalog holds what the go command says about packages: their files and imports.
package catalog

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"heddle/source"
	"heddle/toolchain"
)

// A Package lists the files of a production package, or of one kind of its tests. Paths are absolute.
type Package struct {
	Path, Name, Dir string
	Standard        bool
	Module          *packages.Module
	Files           []string
	Imports         map[string]string // the package that each import, as written, stands for
	EmbedFiles      []string
	EmbedPatterns   []string
	OtherFiles      []string
	IgnoredFiles    []string
	Errors          []source.Diagnostic

	// UsesCgo is set in a portable catalog for a package that has no pure Go form.
	UsesCgo bool

	// The test files of a root, each nil if there are none.
	InternalTests, ExternalTests *Package

	testFiles                  []string
	externalEmbedPatterns      []string
	mainImports                []string // of the main package that the go command writes for the tests
	runsCCompiler, hasAssembly bool
}

// Weave is the package that heddle adds to the standard library.
const Weave = "testing/weave"

// Variants returns the package and whichever kinds of tests it has.
func (p *Package) Variants() []*Package {
	return slices.DeleteFunc([]*Package{p, p.InternalTests, p.ExternalTests}, func(v *Package) bool { return v == nil })
}

// A Catalog holds the packages that some patterns match, and all that they import.
type Catalog struct {
	Go    *toolchain.Go
	Roots []string // sorted

	env      []string
	mutex    sync.Mutex
	packages map[string]*Package
}

// Native lists packages as the user's go command builds them.
func Native(g *toolchain.Go, patterns []string, tests bool) (*Catalog, error) {
	return list(g, g.Env, patterns, tests)
}

func list(g *toolchain.Go, env, patterns []string, tests bool) (*Catalog, error) {
	c := &Catalog{Go: g, env: env, packages: map[string]*Package{}}
	if len(patterns) == 0 {
		return c, nil
	}
	all, err := c.query(patterns, tests)
	if err != nil {
		return nil, err
	}
	c.addRoots(all)
	return c, nil
}

// Package returns nil for a package that has not been listed.
func (c *Catalog) Package(path string) *Package {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.packages[path]
}

// All returns every listed package, sorted by path.
func (c *Catalog) All() []*Package {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.SortedFunc(maps.Values(c.packages), func(a, b *Package) int { return cmp.Compare(a.Path, b.Path) })
}

// Reaches reports whether the package at path or its tests import target, directly or not.
func (c *Catalog) Reaches(path, target string) bool {
	seen := map[string]bool{}
	for queue := c.Package(path).Variants(); len(queue) > 0; queue = queue[1:] {
		for _, imported := range queue[0].Imports {
			if next := c.Package(imported); next != nil && !seen[imported] {
				seen[imported], queue = true, append(queue, next)
			}
		}
	}
	return seen[target]
}

// Require lists those of paths that are not yet known.
func (c *Catalog) Require(paths []string) error {
	missing := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return c.Package(path) != nil })
	if len(missing) == 0 {
		return nil
	}
	all, err := c.query(missing, false)
	c.addImports(all)
	return err
}

func (c *Catalog) addRoots(all []*listing) {
	c.addImports(all)
	for _, listed := range all {
		switch tested := c.packages[listed.ForTest]; {
		case listed.DepOnly || listed.isTestMain():
		case listed.ForTest == "":
			c.Roots = append(c.Roots, listed.path())
		case tested == nil:
		case listed.path() == listed.ForTest:
			tests := c.describe(listed)
			tests.Files = slices.DeleteFunc(tests.Files, func(file string) bool { return !strings.HasSuffix(file, "_test.go") })
			tests.EmbedPatterns = listed.TestEmbedPatterns
			tests.EmbedFiles = listed.absolute(listed.EmbedFiles, listed.TestEmbedFiles)
			if len(tests.Files) > 0 {
				tested.InternalTests = tests
			}
		default:
			tested.ExternalTests = c.describe(listed)
			tested.ExternalTests.EmbedPatterns = tested.externalEmbedPatterns
		}
	}
	// A test function with a wrong signature is such an error. Importers of the package can still use it.
	for _, listed := range all {
		if tested := c.packages[strings.TrimSuffix(listed.path(), ".test")]; tested != nil && listed.isTestMain() {
			last := tested.Variants()[len(tested.Variants())-1]
			last.Errors = append(last.Errors, listed.diagnostics()...)
			tested.mainImports = slices.Collect(maps.Values(listed.imports()))
		}
	}
	slices.Sort(c.Roots)
	c.Roots = slices.Compact(c.Roots)
}

// addImports records production packages. The go command's copies of them for one test binary have the same files.
func (c *Catalog) addImports(all []*listing) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, copies := range []bool{false, true} {
		for _, listed := range all {
			path := listed.path()
			hasTests := listed.ForTest != "" && (path == listed.ForTest || path == listed.ForTest+"_test")
			if copies == (listed.ForTest != "") && !hasTests && !listed.isTestMain() && c.packages[path] == nil {
				c.packages[path] = c.describe(listed)
			}
		}
	}
}

func (c *Catalog) describe(listed *listing) *Package {
	p := &Package{
		Path: listed.path(), Name: listed.Name, Dir: listed.Dir, Module: listed.Module,
		Standard:      isWithin(listed.Dir, filepath.Join(c.Go.Root, "src")),
		Files:         listed.absolute(listed.GoFiles, listed.CgoFiles),
		Imports:       listed.imports(),
		EmbedFiles:    listed.absolute(listed.EmbedFiles),
		EmbedPatterns: listed.EmbedPatterns,
		OtherFiles: listed.absolute(listed.CFiles, listed.CXXFiles, listed.MFiles, listed.HFiles, listed.FFiles,
			listed.SFiles, listed.SwigFiles, listed.SwigCXXFiles, listed.SysoFiles),
		IgnoredFiles: listed.absolute(listed.IgnoredGoFiles, listed.IgnoredOtherFiles),
		Errors:       listed.diagnostics(),

		testFiles:             listed.absolute(listed.TestGoFiles, listed.XTestGoFiles),
		externalEmbedPatterns: listed.XTestEmbedPatterns,
		runsCCompiler:         len(listed.CgoFiles)+len(listed.SwigFiles)+len(listed.SwigCXXFiles) > 0,
		hasAssembly:           len(listed.SFiles) > 0,
	}
	if p.Path == "unsafe" {
		p.Files = nil // its one file is documentation
	}
	if p.Path == Weave {
		p.Standard, p.Errors = true, nil
	}
	return p
}

func isWithin(path, folder string) bool {
	return folder != "" && strings.HasPrefix(path, folder+string(filepath.Separator))
}
