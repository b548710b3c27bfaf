package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/discover"
	"heddle/emit"
	"heddle/instances"
	"heddle/load"
	"heddle/source"
	"heddle/toolchain"
)

type plan struct {
	Go        map[string]string `json:"go"`
	Packages  []*plannedPackage `json:"packages"`
	Units     []plannedUnit     `json:"units,omitzero"`
	Inputs    []catalog.Inputs  `json:"inputs"`
	Listing   catalog.Inputs    `json:"listing"`
	HasErrors bool              `json:"has_errors"`

	numbers map[any]int // of the inputs, by what they belong to
	swapped map[*catalog.Package][]string
}

type plannedPackage struct {
	Path         string                 `json:"path"`
	Name         string                 `json:"name"`
	Dir          string                 `json:"dir"`
	Standard     bool                   `json:"standard"`
	HasTestFiles bool                   `json:"has_test_files"`
	HasModels    bool                   `json:"has_models"`
	Module       plannedModule          `json:"module"`
	Errors       []source.Diagnostic    `json:"errors"`
	Declarations []discover.Declaration `json:"declarations"`
	Exclusions   []discover.Exclusion   `json:"exclusions"`
	GoInputs     []int                  `json:"go_inputs"`
	CSInputs     []int                  `json:"cs_inputs"`
	HiddenInputs bool                   `json:"hidden_inputs"`
	Swapped      []string               `json:"swapped,omitzero"`
	TestInputs   []string               `json:"test_inputs"`
	TestImports  []string               `json:"test_imports"`
}

type plannedModule struct {
	Path    string `json:"path"`
	Dir     string `json:"dir"`
	Version string `json:"version"`
}

type plannedUnit struct {
	Path     string        `json:"path"`
	Dir      string        `json:"dir"`
	Assembly string        `json:"assembly"`
	Language string        `json:"language"`
	Inputs   []string      `json:"inputs"`
	Imports  []string      `json:"imports"`
	Module   plannedModule `json:"module"`
}

func runPlan(r *request, g *toolchain.Go) error {
	portable, native, err := listForPlan(r, g)
	if err != nil {
		return err
	}
	p := &plan{Packages: []*plannedPackage{}, numbers: map[any]int{}, swapped: map[*catalog.Package][]string{},
		Go: map[string]string{"version": g.Version, "root": g.Root, "modcache": g.ModCache, "goos": g.OS, "goarch": g.Arch}}
	for _, path := range native.Roots {
		planned := planPackage(native, portable.Package(path), r.Tests)
		p.addSources(planned, native)
		p.Packages = append(p.Packages, planned)
	}
	p.Listing = tidy(native.ListingInputs(r.Patterns))
	// An error may depend on what no input shows, such as a module that was not downloaded.
	p.HasErrors = slices.ContainsFunc(native.All(), func(listed *catalog.Package) bool {
		return slices.ContainsFunc(listed.Variants(), func(variant *catalog.Package) bool { return len(variant.Errors) > 0 })
	})
	if r.Convertible {
		loader := load.New(portable, r.DataDir, nil)
		if loader.Instrumented, err = instrumented(r, g); err != nil {
			return err
		}
		if err := p.addUnits(g, loader, native.Roots); err != nil {
			return err
		}
		if err := requireInstantiated(r.Instantiate, loader); err != nil {
			return err
		}
	}
	return reply(p)
}

func requireInstantiated(list string, loader *load.Loader) error {
	wanted, err := instances.Parse(list)
	for path := range wanted {
		if loader.Unit(path) == nil {
			return fmt.Errorf("--instantiate names %s, which is none of these packages or their imports", path)
		}
	}
	return err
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
	p.HasTestFiles = len(listed.Variants()) > 1
	p.HasModels = native.Reaches(listed.Path, catalog.Weave)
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

// number gives the place of owner's inputs in the plan, which has each set once however many packages need it.
func (p *plan) number(owner any, inputs func() catalog.Inputs) int {
	if _, known := p.numbers[owner]; !known {
		p.numbers[owner] = len(p.Inputs)
		p.Inputs = append(p.Inputs, tidy(inputs()))
	}
	return p.numbers[owner]
}

func tidy(in catalog.Inputs) catalog.Inputs {
	return catalog.Inputs{Files: union(in.Files, nil), Folders: union(in.Folders, nil)}
}

func (p *plan) addSources(planned *plannedPackage, native *catalog.Catalog) {
	planned.GoInputs = []int{p.number(native, native.ModuleInputs)}
	for _, part := range native.Closure(planned.Path) {
		planned.GoInputs = append(planned.GoInputs, p.number(part, part.Inputs))
		planned.HiddenInputs = planned.HiddenInputs || native.HasHiddenInputs(part)
		if part.Standard && part.Path != planned.Path {
			continue
		}
		if _, known := p.swapped[part]; !known {
			p.swapped[part] = discover.Swapped(native.Go, part)
		}
		if len(p.swapped[part]) > 0 {
			planned.Swapped = union(planned.Swapped, p.swapped[part])
		}
	}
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
		for _, u := range append(loader.Closure(append([]string{root.Path}, planned.TestImports...)), root.Tests()...) {
			planned.CSInputs = append(planned.CSInputs, p.number(u, func() catalog.Inputs {
				return catalog.Inputs{Files: u.Inputs, Folders: u.InputDirs}
			}))
		}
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
		assembly := emit.Assembly(u.Path)
		if other, taken := owners[strings.ToLower(assembly)]; taken {
			return fmt.Errorf("%s and %s would both become the assembly %s: rename one, or use --side go", other, u.Path, assembly)
		}
		owners[strings.ToLower(assembly)] = u.Path
		module := moduleOf(g, u.Package)
		if u.Module != nil && u.Module.Replace != nil {
			module.Version = "" // the source is not that release's
		}
		p.Units = append(p.Units, plannedUnit{u.Path, u.Dir, assembly, loader.Language(u), union(u.Inputs, nil), union(u.Needs, nil), module})
	}
	return nil
}

// union is sorted and never nil.
func union(a, b []string) []string {
	all := append(append([]string{}, a...), b...)
	slices.Sort(all)
	return slices.Compact(all)
}
