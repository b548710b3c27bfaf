package load_test

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heddle/catalog"
	"heddle/load"
	"heddle/source"
	"heddle/toolchain"
)

const library = "src/go/library/"

// loaderFor writes files into a folder that is both a module and heddle's data, and resolves one package.
func loaderFor(t *testing.T, path string, tests bool, files map[string]string) *load.Loader {
	t.Helper()
	dir := t.TempDir()
	files["go.mod"] = "module m\ngo 1.22\n"
	for name, text := range files {
		if strings.HasPrefix(name, library) {
			text = "//go:build heddle\n\n" + text
		}
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	t.Setenv("GOWORK", "off")
	g, err := toolchain.Find(toolchain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	listed, _, err := catalog.Portable(g, []string{path}, tests)
	if err != nil {
		t.Fatal(err)
	}
	loader := load.New(listed, dir, func(p string) bool { return p == path })
	if err := loader.Resolve([]string{path}); err != nil {
		t.Fatal(err)
	}
	return loader
}

func checked(t *testing.T, path string, files map[string]string) *load.Checked {
	t.Helper()
	return loaderFor(t, path, false, files).Package(path)
}

func wantDiagnostics(t *testing.T, got []source.Diagnostic, want ...string) {
	t.Helper()
	var summaries []string
	for _, d := range got {
		summaries = append(summaries, strings.TrimSpace(fmt.Sprintf("%s %s:%d %s", d.Category, filepath.Base(d.File), d.Line, d.Declaration)))
	}
	if !slices.Equal(summaries, want) {
		t.Fatalf("got %q, want %q, from %v", summaries, want, got)
	}
}

func TestOverlayPatches(t *testing.T) {
	loader := loaderFor(t, "container/heap", false, map[string]string{
		library + "container/heap/o.go": `//heddle:remove Fix
			package heap
			import "internal/heddle/order"
			type Interface interface { order.Interface; Push(any); Pop() any }
			func Added() {}`,
		library + "container/heap/o_windows.go":  "package heap\nfunc Elsewhere() {}",
		library + "internal/heddle/order/own.go": "package order\ntype Interface interface { Len() int; Less(i, j int) bool; Swap(i, j int) }",
	})
	heap := loader.Package("container/heap")
	wantDiagnostics(t, heap.Diagnostics)
	if got := strings.Join(heap.Types.Scope().Names(), " "); got != "Added Init Interface Pop Push Remove down up" {
		t.Error(got)
	}
	if needs := loader.Unit("container/heap").Needs; !slices.Equal(needs, []string{"internal/heddle/order"}) {
		t.Error("sort is no longer used, but the imports are", needs)
	}
}

func TestOwnTestsDoNotNeedWhatTheOverlayDropped(t *testing.T) {
	heap := loaderFor(t, "container/heap", true, map[string]string{library + "container/heap/o.go": `package heap
		type Interface interface { Len() int; Less(i, j int) bool; Swap(i, j int); Push(any); Pop() any }`,
	}).Unit("container/heap")
	if needs := heap.Tests()[0].Needs; slices.Contains(needs, "sort") || !slices.Contains(needs, "testing") {
		t.Error(needs)
	}
}

func TestReplacedConstantKeepsItsNeighbours(t *testing.T) {
	unicode := checked(t, "unicode", map[string]string{library + "unicode/o.go": "package unicode\nconst UpperCase = 0"})
	wantDiagnostics(t, unicode.Diagnostics)
	if got := unicode.Types.Scope().Lookup("TitleCase").(*types.Const).Val().String(); got != "2" {
		t.Error("TitleCase is", got)
	}
}

func TestDropAndUse(t *testing.T) {
	goos := checked(t, "internal/goos", map[string]string{
		library + "internal/goos/o.go": "//heddle:drop zgoos_*.go\n//heddle:use zgoos_plan9.go\npackage goos"})
	wantDiagnostics(t, goos.Diagnostics)
	if got := goos.Types.Scope().Lookup("GOOS").(*types.Const).Val().String(); got != `"plan9"` {
		t.Error("GOOS is", got)
	}
}

func TestFaultyOverlays(t *testing.T) {
	for name, c := range map[string]struct{ overlay, want string }{
		"type error": {"package cmp\nfunc f() { missing() }", "converter-fault o.go:4"},
		"directive":  {"//heddle:typo\npackage cmp", "converter-fault .:0"},
		"cycle":      {"package cmp\nimport _ \"slices\"", "converter-fault .:0"},
	} {
		t.Run(name, func(t *testing.T) {
			wantDiagnostics(t, checked(t, "cmp", map[string]string{library + "cmp/o.go": c.overlay}).Diagnostics, c.want)
		})
	}
}

func TestOverlayCannotReplaceATest(t *testing.T) {
	tests := loaderFor(t, "container/ring", true, map[string]string{
		library + "container/ring/o_test.go": "package ring\nimport \"testing\"\nfunc TestNew(*testing.T) {}",
	}).Tests("container/ring")
	if tests.Host != nil || !strings.Contains(fmt.Sprint(tests.Diagnostics), "may not replace or drop TestNew") {
		t.Error(tests.Diagnostics)
	}
}

const emptiedList = "//heddle:replace\npackage list"

func TestWhatAnOverlayLacks(t *testing.T) {
	m := checked(t, "m", map[string]string{library + "container/list/o.go": emptiedList, "m.go": `package m
		import "container/list"
		func InBody() { list.New() }
		var variable list.List
		func Indirect() int { return variable.Len() }
		func Whole() { InBody() }`})
	wantDiagnostics(t, m.Diagnostics, "unsupported-api m.go:3 InBody", "unsupported-api m.go:4 variable", "unsupported-api m.go:5 Indirect")
	var dropped []string
	for function := range m.Unsupported {
		if function.Body == nil && m.Info.Defs[function.Name] != nil {
			dropped = append(dropped, function.Name.Name)
		}
	}
	if slices.Sort(dropped); !slices.Equal(dropped, []string{"InBody", "Indirect"}) {
		t.Error("dropped", dropped)
	}
}

func TestInvalidGo(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"beside a gap":   {"import \"container/list\"\nfunc f() { list.New(); list.NoSuchThing() }", "go-error m.go:3"},
		"unused import":  {"import \"container/list\"", "go-error m.go:2"},
		"syntax":         {"\nfunc f() { ) }", "go-error m.go:3"},
		"newer language": {"func f(s func(func() bool)) { for range s {} }", "go-error m.go:2"},
	} {
		t.Run(name, func(t *testing.T) {
			m := checked(t, "m", map[string]string{library + "container/list/o.go": emptiedList, "m.go": "package m\n" + c.text})
			if wantDiagnostics(t, m.Diagnostics[:min(1, len(m.Diagnostics))], c.want); m.Package != nil {
				t.Error("it loaded")
			}
		})
	}
}
