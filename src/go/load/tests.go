package load

import (
	"fmt"
	"go/ast"
	"slices"
	"sync"

	"heddle/discover"
	"heddle/overlay"
	"heddle/source"
	"heddle/syntax"
)

// Tests holds the type-checked parts of one test executable.
type Tests struct {
	Augmented, External, Host *source.Package // Host is nil if anything failed, and External if there is none
	Declarations              []discover.Declaration
	Diagnostics               []source.Diagnostic
}

// A testBuild sees the augmented package in place of the production one.
type testBuild struct {
	*Loader
	tested              *Unit
	augmented, external *Checked
	importers           map[string]func() *Checked // of the packages that import the tested one
}

// Tests type-checks the tests of the package at path, which must have some.
func (l *Loader) Tests(path string) *Tests {
	b := l.buildTests(path)
	tests := &Tests{}
	registered := map[string][]discover.Declaration{}
	for _, checked := range []*Checked{b.augmented, b.external} {
		if checked == nil {
			continue
		}
		tests.Diagnostics = append(tests.Diagnostics, checked.Diagnostics...)
		if checked.Package == nil {
			return tests
		}
	}
	for _, u := range b.tested.tests {
		for _, file := range u.Files {
			declarations := discover.InFile(file)
			registered[u.Path] = append(registered[u.Path], declarations...)
			tests.Declarations = append(tests.Declarations, declarations...)
		}
	}
	host := b.checkHost(registered)
	tests.Augmented, tests.Host = b.augmented.Package, host.Package
	if b.external != nil {
		tests.External = b.external.Package
	}
	tests.Diagnostics = append(tests.Diagnostics, host.Diagnostics...)
	return tests
}

func (l *Loader) buildTests(path string) *testBuild {
	b := &testBuild{Loader: l, tested: l.units[path], augmented: l.Package(path), importers: map[string]func() *Checked{}}
	if b.augmented.Package != nil {
		own := *b.augmented.Package // other jobs share the original, and SetCompanions writes to this
		b.augmented = &Checked{Package: &own}
	}
	for _, u := range b.tested.tests {
		if b.augmented.Package == nil {
			break
		}
		if u.Path == path {
			b.augment(u)
		} else {
			b.external = b.checkTests(u, nil, func(pristine *testBuild) *Checked { return pristine.external })
		}
	}
	return b
}

func (b *testBuild) augment(tests *Unit) {
	if slices.Contains(b.Closure(tests.Needs), b.tested) {
		category := source.UnsupportedAPI
		if len(tests.problems) > 0 || !tests.Standard {
			category = source.GoError
		}
		b.augmented = failed(append(slices.Clone(tests.problems), source.Diagnostic{Category: category,
			Message: fmt.Sprintf("the tests in package %s import a package that imports it", b.tested.Name)}))
		return
	}
	b.augmented = b.checkTests(tests, b.augmented, func(pristine *testBuild) *Checked { return pristine.augmented })

	// These are checked again only so that their types agree. Their assemblies bind to the test executable.
	isAffected := func(path string) bool { return path == b.tested.Path || b.importers[path] != nil }
	for _, u := range b.Closure(b.TestNeeds(b.tested)) {
		if slices.ContainsFunc(u.Needs, isAffected) {
			b.importers[u.Path] = sync.OnceValue(func() *Checked { return b.recheck(u) })
		}
	}
}

func (b *testBuild) checkTests(u *Unit, base *Checked, pick func(*testBuild) *Checked) *Checked {
	files, problems := b.parse(u, true)
	if len(problems) > 0 {
		return failed(problems)
	}
	return b.check(&variant{
		unit: u, files: b.name(files, b.augmented.Files), withBodies: true, base: base, importer: b.importPackage,
		original: func(pristine *Loader) *Checked {
			original := pristine.buildTests(b.tested.Path)
			if original.augmented.Package == nil {
				return original.augmented
			}
			return pick(original)
		},
	})
}

func (b *testBuild) importPackage(path string) *Checked {
	if path == b.tested.Path {
		return b.augmented
	}
	if b.external != nil && path == b.tested.Path+"_test" {
		return b.external
	}
	if importer := b.importers[path]; importer != nil {
		return importer()
	}
	return b.Package(path)
}

func (b *testBuild) recheck(u *Unit) *Checked {
	production := b.Package(u.Path)
	if production.Package == nil {
		return production
	}
	v := &variant{unit: u, importer: b.importPackage}
	for _, file := range production.Files {
		slim := *file
		slim.Syntax = syntax.WithoutBodies(file.Syntax, func(decl *ast.FuncDecl) bool { return !syntax.IsGeneric(decl) })
		v.files = append(v.files, &slim)
	}
	checked := b.check(v)
	if checked.Package != nil {
		checked.Unsupported = production.Unsupported
	}
	return checked
}

// requireTestsKept lets an overlay mend the helpers of upstream tests, and never the tests.
func (l *Loader) requireTestsKept(originals []string, patched []*ast.File, o *overlay.Overlay) error {
	var kept []string
	for _, file := range patched[:len(patched)-len(o.Files)] {
		kept = append(kept, syntax.DeclaredNames(file)...)
	}
	for _, file := range originals {
		for _, d := range discover.InFile(file) {
			if !slices.Contains(kept, d.Name) {
				return fmt.Errorf("%s: an overlay may not replace or drop %s", file, d.Name)
			}
		}
	}
	return nil
}

// SetCompanions gives the test packages the text of the companions that are compiled with them.
func (t *Tests) SetCompanions(texts []string) {
	t.Augmented.Companions = texts
	if t.External != nil {
		t.External.Companions = texts
	}
}
