// Package convert turns one loaded package into its converted folder.
package convert

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"heddle/catalog"
	"heddle/emit"
	"heddle/instances"
	"heddle/ldflags"
	"heddle/load"
	"heddle/project"
	"heddle/reach"
	"heddle/source"
)

// A Job asks for one package, with or without its tests, in Dir.
type Job struct {
	Path        string `json:"path"`
	Dir         string `json:"dir"`
	Tests       bool   `json:"tests"`
	InputDigest string `json:"input_digest"`
	Converter   string `json:"converter"`
}

// A Result is OK if the folder can be compiled. Its diagnostics then name the parts that cannot run.
type Result struct {
	Path        string              `json:"path"`
	Dir         string              `json:"dir"`
	OK          bool                `json:"ok"`
	Diagnostics []source.Diagnostic `json:"diagnostics"`
}

// A Converter runs jobs, any number at a time.
type Converter struct {
	Loader      *load.Loader
	Native      *catalog.Catalog
	LinkerFlags []ldflags.Flag
	Instances   instances.ByPackage
}

// A conversion is one job's work in progress.
type conversion struct {
	*Converter
	unit     *load.Unit
	dir      string
	manifest *project.Manifest
	files    project.Files
	result   Result
}

// Package converts job's package.
func (c *Converter) Package(job Job) Result {
	return c.run(c.Loader.Unit(job.Path), job, func(work *conversion) error {
		checked := c.Loader.Package(job.Path)
		if isCommand(checked.Package) && (!job.Tests || len(work.unit.Tests()) == 0) {
			return work.program(checked, job.Tests)
		}
		companions, err := work.production(checked, emit.Library)
		if err != nil || !job.Tests {
			return err
		}
		return work.tests(companions)
	})
}

func (c *Converter) run(u *load.Unit, job Job, steps func(*conversion) error) (result Result) {
	work := &conversion{Converter: c, unit: u, dir: job.Dir, files: project.Files{},
		result: Result{Path: job.Path, Dir: job.Dir, OK: true, Diagnostics: []source.Diagnostic{}}}
	defer func() {
		// One package's fault does not stop the others.
		if fault := recover(); fault != nil {
			work.fail(fmt.Errorf("%v\n%s", fault, debug.Stack()))
		}
		result = work.result
	}()
	work.startManifest(job)
	err := steps(work)
	if err == nil {
		err = work.write()
	}
	if err != nil {
		work.fail(err)
	}
	return
}

func (c *conversion) fail(err error) {
	c.report([]source.Diagnostic{{Category: source.ConverterFault, Message: err.Error()}})
	c.result.OK = false
}

func (c *conversion) report(diagnostics []source.Diagnostic) {
	for _, diagnostic := range diagnostics {
		if !slices.Contains(c.result.Diagnostics, diagnostic) {
			c.result.Diagnostics = append(c.result.Diagnostics, diagnostic)
		}
	}
}

// production returns the text of the package's companions, which its tests are compiled with too.
func (c *conversion) production(checked *load.Checked, emitter func(*source.Package) emit.Output) ([]string, error) {
	c.report(checked.Diagnostics)
	names, texts, err := c.companions(c.unit, false)
	if c.result.OK = checked.Package != nil; err != nil || !c.result.OK {
		return nil, err
	}
	pkg := *checked.Package
	pkg.Companions, pkg.Instances = texts, c.Instances[c.unit.Path]
	c.manifest.ProductionSources = append(c.take(emitter(&pkg)), names...)
	c.suggestTags()
	c.files[reach.FileName] = reach.Graph(&pkg, c.unit.Standard, c.portableDiagnostics())
	return texts, nil
}

func (c *conversion) tests(productionCompanions []string) error {
	defer c.describeTestFiles()
	if !c.result.OK || len(c.unit.Tests()) == 0 {
		return nil
	}
	tests := c.Loader.Tests(c.unit.Path)
	c.report(tests.Diagnostics)
	names, texts, err := c.companions(c.unit.Tests()[0], true)
	if c.result.OK = tests.Host != nil; err != nil || !c.result.OK {
		return err
	}
	tests.SetCompanions(slices.Concat(productionCompanions, texts))
	c.manifest.TestSources = append(c.take(emit.Tests(tests.Augmented, tests.External, tests.Host)), names...)
	godebug, err := c.Native.DefaultGodebug(c.unit.Package, c.unit.Path+".test")
	if err != nil {
		return err
	}
	c.files[hostFile] = fmt.Appendf(c.files[hostFile], hostAttachment, c.unit.Path, godebug, lastCalls(tests.Augmented, tests.External))
	c.describeTests(tests)
	return c.checkLinkerValues()
}

const hostFile = "go2cs_test_host.cs"

// The event channel has to be open before the first Go initialiser can print or fail.
const hostAttachment = `
internal static class TestHostAttachment
{
    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Attach()
    {
        global::go.TestHost.Attach(%q, %q);
        global::go.TestGaps.LastCalls = %q;
    }
}
`

// take keeps the emitter's output and returns the names of its files.
func (c *conversion) take(output emit.Output) []string {
	c.report(output.Diagnostics)
	if len(output.Files) == 0 {
		c.result.OK = false
	}
	maps.Copy(c.files, output.Files)
	c.manifest.ExtraGotos += output.ExtraGotos
	c.manifest.Temporaries += output.Temporaries
	for _, external := range output.Externals {
		external.File = filepath.Base(external.File)
		c.manifest.Externals = append(c.manifest.Externals, external)
	}
	return project.Files(output.Files).Names()
}

// companions gathers u's companions and those already in the folder. One beside the source wins over its old copy.
func (c *conversion) companions(u *load.Unit, ofTests bool) (names, texts []string, err error) {
	for _, path := range slices.Concat(u.Companions, load.CompanionsIn(c.dir, ofTests)) {
		name := filepath.Base(path)
		if slices.Contains(names, name) {
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		origin := project.FromLibrary
		switch filepath.Dir(path) {
		case u.Dir:
			origin = project.FromSource
		case filepath.Clean(c.dir):
			origin = project.FromOutput
		}
		if origin != project.FromOutput {
			c.files[name] = content
		}
		c.manifest.Companions = append(c.manifest.Companions, project.Companion{File: name, Origin: origin})
		names, texts = append(names, name), append(texts, string(content))
	}
	return names, texts, nil
}

func (c *conversion) write() error {
	c.manifest.Diagnostics = c.portableDiagnostics()
	manifest, err := c.manifest.Encode()
	if err != nil {
		return err
	}
	projects, err := c.manifest.Projects()
	if err != nil {
		return err
	}
	maps.Copy(c.files, projects)
	c.files[project.ManifestName] = manifest
	return c.files.Write(c.dir)
}
