package convert

import (
	"cmp"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heddle/discover"
	"heddle/emit"
	"heddle/load"
	"heddle/project"
	"heddle/source"
)

func (c *conversion) startManifest(job Job) {
	m, g := project.NewManifest(job.Path), c.Native.Go
	m.GoVersion, m.GOOS, m.GOARCH, m.Tags = g.Version, g.OS, g.Arch, append(m.Tags, g.Tags...)
	m.Converter, m.InputDigest = job.Converter, job.InputDigest
	m.ProductionFiles = c.relativeAll(c.unit.Sources)
	m.EmbeddedFiles = c.relativeAll(c.unit.EmbedFiles)
	m.Imports = append(m.Imports, c.unit.Needs...)
	m.References = c.assemblies(c.unit.Needs)
	c.manifest = m
}

func (c *conversion) describeTests(tests *load.Tests) {
	m := c.manifest
	m.TestProject = m.Assembly + ".tests.csproj"
	m.Declarations = append(m.Declarations, tests.Declarations...)
	m.TestImports = c.Loader.TestNeeds(c.unit)
	m.TestReferences = c.assemblies(slices.Concat(c.unit.Needs, m.TestImports))
	m.Capabilities = append(m.Capabilities, testingMembers(tests.Augmented, tests.External)...)
	for _, u := range c.unit.Tests() {
		m.EmbeddedFiles = append(m.EmbeddedFiles, c.relativeAll(u.EmbedFiles)...)
	}
	slices.Sort(m.EmbeddedFiles)
	m.EmbeddedFiles = slices.Compact(m.EmbeddedFiles)
	_ = fs.WalkDir(os.DirFS(c.unit.Dir), "testdata", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			m.Fixtures = append(m.Fixtures, name)
		}
		return nil // what cannot be read is no fixture
	})
}

func (c *conversion) describeTestFiles() {
	m := c.manifest
	for _, u := range c.unit.Tests() {
		kind := "external"
		if u.Path == c.unit.Path {
			kind = "internal"
		}
		for _, path := range u.Files {
			file := project.TestFile{File: filepath.Base(path), Kind: kind, State: discover.Included}
			own := slices.IndexFunc(c.result.Diagnostics, func(d source.Diagnostic) bool { return d.File == path })
			if own >= 0 {
				file.State, file.Reason = discover.Unsupported, c.withoutPaths(c.result.Diagnostics[own].Message)
			}
			if !c.result.OK {
				file.State, file.Reason = discover.FailedToConvert, cmp.Or(file.Reason, "another file of the test build does not convert")
			}
			m.TestFiles = append(m.TestFiles, file)
		}
	}
	m.Exclusions = discover.Exclusions(c.Native.Go, cmp.Or(c.Native.Package(c.unit.Path), c.unit.Package), c.unit.Package)
	for _, excluded := range m.Exclusions {
		m.TestFiles = append(m.TestFiles, project.TestFile{File: excluded.File, State: excluded.State, Reason: excluded.Reason})
	}
}

// portableDiagnostics are those so far, with no absolute path.
func (c *conversion) portableDiagnostics() []source.Diagnostic {
	portable := []source.Diagnostic{}
	for _, diagnostic := range c.result.Diagnostics {
		diagnostic.File, diagnostic.Message = c.relative(diagnostic.File), c.withoutPaths(diagnostic.Message)
		portable = append(portable, diagnostic)
	}
	return portable
}

// assemblies names those of paths and all that they import, but for the package's own.
func (c *conversion) assemblies(paths []string) []string {
	names := []string{}
	for _, u := range c.Loader.Closure(paths) {
		if u != c.unit {
			names = append(names, emit.Assembly(u.Path))
		}
	}
	slices.Sort(names)
	return names
}

// testingMembers lists the functions and methods of package testing that the tests name.
func testingMembers(packages ...*source.Package) []string {
	used := map[string]bool{}
	for _, pkg := range packages {
		if pkg == nil {
			continue
		}
		for _, object := range pkg.Info.Uses {
			if function, ok := object.(*types.Func); ok && function.Pkg() != nil && function.Pkg().Path() == "testing" && function.Exported() {
				used["testing."+function.Name()] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// relative names a file of the package from its folder, and any other by its base name.
func (c *conversion) relative(path string) string {
	if inside, ok := strings.CutPrefix(path, c.unit.Dir+string(filepath.Separator)); ok && c.unit.Dir != "" {
		return filepath.ToSlash(inside)
	}
	_, base := filepath.Split(path)
	return base
}

func (c *conversion) relativeAll(paths []string) []string {
	names := []string{}
	for _, path := range paths {
		names = append(names, c.relative(path))
	}
	return names
}

func (c *conversion) withoutPaths(message string) string {
	if c.unit.Dir != "" {
		message = strings.ReplaceAll(message, c.unit.Dir, ".")
	}
	return strings.ReplaceAll(message, c.Native.Go.Root, "$GOROOT")
}
