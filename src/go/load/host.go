package load

import (
	"fmt"
	"go/parser"
	"maps"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/discover"
	"heddle/source"
)

// checkHost writes and checks the main package that registers each test package's declarations.
func (b *testBuild) checkHost(registered map[string][]discover.Declaration) *Checked {
	if registered[b.tested.Path] == nil {
		registered[b.tested.Path] = nil // its initialisers run all the same
	}
	file, err := parser.ParseFile(b.fset, hostFile, hostSource(registered), parser.SkipObjectResolution)
	if err != nil {
		return failed([]source.Diagnostic{{Category: source.ConverterFault, Message: err.Error()}})
	}
	host := &Unit{
		Package:  &catalog.Package{Path: "internal/heddle/host", Name: "main", Standard: true},
		Needs:    sorted(slices.AppendSeq(slices.Clone(HostImports), maps.Keys(registered))),
		resolved: map[string]string{},
	}
	for _, path := range host.Needs {
		host.resolved[path] = path
	}
	files := []*source.File{{Name: hostFile, Syntax: file, IsTest: true}}
	return b.check(&variant{unit: host, files: files, withBodies: true, importer: b.importPackage})
}

func hostSource(registered map[string][]discover.Declaration) string {
	var imports strings.Builder
	entries := map[discover.Kind]string{discover.Main: "nil"}
	for i, path := range slices.Sorted(maps.Keys(registered)) {
		alias := []string{"internal", "external"}[i]
		fmt.Fprintf(&imports, "\t%s %q\n", alias, path)
		for _, d := range registered[path] {
			switch function := alias + "." + d.Name; {
			case !d.Runs:
			case d.Kind == discover.Main:
				entries[d.Kind] = function
			case d.Kind == discover.Example:
				entries[d.Kind] += fmt.Sprintf("\t\t\t{%q, %s, %q, %t},\n", d.Name, function, d.Output, d.Unordered)
			default:
				entries[d.Kind] += fmt.Sprintf("\t\t\t{%q, %s},\n", d.Name, function)
			}
		}
	}
	return fmt.Sprintf(hostTemplate, &imports, entries[discover.Main],
		entries[discover.Test], entries[discover.Benchmark], entries[discover.Fuzz], entries[discover.Example])
}

const hostTemplate = `package main

import (
	"internal/heddle/testmain"
	"testing"

%s)

func main() {
	testmain.Run(%s,
		[]testing.InternalTest{
%s		},
		[]testing.InternalBenchmark{
%s		},
		[]testing.InternalFuzzTarget{
%s		},
		[]testing.InternalExample{
%s		})
}
`
