package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/discover"
	"heddle/load"
	"heddle/project"
	"heddle/source"
	"heddle/toolchain"
)

type plan struct {
	Go       map[string]string `json:"go"`
	Packages []*plannedPackage `json:"packages"`
	Units    []plannedUnit     `json:"units,omitzero"`
}

type plannedPackage struct {
	Path         string                 `json:"path"`
	Name         string                 `json:"name"`
	Dir          string                 `json:"dir"`
	Standard     bool                   `json:"standard"`
	HasModels    bool                   `json:"has_models"`
	Module       plannedModule          `json:"module"`
	Errors       []source.Diagnostic    `json:"errors"`
	Declarations []discover.Declaration `json:"declarations"`
	Exclusions   []discover.Exclusion   `json:"exclusions"`
	GoInputs     []string               `json:"go_inputs"`
	GoInputDirs  []string               `json:"go_input_dirs"`
	TestInputs   []string               `json:"test_inputs"`
	TestImports  []string               `json:"test_imports"`
}

type plannedModule struct {
	Path    string `json:"path"`
	Dir     string `json:"dir"`
	Version string `json:"version"`
}

type plannedUnit struct {
	Path     string   `json:"path"`
	Dir      string   `json:"dir"`
	Assembly string   `json:"assembly"`
	Language string   `json:"language"`
	Inputs   []string `json:"inputs"`
	Imports  []string `json:"imports"`
}

func runPlan(r *request, g *toolchain.Go) error {
	portable, native, err := listForPlan(r, g)
	if err != nil {
		return err
	}
	p := &plan{Packages: []*plannedPackage{},
		Go: map[string]string{"version": g.Version, "root": g.Root, "modcache": g.ModCache, "goos": g.OS, "goarch": g.Arch}}
	for _, path := range native.Roots {
		p.Packages = append(p.Packages, planPackage(native, portable.Package(path), r.Tests))
	}
	if len(p.Packages) > 0 {
		files, dirs := native.WildcardInputs(r.Patterns)
		p.Packages[0].addInputs(files, dirs)
	}
	if r.Convertible {
		loader := load.New(portable, r.DataDir, nil)
		if loader.Instrumented, err = instrumented(r, g); err != nil {
			return err
		}
		if err := p.addUnits(g, loader, native.Roots); err != nil {
			return err
		}
	}
	return reply(p)
}

func listForPlan(r *request, g *toolchain.Go) (portable, native *catalog.Catalog, err error) {
	if r.Convertible {
		return catalog.Portable(g, r.Patterns, r.Tests)
	}
	native, err = catalog.Native(g, r.Patterns, r.Tests)
	return native, native, err
}

func planPackage(native *catalog.Catalog, portable *catalog.Package, tests bool) *plannedPackage {
	listed := native.Package(portable.Path)
	p := &plannedPackage{
		Path: listed.Path, Name: listed.Name, Dir: listed.Dir, Standard: listed.Standard, Module: moduleOf(native.Go, listed),
		Errors: []source.Diagnostic{}, Declarations: []discover.Declaration{}, Exclusions: []discover.Exclusion{},
		TestInputs: []string{}, TestImports: []string{},
	}
	for _, variant := range listed.Variants() {
		for _, problem := range variant.Errors {
			if !slices.Contains(p.Errors, problem) {
				p.Errors = append(p.Errors, problem)
			}
		}
	}
	for _, file := range discover.TestFiles(listed) {
		p.Declarations = append(p.Declarations, discover.InFile(file)...)
	}
	if tests {
		p.Exclusions = discover.Exclusions(native.Go, listed, portable)
	}
	p.HasModels = native.Reaches(listed.Path, catalog.Weave)
	p.addInputs(native.Inputs(listed.Path))
	return p
}

func moduleOf(g *toolchain.Go, listed *catalog.Package) plannedModule {
	switch module := listed.Module; {
	case listed.Standard:
		return plannedModule{Path: "std", Dir: filepath.Join(g.Root, "src")}
	case module == nil:
		return plannedModule{Dir: listed.Dir}
	default:
		// A vendored module has no Dir.
		vendored := strings.TrimSuffix(listed.Dir, filepath.FromSlash(strings.TrimPrefix(listed.Path, module.Path)))
		return plannedModule{module.Path, cmp.Or(module.Dir, vendored), module.Version}
	}
}

func (p *plannedPackage) addInputs(files, dirs []string) {
	p.GoInputs, p.GoInputDirs = union(p.GoInputs, files), union(p.GoInputDirs, dirs)
}

func (p *plan) addUnits(g *toolchain.Go, loader *load.Loader, roots []string) error {
	if err := loader.Resolve(roots); err != nil {
		return err
	}
	needed := slices.Clone(roots)
	for _, planned := range p.Packages {
		root := loader.Unit(planned.Path)
		planned.TestImports = loader.TestNeeds(root)
		needed = append(needed, planned.TestImports...)
		var files, dirs []string
		for _, u := range append(loader.Closure(append([]string{root.Path}, planned.TestImports...)), root.Tests()...) {
			files, dirs = append(files, u.Inputs...), append(dirs, u.InputDirs...)
		}
		planned.addInputs(files, dirs)
		for _, tests := range root.Tests() {
			planned.TestInputs = union(planned.TestInputs, tests.Inputs)
		}
		if !root.Standard {
			planned.TestInputs = union(planned.TestInputs, g.MainFiles()) // they set the GODEBUG defaults
		}
		for _, excluded := range planned.Exclusions {
			planned.TestInputs = union(planned.TestInputs, []string{filepath.Join(planned.Dir, excluded.File)})
		}
	}
	p.Units = []plannedUnit{}
	owners := map[string]string{}
	for _, u := range loader.Closure(needed) {
		assembly := project.Assembly(u.Path)
		if other, taken := owners[strings.ToLower(assembly)]; taken {
			return fmt.Errorf("%s and %s would both become the assembly %s: rename one, or use --side go", other, u.Path, assembly)
		}
		owners[strings.ToLower(assembly)] = u.Path
		p.Units = append(p.Units, plannedUnit{u.Path, u.Dir, assembly, loader.Language(u), union(u.Inputs, nil), union(u.Needs, nil)})
	}
	return nil
}

// union is sorted and never nil.
func union(a, b []string) []string {
	all := append(append([]string{}, a...), b...)
	slices.Sort(all)
	return slices.Compact(all)
}
