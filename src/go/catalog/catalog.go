// Package catalog holds what the go command says about packages: their files and imports.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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
	roots, err := c.query(patterns, tests)
	if err != nil {
		return nil, err
	}
	c.addRoots(roots)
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
	roots, err := c.query(missing, false)
	c.addImports(roots)
	return err
}

func (c *Catalog) query(patterns []string, tests bool) ([]*packages.Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule |
			packages.NeedEmbedFiles | packages.NeedEmbedPatterns | packages.NeedForTest,
		Tests:      tests,
		Env:        append(slices.Clip(c.env), "GOFLAGS="+c.goFlags()),
		BuildFlags: append(c.Go.BuildFlags(), "-modfile="+c.Go.Flag("modfile")),
	}
	roots, err := packages.Load(config, patterns...)
	if _, complaint, found := strings.Cut(fmt.Sprint(err), "stderr: "); found {
		err = errors.New(complaint)
	}
	return roots, err
}

// goFlags cancels those of the user's that are errors with modules off, as go/packages has them at first, or with cgo off.
func (c *Catalog) goFlags() string {
	if slices.Contains(c.env, cgoOff) {
		return c.Go.Flags + " -modfile= -race=false -msan=false -asan=false"
	}
	return c.Go.Flags + " -modfile="
}

func (c *Catalog) addRoots(roots []*packages.Package) {
	c.addImports(roots)
	var testMains []*packages.Package
	for _, listed := range roots {
		switch tested := c.packages[listed.ForTest]; {
		case isTestMain(listed):
			testMains = append(testMains, listed)
		case tested == nil:
			c.Roots = append(c.Roots, pathOf(listed))
		case listed.PkgPath == listed.ForTest:
			tests := c.describe(listed)
			tests.Files = slices.DeleteFunc(tests.Files, func(file string) bool { return !strings.HasSuffix(file, "_test.go") })
			if len(tests.Files) > 0 {
				tested.InternalTests = tests
			}
		default:
			tested.ExternalTests = c.describe(listed)
		}
	}
	// A test function with a wrong signature is such an error. Importers of the package can still use it.
	for _, listed := range testMains {
		if tested := c.packages[strings.TrimSuffix(listed.PkgPath, ".test")]; tested != nil {
			last := tested.Variants()[len(tested.Variants())-1]
			last.Errors = append(last.Errors, diagnostics(listed)...)
		}
	}
	slices.Sort(c.Roots)
	c.Roots = slices.Compact(c.Roots)
}

// addImports records production packages. The go command's copies of them for one test binary have the same files.
func (c *Catalog) addImports(roots []*packages.Package) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for listed := range packages.Postorder(roots) {
		hasTests := listed.ForTest != "" && (listed.PkgPath == listed.ForTest || listed.PkgPath == listed.ForTest+"_test")
		if !hasTests && !isTestMain(listed) && c.packages[pathOf(listed)] == nil {
			c.packages[pathOf(listed)] = c.describe(listed)
		}
	}
}

// isTestMain tells the go command's generated main package from a real one whose path ends in .test.
func isTestMain(listed *packages.Package) bool {
	return listed.Name == "main" && strings.HasSuffix(listed.ID, ".test") &&
		!slices.ContainsFunc(listed.GoFiles, func(file string) bool { return strings.HasSuffix(file, ".go") })
}

func pathOf(listed *packages.Package) string {
	return cmp.Or(listed.PkgPath, listed.ID)
}

func (c *Catalog) describe(listed *packages.Package) *Package {
	p := &Package{
		Path: pathOf(listed), Name: listed.Name, Dir: listed.Dir, Module: listed.Module,
		Standard:      strings.HasPrefix(listed.Dir, filepath.Join(c.Go.Root, "src")+string(filepath.Separator)),
		Files:         slices.Clone(listed.GoFiles),
		Imports:       map[string]string{},
		EmbedFiles:    listed.EmbedFiles,
		EmbedPatterns: listed.EmbedPatterns,
		OtherFiles:    listed.OtherFiles,
		IgnoredFiles:  listed.IgnoredFiles,
		Errors:        diagnostics(listed),
	}
	if p.Path == "unsafe" {
		p.Files = nil // its one file is documentation
	}
	if p.Path == Weave {
		p.Standard, p.Errors = true, nil
	}
	for written, imported := range listed.Imports {
		p.Imports[written] = pathOf(imported)
	}
	return p
}

var position = regexp.MustCompile(`^([^\n]+?\.go):(\d+)(?::(\d+))?(?::\s|$)`)

func diagnostics(listed *packages.Package) []source.Diagnostic {
	var found []source.Diagnostic
	for _, problem := range listed.Errors {
		diagnostic := source.Diagnostic{Category: source.GoError, Message: problem.Msg}
		if parts := position.FindStringSubmatch(cmp.Or(problem.Pos, problem.Msg)); parts != nil {
			if problem.Pos == "" {
				diagnostic.Message = problem.Msg[len(parts[0]):]
			}
			diagnostic.File, _ = filepath.Abs(parts[1])
			diagnostic.Line, _ = strconv.Atoi(parts[2])
			diagnostic.Column, _ = strconv.Atoi(parts[3])
		}
		found = append(found, diagnostic)
	}
	return found
}
